//! Ports that panic, hang, or use the store themselves.

use std::future::pending;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use rand::Rng;
use showrunner::rotation::{Candidate, Choice, Command, CustomOrder, Order};
use showrunner::swap::{DrandRound, Randomness};
use showrunner::{
    Announcement, Announcer, Beacon, CeremonyState, Clock, Commit, Due, Error, GuildId, Key,
    ManualClock, MemoryStore, PortError, Record, Showrunner, Store, TroubleCause, Work,
};
use showrunner_testkit::{Call, Fault, Faults};
use tokio::sync::oneshot;
use tokio::task::yield_now;

use super::{MINUTE, SECOND, rotation, turns_of_a_minute};
use crate::camp::{Camp, FIRST, PACE, opening_night, request};

async fn with_a_neighbour(camp: &Camp, pace: Duration) -> GuildId {
    let neighbour = GuildId::new(2);
    camp.cast(&neighbour, &[1, 1]).await;
    camp.start(&request(&[200]).pace(pace)).await;
    camp.show.start_swap(&neighbour, &request(&[200]).pace(pace)).await.unwrap();
    neighbour
}

#[tokio::test]
async fn a_panic_in_any_port_stops_only_its_guild_and_only_while_it_lasts() {
    for call in [Call::Announce, Call::Grant, Call::Load, Call::Commit] {
        let camp = Camp::new(&[1, 1]).await;
        let neighbour = with_a_neighbour(&camp, Duration::ZERO).await;
        camp.faults.inject(Fault::panic().on(call).in_guild(&camp.guild).always());
        camp.spawn_scheduler().await;
        camp.pass(10, SECOND).await;
        assert_eq!(camp.events_in(&neighbour).len(), 4, "{call:?}");
        assert!(camp.events().len() < 4);

        camp.faults.clear();
        camp.pass(20, SECOND).await;
        assert_eq!(camp.status().await.state, CeremonyState::Finished, "{call:?}");
    }
}

struct Blurts;

impl Announcer<u64, u64> for Blurts {
    async fn announce(&self, _: &Announcement<u64, u64>) -> Result<(), PortError> {
        std::panic::resume_unwind(Box::new("Ana is Merlin"))
    }
}

#[tokio::test]
async fn a_panic_backs_off_across_restarts_and_its_text_is_not_kept() {
    let camp = Camp::new(&[1, 1]).await;
    camp.start(&request(&[200])).await;
    let mut waits = Vec::new();
    for _ in 0..4 {
        let process = Showrunner::builder(camp.store.clone(), Blurts, camp.roster.clone());
        let next = process.clock(camp.clock.clone()).build().run_due().await.unwrap().unwrap();
        waits.push(next.duration_since(camp.clock.now()).unwrap().as_secs());
        camp.clock.advance_to(next);
    }
    assert_eq!(waits, [1, 2, 4, 8]);

    let trouble = camp.status().await.trouble.unwrap();
    assert_eq!((trouble.cause, trouble.failures), (TroubleCause::Panicked, 4));
    assert_eq!(trouble.since, Some(opening_night()));
    assert_eq!(trouble.reason, "the announcer panicked; tell whoever runs the bot");
    let records = camp.store.list(&camp.guild, None).await.unwrap();
    assert!(records.iter().all(|record| !record.body().contains("Merlin")));
}

#[derive(Clone, Default)]
struct Buggy(Arc<AtomicBool>);

impl Buggy {
    fn trip(&self) {
        if self.0.load(Ordering::Relaxed) {
            std::panic::resume_unwind(Box::new("a bug"));
        }
    }

    fn set(&self, is_broken: bool) {
        self.0.store(is_broken, Ordering::Relaxed);
    }
}

impl CustomOrder<u64> for Buggy {
    fn name(&self) -> &'static str {
        "buggy"
    }

    fn pick<'a>(&self, choice: Choice<'a, u64>, _: &mut dyn Rng) -> Option<&'a Candidate<'a, u64>> {
        self.trip();
        choice.candidates.first()
    }
}

impl Beacon for Buggy {
    async fn signature(&self, _: DrandRound) -> Result<String, PortError> {
        self.trip();
        pending().await
    }
}

#[tokio::test]
async fn a_custom_order_that_panics_is_an_error_to_a_command_and_stuck_work_to_the_timer() {
    let (mut camp, order) = (Camp::new(&[3]).await, Buggy::default());
    camp.show = camp.process(&camp.faults).rotation_order(order.clone()).build();
    let request = rotation(turns_of_a_minute().order(Order::Custom("buggy".into())));
    let table = camp.show.open_rotation(&camp.guild, &request).await.unwrap();
    order.set(true);
    let advance = Command::Advance(table.rotation.turn());
    let refused = camp.show.play_rotation(&camp.guild, &table.id, &advance).await;
    assert!(
        matches!(refused, Err(Error::Port(it)) if it.trouble_cause() == TroubleCause::Panicked)
    );

    camp.run_for(20 * MINUTE).await;
    let stuck = camp.show.stuck_work(&camp.guild).await.unwrap().remove(0);
    assert_eq!(stuck.work, Work::Rotation(table.id.channel().clone()));
    assert_eq!(stuck.trouble.since, Some(opening_night() + MINUTE));
    order.set(false);
    camp.show.retry_work(&camp.guild, &stuck.work).await.unwrap();
    camp.show.run_due().await.unwrap();
    assert_eq!(camp.announcer.take().len(), 2);
    let again = camp.show.retry_work(&camp.guild, &stuck.work).await;
    assert!(matches!(again, Err(Error::StaleBacklog)));
}

