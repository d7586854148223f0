//! All that the bot does, apart from connecting to the gateway.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use example_bot_support::{Error, download, fonts};
use serde_json::json;
use showrunner::{AnyStore, Builder, Showrunner};
use showrunner_discord::{Bypass, Discord, RoleId, Routed, Router, Show, UserId};
use twilight_gateway::error::{ReceiveMessageError, ReceiveMessageErrorType};
use twilight_http::Client;
use twilight_model::application::interaction::{Interaction, InteractionData};
use twilight_model::http::interaction::{
    InteractionResponse, InteractionResponseData, InteractionResponseType,
};

/// Where a client with no proxy sends.
pub const DISCORD: &str = "https://discord.com";

/// The bot. Clones are cheap.
#[derive(Debug, Clone)]
pub struct Bot {
    /// The use cases, and the scheduler that has to run beside the gateway.
    pub show: Show,
    router: Router,
    http: Arc<Client>,
}

impl Bot {
    /// Joins Showrunner to the bot's client, and registers its commands with the bot's own.
    /// `api` is where that client sends: [`DISCORD`], or its proxy.
    ///
    /// # Errors
    /// If Discord refuses the token or the commands.
    pub async fn start(
        http: Arc<Client>,
        api: &str,
        store: AnyStore,
        options: impl FnOnce(Builder<UserId, RoleId>) -> Builder<UserId, RoleId>,
    ) -> Result<Self, Error> {
        // twilight alone would acknowledge one click at a time, and hide how long a 429 lasts.
        let transport = Bypass::new(http.clone(), http.token().unwrap_or_default(), api)?;
        let discord = Discord::new(transport).downloader(download).pictures(fonts()?);
        let show = options(Showrunner::builder(store, discord.clone(), discord.clone())).build();
        let router = Router::new(show.clone(), discord.clone());

        let mut commands = vec![json!({ "name": "ping", "description": "Is the bot awake?" })];
        commands.extend(router.commands().iter().map(|command| json!(command)));
        discord.register_commands(&commands).await?;
        Ok(Self { show, router, http })
    }

    /// Answers one interaction. What is not Showrunner's comes back for the bot's own commands.
    pub async fn handle(self, interaction: Interaction) {
        if let Routed::NotOurs(own) = self.router.handle(interaction).await
            && matches!(&own.data, Some(InteractionData::ApplicationCommand(it)) if it.name == "ping")
        {
            let data = InteractionResponseData { content: Some("Pong!".into()), ..<_>::default() };
            let kind = InteractionResponseType::ChannelMessageWithSource;
            let (client, pong) = (
                self.http.interaction(own.application_id),
                InteractionResponse { kind, data: Some(data) },
            );
            // twilight would repeat it without a pause for as long as Cloudflare's ban lasts.
            let mut sending = client.create_response(own.id, &own.token, &pong).into_future();
            let is_first = AtomicBool::new(true);
            sending.set_pre_flight(move || is_first.swap(false, Ordering::Relaxed));
            if let Err(error) = sending.await {
                tracing::warn!(%error, "cannot answer /ping");
            }
        }
    }
}

/// What to log about `error`. Its own text can quote the event, and so an interaction's token.
pub fn gateway_trouble(error: &ReceiveMessageError) -> &'static str {
    match error.kind() {
        ReceiveMessageErrorType::Deserializing { .. } => {
            "twilight cannot parse an event, so it is dropped; a later twilight may read it"
        }
        ReceiveMessageErrorType::Reconnect => "cannot reconnect to the gateway; trying again",
        _ => "cannot receive an event from the gateway",
    }
}
