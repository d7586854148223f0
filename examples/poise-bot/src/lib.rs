//! All that the bot does, apart from connecting to the gateway.

use std::sync::Arc;

use example_bot_support::{Error, download, fonts};
use poise::serenity_prelude::{CreateAllowedMentions, FullEvent, Http};
use poise::{FrameworkError, FrameworkOptions};
use serde_json::json;
use showrunner::{AnyStore, Builder, Showrunner};
use showrunner_discord::{Bypass, Discord, RoleId, Router, Show, UserId};

/// The bot, which is poise's user data. Clones are cheap.
#[derive(Debug, Clone)]
pub struct Bot {
    /// The use cases, and the scheduler that has to run beside the gateway.
    pub show: Show,
    router: Router,
}

impl Bot {
    /// Joins Showrunner to the bot's client, and registers its commands with the bot's own.
    ///
    /// # Errors
    /// If Discord refuses the token or the commands.
    pub async fn start(
        http: Arc<Http>,
        store: AnyStore,
        options: impl FnOnce(Builder<UserId, RoleId>) -> Builder<UserId, RoleId>,
    ) -> Result<Self, Error> {
        // Behind a proxy serenity's limiter is off, and it then hides how long a 429 lasts.
        let api = http.proxy.as_deref().unwrap_or("https://discord.com");
        let transport = Bypass::new(http.clone(), http.token(), api)?;
        let discord = Discord::new(transport).downloader(download).pictures(fonts()?);
        let show = options(Showrunner::builder(store, discord.clone(), discord.clone())).build();
        let router = Router::new(show.clone(), discord.clone());

        let own = poise::builtins::create_application_commands(&framework().commands);
        let mut commands: Vec<_> = own.iter().map(|command| json!(command)).collect();
        commands.extend(router.commands().iter().map(|command| json!(command)));
        http.set_application_id(discord.register_commands(&commands).await?.into());
        Ok(Self { show, router })
    }

    /// Answers an interaction if it is Showrunner's. poise answers the bot's own.
    pub async fn handle(&self, event: &FullEvent) {
        if let FullEvent::InteractionCreate { interaction } = event {
            self.router.handle(interaction.clone()).await;
        }
    }
}

/// The bot's own commands, and the hook that passes every event to [`Bot::handle`].
pub fn framework() -> FrameworkOptions<Bot, Error> {
    FrameworkOptions {
        commands: vec![ping()],
        // The bot's own replies ping nobody.
        allowed_mentions: Some(CreateAllowedMentions::new()),
        event_handler: |framework, event| {
            Box::pin(async move {
                framework.user_data.handle(event).await;
                Ok(())
            })
        },
        on_error: |error| {
            Box::pin(async move {
                // poise has not heard of Showrunner's commands, and would warn of each.
                if !matches!(error, FrameworkError::UnknownInteraction { .. }) {
                    poise::builtins::on_error(error).await.ok();
                }
            })
        },
        ..FrameworkOptions::default()
    }
}

/// Is the bot awake?
#[poise::command(slash_command)]
async fn ping(context: poise::Context<'_, Bot, Error>) -> Result<(), Error> {
    context.say("Pong!").await?;
    Ok(())
}
