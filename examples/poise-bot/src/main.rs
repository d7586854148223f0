//! A poise bot with swaps, castlists, Avalon and rotations. It needs `DISCORD_TOKEN`.

use std::process::ExitCode;

use example_bot_support::{Drand, interrupted, upkeep};
use example_poise_bot::{Bot, framework};
use poise::serenity_prelude::{ClientBuilder, GatewayIntents};

#[tokio::main]
async fn main() -> ExitCode {
    example_bot_support::run(async |token, database| {
        let store = showrunner_store::open(&database).await?;

        // Showrunner shares the client's `Http`, which exists only once poise has been given to it.
        let (started, bot) = tokio::sync::oneshot::channel();
        let poise =
            poise::Framework::new(framework(), |_, _, _| Box::pin(async { Ok(bot.await?) }));
        // Interactions arrive whatever the intents.
        let mut client =
            ClientBuilder::new(token, GatewayIntents::empty()).framework(poise).await?;
        let http = client.http.clone();
        let bot = Bot::start(http, store, |it| it.process_name("bot").beacon(Drand::default()));
        let bot =
            bot.await.map_err(|error| format!("cannot sign in with DISCORD_TOKEN: {error}"))?;
        tracing::info!("the commands are registered");

        tokio::spawn(upkeep(bot.show.clone()));
        let scheduler = tokio::spawn(bot.show.scheduler(interrupted()));
        started.send(bot).ok();
        tokio::select! {
            stopped = scheduler => Ok(stopped?),
            closed = client.start() => Ok(closed?),
        }
    })
    .await
}
