//! A game night on Discord: timers, a substitute, an early end and a rematch.

use std::time::Duration;

use super::{DELIVERY, Table, assert_private};
use crate::world::{assert_says, user};

#[tokio::test]
async fn start_drops_and_names_a_member_who_has_left_the_server() {
    let table = Table::gather(6).await;
    let (world, heir) = (&table.world, &table.players[1]);
    let name = table.stored().await.names.remove(0).name;
    table.players[0].leave();
    world.click(heir, "Start").await;
    world.run_for(DELIVERY).await;
    assert_eq!((table.stored().await.host, table.view().await.players.len()), (user(heir), 5));
    let notice = format!("{name} has left the server");
    assert!(world.posted().concat().contains(&notice), "{:?}", world.posted());
}

#[tokio::test]
async fn a_timed_game_takes_a_substitute_is_ended_by_vote_and_has_a_rematch() {
    let mut table = Table::gather(5).await;
    table.world.click(&table.players[0], "Timers").await;
    table.choose("Pace", &["Live"]).await;
    assert_says(&table.world.click(&table.players[0], "Back").await, "Proposal 5 min");
    table.start().await;
    table.world.restart();
    table.world.run_for(Duration::from_mins(5)).await;
    assert_says(&table.last_posted(), "**Vote**");

    let (world, newcomer) = (&table.world, table.world.guild.add_member("newcomer"));
    let gone = &table.players[4];
    let role = table.role_of(gone).await;
    gone.leave();
    world.command(&newcomer, "avalon substitute", []).await;
    world.select(&newcomer, "Players", [gone.id()]).await;
    world.run_for(Duration::ZERO).await;
    assert_private(&world.click(&newcomer, "Agree").await, &newcomer, "not playing");
    for player in &table.players[..3] {
        assert!(newcomer.dms().is_empty());
        world.click(player, "Agree").await;
    }
    world.run_for(Duration::ZERO).await;
    assert_says(&newcomer.dms()[0], &format!("Your role: {role}"));

    world.command(&newcomer, "avalon end", []).await;
    for player in [&newcomer, &table.players[0], &table.players[1]] {
        world.click(player, "End and show roles").await;
        world.run_for(Duration::ZERO).await;
    }
    assert_says(&table.last_posted(), &format!("newcomer: {role}"));
    world.click(&newcomer, "Rematch").await;
    world.run_for(Duration::ZERO).await;
    assert_says(&table.last_posted(), "(5/10)");
    world.settle().await;
    assert_says(&table.last_posted(), "it has closed");
}
