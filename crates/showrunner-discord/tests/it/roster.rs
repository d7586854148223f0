//! Members, roles, and the checks that come before anything is announced.

use showrunner::{Announcer, ChannelId, PortErrorKind, Roster};
use showrunner_testkit::discord::{Channel, Fault, Permissions};

use crate::world::{World, role, user};

#[tokio::test]
async fn a_large_guild_is_read_in_full_or_not_at_all() {
    let world = World::new();
    world.members("fan", 2497);
    let members = world.discord.members(&world.guild_id()).await.unwrap();
    assert_eq!(members.len(), 2500);
    let pages = world.local.requests().into_iter().filter(|r| r.matches("GET /guilds/*/members"));
    assert_eq!(pages.count(), 3);

    world.local.inject(Fault::refusal(403, 50001).on("GET /guilds/*/members").skip(1));
    assert!(world.discord.members(&world.guild_id()).await.is_err());
}

#[tokio::test]
async fn members_have_their_display_name_and_avatar() {
    let world = World::new();
    let cast = world.members("user", 3);
    cast[1].set_global_name("Global");
    cast[1].set_avatar(1);
    cast[2].set_global_name("Global");
    cast[2].set_nick("Nick");
    cast[2].set_avatar(1);
    cast[2].set_guild_avatar(2);

    let members = world.discord.members(&world.guild_id()).await.unwrap();
    let find = |who| members.iter().find(|member| member.id == user(who)).unwrap();
    let expected =
        [("user1", "com/embed/avatars/"), ("Global", "com/avatars/"), ("Nick", "com/guilds/")];
    for (who, (name, folder)) in cast.iter().zip(expected) {
        assert_eq!((find(who).name.as_str(), find(who).is_host), (name, false));
        assert!(find(who).avatar.as_ref().unwrap().contains(folder));
        assert!(find(who).joined_at.is_some());
    }
    let (owner, bot) = (world.guild.owner(), world.guild.bot());
    assert!(find(&world.host).is_host && find(&owner).is_host && find(&bot).is_bot);
}

#[tokio::test]
async fn a_missing_intent_says_where_to_switch_it_on() {
    let world = World::new();
    world.local.set_members_intent(false);
    let error = world.discord.members(&world.guild_id()).await.unwrap_err();
    assert_eq!(error.kind(), PortErrorKind::Refused);
    assert!(error.to_string().contains("Server Members Intent"), "{error}");
}

#[tokio::test]
async fn a_failed_grant_says_what_to_do() {
    let world = World::new();
    let (guild, discord) = (world.guild_id(), &world.discord);
    let (cast, tribe) = (world.members("p", 2), world.guild.add_role("Timbira"));
    discord.grant(&guild, &user(&cast[0]), &role(&tribe)).await.unwrap();
    assert!(cast[0].has(&tribe));

    cast[1].leave();
    let error = discord.grant(&guild, &user(&cast[1]), &role(&tribe)).await.unwrap_err();
    assert_eq!(error.kind(), PortErrorKind::MemberLeft);

    tribe.delete();
    let error = discord.grant(&guild, &user(&cast[0]), &role(&tribe)).await.unwrap_err();
    assert!(error.kind() == PortErrorKind::Refused && error.to_string().contains("deleted"));
    discord.revoke(&guild, &user(&cast[0]), &role(&tribe)).await.unwrap();
}

#[tokio::test]
async fn every_unusable_role_is_reported_at_once() {
    let world = World::new();
    let [fine, high, managed, gone] = ["a", "b", "c", "d"].map(|name| world.guild.add_role(name));
    high.set_position(101);
    managed.set_managed(true);
    gone.delete();
    let guild = world.guild_id();
    world.discord.check_roles(&guild, &[role(&fine)]).await.unwrap();

    // Administrator does not lift a bot in the hierarchy.
    world.guild.bot_role().set_permissions(Permissions::ADMINISTRATOR);
    assert!(world.discord.check_roles(&guild, &[role(&high)]).await.is_err());

    world.guild.bot_role().set_permissions(Permissions::VIEW_CHANNEL);
    let roles = [&fine, &high, &managed, &gone, &world.guild.everyone()].map(role);
    insta::assert_snapshot!(world.discord.check_roles(&guild, &roles).await.unwrap_err());
}

#[tokio::test]
async fn a_channel_is_checked_through_its_overwrites() {
    let world = World::new();
    let check = async |channel: &Channel| {
        let checked =
            world.discord.check_channel(&world.guild_id(), &ChannelId::new(channel.id())).await;
        checked.map_err(|error| error.to_string())
    };
    let (channel, none) = (world.guild.add_channel("tribal"), Permissions::NONE);
    let thread = channel.add_thread("swap");
    assert_eq!((check(&channel).await, check(&thread).await), (Ok(()), Ok(())));

    let sending = Permissions::SEND_MESSAGES | Permissions::SEND_MESSAGES_IN_THREADS;
    channel.overwrite(world.guild.id(), none, sending);
    assert!(check(&channel).await.unwrap_err().contains("lacks Send Messages in the channel"));
    assert!(check(&thread).await.unwrap_err().contains("lacks Send Messages in Threads"));

    channel.overwrite(world.guild.bot_role().id(), sending, none);
    assert_eq!(check(&channel).await, Ok(()));
    channel.overwrite(world.guild.bot().id(), none, Permissions::VIEW_CHANNEL);
    assert!(check(&channel).await.unwrap_err().contains("View Channel"));

    let abroad = world.local.add_guild("Samoa").general();
    assert!(check(&abroad).await.unwrap_err().contains("another server"));
}