#[tokio::test]
async fn a_beacon_that_panics_or_hangs_is_stuck_work() {
    for (panics, cause) in [(true, TroubleCause::Panicked), (false, TroubleCause::Unanswered)] {
        let (mut camp, beacon) = (Camp::new(&[2, 2]).await, Buggy::default());
        beacon.set(panics);
        camp.show = camp.process(&camp.faults).beacon(beacon).build();
        let round = Randomness::Drand(DrandRound::after(opening_night() + 2 * MINUTE));
        camp.show.commit_to_swap(&camp.guild, &request(&[200, 201]), &round).await.unwrap();
        camp.spawn_scheduler().await;
        camp.pass(10, MINUTE).await;

        let stuck = camp.show.stuck_work(&camp.guild).await.unwrap().remove(0);
        assert_eq!((stuck.work, stuck.trouble.cause), (Work::VerifiableDraw(FIRST), cause));
        assert!(stuck.trouble.reason.starts_with("the beacon"), "{}", stuck.trouble.reason);
    }
}

struct BuggyClock(ManualClock, Buggy);

impl Clock for BuggyClock {
    fn now(&self) -> SystemTime {
        self.1.trip();
        self.0.now()
    }

    async fn sleep_until(&self, deadline: SystemTime) {
        self.0.sleep_until(deadline).await;
        self.1.trip();
    }
}

#[tokio::test]
async fn a_clock_that_panics_does_not_end_the_scheduler() {
    let (mut camp, bug) = (Camp::new(&[1, 1]).await, Buggy::default());
    camp.show =
        camp.process(&camp.faults).clock(BuggyClock(camp.clock.clone(), bug.clone())).build();
    camp.start(&request(&[200])).await;
    camp.spawn_scheduler().await;
    bug.set(true);
    camp.pass(2, PACE).await;
    assert_eq!(camp.events().len(), 1);

    bug.set(false);
    camp.show.skip_ceremony_to_end(&camp.guild, FIRST).await.unwrap();
    camp.pass(0, SECOND).await;
    assert_eq!(camp.status().await.state, CeremonyState::Finished);
}

#[tokio::test]
async fn a_call_that_hangs_shows_and_is_made_again_after_its_deadline() {
    let camp = Camp::new(&[1, 1]).await;
    camp.start(&request(&[200]).pace(Duration::ZERO)).await;
    camp.faults.inject(Fault::hang().on(Call::Announce));
    camp.spawn_scheduler().await;
    camp.pass(2, 10 * SECOND).await;
    assert_eq!(camp.status().await.trouble, None);
    camp.pass(27, 10 * SECOND).await;
    let slow = camp.status().await.trouble.unwrap();
    assert_eq!((slow.cause, slow.since), (TroubleCause::Unanswered, Some(opening_night())));

    camp.pass(1, 10 * SECOND).await;
    let failed = camp.status().await.trouble.unwrap();
    assert_eq!(
        (failed.reason.as_str(), failed.since),
        ("the announcer gave no answer in 300s", slow.since)
    );
    camp.pass(1, SECOND).await;
    assert_eq!(camp.status().await.state, CeremonyState::Finished);
    assert_eq!(camp.announcer.take()[0].earlier_attempt, Some(opening_night()));
}

#[tokio::test]
async fn a_command_has_the_deadline_too_and_the_builder_sets_it() {
    for call in [Call::Members, Call::CheckChannel, Call::Load] {
        let camp = Camp::new(&[1, 1]).await;
        let show = camp.process(&camp.faults).call_deadline(7 * SECOND).build();
        camp.faults.inject(Fault::hang().on(call));
        let guild = camp.guild.clone();
        let start = tokio::spawn(async move { show.start_swap(&guild, &request(&[200])).await });
        camp.pass(6, SECOND).await;
        assert!(!start.is_finished());
        camp.pass(1, SECOND).await;
        assert!(start.await.unwrap().unwrap_err().to_string().ends_with("no answer in 7s"));
    }
}

