//! The real twilight and serenity clients, over HTTP to the local Discord.

use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use showrunner::{Announcer, ChannelId, PortErrorKind, Roster};
use showrunner_discord::{Discord, Incoming, Routed, Transport};
use showrunner_testkit::discord::{ActError, Fault, Interaction, LocalDiscord, Message};

use crate::world::{World, assert_says, role, user};

#[cfg(feature = "twilight")]
pub(crate) fn twilight_client(local: &LocalDiscord) -> twilight_http::Client {
    let client = twilight_http::Client::builder().token(local.token().to_owned());
    client.proxy(local.address().to_string(), true).build()
}

#[cfg(feature = "serenity")]
pub(crate) fn serenity_client(local: &LocalDiscord) -> serenity::http::Http {
    let http = serenity::http::HttpBuilder::new(local.token()).proxy(local.url());
    let http = http.ratelimiter_disabled(true).build();
    // With its limiter on, serenity ignores the proxy and contacts the real Discord.
    assert!(http.ratelimiter.is_none());
    http
}

#[cfg(feature = "twilight")]
#[tokio::test]
async fn twilight() {
    exercise::<twilight_model::application::interaction::Interaction, _>(twilight_client).await;
}

#[cfg(feature = "serenity")]
#[tokio::test]
async fn serenity() {
    exercise::<serenity::model::application::Interaction, _>(serenity_client).await;
}

async fn reply<I: Incoming + DeserializeOwned>(
    world: &World,
    acted: Result<Interaction, ActError>,
) -> Message {
    let acted = acted.unwrap();
    assert!(matches!(world.router.handle(acted.parse::<I>().unwrap()).await, Routed::Handled));
    acted.reply().unwrap()
}

async fn exercise<I: Incoming + DeserializeOwned, T: Transport>(
    client: impl Fn(&LocalDiscord) -> T,
) {
    let mut world = World::new();
    world.restart_with(Discord::new(Arc::new(client(&world.local))));
    let (discord, guild, host) = (&world.discord, world.guild_id(), &world.host);

    assert_says(&reply::<I>(&world, host.command("backlog", [])).await, "Nothing is held up");
    assert_says(&reply::<I>(&world, host.click("Refresh")).await, "Nothing is held up");

    // An expired interaction token must not cost the bot its own.
    world.local.inject(Fault::delay(Duration::from_mins(16)).on("PATCH /webhooks/*/*/messages/*"));
    assert!(reply::<I>(&world, host.command("backlog", [])).await.is_loading());
    assert_eq!(world.local.requests().last().unwrap().status, 401);

    let cast = world.members("fan", 1000);
    assert_eq!(discord.members(&guild).await.unwrap().len(), 1003);
    discord.check_channel(&guild, &ChannelId::new(world.guild.general().id())).await.unwrap();

    let tribe = world.guild.add_role("Timbira");
    let grant = async || discord.grant(&guild, &user(&cast[0]), &role(&tribe)).await;
    for fault in [Fault::server_error(502), Fault::lost_reply()] {
        world.local.inject(fault.times(5));
        assert_eq!(grant().await.unwrap_err().kind(), PortErrorKind::Retry);
        world.local.clear_faults();
    }
    grant().await.unwrap();
    assert!(cast[0].has(&tribe));
    discord.revoke(&guild, &user(&cast[0]), &role(&tribe)).await.unwrap();
    assert!(!cast[0].has(&tribe));
    cast[0].leave();
    assert_eq!(grant().await.unwrap_err().kind(), PortErrorKind::MemberLeft);

    let mut world = World::new();
    world.restart_with(Discord::new(Arc::new(client(&world.local))));
    crate::swap::verifiable::posts_a_receipt(world).await;
}
