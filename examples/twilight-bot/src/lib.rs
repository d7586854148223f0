//! All that the bot does, apart from connecting to the gateway.

use std::sync::Arc;

use example_bot_support::{Error, download};
use serde_json::json;
use showrunner::{AnyStore, Builder, Showrunner};
use showrunner_discord::{Discord, RoleId, Routed, Router, Show, UserId};
use twilight_http::{Client, request::Request, routing::Route};
use twilight_model::application::interaction::{Interaction, InteractionData};
use twilight_model::http::interaction::{
    InteractionResponse, InteractionResponseData, InteractionResponseType,
};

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
    ///
    /// # Errors
    /// If Discord refuses the token or the commands.
    pub async fn start(
        http: Arc<Client>,
        store: AnyStore,
        options: impl FnOnce(Builder<UserId, RoleId>) -> Builder<UserId, RoleId>,
    ) -> Result<Self, Error> {
        let discord = Discord::new(http.clone()).downloader(download);
        let show = options(Showrunner::builder(store, discord.clone(), discord.clone())).build();
        let router = Router::new(show.clone(), discord);

        let mut commands = vec![json!({ "name": "ping", "description": "Is the bot awake?" })];
        commands.extend(router.commands().iter().map(|command| json!(command)));
        let application_id = http.current_user_application().await?.model().await?.id.get();
        let request = Request::builder(&Route::SetGlobalCommands { application_id });
        http.request::<()>(request.json(&commands).build()?).await?;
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
            if let Err(error) = client.create_response(own.id, &own.token, &pong).await {
                tracing::warn!(%error, "cannot answer /ping");
            }
        }
    }
}
