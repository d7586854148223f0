//! A twilight bot with swaps, castlists, Avalon and rotations. It needs `DISCORD_TOKEN`.

use std::process::ExitCode;
use std::sync::Arc;

use example_bot_support::{Address, Addresses, Drand, Error, interrupted, upkeep};
use example_twilight_bot::{Bot, DISCORD, gateway_trouble};
use twilight_gateway::{ConfigBuilder, Event, EventTypeFlags, Intents, Shard, ShardId, StreamExt};

#[tokio::main]
async fn main() -> ExitCode {
    example_bot_support::run(async |token, database| {
        let addresses = Addresses::from_env()?;
        let store = showrunner_store::open(&database).await?;
        // Its rate limiter stays on even behind a proxy: only then can a loop of 429s be stopped.
        let mut http = twilight_http::Client::builder().token(token.clone());
        if let Some(api) = &addresses.api {
            http = http.proxy(api.authority(), api.is_plain());
        }
        let http = Arc::new(http.build());
        let api = addresses.api.as_ref().map_or_else(|| DISCORD.to_owned(), Address::url);
        let bot =
            Bot::start(http, &api, store, |it| it.process_name("bot").beacon(Drand::default()));
        let bot = bot.await.map_err(|error| addresses.sign_in_failure(error))?;
        tracing::info!("the commands are registered");
        tokio::spawn(upkeep(bot.show.clone()));

        // Interactions arrive whatever the intents.
        let mut config = ConfigBuilder::new(token, Intents::empty());
        if let Some(gateway) = &addresses.gateway {
            config = config.proxy_url(gateway.url());
        }
        // The scheduler ends once its work is recorded.
        tokio::select! {
            stopped = tokio::spawn(bot.show.scheduler(interrupted())) => Ok(stopped?),
            error = listen(Shard::with_config(ShardId::ONE, config.build()), &bot) => Err(error),
        }
    })
    .await
}

async fn listen(mut shard: Shard, bot: &Bot) -> Error {
    while let Some(event) = shard.next_event(EventTypeFlags::INTERACTION_CREATE).await {
        match event {
            Ok(Event::InteractionCreate(event)) => drop(tokio::spawn(bot.clone().handle(event.0))),
            Ok(_) => {}
            Err(error) => tracing::warn!("{}", gateway_trouble(&error)),
        }
    }
    "Discord closed the gateway for good; check DISCORD_TOKEN".into()
}
