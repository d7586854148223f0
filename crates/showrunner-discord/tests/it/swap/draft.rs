//! A captains' draft, from the preview to the roles.

use std::time::Duration;

use showrunner::castlist::SwapNumber;
use showrunner_testkit::discord::{Member, Message, Ping};

use super::Camp;
use crate::world::assert_says;

async fn open_draft(camp: &Camp, kind: &str) -> Message {
    camp.preview().await;
    camp.click(&camp.host, "Captains' draft").await;
    let captains = [camp.cast[0].id(), camp.cast[1].id()];
    let screen = camp.select(&camp.host, &format!("Captains of a {kind} draft"), captains).await;
    camp.run_for(Duration::ZERO).await;
    screen
}

async fn pick(camp: &Camp, by: &Member, name: &str) -> Message {
    camp.click(by, "Open the draft").await;
    let screen = camp.select(by, "Pick a player", [name]).await;
    camp.run_for(Duration::ZERO).await;
    screen
}

#[tokio::test]
async fn captains_pick_in_turn_across_a_restart_and_get_their_roles() {
    let mut camp = Camp::of(6).await;
    open_draft(&camp, "snake").await;
    assert!(matches!(camp.local.pings()[..], [Ping::User(id)] if id == camp.cast[0].id()));
    assert!(camp.click(&camp.cast[1], "Open the draft").await.control("Pick a player").is_none());

    pick(&camp, &camp.cast[0], "p6").await;
    camp.restart();
    pick(&camp, &camp.cast[1], "p3").await;
    pick(&camp, &camp.host, "p4").await;
    insta::assert_snapshot!(camp.posted().join("\n---\n"));
    assert_says(&pick(&camp, &camp.cast[0], "p5").await, "The ceremony begins");

    camp.settle().await;
    assert_eq!(camp.revealed(), ["p1", "p2", "p6", "p3", "p4", "p5"]);
    let in_luzon: Vec<_> = camp.cast.iter().map(|player| player.has(&camp.new[0])).collect();
    assert_eq!((in_luzon, camp.sizes()), (vec![true, false, false, false, true, true], [3, 3]));
}

#[tokio::test]
async fn a_pick_from_an_old_list_changes_nothing() {
    let camp = Camp::of(6).await;
    let hosts_list = open_draft(&camp, "straight").await;
    pick(&camp, &camp.cast[0], "p6").await;
    let late = camp.reply(camp.host.select_in(&hosts_list, "Pick a player", ["p5"])).await;
    assert_says(&late, "the draft is at pick 2");
    assert_eq!(
        camp.show.draft(&camp.guild_id(), SwapNumber::new(1)).await.unwrap().available.len(),
        3
    );
}

#[tokio::test]
async fn a_long_list_has_pages() {
    let camp = Camp::of(30).await;
    open_draft(&camp, "straight").await;
    camp.click(&camp.cast[0], "Open the draft").await;
    camp.click(&camp.cast[0], "More players").await;
    assert_says(&camp.select(&camp.cast[0], "Pick a player", ["p9"]).await, "p1, p9");
}

#[tokio::test]
async fn a_host_finds_the_draft_again_and_cancels_it() {
    let camp = Camp::of(4).await;
    open_draft(&camp, "straight").await;
    assert!(camp.click(&camp.cast[0], "Open the draft").await.control("Cancel draft").is_none());
    assert_says(&camp.command(&camp.host, "swap", []).await, "Pick 1 of 2");
    camp.click(&camp.host, "Cancel draft").await;
    camp.click(&camp.host, "Yes, cancel it").await;
    camp.settle().await;
    assert!(camp.posted().last().unwrap().contains("The draft is cancelled"));
    assert_says(&camp.click(&camp.cast[0], "Open the draft").await, "no open draft");
    assert_eq!(camp.sizes(), [0, 0]);
}
