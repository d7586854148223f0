//! A crash, a failure, a panic, a hang and a damaged record at every port call.

use showrunner::castlist::{CastlistId, DEFAULT_UNDO_WINDOW};
use showrunner::{CeremonyEvent, GuildId, GuildMember, Message};
use showrunner_testkit::{Call, Simulation};

use super::MINUTE;
use crate::camp::{FIRST, HOST, PACE, request};

fn guild() -> GuildId {
    GuildId::new(1)
}

/// Two players, just after the first reveal of their swap.
fn in_mid_ceremony() -> Simulation<u64, u64> {
    let join =
        |script: Simulation<_, _>, id| script.join(&guild(), GuildMember::new(id, "P", [100]));
    (1..=2)
        .fold(Simulation::new(1).with_damage(), join)
        .command(|show| async move {
            show.edit_castlists(&guild(), |it| it.add_tribe(&CastlistId::active(), 100)).await
        })
        .command(|show| async move { show.sync_castlists(&guild()).await })
        .command(|show| async move {
            show.start_swap(&guild(), &request(&[200, 201]).remove_old_roles(true)).await
        })
        .wait(PACE * 3 / 2)
}

#[tokio::test]
async fn a_ceremony_and_its_undo_end_as_a_clean_run_does() {
    let script = in_mid_ceremony().wait(MINUTE).command(|show| async move {
        show.undo_swap(&guild(), FIRST, &HOST, DEFAULT_UNDO_WINDOW).await
    });
    let report = script.run().await.unwrap();
    assert!(matches!(report.announcements.last().unwrap().message, Message::SwapUndone { .. }));
    let loads = report.calls.iter().filter(|call| **call == Call::Load).count();
    assert_eq!(report.disturbed_runs, 6 * report.calls.len() + loads);
}

#[tokio::test]
async fn a_cancelled_ceremony_ends_as_a_clean_run_does() {
    let cancel =
        |show: super::Show| async move { show.cancel_ceremony(&guild(), FIRST, &HOST).await };
    let report = in_mid_ceremony().command(cancel).run().await.unwrap();
    let last = &report.announcements.last().unwrap().message;
    assert!(matches!(last, Message::Ceremony { event: CeremonyEvent::Cancelled { .. }, .. }));
}
