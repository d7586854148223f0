//! The pace, the rules and the other choices beside a preview.

use std::time::Duration;

use super::Camp;
use crate::world::{assert_says, user};

async fn finish(camp: &Camp) {
    camp.click(&camp.host, "Preview").await;
    camp.click(&camp.host, "Confirm").await;
    camp.settle().await;
}

#[tokio::test]
async fn each_pace_sets_the_length_of_the_ceremony() {
    for (pace, seconds) in
        [("Instant", 0), ("5 seconds", 25), ("10 seconds", 50), ("30 seconds", 150)]
    {
        let camp = Camp::of(4).await;
        camp.preview().await;
        camp.select(&camp.host, "Pace", [pace]).await;
        camp.click(&camp.host, "Confirm").await;
        camp.settle().await;
        let messages = camp.guild.general().messages();
        assert_eq!(messages[5].posted, messages[0].posted + Duration::from_secs(seconds));
    }
}

#[tokio::test]
async fn the_preview_goes_by_dm_unless_they_are_closed() {
    let camp = Camp::of(4).await;
    let preview = camp.preview().await;
    camp.click(&camp.host, "Send to my DMs").await;
    assert_eq!(camp.host.dms()[0].text() + "\n**Pace**\n**Old roles**", preview.text());
    assert!(camp.host.dms()[0].controls().is_empty());

    camp.host.set_dms_open(false);
    assert_says(&camp.click(&camp.host, "Send to my DMs").await, "Privacy Settings");
}

#[tokio::test]
async fn a_host_sets_sizes_and_leaves_a_player_out() {
    let camp = Camp::of(7).await;
    camp.preview().await;
    camp.click(&camp.host, "Rules").await;
    camp.select(&camp.host, "Leave players out", [user(&camp.cast[0])]).await;
    for (sizes, answer) in
        [("4", "one whole number"), ("4, two", "one whole number"), ("4 / 2", "4, 2")]
    {
        camp.open(&camp.host, "Set sizes").await;
        assert_says(&camp.reply(camp.host.submit(&[("sizes", &[sizes])])).await, answer);
    }
    finish(&camp).await;
    assert_eq!(camp.sizes(), [4, 2]);
    assert_eq!(camp.cast[0].roles().len(), 1);
}

#[tokio::test]
async fn a_host_reveals_tribes_that_they_chose() {
    let camp = Camp::of(4).await;
    camp.preview().await;
    camp.click(&camp.host, "Edit").await;
    camp.select(&camp.host, "Have the Bot Randomize Swap?", ["Reveal my own tribes"]).await;
    camp.click(&camp.host, "Rules").await;
    for (tribe, players) in [("Luzon", &camp.cast[..]), ("Solana", &camp.cast[3..])] {
        camp.select(&camp.host, "Pin players to a tribe", [tribe]).await;
        camp.select(&camp.host, "Choose who to pin", players.iter().map(user)).await;
    }
    finish(&camp).await;
    assert_eq!(camp.new[1].holders(), [camp.cast[3].id()]);
    assert!(camp.posted().pop().unwrap().contains("The host chose these tribes"));
}

#[tokio::test]
async fn a_temporary_split_archives_nothing_and_ends_from_the_hub() {
    let camp = Camp::of(4).await;
    camp.preview().await;
    camp.click(&camp.host, "Rules").await;
    camp.select(&camp.host, "Template", ["Temporary split"]).await;
    finish(&camp).await;
    assert_eq!(camp.sizes(), [2, 2]);
    assert_eq!(camp.hub(&camp.host).await.control("Select a castlist").unwrap().options.len(), 1);

    camp.click(&camp.host, "End the split").await;
    camp.settle().await;
    assert_eq!(camp.sizes(), [0, 0]);
}

