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
    assert_eq!(camp.host.dms()[0].text(), preview.text());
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
