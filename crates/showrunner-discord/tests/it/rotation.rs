//! `/rotation`, played through commands and buttons.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use showrunner::rotation::{Order, Role, RotationSetup, RulesSetup, Scope};
use showrunner::{ChannelId, RotationRequest};
use showrunner_discord::UserId;
use showrunner_testkit::discord::{Argument, Member, Message, Permissions, Ping};

use crate::world::{World, assert_says, user};

const NOW: Duration = Duration::ZERO;
const MINUTE: Duration = Duration::from_mins(1);

/// The host starts a rotation, and this many join it from its message.
async fn gather<const N: usize>(
    world: &World,
    players: usize,
    options: [(&str, Argument); N],
) -> Vec<Member> {
    world.command(&world.host, "rotation start", options).await;
    world.run_for(NOW).await;
    let (players, lobby) = (world.members("p", players), latest(world));
    for player in &players {
        world.reply(player.click_in(&lobby, "Join")).await;
    }
    players
}

fn latest(world: &World) -> Message {
    world.guild.general().messages().pop().unwrap()
}

/// Clicks a button of the channel's latest message, and delivers what follows.
async fn press(world: &World, member: &Member, button: &str) -> Message {
    let reply = world.reply(member.click_in(&latest(world), button)).await;
    world.run_for(NOW).await;
    reply
}

#[track_caller]
fn assert_turn(world: &World, round: u8, holder: &Member) {
    let text = latest(world).text();
    let (heading, holders) = (format!("## Round {round}"), format!("**: <@{}>", holder.id()));
    assert!(text.starts_with(&heading) && text.contains(&holders), "{text}");
}

#[track_caller]
fn assert_refused(message: &Message, words: &str) {
    assert!(message.only_for.is_some());
    assert_says(message, words);
}

#[tokio::test]
async fn players_join_take_turns_and_wear_the_role() {
    let world = World::new();
    let brush = world.guild.add_role("Brush");
    let players = gather(&world, 3, [("name", "drawer".into()), ("role", (&brush).into())]).await;
    insta::assert_json_snapshot!("lobby", latest(&world).body);

    press(&world, &players[1], "First turn").await;
    insta::assert_json_snapshot!("turn", latest(&world).body);
    assert_eq!(brush.holders(), [players[0].id()]);
    assert_eq!(world.local.pings(), [Ping::User(players[0].id())]);

    let ended = press(&world, &players[0], "Next turn").await;
    assert!(ended.controls().is_empty());
    assert_turn(&world, 2, &players[1]);
    press(&world, &players[1], "Leave").await;
    assert_turn(&world, 2, &players[2]);
    assert_eq!(brush.holders(), [players[2].id()]);

    insta::assert_json_snapshot!("status", press(&world, &world.host, "More").await.body);
    world.click(&world.host, "End").await;
    world.settle().await;
    assert_says(&latest(&world), "ended with round 2");
    assert!(brush.holders().is_empty());
}

#[tokio::test]
async fn timed_turns_go_on_across_a_restart_and_a_pause() {
    let mut world = World::new();
    let players = gather(&world, 3, [("turn", "5m".into())]).await;
    press(&world, &players[0], "First turn").await;
    assert_turn(&world, 1, &players[0]);
    assert_says(&latest(&world), "This turn ends <t:");

    world.restart();
    world.run_for(7 * MINUTE).await;
    assert_turn(&world, 2, &players[1]);
    world.command(&world.host, "rotation status", []).await;
    world.click(&world.host, "Pause").await;
    world.settle().await;
    assert_refused(&world.command(&players[1], "rotation next", []).await, "is paused");
    assert_refused(&press(&world, &players[0], "Resume").await, "who started this rotation");

    world.run_for(60 * MINUTE).await;
    press(&world, &world.host, "Resume").await;
    world.run_for(2 * MINUTE).await;
    assert_turn(&world, 2, &players[1]);
    world.run_for(MINUTE).await;
    assert_turn(&world, 3, &players[2]);
}

#[tokio::test]
async fn stale_repeated_and_unauthorised_clicks_change_nothing() {
    let world = World::new();
    let players = gather(&world, 2, []).await;
    let outsider = world.guild.add_member("outsider");
    assert_refused(&press(&world, &outsider, "First turn").await, "Only the holder");
    press(&world, &players[0], "First turn").await;
    let first = latest(&world);

    assert_refused(&press(&world, &players[1], "Next turn").await, "Only the holder");
    assert_refused(&press(&world, &players[1], "Join").await, "in this rotation already");
    assert_refused(&press(&world, &outsider, "Leave").await, "not in this rotation");
    assert_refused(&world.command(&players[1], "rotation end", []).await, "or a host");
    assert_refused(&world.command(&outsider, "rotation start", []).await, "already has a rotation");
    let clicks = [&players[0], &world.host].map(|member| member.click_in(&first, "Next turn"));
    let [won, lost] = clicks;
    world.reply(won).await;
    assert_refused(&world.reply(lost).await, "That turn is over");
    world.settle().await;
    assert_turn(&world, 2, &players[1]);

    let second = latest(&world);
    world.command(&world.host, "rotation end", []).await;
    assert_refused(&world.command(&outsider, "rotation join", []).await, "has no rotation");
    world.command(&outsider, "rotation start", []).await;
    assert_refused(&world.reply(outsider.click_in(&second, "Join")).await, "has ended");
    assert_says(&world.command(&outsider, "rotation end", []).await, "has ended");
}