#[tokio::test]
async fn rules_change_the_odds_and_hold_in_the_draw() {
    let camp = Camp::of(6).await;
    assert_says(&camp.preview().await, "20 possible outcomes");
    let [a, b, c] = [0, 1, 2].map(|n| user(&camp.cast[n]));
    camp.click(&camp.host, "Rules").await;
    camp.select(&camp.host, "Keep players apart", [a, b]).await;
    camp.select(&camp.host, "Keep players together", [b, c]).await;
    camp.select(&camp.host, "Pin players to a tribe", ["Luzon"]).await;
    insta::assert_json_snapshot!(
        "rules",
        camp.select(&camp.host, "Choose who to pin", [a]).await.body
    );

    // One of the other three joins b and c.
    let preview = camp.click(&camp.host, "Preview").await;
    assert_says(&preview, "3 possible outcomes");
    let odds = camp.select(&camp.host, "See one player's odds", [b]).await;
    insta::assert_snapshot!("odds", format!("{}\n\n{}", preview.text(), odds.text()));
    let outsider = camp.select(&camp.host, "See one player's odds", [user(&camp.host)]).await;
    assert_says(&outsider, "is not in this draw");

    camp.click(&camp.host, "Confirm").await;
    camp.settle().await;
    assert!(camp.cast[0].has(&camp.new[0]) && camp.cast[1..3].iter().all(|p| p.has(&camp.new[1])));
}

#[tokio::test]
async fn impossible_rules_are_named_and_one_can_be_removed() {
    let camp = Camp::of(4).await;
    camp.preview().await;
    let pair = [user(&camp.cast[0]), user(&camp.cast[2])];
    camp.click(&camp.host, "Rules").await;
    camp.select(&camp.host, "Add a rule", ["spread \"old tribe\" evenly"]).await;
    camp.select(&camp.host, "Keep players together", pair).await;
    let panel = camp.click(&camp.host, "Preview").await;
    assert_says(&panel, &format!("keep <@{}> and <@{}> together", pair[0], pair[1]));
    assert!(panel.control("Confirm").is_none());

    camp.click(&camp.host, "Rules").await;
    camp.select(&camp.host, "Remove rules", ["keep p1 and p3 together"]).await;
    assert_says(&camp.click(&camp.host, "Preview").await, "4 possible outcomes");
}

#[tokio::test]
async fn the_panel_and_the_preview_suggest_sizes() {
    let camp = Camp::of(16).await;
    assert_says(&camp.command(&camp.host, "swap", []).await, "2 tribes of 8; or 4 tribes of 4");
    assert_says(&camp.preview().await, "1 tribe of 6 and 2 of 5");
}

#[tokio::test]
async fn a_hosts_rules_become_a_template_that_can_be_scheduled_reused_and_deleted() {
    let camp = Camp::of(4).await;
    camp.preview().await;
    camp.click(&camp.host, "Rules").await;
    camp.select(&camp.host, "Keep players together", camp.cast[..2].iter().map(user)).await;
    let schedule = async || {
        camp.click(&camp.host, "Preview").await;
        camp.open(&camp.host, "Schedule").await;
        camp.reply(camp.host.submit(&[("time", &["1h"])])).await
    };
    assert_says(&schedule().await, "Save as template");

    camp.click(&camp.host, "Rules").await;
    camp.open(&camp.host, "Save as template").await;
    assert_says(&camp.reply(camp.host.submit(&[("name", &["*Ours*"])])).await, r"\*Ours\*");
    assert_says(&schedule().await, "Plan 1");
    camp.settle().await;
    assert_eq!(camp.sizes(), [2, 2]);
    assert_eq!(camp.cast[0].has(&camp.new[0]), camp.cast[1].has(&camp.new[0]));

    camp.submit(&camp.host, &camp.old, &[]).await;
    camp.click(&camp.host, "Rules").await;
    assert_says(&camp.select(&camp.host, "Template", ["*Ours*"]).await, "together");
    let rules = camp.click(&camp.host, "Delete template").await;
    assert!(!rules.control("Template").unwrap().options.contains(&"*Ours*".to_owned()));
}
