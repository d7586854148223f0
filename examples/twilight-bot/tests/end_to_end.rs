//! The bot's own handler and a real twilight client, against the local Discord.

#[path = "../../bot-support/scenarios/mod.rs"]
mod scenarios;

use std::sync::Arc;

use example_twilight_bot::Bot;
use showrunner_testkit::discord::{Interaction, LocalDiscord};

const BINARY: &str = env!("CARGO_BIN_EXE_example-twilight-bot");
const READS_LABEL_MODALS: bool = true;

fn client(local: &LocalDiscord, token: &str) -> Arc<twilight_http::Client> {
    let client = twilight_http::Client::builder().token(token.to_owned());
    Arc::new(client.proxy(local.address().to_string(), true).build())
}

async fn deliver(bot: &Bot, interaction: &Interaction) {
    Box::pin(bot.clone().handle(interaction.parse().unwrap())).await;
}

#[tokio::test]
async fn the_bot_answers_its_own_command() {
    let server = scenarios::Server::start().await;
    assert_eq!(server.command(&server.host, "ping", []).await.text(), "Pong!");
}

/// A gateway's config holds its TLS connector, and panics without a provider. It connects nowhere.
#[tokio::test]
async fn the_gateway_finds_its_cryptography_once_the_client_is_built() {
    let local = LocalDiscord::start().unwrap();
    client(&local, local.token());
    assert!(rustls::crypto::CryptoProvider::get_default().is_some());
    twilight_gateway::Config::new(local.token().to_owned(), twilight_gateway::Intents::empty());
}
