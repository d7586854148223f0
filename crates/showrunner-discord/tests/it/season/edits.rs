use showrunner_testkit::discord::Argument;

use super::saved;
use crate::swap::Camp;
use crate::world::{World, assert_says, role, user};

#[tokio::test]
async fn a_season_from_nothing() {
    let world = World::new();
    let (host, cast) = (&world.host, world.members("p", 4));
    assert_says(&world.command(&cast[0], "season show", []).await, "No tribes yet");

    let tribes = ["Jalapao", "Timbira"].map(|name| world.guild.add_role(name));
    for (player, tribe) in cast.iter().zip(tribes.iter().cycle()).chain([(host, &tribes[0])]) {
        player.give(tribe);
    }
    let added = world
        .command(host, "season add-tribe", [("role", (&tribes[0]).into()), ("emoji", "🔥".into())])
        .await;
    insta::assert_snapshot!(added.text());
    world.command(host, "season add-tribe", [("role", (&tribes[1]).into())]).await;
    world.command(host, "season episode", [("number", 2.into())]).await;
    let out = world.command(host, "season eliminate", [("player", (&cast[0]).into())]).await;
    assert_says(&out, "is out in 4th place, with 3 players left");
    assert_says(
        &world.click(host, "Show castlist").await,
        "### 🔥 Jalapao · 1 player, 1 out\n**p3**\n4th · **p1**",
    );

    world.command(host, "season bring-back", [("player", (&cast[0]).into())]).await;
    let removed = world.command(host, "season remove-tribe", [("role", (&tribes[1]).into())]).await;
    assert_says(&removed, "leaves 2 players on no tribe");
    let castlists = saved(&world).await;
    assert_eq!(castlists.lineup().tribes(), [role(&tribes[0])]);
    assert_eq!((castlists.lineup().players_left(), castlists.season().episode()), (4, 2));
    assert_eq!(world.posted(), [""; 0]);
}

#[tokio::test]
async fn a_refused_edit_says_why_in_private_and_changes_nothing() {
    let camp = Camp::of(4).await;
    let (host, player) = (&camp.host, &camp.cast[0]);
    camp.command(host, "season eliminate", [("player", player.into())]).await;
    camp.command(host, "season episode", [("number", 3.into())]).await;
    let before = saved(&camp).await;

    let cases: [(_, _, (_, Argument), _); 9] = [
        (player, "add-tribe", ("role", (&camp.new[0]).into()), "Only a host"),
        (player, "eliminate", ("player", (&camp.cast[1]).into()), "Only a host"),
        (player, "profile", ("player", (&camp.cast[1]).into()), "Only a host"),
        (player, "profile", ("timezone", "Mars".into()), "hours from UTC"),
        (host, "add-tribe", ("role", (&camp.old[0]).into()), "twice"),
        (host, "add-tribe", ("role", (&camp.guild.everyone()).into()), "cannot be a tribe"),
        (host, "eliminate", ("player", player.into()), "has been eliminated"),
        (host, "eliminate", ("player", host.into()), "not in this season"),
        (host, "episode", ("number", 2.into()), "already at episode 3"),
    ];
    for (member, name, option, why) in cases {
        let reply = camp.command(member, &format!("season {name}"), [option]).await;
        assert_says(&reply, why);
        assert_eq!(reply.only_for, Some(member.id()));
    }
    camp.local.set_members_intent(false);
    let blind = camp.command(host, "season add-tribe", [("role", (&camp.new[0]).into())]).await;
    assert_says(&blind, "Intent");
    assert_eq!(saved(&camp).await, before);
}

#[tokio::test]
async fn a_player_sets_and_clears_their_own_card() {
    let camp = Camp::of(2).await;
    let player = &camp.cast[0];
    let offset = async || saved(&camp).await.profile(&user(player)).unwrap().utc_offset_minutes;
    for (text, minutes) in [("utc", 0), ("-0:30", -30), ("GMT -5", -300), ("+5:30", 330)] {
        camp.command(player, "season profile", [("timezone", text.into())]).await;
        assert_eq!(offset().await, Some(minutes), "{text}");
    }
    camp.command(player, "season profile", [("pronouns", "she/her".into()), ("age", 31.into())])
        .await;
    assert_says(
        &camp.click(player, "Show castlist").await,
        "**p1**\nshe/her · 31 · 05:30 UTC+5:30",
    );
    assert_says(&camp.command(player, "season profile", []).await, "she/her");
    assert_eq!(offset().await, Some(330));
    camp.command(player, "season profile", [("clear", true.into())]).await;
    assert_eq!(offset().await, None);
}

#[tokio::test]
async fn a_new_season_is_confirmed_and_starts_once() {
    let camp = Camp::of(4).await;
    let question = camp.command(&camp.host, "season new", []).await;
    for expected in ["All-Stars has begun", "out of date"] {
        camp.handle(&camp.host.click_in(&question, "Start a new season").unwrap()).await;
        assert_says(&camp.reply(camp.host.submit(&[("name", &["All-Stars"])])).await, expected);
    }
    let castlists = saved(&camp).await;
    assert_eq!((castlists.seasons().count(), castlists.lineup().players_left()), (2, 0));
    assert_eq!(castlists.archives().next().unwrap().name(), "Season 1: Final Tribes");
}

#[tokio::test]
async fn a_ceremony_holds_off_new_tribes_and_seasons() {
    let camp = Camp::of(4).await;
    camp.start().await;
    let before = saved(&camp).await;
    let added =
        camp.command(&camp.host, "season add-tribe", [("role", (&camp.new[0]).into())]).await;
    assert_says(&added, "wap 1");
    camp.command(&camp.host, "season new", []).await;
    camp.open(&camp.host, "Start a new season").await;
    assert_says(&camp.reply(camp.host.submit(&[("name", &["Two"])])).await, "under way");
    assert_eq!(saved(&camp).await, before);
}
