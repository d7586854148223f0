use serde_json::{Value, json};
use showrunner::GuildId;
use showrunner::castlist::Status;
use showrunner_discord::Discord;
use showrunner_testkit::discord::{Argument, Member, Message};

use super::saved;
use crate::world::{Wire, World, assert_says, role, user};

pub(super) fn with_downloads() -> World {
    let mut world = World::new();
    let local = world.local.clone();
    world.restart_with(Discord::new(Wire(local.clone())).downloader(move |url| {
        let reply = local.call("GET", url.strip_prefix(&local.url()).unwrap(), None, None);
        async { Ok(reply.unwrap().1) }
    }));
    world
}

pub(super) async fn import(world: &World, member: &Member, file: &str) -> Message {
    world
        .command(member, "season import", [("file", Argument::file("playerData.json", file))])
        .await
}

fn file(world: &World, guild: &Value) -> String {
    json!({ world.guild.id().to_string(): guild, "800000000000000002": guild }).to_string()
}

#[tokio::test]
async fn a_file_is_imported_with_this_servers_members_and_for_no_other() {
    let world = with_downloads();
    let [reef, old, they, india] =
        ["Reef", "Origin", "they/them", "IST"].map(|name| world.guild.add_role(name));
    let cast = world.members("p", 3);
    for player in &cast {
        player.give(&reef);
    }
    for held in [&old, &they, &india] {
        cast[0].give(held);
    }
    let key = |id: u64| id.to_string();
    let data = json!({
        "players": { key(cast[0].id()): { "age": "24" }, key(cast[1].id()): { "age": "@everyone" } },
        "tribes": {
            key(reef.id()): { "castlist": "default" },
            key(old.id()): { "castlistIds": ["castlist_archive_1", "default"], "castlist": "Gone", "isVanity": true },
        },
        "castlists": { "castlist_archive_1": { "name": "First Tribes" } },
        "placements": { "global": { key(cast[2].id()): { "placement": 3 } } },
        "pronounRoleIDs": [key(they.id())],
        "timezones": { key(india.id()): { "offset": 5.5 } },
    });
    insta::assert_json_snapshot!(import(&world, &world.host, &file(&world, &data)).await.body);
    let page = world.click(&world.host, "Show castlist").await;
    assert_says(
        &page,
        "**p1**\nthey/them · 24 · 05:30 UTC+5:30\n-# Formerly Origin\n**p2**\n3rd · **p3**",
    );

    let castlists = saved(&world).await;
    assert_eq!(castlists.lineup().tribes(), [role(&reef)]);
    assert_eq!(castlists.lineup().status(&user(&cast[2])), Some(Status::Eliminated));
    let other = world.show.castlists(&GuildId::new("800000000000000002")).await.unwrap();
    assert_eq!(other.lineup().tribes(), []);

    assert_says(&import(&world, &world.host, &file(&world, &data)).await, "Nothing new");
    assert_eq!(saved(&world).await, castlists);
}

#[tokio::test]
async fn a_file_that_cannot_be_imported_changes_nothing() {
    let world = with_downloads();
    let before = saved(&world).await;
    let good =
        file(&world, &json!({ "tribes": { "810000000000000001": { "castlist": "default" } } }));
    assert_says(&import(&world, &world.guild.add_member("ann"), &good).await, "Only a host");
    assert_says(&import(&world, &world.host, &good[..40]).await, "cut off at line 1, column 40");
    assert_says(&import(&world, &world.host, r#"{"name": "x"}"#).await, "not CastBot's");
    assert_says(&import(&world, &world.host, r#"{"5": {}}"#).await, "nothing for this server");
    world.local.set_members_intent(false);
    assert_says(&import(&world, &world.host, &good).await, "Intent");
    assert_eq!(saved(&world).await, before);

    let plain = World::new();
    assert_says(&import(&plain, &plain.host, &good).await, "cannot read attached files");
}
