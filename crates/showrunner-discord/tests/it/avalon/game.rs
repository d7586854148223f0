use showrunner::AvalonState;
use showrunner::avalon::{Phase, Role, Side};
use showrunner_testkit::discord::Message;

use super::{DELIVERY, Table, assert_private};
use crate::world::{assert_says, user};

#[tokio::test]
async fn the_table_is_told_whose_dms_are_closed() {
    let table = Table::split_intel().await;
    table.players[1].set_dms_open(false);
    table.start().await;
    let notice = format!("<@{}>, your role could not be sent to you", table.players[1].id());
    let posted = table.world.posted();
    assert!(posted.last().unwrap().contains(&notice), "{posted:?}");
}

#[tokio::test]
async fn a_whole_split_intel_game_with_a_restart() {
    let mut table = Table::split_intel().await;
    table.start().await;
    table.propose().await;
    table.vote("Reject").await;
    table.succeed().await;
    table.world.restart();
    table.succeed().await;
    let (holder, target, answer) = table.use_the_lady().await;
    let shown = format!("<@{}> is **{}**", target.id(), table.role_of(target).await.side());
    assert_private(&answer, holder, &shown);
    assert_says(holder.dms().last().unwrap(), &shown);
    assert_private(&table.world.click(holder, "My role").await, holder, &shown);
    let status = table.world.command(holder, "avalon status", []).await;
    table.succeed().await;

    let world = &table.world;
    let (merlin, assassin) =
        (table.holder_of(Role::Merlin).await, table.holder_of(Role::Assassin).await);
    assert_private(&world.click(merlin, "Name Merlin").await, merlin, "not your move");
    let mut roles = Vec::new();
    for player in &table.players {
        roles.push(world.command(player, "avalon role", []).await.text());
    }
    world.click(assassin, "Name Merlin").await;
    world.select(assassin, "Players", [merlin.id()]).await;
    assert!(matches!(table.stored().await.state, AvalonState::Playing(_)), "it asks first");
    world.click(assassin, "Strike").await;
    world.run_for(DELIVERY).await;

    let ending = table.last_posted();
    assert_says(&ending, "Evil wins");
    assert_eq!(ending.text().matches("🔀 Mixed Group").count(), 2);
    let with_buttons = |message: &Message| {
        let labels: Vec<_> = message.controls().into_iter().map(|control| control.label).collect();
        format!("{}\n{labels:?}", message.text())
    };
    let channel: Vec<_> = world.guild.general().messages().iter().map(with_buttons).collect();
    insta::assert_snapshot!("channel", table.readable(&channel.join("\n\n")));
    insta::assert_snapshot!("roles", table.readable(&roles.join("\n\n")));
    let status = serde_json::to_string_pretty(&status.body["components"]).unwrap();
    insta::assert_snapshot!("status", table.readable(&status));
}

#[tokio::test]
async fn the_other_modes_show_their_own_intel_and_markers() {
    let table = Table::gather(10).await;
    table.choose("Special roles", &["Merlin", "Mordred", "Lunatic", "Brute"]).await;
    table.choose("Merlin's intel", &["Decoy"]).await;
    table.choose("House rules", &["Evil Ring"]).await;
    table.start().await;
    let mut texts = Vec::new();
    for role in [Role::Merlin, Role::Mordred, Role::Lunatic, Role::Brute] {
        texts.push(table.holder_of(role).await.dms()[0].text());
    }
    for _ in 0..5 {
        table.propose().await;
        table.vote("Reject").await;
    }
    texts.push(table.last_posted().text());
    insta::assert_snapshot!(table.readable(&texts.join("\n\n")));
}

#[tokio::test]
async fn a_fail_card_sinks_a_quest_without_naming_its_player() {
    let table = Table::gather(5).await;
    table.start().await;
    let (world, leader) = (&table.world, table.member(table.view().await.leader));
    let (good, evil) = (table.holder_of(Role::Merlin).await, table.holder_of(Role::Minion).await);
    world.click(leader, "Choose team").await;
    world.select(leader, "Players", [good.id(), evil.id()]).await;
    world.run_for(DELIVERY).await;
    table.vote("Approve").await;
    assert_private(
        &world.click(evil, "Fail").await,
        evil,
        &format!("Waiting for <@{}>", good.id()),
    );
    world.click(good, "Success").await;
    world.run_for(DELIVERY).await;
    assert_says(&table.last_posted(), "**Quest 1 fails.** Fail cards: 1");
    assert_eq!(table.role_of(evil).await.side(), Side::Evil);
}

