//! What a host does to a ceremony that is under way.

use std::time::Duration;

use super::{Camp, is_enabled};
use crate::world::assert_says;

const TWO_REVEALS: Duration = Duration::from_secs(30);

#[tokio::test]
async fn a_pause_holds_the_ceremony_until_it_is_resumed() {
    let camp = Camp::of(6).await;
    camp.start().await;
    camp.run_for(TWO_REVEALS).await;
    assert_says(&camp.click(&camp.host, "Pause").await, "2 of 6 revealed. Paused");
    camp.run_for(Duration::from_hours(1)).await;
    assert_eq!(camp.revealed().len(), 2);

    assert_says(&camp.command(&camp.host, "swap", []).await, "Paused");
    camp.click(&camp.host, "Resume").await;
    camp.settle().await;
    assert_eq!((camp.revealed().len(), camp.sizes()), (6, [3, 3]));
}

#[tokio::test]
async fn a_skip_to_the_end_still_names_and_seats_everyone() {
    let camp = Camp::of(6).await;
    camp.start().await;
    camp.run_for(TWO_REVEALS).await;
    camp.click(&camp.host, "Skip to the end").await;
    camp.run_for(Duration::ZERO).await;

    assert_eq!((camp.revealed().len(), camp.sizes()), (2, [3, 3]));
    let summary = camp.posted().pop().unwrap();
    assert!((1..=6).all(|n| summary.contains(&format!("p{n}"))), "{summary}");
}

#[tokio::test]
async fn cancelling_asks_first_and_gives_the_roles_back() {
    let camp = Camp::of(6).await;
    camp.start().await;
    camp.run_for(TWO_REVEALS).await;
    assert_says(&camp.click(&camp.host, "Cancel swap").await, "Cancel swap 1?");
    assert_eq!(camp.sizes(), [1, 1]);
    camp.click(&camp.host, "Yes, cancel it").await;
    camp.settle().await;

    assert_eq!(camp.sizes(), [0, 0]);
    assert!(camp.posted().pop().unwrap().contains("The swap is off"));
    let hub = camp.hub(&camp.host).await;
    assert_says(&hub, "**Jalapao**: 3 players");
    assert!(is_enabled(&hub, "Swap/Merge"));
}

#[tokio::test]
async fn the_public_button_opens_private_controls_for_hosts_only() {
    let camp = Camp::of(2).await;
    camp.start().await;
    camp.run_for(Duration::ZERO).await;
    let opening = camp.posted();

    assert_says(&camp.click(&camp.cast[0], "Host controls").await, "Only a host");
    let owner = camp.guild.owner();
    assert_eq!(camp.click(&owner, "Host controls").await.only_for, Some(owner.id()));
    camp.settle().await;
    assert_eq!(camp.posted()[0], opening[0]);
}

#[tokio::test]
async fn a_refused_grant_blocks_until_the_host_fixes_it_and_retries() {
    let camp = Camp::of(4).await;
    camp.start().await;
    camp.new[0].set_position(101);
    camp.settle().await;
    let notice = camp.guild.general().messages().pop().unwrap();
    assert_says(&notice, &format!("<@&{}>; in Server Settings", camp.new[0].id()));
    assert_says(&camp.host.dms()[0], "Run `/swap`");
    assert_eq!(camp.local.requests().iter().filter(|request| request.status == 403).count(), 1);

    camp.new[0].set_position(1);
    camp.reply(camp.host.click_in(&notice, "Retry")).await;
    camp.settle().await;
    assert_eq!((camp.revealed().len(), camp.sizes()), (4, [2, 2]));
    let stale = camp.reply(camp.host.click_in(&notice, "Retry")).await;
    assert_eq!(stale.only_for, Some(camp.host.id()));
}

#[tokio::test]
async fn a_deleted_role_can_be_skipped_and_the_summary_says_so() {
    let camp = Camp::of(2).await;
    camp.start().await;
    camp.new[1].delete();
    camp.settle().await;
    assert_says(&camp.command(&camp.host, "swap", []).await, "has been deleted");
    camp.click(&camp.host, "Skip this step").await;
    camp.settle().await;
    assert!(camp.posted().pop().unwrap().contains("did not get the role Solana"));
}

#[tokio::test]
async fn a_member_who_leaves_is_reported_and_holds_nothing_up() {
    let camp = Camp::of(4).await;
    camp.start().await;
    camp.cast[2].leave();
    camp.settle().await;
    assert_eq!(camp.revealed().len(), 4);
    assert!(camp.posted().pop().unwrap().contains("p3 has left the server"));
}

#[tokio::test]
async fn a_blocked_placement_is_retried_from_the_backlog() {
    let camp = Camp::of(2).await;
    camp.hub(&camp.host).await;
    camp.click(&camp.host, "Place players").await;
    camp.select(&camp.host, "Choose a tribe", ["Timbira"]).await;
    camp.select(&camp.host, "Choose who joins it", [camp.cast[0].id()]).await;
    camp.old[1].set_position(101);
    camp.settle().await;
    assert_says(&camp.command(&camp.host, "backlog", []).await, "drag its role above");

    camp.old[1].set_position(1);
    camp.click(&camp.host, "Retry").await;
    camp.settle().await;
    assert_eq!(camp.cast[0].roles(), [camp.old[1].id()]);
}
