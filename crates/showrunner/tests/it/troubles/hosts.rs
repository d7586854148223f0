//! What a host sees of work that is stuck, and what their commands do to it.

use std::time::Duration;

use showrunner::swap::{CeremonyError, Outcome};
use showrunner::{CeremonyState, Error, PortError, Store, SwapError, TroubleCause, Work};
use showrunner_testkit::{Call, Damage, Fault, Faults};

use super::{DAY, MINUTE, SECOND, outage, refusal};
use crate::camp::{Camp, FIRST, HOST, PACE, opening_night, request};

fn limited_for_a_day() -> Fault {
    Fault::fail(PortError::retry("slow down").after(DAY))
}

/// A scheduler is stuck at the second grant of a ceremony.
async fn stuck_at_a_grant(fault: Fault) -> Camp {
    let camp = Camp::new(&[2, 2]).await;
    camp.start(&request(&[200, 201]).pace(Duration::ZERO)).await;
    camp.faults.inject(fault.on(Call::Grant).skip(1));
    camp.spawn_scheduler().await;
    camp.pass(4, 10 * SECOND).await;
    assert_eq!(camp.reveals().len(), 2);
    camp
}

fn ways_to_be_stuck() -> [Fault; 3] {
    [limited_for_a_day(), Fault::hang(), refusal()]
}

#[tokio::test]
async fn a_failing_ceremony_shows_since_when_why_and_its_next_try() {
    let camp = Camp::new(&[1, 1]).await;
    camp.start(&request(&[200])).await;
    camp.faults.inject(outage().on(Call::Grant).always());
    camp.run_for(PACE + MINUTE).await;

    let (status, since) = (camp.status().await, opening_night() + PACE);
    let trouble = status.trouble.unwrap();
    assert_eq!((trouble.since, trouble.next_try), (Some(since), Some(since + 63 * SECOND)));
    assert_eq!((trouble.reason.as_str(), trouble.failures), ("bad gateway", 6));
    assert_eq!(status.state, CeremonyState::Running(since + 63 * SECOND));
    let stuck = camp.show.stuck_work(&camp.guild).await.unwrap().remove(0);
    assert_eq!((stuck.work, stuck.trouble), (Work::Ceremony(FIRST), trouble));

    camp.faults.clear();
    camp.run_for(3 * SECOND).await;
    assert_eq!((camp.status().await.trouble, camp.status().await.stuck_step), (None, None));
    assert_eq!(camp.show.stuck_work(&camp.guild).await.unwrap(), []);
}

#[tokio::test]
async fn a_blocked_ceremony_shows_since_when_and_waits_for_a_host() {
    let camp = stuck_at_a_grant(refusal()).await;
    camp.show.pause_ceremony(&camp.guild, FIRST).await.unwrap();
    let trouble = camp.show.stuck_work(&camp.guild).await.unwrap().remove(0).trouble;
    assert_eq!((trouble.since, trouble.next_try), (Some(opening_night()), None));
    assert_eq!((trouble.cause, trouble.reason.as_str()), (TroubleCause::Refused, "no access"));
}

#[tokio::test]
async fn a_retry_acts_at_once() {
    for fault in ways_to_be_stuck() {
        let camp = stuck_at_a_grant(fault).await;
        let step = camp.status().await.stuck_step.unwrap();
        let stale = serde_json::from_str("0").unwrap();
        let refused = camp.show.retry_ceremony_step(&camp.guild, FIRST, stale).await;
        assert!(matches!(refused, Err(Error::Swap(SwapError::Ceremony(CeremonyError::Stale(_))))));

        camp.show.retry_ceremony_step(&camp.guild, FIRST, step).await.unwrap();
        camp.pass(0, SECOND).await;
        assert_eq!(camp.summary().skipped, []);
    }
}

#[tokio::test]
async fn a_skip_acts_at_once_and_is_in_the_summary() {
    for fault in ways_to_be_stuck() {
        let camp = stuck_at_a_grant(fault).await;
        let status = camp.status().await;
        camp.show.skip_ceremony_step(&camp.guild, FIRST, status.stuck_step.unwrap()).await.unwrap();
        camp.pass(0, SECOND).await;

        let [skipped] = &camp.summary().skipped[..] else { panic!("one grant is skipped") };
        assert_eq!(skipped.player.id, camp.reveals()[1].0);
        assert_eq!(skipped.outcome, Outcome::Blocked(status.trouble.unwrap().reason));
    }
}

