use showrunner::castlist::{DEFAULT_UNDO_WINDOW, SwapNumber};

use super::edit;
use crate::swap::Camp;
use crate::world::{assert_says, user};

#[tokio::test]
async fn cancelled_and_undone_swaps_stay_on_show() {
    let camp = Camp::of(5).await;
    let (guild, host) = (camp.guild_id(), user(&camp.host));
    camp.command(&camp.host, "season eliminate", [("player", (&camp.cast[4]).into())]).await;
    camp.command(&camp.host, "season episode", [("number", 2.into())]).await;
    camp.start().await;
    camp.show.cancel_ceremony(&guild, SwapNumber::new(1), &host).await.unwrap();
    camp.settle().await;
    camp.start().await;
    camp.settle().await;
    camp.show.undo_swap(&guild, SwapNumber::new(2), &host, DEFAULT_UNDO_WINDOW).await.unwrap();
    camp.settle().await;
    camp.submit(&camp.host, &camp.new[..1], &[]).await;
    camp.click(&camp.host, "Confirm").await;
    camp.settle().await;

    camp.hub(&camp.cast[0]).await;
    insta::assert_json_snapshot!(camp.click(&camp.cast[0], "History").await.body);
    let path = async |n: usize| {
        camp.command(&camp.cast[0], "season history", [("player", (&camp.cast[n]).into())]).await
    };
    assert_says(&path(0).await, "- **Luzon** since episode 2\n- **Jalapao** in episodes 1 to 2");
    assert_says(&path(4).await, "- Finished 5th\n- **Jalapao** in episode 1");
}

#[tokio::test]
async fn a_long_history_has_pages_and_every_season_is_in_reach() {
    let camp = Camp::of(150).await;
    let (player, now) = (&camp.cast[0], camp.show.now());
    edit(&camp, |castlists| {
        camp.cast.iter().try_for_each(|out| castlists.eliminate([user(out)]))?;
        let archive = "Final".parse().unwrap();
        (2..=30).try_for_each(|n| {
            castlists.start_season(&format!("Season {n}"), &archive, user(player), now).map(drop)
        })
    })
    .await;
    assert_says(
        &camp.command(player, "season history", []).await,
        "Season 30\nNothing has happened",
    );
    camp.select(player, "Season", ["Season 6"]).await;
    assert_says(
        &camp.select(player, "Season", ["Season 1"]).await,
        "Season 1\n- `Ep 1` p150 went out",
    );
    let oldest = camp.click(player, "Older").await;
    assert_says(&oldest, "**Jalapao** came into play");
    assert!(oldest.control("Older").unwrap().disabled);
}
