//! Stored rotations, their timed turns and the holder's role.

mod abandoned;
mod whole_games;

use std::time::{Duration, UNIX_EPOCH};

use futures_util::future::join_all;
use rand::Rng;
use showrunner::rotation::{
    Candidate, Choice, Command, CustomOrder, Order, Role, RotationSetup, RulesSetup, Status,
    Trigger, Turn,
};
use showrunner::{
    Builder, ChannelId, Error, GuildId, GuildMember, ManualClock, MemoryAnnouncer, MemoryRoster,
    MemoryStore, Message, PortError, RotationError, RotationEvent, RotationId, RotationRequest,
    Showrunner,
};
use showrunner_testkit::{Call, Fault, Faults, Simulation};

const MINUTE: Duration = Duration::from_mins(1);
const BRUSH: u64 = 50;
const FIXTURE: &[u8] = include_bytes!("../fixtures/rotation-backup-1.json");

fn guild() -> GuildId {
    GuildId::new(1)
}

fn channel() -> ChannelId {
    ChannelId::new("easel")
}

fn timed() -> RulesSetup {
    RulesSetup::new().role(Role::rotating("drawer", 1)).trigger(Trigger::Time(MINUTE))
}

fn request(rules: RulesSetup) -> RotationRequest<u64, u64> {
    let setup = RotationSetup::new(rules.check().unwrap()).players(1..=3);
    RotationRequest::new(1, channel(), setup).holder_role(BRUSH)
}

struct Studio {
    show: Showrunner<u64, u64>,
    store: MemoryStore,
    announcer: MemoryAnnouncer<u64, u64>,
    roster: MemoryRoster<u64, u64>,
    clock: ManualClock,
    faults: Faults,
}

impl Studio {
    fn new() -> Self {
        let (store, announcer, roster) =
            (MemoryStore::new(), MemoryAnnouncer::new(), MemoryRoster::new());
        (1..=3).for_each(|id| roster.add_member(&guild(), GuildMember::new(id, "Painter", [])));
        let show = Showrunner::builder(store.clone(), announcer.clone(), roster.clone()).build();
        let clock = ManualClock::new(UNIX_EPOCH + 30_000_000 * MINUTE);
        let mut studio = Self { show, store, announcer, roster, clock, faults: Faults::new() };
        studio.show = studio.process().build();
        studio
    }

    fn process(&self) -> Builder<u64, u64> {
        let (store, announcer) =
            (self.faults.wrap(self.store.clone()), self.faults.wrap(self.announcer.clone()));
        let builder = Showrunner::builder(store, announcer, self.faults.wrap(self.roster.clone()));
        builder.clock(self.clock.clone()).seed(3)
    }

    async fn open(&self, rules: RulesSetup) -> RotationId {
        self.show.open_rotation(&guild(), &request(rules)).await.unwrap().id
    }

    async fn play(&self, id: &RotationId, command: Command<u64>) -> Status {
        self.show.play_rotation(&guild(), id, &command).await.unwrap().outcome.status
    }

    /// Jumps ahead, does what is then due, and returns what was announced.
    async fn after(&self, time: Duration) -> Vec<String> {
        self.clock.advance(time);
        self.show.run_due().await.unwrap();
        let words = |message| match message {
            Message::Rotation { event, .. } => match event {
                RotationEvent::Opened(turn) => format!("opened {}", turn.holders[0].player),
                RotationEvent::Turn(turn) => format!("turn {}", turn.holders[0].player),
                RotationEvent::Ended { rounds, .. } => format!("ended {rounds}"),
                RotationEvent::Paused(_) => "paused".into(),
                RotationEvent::Idle(_) => "idle".into(),
                RotationEvent::Restarted(turn) => format!("again {}", turn.holders[0].player),
                RotationEvent::Scored { points, .. } => format!("scored {}", points[0].points),
                RotationEvent::Departed { players, .. } => format!("departed {players:?}"),
                _ => "resumed".into(),
            },
            other => panic!("{other:?}"),
        };
        self.announcer.take().into_iter().map(|it| words(it.message)).collect()
    }

    fn with_brush(&self) -> Vec<u64> {
        let has = |id: &u64| self.roster.member(&guild(), id).is_some_and(|it| it.roles == [BRUSH]);
        (1..=3).filter(has).collect()
    }
}

#[tokio::test]
async fn the_scheduler_ends_timed_turns_and_the_role_follows() {
    let studio = Studio::new();
    let id = studio.open(timed()).await;
    assert_eq!(studio.after(MINUTE / 2).await, ["opened 1"]);
    assert_eq!(studio.with_brush(), [1]);
    assert_eq!(studio.after(MINUTE / 2).await, ["turn 2"]);
    assert_eq!(studio.play(&id, Command::Advance(Turn::new(1))).await, Status::Stale);
    assert_eq!(studio.after(600 * MINUTE).await, ["turn 3"], "one turn ends, however late");

    studio.play(&id, Command::Pause).await;
    assert_eq!(studio.after(9 * MINUTE).await, ["paused"]);
    assert_eq!(studio.show.run_due().await.unwrap(), None);
    studio.play(&id, Command::Resume).await;
    studio.play(&id, Command::Leave(3)).await;
    assert_eq!(studio.after(MINUTE / 2).await, ["resumed", "turn 1"]);
    assert_eq!(studio.with_brush(), [1]);
}