#[tokio::test]
async fn a_cancel_acts_at_once() {
    for fault in ways_to_be_stuck() {
        let camp = stuck_at_a_grant(fault).await;
        camp.show.cancel_ceremony(&camp.guild, FIRST, &HOST).await.unwrap();
        camp.pass(0, SECOND).await;
        assert_eq!(camp.status().await.state, CeremonyState::Cancelled);
        assert!(camp.roles().await.values().all(|roles| roles.len() == 1));
    }
}

#[tokio::test]
async fn a_cancel_from_another_process_ends_a_hang_within_a_poll() {
    let camp = stuck_at_a_grant(Fault::hang()).await;
    let other = camp.process(&Faults::new()).build();
    other.cancel_ceremony(&camp.guild, FIRST, &HOST).await.unwrap();
    camp.pass(5, SECOND).await;
    assert_eq!(camp.status().await.state, CeremonyState::Cancelled);
}

#[tokio::test]
async fn skipping_to_the_end_does_not_wait_a_day_either() {
    let camp = stuck_at_a_grant(limited_for_a_day()).await;
    camp.show.skip_ceremony_to_end(&camp.guild, FIRST).await.unwrap();
    camp.pass(0, SECOND).await;
    assert_eq!(camp.status().await.state, CeremonyState::Finished);
}

#[tokio::test]
async fn a_stuck_backlog_shows_and_can_be_retried_or_skipped_at_once() {
    for (fault, skips) in
        ways_to_be_stuck().into_iter().flat_map(|it| [(it.clone(), false), (it, true)])
    {
        let camp = Camp::new(&[2, 2]).await;
        let (show, guild) = (&camp.show, &camp.guild);
        camp.faults.inject(fault.on(Call::Grant));
        show.place_players(guild, &[1], &101).await.unwrap();
        let early = camp.backlogs().await.remove(0);
        let refused = show.skip_backlog(guild, &early.outbox, early.step).await;
        assert!(matches!(refused, Err(Error::StaleBacklog)), "it is only queued");
        camp.spawn_scheduler().await;
        camp.pass(4, 10 * SECOND).await;

        let backlog = camp.backlogs().await.remove(0);
        assert_eq!((backlog.pending, backlog.trouble.unwrap().since), (2, Some(opening_night())));
        if skips {
            show.skip_backlog(guild, &backlog.outbox, backlog.step).await.unwrap();
        } else {
            show.retry_backlog(guild, &backlog.outbox, backlog.step).await.unwrap();
        }
        camp.pass(0, SECOND).await;
        assert_eq!(camp.backlogs().await, []);
        assert_eq!(camp.roles().await[&1].len(), usize::from(!skips));
    }
}

#[tokio::test]
async fn the_reason_for_a_damaged_record_quotes_none_of_it() {
    let camp = Camp::new(&[2, 2]).await;
    camp.start(&request(&[200, 201])).await;
    let plan = camp.store.list(&camp.guild, Some("ceremony")).await.unwrap().remove(0);
    Damage::inflict(&camp.store, plan.key()).await.unwrap();
    camp.show.run_due().await.unwrap();

    let trouble = camp.show.stuck_work(&camp.guild).await.unwrap().remove(0).trouble;
    assert_eq!(trouble.cause, TroubleCause::Unreadable);
    assert_eq!(trouble.reason, "a stored record cannot be read or written");
}

#[tokio::test]
async fn a_player_who_leaves_the_game_before_their_reveal_gets_no_role() {
    for (size, is_removed) in [(3, false), (3, true), (30, false)] {
        let camp = Camp::new(&[size, size]).await;
        camp.start(&request(&[200, 201])).await;
        camp.reveal(2).await;
        let told = camp.reveals();
        let mut waiting = (1..).filter(|id| told.iter().all(|(revealed, _)| revealed != id));
        let (out, back) = (waiting.next().unwrap(), waiting.next().unwrap());
        let other = camp.process(&Faults::new()).build();
        let leave = other.edit_castlists(&camp.guild, |it| {
            it.eliminate([back])?;
            if is_removed { it.remove_player(out) } else { it.eliminate([out]) }
        });
        leave.await.unwrap();
        other.edit_castlists(&camp.guild, |it| it.bring_back(back)).await.unwrap();
        camp.settle().await;

        let (roles, summary) = (camp.roles().await, camp.summary());
        assert!(
            roles.iter().all(|(id, roles)| roles.iter().any(|role| *role >= 200) == (*id != out))
        );
        assert!(summary.gone.iter().map(|it| it.id).eq([out]));
        assert!(summary.skipped.iter().map(|it| it.player.id).eq([out]));
    }
}
