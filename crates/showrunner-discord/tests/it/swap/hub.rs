use showrunner_testkit::discord::Message;

use super::{Camp, is_enabled};
use crate::world::{World, assert_says};

#[tokio::test]
async fn the_swap_button_needs_a_host_and_the_active_castlist() {
    let camp = Camp::of(4).await;
    let hub = camp.command(&camp.host, "castlists", []).await;
    assert!(is_enabled(&hub, "Swap/Merge"));
    insta::assert_json_snapshot!("hub", hub.body);

    let hub = camp.hub(&camp.cast[0]).await;
    assert!(!is_enabled(&hub, "Swap/Merge") && hub.control("Place players").is_none());
    let id = hub.control("Swap/Merge").unwrap().custom_id;
    assert_says(&camp.reply(camp.cast[0].forge(&hub, &id, &[])).await, "Only a host");
}

#[tokio::test]
async fn a_server_without_tribes_is_told_where_to_begin() {
    let world = World::new();
    world.command(&world.host, "castlists", []).await;
    let hub = world.select(&world.host, "Select a castlist", ["Active Castlist"]).await;
    assert!(!is_enabled(&hub, "Swap/Merge"));
    assert_says(&hub, "no tribes yet");
}

#[tokio::test]
async fn the_hosts_screen_becomes_the_hub_with_the_new_archive() {
    let camp = Camp::of(4).await;
    let controls = camp.start().await;
    camp.settle().await;

    let hub: Message =
        camp.host.sees().into_iter().find(|message| message.id == controls.id).unwrap();
    assert_says(&hub, "Swap 1 is complete");
    assert_says(&hub, "**Luzon**: 2 players");
    assert_eq!(hub.control("Select a castlist").unwrap().options, ["Active Castlist", "OG Tribes"]);

    let archive = camp.select(&camp.host, "Select a castlist", ["OG Tribes"]).await;
    assert_says(&archive, "**Jalapao**: 2 players");
    assert!(!is_enabled(&archive, "Swap/Merge"));
}

#[tokio::test]
async fn a_ceremony_that_outlasts_its_token_ends_without_using_it() {
    let camp = Camp::of(64).await;
    camp.start().await;
    camp.settle().await;

    assert_eq!(camp.sizes(), [32, 32]);
    assert!(camp.local.requests().iter().all(|request| request.status < 400));
    assert_says(&camp.click(&camp.host, "Refresh").await, "Swap 1 is complete");
}

#[tokio::test]
async fn roles_given_by_hand_are_taken_up_by_a_sync() {
    let camp = Camp::of(4).await;
    camp.guild.add_member("late").give(&camp.old[0]);
    assert_says(&camp.hub(&camp.host).await, "**Jalapao**: 2 players");
    assert_says(&camp.click(&camp.host, "Sync with roles").await, "**Jalapao**: 3 players");
}
