//! What a host can do to a ceremony.

use showrunner::castlist::{Event, SwapNumber};
use showrunner::swap::{CeremonyError, StepKey};
use showrunner::{CeremonyEvent, CeremonyState, Error, GuildMember, PortError, SwapError};
use showrunner_testkit::{Call, Fault, Faults};

use crate::camp::{Camp, HOST, PACE, quiesce, request};

async fn blocked_at_the_first_grant() -> (Camp, SwapNumber, StepKey) {
    let camp = Camp::new(&[2, 2]).await;
    let number = camp.start(&request(&[200, 201])).await;
    camp.faults.inject(Fault::fail(PortError::refused("no permission")).on(Call::Grant));
    camp.settle().await;
    match camp.show.ceremony(&camp.guild, number).await.unwrap().state {
        CeremonyState::Blocked { key: step, .. } => (camp, number, step),
        other => panic!("not blocked: {other:?}"),
    }
}

#[tokio::test]
async fn a_paused_ceremony_waits_for_the_host() {
    let camp = Camp::new(&[3, 3]).await;
    let number = camp.start(&request(&[200, 201])).await;
    camp.reveal(2).await;
    camp.show.pause_ceremony(&camp.guild, number).await.unwrap();

    let status = camp.show.drive_ceremony(&camp.guild, number).await.unwrap();
    assert_eq!((status.state, status.revealed.len()), (CeremonyState::Paused, 2));
    camp.show.resume_ceremony(&camp.guild, number).await.unwrap();
    camp.settle().await;
    assert_eq!(camp.reveals().len(), 6);
}

#[tokio::test]
async fn skipping_to_the_end_grants_every_role_at_once() {
    let camp = Camp::new(&[3, 3]).await;
    let number = camp.start(&request(&[200, 201])).await;
    camp.reveal(1).await;
    camp.show.skip_ceremony_to_end(&camp.guild, number).await.unwrap();

    assert_eq!(camp.show.run_due().await.unwrap(), None);
    assert_eq!(camp.reveals().len(), 1);
    assert!(camp.roles().await.values().all(|roles| roles.len() == 2));
    assert!(camp.summary().tribes.iter().all(|(_, members)| members.len() == 3));
}

#[tokio::test]
async fn a_retried_step_is_made_and_a_second_click_changes_nothing() {
    let (camp, number, step) = blocked_at_the_first_grant().await;
    camp.show.retry_ceremony_step(&camp.guild, number, step).await.unwrap();
    let again = camp.show.skip_ceremony_step(&camp.guild, number, step).await;
    camp.settle().await;

    assert!(matches!(again, Err(Error::Swap(SwapError::Ceremony(CeremonyError::NotBlocked)))));
    assert!(camp.summary().skipped.is_empty());
    assert!(camp.roles().await.values().all(|roles| roles.len() == 2));
}

#[tokio::test]
async fn a_skipped_step_is_in_the_summary() {
    let (camp, number, step) = blocked_at_the_first_grant().await;
    camp.show.skip_ceremony_step(&camp.guild, number, step).await.unwrap();
    camp.settle().await;

    let (player, tribe) = camp.reveals()[0];
    let skipped = camp.summary().skipped;
    assert!(
        skipped
            .iter()
            .map(|it| (it.player.id, it.tribe.id, it.is_grant))
            .eq([(player, tribe, true)])
    );
    assert!(!camp.roles().await[&player].contains(&tribe));
}

#[tokio::test]
async fn cancelling_at_any_point_gives_back_exactly_the_roles_held_and_stays_on_record() {
    for revealed in 0..=6 {
        let camp = Camp::new(&[3, 3]).await;
        camp.roster.add_member(&camp.guild, GuildMember::new(1, "P1", [100, 200, 777]));
        let (tribes, roles) = (camp.tribes().await, camp.roles().await);
        let number = camp.start(&request(&[101, 200]).remove_old_roles(true)).await;
        camp.reveal(revealed).await;
        camp.show.cancel_ceremony(&camp.guild, number, &42).await.unwrap();
        let early = camp.show.start_swap(&camp.guild, &request(&[200])).await;
        camp.settle().await;

        assert!(matches!(early, Err(Error::Swap(SwapError::Busy { .. }))));
        assert_eq!((camp.tribes().await, camp.roles().await), (tribes, roles));
        assert!(camp.archives().await.is_empty());
        assert!(matches!(camp.events().pop(), Some(CeremonyEvent::Cancelled { .. })));
        let castlists = camp.castlists().await;
        let Event::Cancelled(entry) = &castlists.season().history().last().unwrap().event else {
            panic!("the cancellation is not on record");
        };
        assert_eq!((entry.by, entry.started_by, entry.revealed), (42, Some(HOST), revealed));
        assert_eq!(camp.start(&request(&[200])).await.get(), number.get() + 1);
    }
}

#[tokio::test]
async fn a_cancel_from_another_process_also_undoes_the_grant_in_flight() {
    let camp = Camp::new(&[2, 2]).await;
    let roles = camp.roles().await;
    let number = camp.start(&request(&[200, 201])).await;
    camp.faults.inject(Fault::hang().on(Call::Grant));
    tokio::spawn(camp.show.scheduler(std::future::pending::<()>()));
    quiesce(&[&camp.faults]).await;
    camp.clock.advance(PACE);
    camp.faults.hung().await;

    let other = camp.process(&Faults::new()).build();
    other.cancel_ceremony(&camp.guild, number, &HOST).await.unwrap();
    other.run_due().await.unwrap();
    camp.faults.clear();
    quiesce(&[&camp.faults]).await;

    assert_eq!(other.ceremony(&camp.guild, number).await.unwrap().state, CeremonyState::Cancelled);
    assert_eq!(camp.roles().await, roles);
}

#[tokio::test]
async fn an_applied_swap_cannot_be_cancelled() {
    let camp = Camp::new(&[2, 2]).await;
    let number = camp.swap(&request(&[200])).await;
    let castlists = camp.castlists().await;

    let refused = camp.show.cancel_ceremony(&camp.guild, number, &HOST).await;
    assert!(matches!(
        refused,
        Err(Error::Swap(SwapError::Ceremony(CeremonyError::AlreadyApplied)))
    ));
    assert_eq!(camp.castlists().await, castlists);
}