#[tokio::test]
async fn a_holder_who_steps_away_can_be_passed_and_too_few_wait() {
    let world = World::new();
    let players = gather(&world, 3, []).await;
    press(&world, &players[0], "First turn").await;
    for player in &players[..2] {
        press(&world, player, "More").await;
        assert_says(&world.click(player, "Step away").await, "(away)");
    }
    assert_refused(&press(&world, &players[2], "Next turn").await, "it takes 2 present");
    world.click(&players[1], "I'm back").await;
    press(&world, &players[2], "Next turn").await;
    assert_turn(&world, 2, &players[1]);
}

#[tokio::test]
async fn the_starter_scores_appoints_and_removes() {
    let world = World::new();
    let players = gather(&world, 3, [("order", "highest".into())]).await;
    let manage = async |command, player: &Member| {
        world.command(&world.host, command, [("player", player.into())]).await;
        world.settle().await;
    };
    let score = [("player", (&players[2]).into()), ("points", 9.into())];
    assert_says(&world.command(&world.host, "rotation score", score).await, "(9)");
    press(&world, &world.host, "First turn").await;
    assert_turn(&world, 1, &players[2]);
    manage("rotation appoint", &players[1]).await;
    assert_turn(&world, 1, &players[1]);
    manage("rotation remove", &players[1]).await;
    assert_turn(&world, 1, &players[0]);
}

#[tokio::test]
async fn teams_fill_evenly_and_alternate() {
    let world = World::new();
    let players =
        gather(&world, 4, [("teams", "Red, Blue".into()), ("alternate", true.into())]).await;
    press(&world, &players[3], "More").await;
    let status = world.select(&players[3], "Your team", ["Blue"]).await;
    assert!(status.text().ends_with(&format!("**Red**: <@{}>", players[1].id())));
    for (round, team, holder) in [(1, "Red", 1), (2, "Blue", 0), (3, "Red", 1), (4, "Blue", 2)] {
        world.command(&world.host, "rotation next", []).await;
        world.settle().await;
        assert_turn(&world, round, &players[holder]);
        assert_says(&latest(&world), team);
    }
}

#[tokio::test]
async fn a_start_that_cannot_work_says_how_to_fix_it() {
    let world = World::new();
    let (member, roles) =
        (world.guild.add_member("p"), ["Brush", "Mod", "Crown"].map(|it| world.guild.add_role(it)));
    roles[1].set_permissions(Permissions::ADMINISTRATOR);
    roles[1].set_position(60);
    roles[2].set_position(200);
    let owner = world.guild.owner();
    let starts: [(&Member, &str, Argument); 8] = [
        (&member, "role", (&roles[0]).into()),
        (&world.host, "role", (&roles[1]).into()),
        (&owner, "role", (&roles[2]).into()),
        (&member, "turn", "5".into()),
        (&member, "turn", "1s".into()),
        (&member, "turn", "-5m".into()),
        (&member, "teams", "Red, red".into()),
        (&member, "alternate", true.into()),
    ];
    let mut answers = Vec::new();
    for (member, option, value) in starts {
        answers.push(world.command(member, "rotation start", [(option, value)]).await.text());
    }
    insta::assert_snapshot!(answers.join("\n"));
    world.settle().await;
    assert!(world.posted().is_empty());
}

#[test]
fn every_message_fits_for_any_names_and_200_players() {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let name = prop_oneof![
        Just("@everyone".to_owned()),
        "[*_`<@&>#]{29}",
        "\\p{Emoji_Presentation}{29}",
        "[ -~א-ת]{1,29}"
    ];
    let config = Config {
        cases: 16,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Config::default()
    };
    let play = async |name: String| {
        let world = World::new();
        let rules = RulesSetup::new().role(Role::rotating(format!("x{name}"), 5));
        let rules = rules.order(Order::LowestScore).scope(Scope::TeamsTogether).check().unwrap();
        let seat = |n: u64| (format!("{}{name}", n % 10), [UserId::new(u64::MAX / 2 - n)]);
        let setup = RotationSetup::with_teams(rules, (0..200).map(seat));
        let channel = ChannelId::new(world.guild.general().id());
        let request = RotationRequest::new(user(&world.host), channel, setup);
        world.show.open_rotation(&world.guild_id(), &request).await.unwrap();
        world.settle().await;
        let status = press(&world, &world.host, "More").await;
        assert!(status.control("End").is_some() && status.text().contains("Next:"));
    };
    let check = |name| {
        runtime.block_on(play(name));
        Ok(())
    };
    TestRunner::new(config).run(&name, check).unwrap();
}

/// Discord bans an address that keeps getting 403s.
#[tokio::test]
async fn timed_turns_wait_once_the_channel_refuses_them() {
    let world = World::new();
    // So many players that the table does not go idle meanwhile.
    let players = gather(&world, 12, [("turn", "10s".into())]).await;
    press(&world, &players[0], "First turn").await;
    world.run_for(MINUTE).await;
    let (channel, bot) = (world.guild.general(), world.guild.bot().id());
    channel.overwrite(bot, Permissions::NONE, Permissions::SEND_MESSAGES);
    world.run_for(10 * MINUTE).await;
    assert_eq!(world.local.requests().iter().filter(|it| it.status == 403).count(), 1);
    assert_says(&world.command(&world.host, "backlog", []).await, "Send Messages");

    channel.overwrite(bot, Permissions::NONE, Permissions::NONE);
    world.click(&world.host, "Retry").await;
    let before = world.posted().len();
    world.run_for(MINUTE).await;
    assert!(world.posted().len() > before + 2);
}
