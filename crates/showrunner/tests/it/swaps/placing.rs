//! Players whom the host places, and temporary splits.

use std::collections::{BTreeMap, BTreeSet};

use showrunner::castlist::Status;
use showrunner::swap::{Format, OddPlayers};
use showrunner::{CeremonyEvent, Error, OutboxId, PortError, Roster, SwapError};
use showrunner_testkit::{Call, Fault};

use crate::camp::{Camp, request};

#[tokio::test]
async fn a_manual_swap_archives_at_once_and_the_host_places_everyone() {
    let camp = Camp::new(&[2, 2]).await;
    let before = camp.tribes().await;
    camp.start(&request(&[200, 201]).format(Format::Manual)).await;

    assert_eq!(camp.show.run_due().await.unwrap(), None);
    assert_eq!(camp.archives().await[0].1, before);
    assert_eq!(camp.tribes().await, BTreeMap::from([(200, vec![]), (201, vec![])]));
    assert_eq!(camp.summary().unplaced.len(), 4);

    camp.show.place_players(&camp.guild, &[1, 2, 3], &200).await.unwrap();
    camp.show.place_players(&camp.guild, &[2], &201).await.unwrap();
    camp.settle().await;
    camp.roster.grant(&camp.guild, &4, &201).await.unwrap();
    camp.show.sync_castlists(&camp.guild).await.unwrap();

    assert_eq!(camp.tribes().await, BTreeMap::from([(200, vec![1, 3]), (201, vec![2, 4])]));
    assert_eq!(camp.roles().await[&2], BTreeSet::from([100, 201]));
}

#[tokio::test]
async fn a_leftover_is_announced_and_takes_part_in_the_next_swap() {
    let camp = Camp::new(&[7, 6]).await;
    camp.swap(&request(&[200, 201]).odd_players(OddPlayers::LeftOver)).await;

    let CeremonyEvent::Leftovers { players, exiled: false, .. } = &camp.events()[13] else {
        panic!("no leftovers after the reveals");
    };
    assert!(camp.castlists().await.lineup().unplaced().eq([&players[0].id]));
    camp.swap(&request(&[202])).await;
    assert_eq!(camp.tribes().await[&202].len(), 13);
}

#[tokio::test]
async fn the_odd_player_waits_in_exile_until_placed() {
    let camp = Camp::new(&[3, 2]).await;
    camp.swap(&request(&[100, 101]).format(Format::Exile)).await;
    let exile = camp.summary().unplaced[0].id;

    assert_eq!(camp.castlists().await.lineup().status(&exile), Some(Status::Exiled));
    assert!(camp.roles().await[&exile].is_empty());
    camp.show.place_players(&camp.guild, &[exile], &101).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.tribes().await[&101].len(), 3);
    assert_eq!(camp.roles().await[&exile], BTreeSet::from([101]));
}

#[tokio::test]
async fn a_temporary_split_archives_nothing_and_leaves_no_trace_in_the_roles() {
    let camp = Camp::new(&[6]).await;
    let (tribes, roles) = (camp.tribes().await, camp.roles().await);
    let split = request(&[200, 201]).archive_name("").format(Format::TemporarySplit);
    camp.swap(&split.remove_old_roles(true)).await;

    assert!(camp.archives().await.is_empty());
    assert!(camp.roles().await.values().all(|held| held.len() == 2 && held.contains(&100)));
    let during = camp.show.start_swap(&camp.guild, &request(&[202])).await;
    assert!(matches!(during, Err(Error::Swap(SwapError::StillSplit))));

    camp.show.end_split(&camp.guild).await.unwrap();
    camp.settle().await;
    assert_eq!((camp.tribes().await, camp.roles().await), (tribes, roles));
}

#[tokio::test]
async fn a_refused_role_holds_up_swaps_and_syncs_until_the_host_deals_with_it() {
    let camp = Camp::new(&[2, 2]).await;
    let (show, guild, outbox) = (&camp.show, &camp.guild, &OutboxId::tribe_roles());
    camp.faults.inject(Fault::fail(PortError::refused("no permission")).on(Call::Grant).times(2));
    show.place_players(guild, &[1], &101).await.unwrap();
    camp.settle().await;

    let backlog = show.backlogs(guild).await.unwrap().remove(0);
    assert_eq!((backlog.pending, backlog.blocked.as_deref()), (2, Some("no permission")));
    assert!(matches!(
        show.sync_castlists(guild).await,
        Err(Error::Swap(SwapError::RolesPending(2)))
    ));
    let later = serde_json::from_str("99").unwrap();
    assert!(matches!(show.retry_backlog(guild, outbox, later).await, Err(Error::StaleBacklog)));
    show.retry_backlog(guild, outbox, backlog.step).await.unwrap();
    camp.settle().await;
    show.skip_backlog(guild, outbox, backlog.step).await.unwrap();
    assert!(matches!(
        show.skip_backlog(guild, outbox, backlog.step).await,
        Err(Error::StaleBacklog)
    ));
    camp.settle().await;

    assert!(show.backlogs(guild).await.unwrap().is_empty());
    assert!(camp.roles().await[&1].is_empty());
}
