//! The bot's own handler and a real serenity client, against the local Discord.

#[path = "../../bot-support/scenarios/mod.rs"]
mod scenarios;

use std::sync::Arc;

use example_bot_support::Error;
use example_poise_bot::Bot;
use poise::serenity_prelude::{FullEvent, Http, HttpBuilder};
use showrunner::{AnyStore, Builder};
use showrunner_discord::{RoleId, UserId};
use showrunner_testkit::discord::{Interaction, LocalDiscord};

const BINARY: &str = env!("CARGO_BIN_EXE_example-poise-bot");
const READS_LABEL_MODALS: bool = false;

fn client(local: &LocalDiscord, token: &str) -> Arc<Http> {
    let http = HttpBuilder::new(token).proxy(local.url()).ratelimiter_disabled(true).build();
    // With its limiter on, serenity ignores the proxy and contacts the real Discord.
    assert!(http.ratelimiter.is_none());
    Arc::new(http)
}

async fn start(
    local: &LocalDiscord,
    token: &str,
    store: AnyStore,
    options: impl FnOnce(Builder<UserId, RoleId>) -> Builder<UserId, RoleId>,
) -> Result<Bot, Error> {
    Bot::start(client(local, token), store, options).await
}

/// poise's own dispatch needs a `Context`, which only a gateway connection can make.
async fn deliver(bot: &Bot, interaction: &Interaction) {
    bot.handle(&FullEvent::InteractionCreate { interaction: interaction.parse().unwrap() }).await;
}

#[tokio::test]
async fn the_bots_own_command_is_left_to_poise() {
    let server = scenarios::Server::start().await;
    let ping = server.host.command("ping", []).unwrap();
    deliver(&server.bot, &ping).await;
    assert!(ping.answer().is_none());
}
