//! A poise bot with swaps, castlists, Avalon and rotations. It needs `DISCORD_TOKEN`.

use std::process::ExitCode;

use example_bot_support::{Addresses, Drand, interrupted, upkeep};
use example_poise_bot::{Bot, framework};
use poise::serenity_prelude::{ClientBuilder, Error, GatewayError, GatewayIntents, HttpBuilder};

#[tokio::main]
async fn main() -> ExitCode {
    example_bot_support::run(async |token, database| {
        let addresses = Addresses::from_env()?;
        let store = showrunner_store::open(&database).await?;
        let mut http = HttpBuilder::new(token);
        if let Some(api) = &addresses.api {
            // With its own limiter on, serenity ignores the proxy and contacts Discord itself.
            http = http.proxy(api.url()).ratelimiter_disabled(true);
        }

        // Showrunner shares the client's `Http`, which exists only once poise has been given to it.
        let (started, bot) = tokio::sync::oneshot::channel();
        let poise =
            poise::Framework::new(framework(), |_, _, _| Box::pin(async { Ok(bot.await?) }));
        // Interactions arrive whatever the intents.
        let client = ClientBuilder::new_with_http(http.build(), GatewayIntents::empty());
        let mut client = client.framework(poise).await?;
        if let Some(gateway) = &addresses.gateway {
            *client.ws_url.lock().await = gateway.url();
        }
        let http = client.http.clone();
        let bot = Bot::start(http, store, |it| it.process_name("bot").beacon(Drand::default()));
        let bot = bot.await.map_err(|error| addresses.sign_in_failure(error))?;
        tracing::info!("the commands are registered");

        tokio::spawn(upkeep(bot.show.clone()));
        let scheduler = tokio::spawn(bot.show.scheduler(interrupted()));
        started.send(bot).ok();
        tokio::select! {
            stopped = scheduler => Ok(stopped?),
            closed = client.start() => match closed {
                Err(Error::Gateway(GatewayError::InvalidAuthentication)) => {
                    Err("the gateway refused the token; check DISCORD_TOKEN".into())
                }
                closed => Ok(closed?),
            },
        }
    })
    .await
}