#[tokio::test]
async fn shutdown_does_not_wait_for_a_call_that_hangs_and_frees_its_lease() {
    let camp = Camp::new(&[1, 1]).await;
    camp.start(&request(&[200]).pace(Duration::ZERO)).await;
    camp.faults.inject(Fault::hang().on(Call::Grant));
    let (stop, stopped) = oneshot::channel::<()>();
    let scheduler = tokio::spawn(camp.show.scheduler(stopped));
    camp.faults.hung().await;
    drop(stop);
    camp.pass(3, SECOND).await;

    assert!(scheduler.is_finished());
    assert_eq!(camp.process(&Faults::new()).build().run_due().await.unwrap(), None);
    assert_eq!(camp.events().len(), 4);
}

#[tokio::test]
async fn run_until_idle_goes_on_for_the_others_while_one_guild_hangs() {
    let camp = Camp::new(&[1, 1]).await;
    let neighbour = with_a_neighbour(&camp, PACE).await;
    camp.faults.inject(Fault::hang().on(Call::Announce).in_guild(&camp.guild));
    let show = camp.show.clone();
    let run = tokio::spawn(async move { show.run_until_idle().await });
    camp.pass(3, PACE).await;
    assert_eq!((camp.events().len(), camp.events_in(&neighbour).len()), (0, 4));

    camp.pass(22, PACE).await;
    assert!(run.is_finished());
    assert_eq!(camp.events().len(), 4);
}

/// A store with one connection, which is handed out in order.
#[derive(Clone)]
struct OneConnection(Arc<tokio::sync::Mutex<MemoryStore>>);

impl Store for OneConnection {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        self.0.lock().await.load(key).await
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        self.0.lock().await.list(guild, kind).await
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        self.0.lock().await.commit(commit).await
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        self.0.lock().await.due(limit).await
    }
}

/// Holds the connection past the time of a renewal.
struct Reader(OneConnection, ManualClock);

impl Announcer<u64, u64> for Reader {
    async fn announce(&self, _: &Announcement<u64, u64>) -> Result<(), PortError> {
        let _connection = self.0.0.lock().await;
        self.1.sleep_until(self.1.now() + 12 * SECOND).await;
        Ok(())
    }
}

#[tokio::test]
async fn an_announcer_may_hold_the_only_connection_while_its_lease_is_renewed() {
    let camp = Camp::new(&[1, 1]).await;
    camp.start(&request(&[200]).pace(Duration::ZERO)).await;
    super::deal(&camp.show, &camp.guild).await;
    let store = OneConnection(Arc::new(camp.store.clone().into()));
    let reader = Reader(store.clone(), camp.clock.clone());
    let builder = Showrunner::builder(camp.faults.wrap(store), reader, camp.roster.clone());
    tokio::spawn(
        builder.clock(camp.clock.clone()).lease(MINUTE / 2).build().scheduler(pending::<()>()),
    );
    // Four messages of the ceremony and seven of the game, one at a time.
    camp.pass(11 * 12 + 2, SECOND).await;
    assert_eq!(camp.status().await.state, CeremonyState::Finished);
    assert_eq!(camp.backlogs().await, []);
}

/// A clock that a test may set to any time, and that jumps ahead instead of waiting.
#[derive(Clone)]
struct Jumpy(Arc<Mutex<SystemTime>>);

impl Clock for Jumpy {
    fn now(&self) -> SystemTime {
        *self.0.lock().unwrap()
    }

    async fn sleep_until(&self, deadline: SystemTime) {
        let mut now = self.0.lock().unwrap();
        *now = deadline.max(*now);
    }
}

struct Yields;

impl Announcer<u64, u64> for Yields {
    async fn announce(&self, _: &Announcement<u64, u64>) -> Result<(), PortError> {
        yield_now().await;
        Ok(())
    }
}

#[tokio::test]
async fn a_clock_that_jumps_instead_of_waiting_times_no_call_out() {
    let (camp, clock) = (Camp::new(&[1, 1]).await, Jumpy(Arc::new(opening_night().into())));
    camp.start(&request(&[200])).await;
    let builder = Showrunner::builder(camp.store.clone(), Yields, camp.roster.clone());
    builder.clock(clock.clone()).build().run_until_idle().await.unwrap();
    assert_eq!(clock.now().duration_since(opening_night()).unwrap().as_secs(), 45);
}

#[tokio::test]
async fn a_clock_that_steps_back_stretches_one_pause_which_a_host_can_skip() {
    let (mut camp, clock) = (Camp::new(&[1, 1]).await, Jumpy(Arc::new(opening_night().into())));
    camp.show = camp.process(&camp.faults).clock(clock.clone()).build();
    camp.start(&request(&[200])).await;
    camp.show.run_due().await.unwrap();
    *clock.0.lock().unwrap() -= 60 * MINUTE;
    assert_eq!(camp.show.run_due().await.unwrap(), Some(opening_night() + PACE));

    camp.show.skip_ceremony_to_end(&camp.guild, FIRST).await.unwrap();
    assert_eq!(camp.show.run_due().await.unwrap(), None);
}
