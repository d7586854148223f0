//! The bot's own handler and a real twilight client, against the local Discord.

#[path = "../../bot-support/scenarios/mod.rs"]
mod scenarios;

use std::sync::Arc;
use std::time::Duration;

use example_bot_support::Error;
use example_twilight_bot::{Bot, gateway_trouble};
use showrunner::{AnyStore, Builder};
use showrunner_discord::{RoleId, UserId};
use showrunner_testkit::discord::{Fault, Interaction, LocalDiscord};
use twilight_gateway::EventTypeFlags;

const BINARY: &str = env!("CARGO_BIN_EXE_example-twilight-bot");
const READS_LABEL_MODALS: bool = true;

fn client(local: &LocalDiscord, token: &str) -> Arc<twilight_http::Client> {
    let client = twilight_http::Client::builder().token(token.to_owned());
    Arc::new(client.proxy(local.address().to_string(), true).build())
}

async fn start(
    local: &LocalDiscord,
    token: &str,
    store: AnyStore,
    options: impl FnOnce(Builder<UserId, RoleId>) -> Builder<UserId, RoleId>,
) -> Result<Bot, Error> {
    Bot::start(client(local, token), &local.url(), store, options).await
}

async fn deliver(bot: &Bot, interaction: &Interaction) {
    Box::pin(bot.clone().handle(interaction.parse().unwrap())).await;
}

#[tokio::test]
async fn the_bot_answers_its_own_command() {
    let server = scenarios::Server::start().await;
    assert_eq!(server.command(&server.host, "ping", []).await.text(), "Pong!");
}

#[tokio::test]
async fn its_own_command_costs_one_request_under_cloudflares_ban() {
    let server = scenarios::Server::start().await;
    server.local.inject(Fault::cloudflare_ban(Duration::from_mins(1)));
    deliver(&server.bot, &server.host.command("ping", []).unwrap()).await;
    assert_eq!(server.local.requests().iter().filter(|it| it.status == 429).count(), 1);
}

#[test]
fn an_event_that_twilight_cannot_parse_is_logged_as_such_without_its_text() {
    let event = r#"{"op":0,"s":1,"t":"INTERACTION_CREATE","d":{"token":"secret"}}"#;
    let error = twilight_gateway::parse(event.into(), EventTypeFlags::all()).unwrap_err();
    assert!(error.to_string().contains("secret"));
    assert!(gateway_trouble(&error).contains("cannot parse an event"));
}

/// A gateway's config holds its TLS connector, and panics without a provider. It connects nowhere.
#[tokio::test]
async fn the_gateway_finds_its_cryptography_once_the_client_is_built() {
    let local = LocalDiscord::start().unwrap();
    client(&local, local.token());
    assert!(rustls::crypto::CryptoProvider::get_default().is_some());
    twilight_gateway::Config::new(local.token().to_owned(), twilight_gateway::Intents::empty());
}
