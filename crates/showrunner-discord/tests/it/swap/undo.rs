use std::time::Duration;

use super::Camp;
use crate::world::assert_says;

async fn swapped() -> Camp {
    let camp = Camp::of(4).await;
    camp.preview().await;
    camp.select(&camp.host, "Old roles", ["Take the old roles away"]).await;
    camp.click(&camp.host, "Confirm").await;
    camp.settle().await;
    assert_eq!((camp.old[0].holders().len(), camp.sizes()), (0, [2, 2]));
    camp
}

#[tokio::test]
async fn an_undo_asks_first_then_restores_the_tribes_and_the_roles() {
    let camp = swapped().await;
    let question = camp.click(&camp.host, "Undo last swap").await;
    let hub = camp.click(&camp.host, "Yes, undo it").await;
    camp.settle().await;

    assert_says(&hub, "**Jalapao**: 2 players");
    assert_eq!(hub.control("Select a castlist").unwrap().options, ["Active Castlist"]);
    for (player, tribe) in camp.cast.iter().zip(camp.old.iter().cycle()) {
        assert_eq!(player.roles(), [tribe.id()]);
    }
    assert!(camp.posted().pop().unwrap().contains("Swap 1 is undone"));
    assert_eq!(camp.local.pings(), []);
    assert_says(&camp.reply(camp.host.click_in(&question, "Yes, undo it")).await, "out of date");
}

#[tokio::test]
async fn an_undo_after_five_minutes_is_refused() {
    let camp = swapped().await;
    camp.click(&camp.host, "Undo last swap").await;
    camp.run_for(Duration::from_secs(301)).await;
    insta::assert_snapshot!(camp.click(&camp.host, "Yes, undo it").await.text());
    camp.settle().await;
    assert_eq!(camp.sizes(), [2, 2]);
}

#[tokio::test]
async fn an_undo_is_not_offered_after_five_minutes() {
    let camp = swapped().await;
    let earlier = camp.hub(&camp.host).await;
    camp.run_for(Duration::from_secs(301)).await;
    assert!(camp.hub(&camp.host).await.control("Undo last swap").is_none());
    assert_says(&camp.reply(camp.host.click_in(&earlier, "Undo last swap")).await, "out of date");
}