#[tokio::test]
async fn stale_repeated_and_foreign_clicks_change_nothing() {
    let table = Table::gather(5).await;
    table.start().await;
    let (world, voter) = (&table.world, &table.players[0]);
    let asking = table.last_posted();
    table.propose().await;
    let old_vote = table.last_posted();
    table.vote("Reject").await;
    table.propose().await;
    world.click(voter, "Approve").await;
    let (before, vote, posted) = (table.stored().await, table.last_posted(), world.posted());

    let other = &table.players[1];
    let elsewhere = other.in_channel(&world.guild.add_channel("elsewhere"));
    let abroad = world.local.add_guild("Samoa").admit(other);
    let approve = vote.control("Approve").unwrap().custom_id;
    for (member, acted, words) in [
        (voter, voter.click("Reject"), "already answered"),
        (other, other.click_in(&old_vote, "Approve"), "latest prompt"),
        (other, other.click_in(&asking, "Choose team"), "out of date"),
        (&world.host, world.host.click("Approve"), "not playing"),
        (&world.host, world.host.click("My role"), "not playing"),
        (other, elsewhere.forge(&vote, &approve, &[]), "gone"),
        (other, abroad.forge(&vote, &approve, &[]), "someone else"),
        (other, other.forge(&vote, &approve.replace("approve", "abstain"), &[]), "out of date"),
    ] {
        assert_private(&world.reply(acted).await, member, words);
    }
    world.run_for(DELIVERY).await;
    assert_eq!((table.stored().await, world.posted()), (before, posted));
}

#[tokio::test]
async fn a_private_team_list_serves_only_its_leader_and_only_players() {
    let table = Table::gather(5).await;
    table.start().await;
    let (world, view) = (&table.world, table.view().await);
    let leader = table.member(view.leader);
    let other = table.players.iter().find(|player| user(player) != view.leader).unwrap();
    assert_private(&world.click(other, "Choose team").await, other, "not your move");

    let list = world.click(leader, "Choose team").await;
    let id = list.control("Players").unwrap().custom_id;
    let [me, you, stranger] = [leader, other, &world.host].map(|member| member.id().to_string());
    for (member, values, words) in [
        (other, [&*me, &you], "someone else"),
        (leader, [&*me, &me], "twice"),
        (leader, [&*me, &stranger], "not playing"),
        (leader, [&*me, "@everyone"], "could not be read"),
    ] {
        assert_private(&world.reply(member.forge(&list, &id, &values)).await, member, words);
    }
    assert_eq!(table.view().await, view);
}

#[tokio::test]
async fn hostile_names_and_a_member_who_left_do_not_stop_a_full_table() {
    let table = Table::gather(10).await;
    let dragons = "🐉".repeat(32);
    let names = ["@everyone", "**<@&1>**", "\u{202e}שלום", &dragons, "twin", "twin", "\u{2066}"];
    table.players.iter().zip(names).for_each(|(player, name)| player.set_nick(name));
    table.start().await;
    let view = table.view().await;
    table.players.iter().rfind(|player| user(player) != view.leader).unwrap().leave();

    let list = table.world.click(table.member(view.leader), "Choose team").await;
    let options = list.control("Players").unwrap().options;
    assert_eq!(options.len(), 10);
    assert!(!options.iter().any(|label| label.ends_with("(name unknown)")), "{options:?}");
    assert_eq!(options.iter().filter(|label| label.contains("twin #")).count(), 2, "{options:?}");
    table.propose().await;
    assert!(matches!(table.view().await.phase, Phase::Vote { .. }));
    assert!(!table.world.posted().concat().contains("everyone"));
}

#[tokio::test]
async fn play_goes_on_from_the_status_when_the_question_was_deleted() {
    let table = Table::gather(5).await;
    table.start().await;
    table.world.guild.general().delete_message(&table.last_posted());
    let leader = table.member(table.view().await.leader);
    table.world.command(leader, "avalon status", []).await;
    table.propose().await;
    assert_says(&table.last_posted(), "**Vote**");
}
