use std::time::Duration;

use showrunner::castlist::{DEFAULT_UNDO_WINDOW, SwapNumber};
use showrunner::swap::OddPlayers;
use showrunner::{CeremonyEvent, GuildId, Message};
use showrunner_testkit::{Call, Simulation, SimulationReport};
use showrunner_trials::{HOST, PLAYERS, Show, cast, castaway, request};

use crate::by_form;

type Script = Simulation<u64, u64>;
type Report = SimulationReport<u64, u64>;

const PACE: Duration = Duration::from_secs(15);
const HOUR: Duration = Duration::from_hours(1);

fn guild() -> GuildId {
    GuildId::new(1)
}

/// Runs `script` on a guild that has been cast, with each seed, and checks what it did.
async fn survives(name: &str, script: impl Fn(Script) -> Script, check: impl Fn(&Report)) {
    let (seeds, mut calls, mut runs) = (by_form(1, 10), 0, 0);
    for seed in 0..seeds {
        let join = |script: Script, player| script.join(&guild(), castaway(player));
        let start = PLAYERS.fold(Script::new(seed).with_damage(), join);
        let start = start.command(|show| async move { cast(&show, &guild()).await });
        let report =
            script(start).run().await.unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        check(&report);
        assert!(report.runs_with_a_repeat > 0, "no message was ever in flight");
        calls += report.calls.len();
        runs += report.disturbed_runs;
    }
    println!("{name}: {seeds} seeds, {calls} port calls, {runs} disturbed runs");
}

fn count(report: &Report, call: Call) -> usize {
    report.calls.iter().filter(|made| **made == call).count()
}

fn last_event(report: &Report) -> &CeremonyEvent<u64, u64> {
    match &report.announcements.last().unwrap().message {
        Message::Ceremony { event, .. } => event,
        other => panic!("the last message is {other:?}"),
    }
}

fn start_swap(script: Script) -> Script {
    script.command(|show| async move {
        show.start_swap(&guild(), &request(PACE).remove_old_roles(true)).await
    })
}

#[tokio::test]
async fn a_ceremony() {
    let check = |report: &Report| {
        assert!(matches!(last_event(report), CeremonyEvent::Summary(_)));
        assert_eq!(
            [Call::Announce, Call::Grant, Call::Revoke].map(|c| count(report, c)),
            [8, 6, 6]
        );
    };
    survives("a ceremony", |script| start_swap(script).wait(HOUR), check).await;
}

#[tokio::test]
async fn a_ceremony_with_a_pause_a_leftover_and_members_who_leave() {
    let script = |script: Script| {
        let request = || request(PACE).leave_out([5]).odd_players(OddPlayers::LeftOver);
        script
            .command(move |show| async move { show.start_swap(&guild(), &request()).await })
            .command(|show| async move { show.pause_ceremony(&guild(), SwapNumber::new(1)).await })
            .leave(&guild(), 0)
            .leave(&guild(), 1)
            .leave(&guild(), 2)
            .command(|show| async move { show.resume_ceremony(&guild(), SwapNumber::new(1)).await })
            .command(
                |show| async move { show.skip_ceremony_to_end(&guild(), SwapNumber::new(1)).await },
            )
            .wait(HOUR)
    };
    let check = |report: &Report| {
        let CeremonyEvent::Summary(summary) = last_event(report) else { panic!("no summary") };
        assert!(summary.unplaced.len() == 1 && !summary.skipped.is_empty(), "{summary:?}");
    };
    survives("a troubled ceremony", script, check).await;
}

#[tokio::test]
async fn a_cancelled_ceremony() {
    let script = |script| {
        start_swap(script)
            .wait(PACE * 7 / 2)
            .command(|show| async move {
                show.cancel_ceremony(&guild(), SwapNumber::new(1), &HOST).await
            })
            .wait(HOUR)
    };
    let check = |report: &Report| {
        assert!(matches!(last_event(report), CeremonyEvent::Cancelled { .. }));
        assert!(count(report, Call::Revoke) >= 3, "no role was taken back");
    };
    survives("a cancelled ceremony", script, check).await;
}

#[tokio::test]
async fn an_undo() {
    let undo = |show: Show| async move {
        show.undo_swap(&guild(), SwapNumber::new(1), &HOST, DEFAULT_UNDO_WINDOW).await
    };
    let script = |script| start_swap(script).wait(PACE * 8).command(undo).wait(HOUR);
    let check = |report: &Report| {
        let last = &report.announcements.last().unwrap().message;
        assert!(matches!(last, Message::SwapUndone { .. }), "{last:?}");
        assert_eq!([Call::Grant, Call::Revoke].map(|call| count(report, call)), [12, 12]);
    };
    survives("an undo", script, check).await;
}
