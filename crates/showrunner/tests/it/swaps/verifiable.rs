//! A draw that players can check, from the commitment to the receipt.

use std::time::Duration;

use showrunner::castlist::{Event, SwapNumber};
use showrunner::swap::{Awaited, Digest, DrandRound, OLD_TRIBE, Randomness, Receipt, Rule};
use showrunner::{
    Clock, CommitmentEvent, CommitmentState, Error, GuildId, ManualClock, MemoryBeacon, Message,
    OutboxId, PortError, SwapError,
};
use showrunner_testkit::{Call, Fault};

use super::drafts::four_players;
use crate::camp::{Camp, FIRST, HOST, request};

/// Quicknet's round 123, as published by the League of Entropy.
const SIGNATURE: &str = "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d\
                         43765482e26cd02df835d3546d23c4b13e0dfc92";

fn events(camp: &Camp) -> Vec<CommitmentEvent<u64>> {
    let told = camp.announcer.announcements().into_iter().filter_map(|it| match it.message {
        Message::Commitment { event, .. } => Some(event),
        _ => None,
    });
    told.collect()
}

async fn state(camp: &Camp) -> CommitmentState<u64> {
    camp.show.commitment(&camp.guild, FIRST).await.unwrap().state
}

async fn commit(camp: &Camp, randomness: Randomness<u64>) -> Digest {
    let request = request(&[200, 201]).rule(Rule::spread(OLD_TRIBE));
    camp.show.commit_to_swap(&camp.guild, &request, &randomness).await.unwrap().commitment
}

async fn run_for(camp: &Camp, seconds: u64) {
    let end = camp.clock.now() + Duration::from_secs(seconds);
    while let Some(next) = camp.show.run_due().await.unwrap().filter(|next| *next <= end) {
        camp.clock.advance_to(next);
    }
}

/// The last message is a receipt that proves exactly what was revealed.
fn assert_proved(camp: &Camp, commitment: &Digest) -> Box<Receipt> {
    let last = camp.announcer.announcements().pop().unwrap().message;
    let Message::Commitment { event: CommitmentEvent::Receipt(receipt), .. } = last else {
        panic!("the last message is no receipt: {last:?}");
    };
    let proved = receipt.verify(commitment).unwrap();
    let seats =
        proved.seats().map(|(player, tribe)| (player.parse().unwrap(), tribe.parse().unwrap()));
    assert_eq!(seats.collect::<Vec<_>>(), camp.reveals());
    assert_eq!(camp.summary().receipt, Some(commitment.to_string()));
    receipt
}

async fn cancelled_commitments(camp: &Camp) -> Vec<String> {
    let castlists = camp.castlists().await;
    let history = castlists.season().history().iter().filter_map(|entry| match &entry.event {
        Event::Cancelled(cancelled) => cancelled.receipt.clone(),
        _ => None,
    });
    history.collect()
}

#[tokio::test]
async fn a_drand_draw_waits_for_its_round_survives_restarts_and_is_proved() {
    let (mut camp, beacon, round) =
        (Camp::new(&[4, 3]).await, MemoryBeacon::new(), DrandRound::new(123));
    camp.clock = ManualClock::new(round.time() - Duration::from_mins(1));
    let restart = |camp: &mut Camp, seed| {
        camp.show = camp.process(&camp.faults).beacon(beacon.clone()).seed(seed).build();
    };
    restart(&mut camp, 1);
    let commitment = commit(&camp, Randomness::Drand(round)).await;
    assert_eq!(camp.show.run_due().await.unwrap(), Some(round.time()));
    assert!(matches!(events(&camp)[..], [CommitmentEvent::Committed { .. }]));

    run_for(&camp, 90).await;
    beacon.publish(round, SIGNATURE.replace('7', "8"));
    run_for(&camp, 60).await;
    assert_eq!(
        state(&camp).await,
        CommitmentState::Waiting(Awaited::Round(round)),
        "late, then forged"
    );

    restart(&mut camp, 2);
    beacon.publish(round, SIGNATURE);
    camp.reveal(7).await;
    assert_eq!((state(&camp).await, events(&camp).len()), (CommitmentState::Fixed, 1));

    restart(&mut camp, 3);
    camp.settle().await;
    let receipt = assert_proved(&camp, &commitment);
    assert_eq!(receipt.label(), "guild 1, swap 1");
    assert_eq!(state(&camp).await, CommitmentState::Published(receipt));
}

#[tokio::test]
async fn sealed_contributions_are_posted_and_then_drawn_from() {
    let camp = Camp::new(&[3, 3]).await;
    let commitment = commit(&camp, Randomness::SealedContributions(vec![1, 4])).await;
    for player in [1, 4] {
        let seal = Digest::seal(&commitment, &player, "coconut");
        camp.show.seal_contribution(&camp.guild, FIRST, &player, seal).await.unwrap();
    }
    camp.show.contribute(&camp.guild, FIRST, &4, "coconut").await.unwrap();
    camp.settle().await;
    assert_eq!(state(&camp).await, CommitmentState::Waiting(Awaited::Contributions(vec![1])));
    assert!(camp.show.contribute(&camp.guild, FIRST, &1, "papaya").await.is_err());

    camp.show.contribute(&camp.guild, FIRST, &1, "coconut").await.unwrap();
    camp.settle().await;
    assert_proved(&camp, &commitment);
    assert_eq!(events(&camp).len(), 6);
}

