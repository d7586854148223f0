//! Roles that the castlist was never told of: given by hand, left from long ago, or deleted.

use std::collections::BTreeMap;

use showrunner::castlist::{LeftOut, Status};
use showrunner::swap::Format;
use showrunner::{GuildId, GuildMember, MemoryRoster, PortError, Roster, Showrunner};

use crate::camp::{Camp, HOST, request};

async fn manual_swap_with_roles_by_hand() -> Camp {
    let camp = Camp::new(&[2, 2]).await;
    camp.swap(&request(&[200, 201]).format(Format::Manual)).await;
    for (player, role) in [(1, 200), (2, 201), (3, 200), (4, 201)] {
        camp.roster.grant(&camp.guild, &player, &role).await.unwrap();
    }
    camp
}

#[tokio::test]
async fn tribes_that_were_filled_by_hand_and_never_synced_are_archived_with_their_members() {
    let camp = manual_swap_with_roles_by_hand().await;
    let before = camp.castlists().await;
    let number = camp.start(&request(&[202])).await;
    camp.show.cancel_ceremony(&camp.guild, number, &HOST).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.castlists().await.lineup(), before.lineup());

    camp.swap(&request(&[202]).vanity(true)).await;
    assert_eq!(camp.archives().await[1].1, BTreeMap::from([(200, vec![1, 3]), (201, vec![2, 4])]));
    assert!(camp.castlists().await.lineup().former_tribes_of(&2).eq(&[201]));
}

#[tokio::test]
async fn a_draw_knows_the_tribes_that_were_filled_by_hand() {
    let camp = manual_swap_with_roles_by_hand().await;
    camp.swap(&request(&[200]).format(Format::Dissolve)).await;
    let revealed: Vec<u64> = camp.reveals().into_iter().map(|(player, _)| player).collect();
    assert!(revealed == [2, 4] || revealed == [4, 2], "{revealed:?}");
}

#[tokio::test]
async fn a_role_from_before_a_swap_does_not_place_a_returning_player() {
    for swaps in [&[[100, 101]][..], &[[200, 201], [100, 101]]] {
        let camp = Camp::new(&[3, 3]).await;
        camp.show.edit_castlists(&camp.guild, |it| it.eliminate([1])).await.unwrap();
        for tribes in swaps {
            camp.swap(&request(tribes)).await;
        }
        camp.show.edit_castlists(&camp.guild, |it| it.bring_back(1)).await.unwrap();

        let report = camp.show.sync_castlists(&camp.guild).await.unwrap();
        assert_eq!(report.left_out, [(1, LeftOut::AwaitingPlacement)]);
        assert_eq!(camp.castlists().await.lineup().status(&1), Some(Status::Returned));
    }
}

#[tokio::test]
async fn a_role_that_a_swap_took_away_places_an_exile_who_is_given_it_again() {
    let camp = Camp::new(&[5]).await;
    camp.swap(&request(&[100, 101]).format(Format::Exile)).await;
    let exile = camp.summary().unplaced[0].id;
    camp.roster.grant(&camp.guild, &exile, &100).await.unwrap();
    assert_eq!(camp.show.sync_castlists(&camp.guild).await.unwrap().placed, [(exile, 100)]);
}

#[tokio::test]
async fn the_end_of_a_split_takes_the_role_from_a_player_who_went_out_during_its_ceremony() {
    let camp = Camp::new(&[4]).await;
    let roles = camp.roles().await;
    camp.start(&request(&[200, 201]).format(Format::TemporarySplit)).await;
    camp.show.edit_castlists(&camp.guild, |it| it.eliminate([1])).await.unwrap();
    camp.settle().await;

    camp.show.end_split(&camp.guild).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.roles().await, roles);
}

/// A guild whose role 100 has been deleted.
struct Deleted(MemoryRoster<u64, u64>);

impl Roster<u64, u64> for Deleted {
    async fn members(&self, guild: &GuildId) -> Result<Vec<GuildMember<u64, u64>>, PortError> {
        let mut members = self.0.members(guild).await?;
        for member in &mut members {
            member.roles.retain(|role| *role != 100);
        }
        Ok(members)
    }

    async fn grant(&self, guild: &GuildId, player: &u64, role: &u64) -> Result<(), PortError> {
        self.check_roles(guild, &[*role]).await?;
        self.0.grant(guild, player, role).await
    }

    async fn revoke(&self, guild: &GuildId, player: &u64, role: &u64) -> Result<(), PortError> {
        self.check_roles(guild, &[*role]).await?;
        self.0.revoke(guild, player, role).await
    }

    async fn check_roles(&self, _: &GuildId, roles: &[u64]) -> Result<(), PortError> {
        if roles.contains(&100) { Err(PortError::refused("no such role")) } else { Ok(()) }
    }
}

#[tokio::test]
async fn an_old_role_that_is_already_deleted_does_not_stop_a_swap_that_removes_old_roles() {
    let mut camp = Camp::new(&[2, 2]).await;
    let (before, roster) = (camp.tribes().await, Deleted(camp.roster.clone()));
    let show = Showrunner::builder(camp.store.clone(), camp.announcer.clone(), roster);
    camp.show = show.clock(camp.clock.clone()).build();

    camp.swap(&request(&[200]).remove_old_roles(true)).await;
    assert_eq!(camp.archives().await[0].1, before);
    assert!(camp.roles().await.values().all(|held| held.iter().eq(&[200])));
}
