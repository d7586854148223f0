//! Nobody gets more done through the bot than their own standing in the server allows.

use showrunner_testkit::discord::{Member, Permissions, Role};

use super::Camp;
use crate::world::assert_says;

/// A host with Manage Channels only, through a role at position 40.
fn junior(camp: &Camp) -> (Member, Role) {
    let (helper, staff) = (camp.guild.add_member("helper"), camp.guild.add_role("Staff"));
    staff.set_permissions(Permissions::MANAGE_CHANNELS);
    staff.set_position(40);
    helper.give(&staff);
    (helper, staff)
}

async fn schedule(camp: &Camp, host: &Member) {
    camp.submit(host, &camp.new, &[]).await;
    camp.select(host, "Old roles", ["Take the old roles away"]).await;
    camp.open(host, "Schedule").await;
    assert_says(&camp.reply(host.submit(&[("time", &["1h"][..])])).await, "Plan 1");
}

#[tokio::test]
async fn a_player_who_manages_one_channel_is_no_host() {
    let camp = Camp::of(4).await;
    let (player, rival) = (&camp.cast[0], &camp.cast[1]);
    let own_channel = Permissions::MANAGE_CHANNELS | Permissions::MANAGE_ROLES;
    camp.guild.general().overwrite(player.id(), own_channel, Permissions::NONE);

    let answer = camp.command(player, "season eliminate", [("player", rival.into())]).await;
    assert_says(&answer, "Only a host");
    assert_eq!(camp.show.castlists(&camp.guild_id()).await.unwrap().lineup().players_left(), 4);

    camp.command(rival, "rotation start", []).await;
    assert_says(&camp.command(player, "rotation end", []).await, "or a host can do that");
}

#[tokio::test]
async fn a_scheduled_swap_takes_no_role_that_its_host_could_not() {
    let camp = Camp::of(4).await;
    let (helper, _) = junior(&camp);
    let (moderator, moderators) = (camp.guild.add_member("mod"), camp.guild.add_role("Mods"));
    moderators.set_permissions(Permissions::MANAGE_GUILD);
    moderator.give(&moderators);

    schedule(&camp, &helper).await;
    camp.command(&helper, "season add-tribe", [("role", (&moderators).into())]).await;
    camp.settle().await;
    assert!(moderator.has(&moderators));
    assert_says(&helper.dms()[0], "carries permissions");
    assert!(camp.posted().is_empty());

    camp.hub(&camp.host).await;
    camp.click(&camp.host, "Scheduled swaps").await;
    camp.click(&camp.host, "Start plan 1 now").await;
    camp.settle().await;
    assert_eq!(camp.revealed().len(), 5);
}

#[tokio::test]
async fn the_scheduled_swap_of_a_former_host_waits_for_a_present_one() {
    let departures: [fn(&Member, &Role); 2] =
        [|_, staff| staff.set_permissions(Permissions::NONE), |helper, _| helper.leave()];
    for depart in departures {
        let camp = Camp::of(4).await;
        let (helper, staff) = junior(&camp);
        schedule(&camp, &helper).await;
        depart(&helper, &staff);
        camp.settle().await;
        assert_eq!(camp.sizes(), [0, 0]);
        camp.hub(&camp.host).await;
        assert_says(&camp.click(&camp.host, "Scheduled swaps").await, "waiting for a host");
    }
}

#[tokio::test]
async fn ending_a_split_takes_no_role_that_the_host_could_not() {
    let camp = Camp::of(4).await;
    let (helper, _) = junior(&camp);
    camp.new[0].set_permissions(Permissions::MANAGE_GUILD);
    camp.preview().await;
    camp.click(&camp.host, "Rules").await;
    camp.select(&camp.host, "Template", ["Temporary split"]).await;
    camp.click(&camp.host, "Preview").await;
    camp.click(&camp.host, "Confirm").await;
    camp.settle().await;

    camp.hub(&helper).await;
    assert_says(&camp.click(&helper, "End the split").await, "carries permissions");
    camp.settle().await;
    assert_eq!(camp.sizes(), [2, 2]);
}
