use std::time::Duration;

use showrunner_testkit::discord::Message;

use super::Camp;
use crate::world::{assert_says, user};

async fn schedule(camp: &Camp, fields: &[(&str, &[&str])]) -> Message {
    camp.open(&camp.host, "Schedule").await;
    camp.reply(camp.host.submit(fields)).await
}

#[tokio::test]
async fn a_swap_starts_at_its_time_even_after_a_restart() {
    let mut camp = Camp::of(4).await;
    let preview = camp.preview().await;
    assert_says(&schedule(&camp, &[("time", &["2h"])]).await, "Plan 1");
    camp.handle(&camp.host.click_in(&preview, "Schedule").unwrap()).await;
    assert_says(&camp.reply(camp.host.submit(&[("time", &["2h"])])).await, "out of date");

    camp.restart();
    camp.run_for(Duration::from_mins(119)).await;
    assert!(camp.posted().is_empty());
    camp.settle().await;
    assert_eq!((camp.revealed().len(), camp.sizes()), (4, [2, 2]));
}

#[tokio::test]
async fn a_merge_starts_when_few_enough_players_are_left() {
    let camp = Camp::of(5).await;
    camp.submit(&camp.host, &camp.new[..1], &[]).await;
    assert_says(&schedule(&camp, &[("players", &["4"])]).await, "when 4 players are left");
    camp.settle().await;
    assert!(camp.posted().is_empty());

    let (guild, voted_out) = (camp.guild_id(), user(&camp.cast[0]));
    camp.show.edit_castlists(&guild, |castlists| castlists.eliminate([voted_out])).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.sizes(), [4, 0]);
}

#[tokio::test]
async fn a_badly_overdue_swap_waits_for_a_host() {
    let camp = Camp::of(4).await;
    camp.preview().await;
    schedule(&camp, &[("time", &["1h"])]).await;
    camp.clock.advance(Duration::from_hours(9));
    camp.settle().await;
    assert_eq!(camp.sizes(), [0, 0]);
    assert_says(&camp.host.dms()[0], "8 h late");

    assert_says(&camp.click(&camp.cast[0], "Start plan 1 now").await, "Only a host");
    assert_eq!(camp.click(&camp.host, "Start plan 1 now").await.only_for, Some(camp.host.id()));
    camp.settle().await;
    assert_eq!(camp.sizes(), [2, 2]);
}

#[tokio::test]
async fn a_dropped_plan_never_starts() {
    let camp = Camp::of(4).await;
    camp.preview().await;
    schedule(&camp, &[("time", &["1h"])]).await;
    assert_says(&camp.click(&camp.host, "Drop plan 1").await, "None.");
    camp.settle().await;
    assert!(camp.posted().is_empty());
}

#[tokio::test]
async fn a_bad_trigger_says_what_to_type_and_keeps_the_panel() {
    let camp = Camp::of(4).await;
    camp.preview().await;
    for (field, typed, advice) in [
        ("time", " ", "Fill in one"),
        ("time", "tomorrow", "such as `2h 30m`"),
        ("time", "2020-01-01 10:00 UTC", "a time to come"),
        ("episode", "five", "whole number"),
        ("episode", "0", "1 or more"),
    ] {
        assert_says(&schedule(&camp, &[(field, &[typed])]).await, advice);
    }
    assert_says(&schedule(&camp, &[("episode", &["5"]), ("players", &["9"])]).await, "only one");
    assert_says(&schedule(&camp, &[("episode", &["5"])]).await, "when episode 5 begins");
}
