//! A twilight bot with swaps, castlists, Avalon and rotations. It needs `DISCORD_TOKEN`.

use std::process::ExitCode;
use std::sync::Arc;

use example_bot_support::{Drand, Error, interrupted, upkeep};
use example_twilight_bot::Bot;
use twilight_gateway::{Event, EventTypeFlags, Intents, Shard, ShardId, StreamExt};

#[tokio::main]
async fn main() -> ExitCode {
    example_bot_support::run(async |token, database| {
        let store = showrunner_store::open(&database).await?;
        let http = Arc::new(twilight_http::Client::new(token.clone()));
        let bot = Bot::start(http, store, |it| it.process_name("bot").beacon(Drand::default()));
        let bot =
            bot.await.map_err(|error| format!("cannot sign in with DISCORD_TOKEN: {error}"))?;
        tracing::info!("the commands are registered");
        tokio::spawn(upkeep(bot.show.clone()));

        // Interactions arrive whatever the intents. The scheduler ends once its work is recorded.
        tokio::select! {
            stopped = tokio::spawn(bot.show.scheduler(interrupted())) => Ok(stopped?),
            error = listen(Shard::new(ShardId::ONE, token, Intents::empty()), &bot) => Err(error),
        }
    })
    .await
}

async fn listen(mut shard: Shard, bot: &Bot) -> Error {
    while let Some(event) = shard.next_event(EventTypeFlags::INTERACTION_CREATE).await {
        match event {
            Ok(Event::InteractionCreate(event)) => drop(tokio::spawn(bot.clone().handle(event.0))),
            Ok(_) => {}
            // Its text can quote the event, and so an interaction's token.
            Err(_) => tracing::warn!("cannot receive an event from the gateway"),
        }
    }
    "Discord closed the gateway for good; check DISCORD_TOKEN".into()
}
