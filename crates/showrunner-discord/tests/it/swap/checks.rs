//! What is refused before anything is announced.

use showrunner_testkit::discord::{Message, Permissions};

use super::Camp;
use crate::world::assert_says;

async fn assert_refused(camp: &Camp, answer: &Message, advice: &str) {
    assert_says(answer, advice);
    assert!(answer.only_for.is_some());
    camp.settle().await;
    assert_eq!((camp.posted().len(), camp.sizes()), (0, [0, 0]));
}

#[tokio::test]
async fn each_obstacle_is_named_with_its_fix_at_the_preview_and_again_at_the_confirmation() {
    type Obstacle = (fn(&Camp), &'static str);
    let obstacles: [Obstacle; 6] = [
        (|camp| camp.guild.bot_role().set_position(0), "drag the bot's role above it"),
        (|camp| camp.new[0].set_managed(true), "managed by an integration"),
        (|camp| camp.guild.bot_role().set_permissions(Permissions::NONE), "bot lacks Manage Roles"),
        (|camp| camp.local.set_members_intent(false), "Server Members Intent"),
        (|camp| camp.new[0].set_position(60), "not below your highest role"),
        (
            |camp| {
                camp.guild.general().overwrite(
                    camp.guild.bot().id(),
                    Permissions::NONE,
                    Permissions::SEND_MESSAGES,
                );
            },
            "lacks Send Messages in the channel <#",
        ),
    ];
    for (obstruct, advice) in obstacles {
        let camp = Camp::of(4).await;
        camp.preview().await;
        obstruct(&camp);
        assert_refused(&camp, &camp.click(&camp.host, "Confirm").await, advice).await;
        let panel = camp.preview().await;
        assert!(panel.control("Confirm").is_none());
        assert_refused(&camp, &panel, advice).await;
    }
}

#[tokio::test]
async fn manage_channels_alone_hands_out_only_roles_without_permissions() {
    let camp = Camp::of(4).await;
    let (helper, staff) = (camp.guild.add_member("helper"), camp.guild.add_role("Staff"));
    staff.set_permissions(Permissions::MANAGE_CHANNELS);
    staff.set_position(40);
    helper.give(&staff);
    // In a channel, this bit only means editing that channel's permissions.
    camp.guild.general().overwrite(helper.id(), Permissions::MANAGE_ROLES, Permissions::NONE);
    assert!(camp.submit(&helper, &camp.new, &[]).await.control("Confirm").is_some());

    camp.new[0].set_permissions(Permissions::MANAGE_GUILD);
    assert_refused(&camp, &camp.click(&helper, "Confirm").await, "carries permissions").await;
    assert!(camp.preview().await.control("Confirm").is_some());

    camp.old[0].set_permissions(Permissions::MANAGE_GUILD);
    camp.hub(&helper).await;
    camp.click(&helper, "Place players").await;
    camp.select(&helper, "Choose a tribe", ["Jalapao"]).await;
    let refusal = camp.select(&helper, "Choose who joins it", [helper.id()]).await;
    assert_refused(&camp, &refusal, "carries permissions").await;
    assert!(!helper.has(&camp.old[0]));
}

#[tokio::test]
async fn the_preview_says_who_is_left_out_and_why() {
    let camp = Camp::of(5).await;
    camp.host.give(&camp.old[0]);
    camp.cast[0].give(&camp.old[1]);
    camp.cast[1].leave();
    let preview = camp.preview().await;
    for line in ["Taking part (3)", "jeff is a host", "p1 holds the roles of 2", "p2 is no longer"]
    {
        assert_says(&preview, line);
    }
}

#[tokio::test]
async fn a_blank_archive_name_is_refused() {
    let camp = Camp::of(4).await;
    let answer = camp.submit(&camp.host, &camp.new, &[("archive_name", &["   "])]).await;
    assert_refused(&camp, &answer, "name").await;
}

#[tokio::test]
async fn a_confirmation_starts_only_what_it_showed_and_only_once() {
    let camp = Camp::of(4).await;
    let first = camp.preview().await;
    let second = camp.select(&camp.host, "Pace", ["Instant"]).await;
    assert_refused(&camp, &camp.reply(camp.host.click_in(&first, "Confirm")).await, "out of date")
        .await;

    let owner = camp.guild.owner();
    camp.submit(&owner, &camp.new, &[]).await;
    camp.click(&camp.host, "Confirm").await;
    camp.settle().await;
    assert_says(&camp.reply(camp.host.click_in(&second, "Confirm")).await, "out of date");
    assert_says(&camp.click(&owner, "Confirm").await, "already been started");
    camp.settle().await;
    assert_eq!(camp.revealed().len(), 4);
}

#[tokio::test]
async fn a_value_that_was_never_offered_changes_nothing() {
    let camp = Camp::of(4).await;
    let preview = camp.preview().await;
    let id = preview.control("Pace").unwrap().custom_id;
    for values in [&["99999"][..], &["-1"], &["5", "10"], &[]] {
        assert_says(&camp.reply(camp.host.forge(&preview, &id, values)).await, "could not be read");
    }
    assert_says(&camp.click(&camp.host, "Confirm").await, "Under way");
}
