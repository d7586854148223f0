//! From the modal or the panel to the summary.

use std::time::Duration;

use serde_json::Value;
use showrunner::Clock;
use showrunner_discord::{Interaction, Words};

use super::{Camp, is_enabled};
use crate::world::{World, assert_says, role, user};

#[tokio::test]
async fn a_swap_runs_from_the_modal_to_the_summary() {
    let camp = Camp::of(4).await;
    camp.hub(&camp.host).await;
    insta::assert_json_snapshot!("modal", camp.open(&camp.host, "Swap/Merge").await);

    let preview = camp.submit(&camp.host, &camp.new, &[("vanity_roles", &["yes"])]).await;
    assert_eq!(preview.only_for, Some(camp.host.id()));
    insta::assert_json_snapshot!("preview", preview.body);
    camp.settle().await;
    assert_eq!((camp.posted().len(), camp.sizes()), (0, [0, 0]));

    let began = camp.clock.now();
    camp.click(&camp.host, "Confirm").await;
    camp.settle().await;
    let messages = camp.guild.general().messages();
    let times: Vec<u64> =
        messages.iter().map(|m| m.posted.duration_since(began).unwrap().as_secs()).collect();
    assert_eq!(times, [0, 15, 30, 45, 60, 75]);
    insta::assert_json_snapshot!("ceremony", [0, 1, 5].map(|index| &messages[index].body));

    let castlists = camp.show.castlists(&camp.guild_id()).await.unwrap();
    for player in &camp.cast {
        let tribe = castlists.lineup().tribe_of(&user(player)).unwrap();
        assert!(player.roles().contains(&tribe.get()) && player.roles().len() == 2);
    }
    assert_eq!(castlists.lineup().former_tribes(), camp.old.each_ref().map(role));
}

#[tokio::test]
async fn one_role_makes_a_merge_and_a_legacy_submit_is_read_too() {
    let camp = Camp::of(5).await;
    camp.hub(&camp.host).await;
    camp.open(&camp.host, "Swap/Merge").await;
    let tribe = camp.new[0].id().to_string();
    let submit = camp
        .host
        .submit_legacy(&[("new_tribe_roles", &[&tribe]), ("archive_name", &["Pre-Merge"])]);
    assert_says(&camp.reply(submit).await, "Preview of the merge");
    camp.click(&camp.host, "Confirm").await;
    camp.settle().await;

    assert_eq!(camp.sizes(), [5, 0]);
    assert!(camp.posted()[0].contains("The merge"));
}

#[tokio::test]
async fn the_reveals_follow_the_order_in_which_the_roles_were_picked() {
    let camp = Camp::of(4).await;
    camp.submit(&camp.host, &[camp.new[1].clone(), camp.new[0].clone()], &[]).await;
    camp.click(&camp.host, "Confirm").await;
    camp.settle().await;
    let posted = camp.posted();
    let tribes: Vec<&str> = posted[1..5].iter().filter_map(|text| text.lines().next()).collect();
    assert_eq!(tribes, ["# Solana", "# Luzon", "# Solana", "# Luzon"]);
}

#[tokio::test]
async fn a_panel_does_the_same_where_the_modal_cannot_be_read() {
    let mut camp = Camp::of(5).await;
    camp.labels = false;
    camp.hub(&camp.host).await;
    assert!(!is_enabled(&camp.click(&camp.host, "Swap/Merge").await, "Preview"));
    camp.select(&camp.host, "New Tribe Roles", camp.new.each_ref().map(role)).await;
    let modal = camp.open(&camp.host, "Name the archive").await;
    assert_eq!(modal["components"][0]["type"], 1);
    camp.reply(camp.host.submit_legacy(&[("archive_name", &["OG Tribes"])])).await;
    camp.restart();
    camp.select(&camp.host, "Create Vanity Roles?", ["yes"]).await;
    let panel = camp.select(&camp.host, "Odd Player Number Behaviour", ["manual"]).await;
    insta::assert_json_snapshot!("panel", panel.body);

    let preview = camp.click(&camp.host, "Preview").await;
    assert_says(&preview, "For you to place later: 1");
    assert_says(&preview, "stay visible");
    camp.click(&camp.host, "Confirm").await;
    camp.settle().await;
    assert_eq!(camp.sizes(), [2, 2]);
    assert!(camp.posted()[5].contains("Still without a tribe"));
}

#[tokio::test]
async fn a_submit_that_lost_its_values_names_the_cause() {
    let camp = Camp::of(4).await;
    camp.hub(&camp.host).await;
    camp.open(&camp.host, "Swap/Merge").await;
    let tribe = camp.new[0].id().to_string();
    let acted =
        camp.host.submit(&[("new_tribe_roles", &[&tribe]), ("archive_name", &["x"])]).unwrap();
    let mut json = acted.json().clone();
    json["data"]["components"] = Value::Array(Vec::new());
    camp.router.handle(Interaction::from_json(json.to_string()).unwrap()).await;
    assert_says(&acted.reply().unwrap(), "arrived empty");
}

#[tokio::test]
async fn a_manual_swap_leaves_the_placing_to_the_host() {
    let camp = Camp::of(4).await;
    camp.submit(&camp.host, &camp.new, &[("auto_randomize", &["no"])]).await;
    camp.click(&camp.host, "Confirm").await;
    camp.settle().await;
    assert_eq!((camp.revealed().len(), camp.sizes()), (0, [0, 0]));
    insta::assert_snapshot!("manual", camp.posted().join("\n---\n"));

    assert_says(&camp.click(&camp.host, "Place players").await, "Waiting");
    camp.select(&camp.host, "Choose a tribe", ["Luzon"]).await;
    camp.select(&camp.host, "Choose who joins it", camp.cast.iter().map(user)).await;
    camp.select(&camp.host, "Choose a tribe", ["Solana"]).await;
    let screen = camp.select(&camp.host, "Choose who joins it", [user(&camp.cast[0])]).await;
    camp.settle().await;
    assert!(!screen.text().contains("Waiting"));
    assert_eq!(camp.sizes(), [3, 1]);
}

#[tokio::test]
async fn a_bot_can_replace_the_words() {
    struct French;
    impl Words for French {
        fn reveal(&self, player: &str, tribe: &str) -> String {
            format!("{player} rejoint {tribe}, @everyone")
        }
    }
    let camp = Camp::within(World::with(|discord| discord.words(French)), 2).await;
    camp.new[0].set_name("*Luzon*");
    camp.start().await;
    camp.run_for(Duration::from_secs(15)).await;
    assert!(camp.posted()[1].ends_with(r" rejoint \*Luzon\*, @everyone"));
    assert_eq!(camp.local.pings(), []);
}