#[tokio::test]
async fn nothing_is_drawn_while_the_commitment_cannot_be_posted() {
    let camp = Camp::new(&[2, 2]).await;
    let commitment = commit(&camp, Randomness::Contributions(vec![1])).await;
    camp.show.contribute(&camp.guild, FIRST, &1, "coconut").await.unwrap();
    camp.faults.inject(Fault::fail(PortError::refused("muted")).on(Call::Announce).always());
    run_for(&camp, 100).await;
    camp.faults.clear();
    run_for(&camp, 100).await;
    assert!(camp.show.ceremony(&camp.guild, FIRST).await.is_err());

    let step = camp.show.backlogs(&camp.guild).await.unwrap()[0].step;
    camp.show.retry_backlog(&camp.guild, &OutboxId::swap(FIRST), step).await.unwrap();
    camp.settle().await;
    assert_proved(&camp, &commitment);
}

#[tokio::test]
async fn a_cancelled_commitment_stays_on_record() {
    let camp = Camp::new(&[2, 2]).await;
    let commitment = commit(&camp, Randomness::Contributions(vec![1])).await;
    camp.show.contribute(&camp.guild, FIRST, &1, "coconut").await.unwrap();
    camp.show.cancel_commitment(&camp.guild, FIRST, &HOST).await.unwrap();
    camp.settle().await;

    assert!(matches!(events(&camp).pop(), Some(CommitmentEvent::Cancelled { by: Some(HOST), .. })));
    assert_eq!(cancelled_commitments(&camp).await, [commitment.to_string()]);
    assert_eq!((state(&camp).await, camp.reveals()), (CommitmentState::Cancelled, vec![]));
    let again = camp.show.cancel_commitment(&camp.guild, FIRST, &HOST).await;
    assert!(matches!(again, Err(Error::Swap(SwapError::CommitmentClosed(FIRST)))));
    assert_eq!(camp.start(&request(&[200])).await, SwapNumber::new(2));
}

#[tokio::test]
async fn a_cancelled_ceremony_publishes_no_receipt() {
    let camp = Camp::new(&[2, 2]).await;
    let commitment = commit(&camp, Randomness::Contributions(vec![1])).await;
    camp.show.contribute(&camp.guild, FIRST, &1, "coconut").await.unwrap();
    camp.reveal(1).await;
    camp.show.cancel_ceremony(&camp.guild, FIRST, &HOST).await.unwrap();
    camp.settle().await;
    assert_eq!((state(&camp).await, events(&camp).len()), (CommitmentState::Cancelled, 2));
    assert_eq!(cancelled_commitments(&camp).await, [commitment.to_string()]);
}

#[tokio::test]
async fn a_draw_that_outlives_its_season_is_cancelled() {
    let camp = Camp::new(&[2, 2]).await;
    commit(&camp, Randomness::Contributions(vec![1])).await;
    let (name, now) = (showrunner::castlist::ArchiveName::new("Final").unwrap(), camp.show.now());
    camp.show
        .edit_castlists(&camp.guild, |it| it.start_season("Next", &name, HOST, now))
        .await
        .unwrap();
    camp.show.contribute(&camp.guild, FIRST, &1, "coconut").await.unwrap();
    camp.settle().await;
    assert!(matches!(events(&camp).pop(), Some(CommitmentEvent::Cancelled { by: None, .. })));
    assert_eq!(camp.show.current_swap(&camp.guild).await.unwrap(), None);
}

#[tokio::test]
async fn drand_needs_a_beacon() {
    let camp = Camp::new(&[2, 2]).await;
    let (request, round) = (request(&[200]), Randomness::Drand(DrandRound::after(camp.show.now())));
    let refused = camp.show.commit_to_swap(&camp.guild, &request, &round).await;
    assert!(matches!(refused, Err(Error::Swap(SwapError::NoBeacon))));
}

#[tokio::test]
async fn a_verifiable_draw_survives_a_crash_at_every_port_call() {
    let script = four_players()
        .command(|show| async move {
            let (request, from) = (request(&[200, 201]), Randomness::Contributions(vec![1]));
            show.commit_to_swap(&GuildId::new(1), &request.pace(Duration::ZERO), &from).await
        })
        .command(
            |show| async move { show.contribute(&GuildId::new(1), FIRST, &1, "coconut").await },
        )
        .wait(Duration::from_secs(5));
    assert_eq!(script.run().await.unwrap().announcements.len(), 2 + 6 + 1);
}

#[tokio::test]
async fn a_commitment_in_format_1_plays_on() {
    let camp = Camp::new(&[2, 2]).await;
    camp.show.delete_guild(&camp.guild).await.unwrap();
    let backup = include_bytes!("../../fixtures/commitment-backup-1.json");
    camp.show.restore_backup(&camp.guild, backup).await.unwrap();
    let status = camp.show.contribute(&camp.guild, FIRST, &2, "two").await.unwrap();
    camp.settle().await;
    let receipt = assert_proved(&camp, &status.commitment);
    assert!(receipt.contributions().eq([("1", "one"), ("2", "two")]));
}
