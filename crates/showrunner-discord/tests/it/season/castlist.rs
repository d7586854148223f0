use std::time::Duration;

use showrunner::castlist::Tribe;

use super::{edit, saved};
use crate::swap::Camp;
use crate::world::{assert_says, role, user};

#[tokio::test]
async fn a_page_after_a_swap() {
    let camp = Camp::of(4).await;
    camp.cast[0].set_nick("*Ana*");
    camp.start().await;
    camp.settle().await;
    camp.command(&camp.host, "season eliminate", [("player", (&camp.cast[0]).into())]).await;
    let page = camp.command(&camp.cast[0], "season show", []).await;
    insta::assert_json_snapshot!(page.body);
}

#[tokio::test]
async fn pages_are_even_and_the_viewers_tribe_is_first() {
    let camp = Camp::of(18).await;
    let viewer = &camp.cast[1];
    let first = camp.command(viewer, "season show", []).await;
    assert_says(
        &first,
        "Timbira (1/2) · 9 players\n**p2**\n**p4**\n**p6**\n**p8**\n**p10**\n-# Page 1 of 4",
    );
    assert!(
        first.control("Previous").unwrap().disabled
            && first.control("Post in this channel").is_none()
    );
    assert_says(
        &camp.click(viewer, "Next").await,
        "(2/2) · 9 players\n**p12**\n**p14**\n**p16**\n**p18**\n-#",
    );
    assert_says(&camp.select(viewer, "Go to a tribe", ["Jalapao (1/2)"]).await, "**p1**\n**p3**");
    assert_says(&camp.select(viewer, "Sort by", ["Z to A"]).await, "**p17**\n**p15**");
    let last = camp.click(viewer, "Next").await;
    assert_says(&last, "**p3**\n**p1**\n-# Page 4 of 4");
    assert!(last.control("Next").unwrap().disabled);
    assert_eq!(viewer.sees().len(), 1);
}

#[tokio::test]
async fn a_posted_castlist_is_paged_in_private_and_keeps_its_order() {
    let camp = Camp::of(4).await;
    camp.hub(&camp.host).await;
    camp.click(&camp.host, "Show castlist").await;
    camp.click(&camp.host, "Post in this channel").await;
    let posted = camp.posted();
    assert!(posted.len() == 1 && posted[0].contains("Jalapao"));

    let turned = camp.click(&camp.cast[1], "Next").await;
    assert_says(&turned, "Timbira");
    assert_eq!((turned.only_for, camp.posted()), (Some(camp.cast[1].id()), posted));
}

#[tokio::test]
async fn nothing_shows_before_the_last_reveal() {
    let camp = Camp::of(4).await;
    camp.start().await;
    camp.run_for(Duration::from_secs(31)).await;
    assert_eq!(camp.revealed().len(), 2);
    for command in ["season show", "season history"] {
        let text = camp.command(&camp.cast[0], command, []).await.body.to_string();
        assert!(text.contains("Jalapao") && !text.contains("Luzon") && !text.contains("Solana"));
    }
}

#[tokio::test]
async fn an_archive_or_an_earlier_episode_is_shown_by_name() {
    let camp = Camp::of(4).await;
    let player = &camp.cast[0];
    camp.command(&camp.host, "season episode", [("number", 2.into())]).await;
    camp.start().await;
    camp.settle().await;
    let show =
        async |name: &str| camp.command(player, "season show", [("castlist", name.into())]).await;
    assert_says(&show("og tribes").await, "Jalapao · 2 players");
    assert_says(&show("@everyone").await, "No castlist is called");
    assert_says(
        &camp.command(player, "season show", [("episode", 1.into())]).await,
        "## Episode 1\n-# Season 1\n### Jalapao",
    );

    let now = camp.show.now();
    edit(&camp, |castlists| castlists.create_castlist("OG Tribes", user(player), now).map(drop))
        .await;
    assert_says(&show("OG Tribes").await, "Several castlists");
}

#[tokio::test]
async fn an_old_page_button_copes_with_a_changed_castlist() {
    let camp = Camp::of(4).await;
    let (player, now) = (&camp.cast[0], camp.show.now());
    edit(&camp, |castlists| {
        let jury = castlists.create_castlist("Jury", user(player), now)?;
        camp.old.iter().try_for_each(|tribe| castlists.add_tribe(&jury, role(tribe)))
    })
    .await;
    let page = camp.command(player, "season show", [("castlist", "Jury".into())]).await;
    let jury = saved(&camp).await.castlists().last().unwrap().id().clone();

    edit(&camp, |castlists| castlists.remove_tribe(&jury, role(&camp.old[1]))).await;
    assert_says(&camp.reply(player.click_in(&page, "Next")).await, "Page 1 of 1");
    let sort = page.control("Sort by").unwrap().custom_id;
    assert_says(&camp.reply(player.forge(&page, &sort, &["99"])).await, "out of date");
    edit(&camp, |castlists| castlists.delete_castlist(&jury)).await;
    assert_says(&camp.reply(player.click_in(&page, "Next")).await, "out of date");
}

#[tokio::test]
async fn only_a_real_custom_emoji_passes_as_markup() {
    let camp = Camp::of(2).await;
    for (emoji, shown) in
        [("<a:my_torch:123>", "### <a:my_torch:123> "), ("<@1><:xx:1>", r"### \<@1>\<\:xx\:1> ")]
    {
        edit(&camp, |castlists| castlists.set_tribe(role(&camp.old[0]), Tribe::new().emoji(emoji)))
            .await;
        assert_says(&camp.command(&camp.cast[0], "season show", []).await, shown);
    }
}