#[tokio::test]
async fn ending_takes_the_role_back_and_frees_the_channel() {
    let studio = Studio::new();
    let (show, id) = (&studio.show, studio.open(timed()).await);
    let busy = show.open_rotation(&guild(), &request(timed())).await;
    assert!(matches!(busy, Err(Error::Rotation(RotationError::ChannelBusy))));
    assert_eq!(show.prune(&guild(), show.now() + MINUTE).await.unwrap(), 0);

    show.end_rotation(&guild(), &id).await.unwrap();
    assert_eq!(studio.after(9 * MINUTE).await, ["opened 1", "ended 1"]);
    assert!(studio.with_brush().is_empty());
    assert_eq!(show.rotation_table(&guild(), &channel()).await.unwrap(), None);

    let next = studio.process().build().open_rotation(&guild(), &request(timed())).await.unwrap();
    let stale = show.play_rotation(&guild(), &id, &Command::Advance(Turn::new(1))).await;
    assert!(matches!(stale, Err(Error::Rotation(RotationError::UnknownRotation))));
    show.end_rotation(&guild(), &next.id).await.unwrap();
    studio.after(MINUTE).await;
    assert_eq!(show.prune(&guild(), show.now() + MINUTE).await.unwrap(), 2);
}

#[tokio::test]
async fn simultaneous_joins_all_count_and_simultaneous_clicks_count_once() {
    let studio = Studio::new();
    let id = studio.open(timed()).await;
    let joins = (10..20).map(Command::Join);
    let commands = joins.chain(std::iter::repeat_n(Command::Advance(Turn::new(1)), 5));
    let statuses = join_all(commands.map(|command| studio.play(&id, command))).await;
    assert_eq!(statuses.iter().filter(|&&status| status == Status::NewTurn).count(), 1);
    let table = studio.show.rotation_table(&guild(), &channel()).await.unwrap().unwrap();
    assert_eq!((table.rotation.players().count(), table.rotation.round()), (13, 2));
}

#[tokio::test]
async fn a_refused_role_or_a_member_who_left_holds_up_no_turn() {
    let studio = Studio::new();
    studio.open(timed()).await;
    studio.roster.remove_member(&guild(), &2);
    studio.faults.inject(Fault::fail(PortError::refused("no permission")).on(Call::Grant));
    assert_eq!(studio.after(MINUTE).await, ["opened 1", "turn 2"]);
    assert_eq!(studio.after(MINUTE).await, ["turn 3"]);
    assert_eq!(studio.with_brush(), [3]);
}

#[tokio::test]
async fn an_outage_does_not_pile_up_unseen_turns() {
    let studio = Studio::new();
    studio.open(timed()).await;
    studio.faults.inject(Fault::fail(PortError::retry("down")).on(Call::Announce).always());
    for _ in 0..100 {
        assert!(studio.after(MINUTE).await.is_empty());
    }
    studio.faults.clear();
    assert!((4..=5).contains(&studio.after(60 * MINUTE).await.len()));
    assert_eq!(studio.after(MINUTE).await.len(), 1);
}

struct Backwards;

impl CustomOrder<u64> for Backwards {
    fn name(&self) -> &'static str {
        "backwards"
    }

    fn pick<'a>(&self, choice: Choice<'a, u64>, _: &mut dyn Rng) -> Option<&'a Candidate<'a, u64>> {
        choice.candidates.last()
    }
}

#[tokio::test]
async fn a_custom_order_waits_for_a_process_that_knows_it() {
    let mut studio = Studio::new();
    let request = request(timed().order(Order::Custom("backwards".into())));
    let unknown = studio.show.open_rotation(&guild(), &request).await;
    assert!(matches!(unknown, Err(Error::Rotation(RotationError::UnknownOrder(_)))));

    let knowing = studio.process().rotation_order(Backwards).build();
    knowing.open_rotation(&guild(), &request).await.unwrap();
    assert_eq!(studio.after(MINUTE).await, ["opened 3"]);
    studio.show = knowing;
    assert_eq!(studio.after(MINUTE).await, ["turn 2"]);
}

#[tokio::test]
async fn a_backup_in_format_1_plays_on() {
    let studio = Studio::new();
    studio.show.restore_backup(&guild(), FIXTURE).await.unwrap();
    assert_eq!(studio.after(2 * MINUTE).await, ["paused", "resumed", "turn 3", "turn 1"]);
    assert_eq!(studio.with_brush(), [1]);
}

#[tokio::test]
async fn a_failure_at_any_port_call_ends_as_a_clean_run_does() {
    async fn id(show: &Showrunner<u64, u64>) -> Result<RotationId, Error<u64, u64>> {
        let table = show.rotation_table(&guild(), &channel()).await?;
        Ok(table.ok_or(RotationError::UnknownRotation)?.id)
    }

    let mut simulation = Simulation::<u64, u64>::new(1).with_damage();
    for player in 1..=3 {
        simulation = simulation.join(&guild(), GuildMember::new(player, "Painter", []));
    }
    let hourly = || timed().trigger(Trigger::Time(60 * MINUTE));
    let simulation = simulation
        .command(move |show| async move { show.open_rotation(&guild(), &request(hourly())).await })
        .wait(90 * MINUTE)
        .command(|show| async move {
            show.play_rotation(&guild(), &id(&show).await?, &Command::Leave(2)).await
        })
        .command(|show| async move { show.end_rotation(&guild(), &id(&show).await?).await });
    assert_eq!(simulation.run().await.unwrap().announcements.len(), 4);
}
