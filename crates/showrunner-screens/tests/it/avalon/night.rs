//! An attended table whose ports can fail and whose process can be replaced.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use showrunner::avalon::{
    Card, DealSetup, Game, Move, Prompt, PublicView, Role, RoleConfig, SeatView, StepKind, Vote,
};
use showrunner::{
    Announcement, AvalonEvent, AvalonId, AvalonRequest, AvalonState, AvalonTable, AvalonTimers,
    ChannelId, Error, GuildId, ManualClock, MemoryAnnouncer, MemoryRoster, MemoryStore, Message,
    Showrunner,
};
use showrunner_testkit::{Call, Faults};

pub(super) type Show = Showrunner<u64, u64>;
pub(super) type Outcome<R> = Result<R, Error<u64, u64>>;
/// An announcement, and when it was made.
pub(super) type Heard = (SystemTime, Announcement<u64, u64>);

pub(super) const SECOND: Duration = Duration::from_secs(1);
pub(super) const MINUTE: Duration = Duration::from_mins(1);
pub(super) const DAY: Duration = Duration::from_hours(24);

pub(super) fn guild() -> GuildId {
    GuildId::new(1)
}

pub(super) fn request(config: RoleConfig) -> AvalonRequest<u64> {
    AvalonRequest::new(1, ChannelId::new(2), config)
}

/// A minute for every step, with reminders.
pub(super) fn timed() -> AvalonTimers {
    let timers = AvalonTimers::new().remind_after(10 * MINUTE).close_lobby_after(DAY);
    StepKind::all().iter().fold(timers, |timers, &kind| timers.limit(kind, MINUTE))
}

pub(super) fn event((_, announcement): &Heard) -> &AvalonEvent<u64> {
    let Message::Avalon { event, .. } = &announcement.message else { panic!("not Avalon's") };
    event
}

/// The meekest answer to `prompt`, with the first players for a team.
pub(super) fn meek(seat: &SeatView<u64>) -> Option<Move<u64>> {
    Some(match seat.prompt.as_ref()? {
        Prompt::Propose(size) => Move::Propose(seat.public.players[..*size].to_vec()),
        Prompt::Vote => Move::Vote(Vote::Approve),
        Prompt::Quest(cards) if cards.contains(&Card::Success) => Move::Quest(Card::Success),
        Prompt::Quest(_) => Move::Quest(Card::Fail),
        Prompt::Inspect(others) => Move::Inspect(others[0]),
        Prompt::Assassinate(others) => Move::Assassinate(others[0]),
        Prompt::GiveExcalibur(team) => Move::GiveExcalibur(team[0]),
        Prompt::UseExcalibur(_) => Move::UseExcalibur(None),
        Prompt::Guess(_) => Move::Guess(None),
        _ => return None,
    })
}

pub(super) struct Night {
    pub(super) show: Show,
    pub(super) game: AvalonId,
    pub(super) store: MemoryStore,
    pub(super) clock: ManualClock,
    pub(super) announcer: MemoryAnnouncer<u64, u64>,
    pub(super) roster: MemoryRoster<u64, u64>,
    pub(super) faults: Faults,
}

impl Night {
    /// A lobby of the players from 1 on, who are called `knight1` and so on.
    pub(super) async fn gather(players: u64, config: RoleConfig, timers: AvalonTimers) -> Self {
        let (store, announcer, roster) = <_>::default();
        let mut night = Self {
            show: Showrunner::builder(
                MemoryStore::new(),
                MemoryAnnouncer::new(),
                MemoryRoster::new(),
            )
            .build(),
            game: AvalonId::new(ChannelId::new(2), 0),
            store,
            clock: ManualClock::new(UNIX_EPOCH),
            announcer,
            roster,
            faults: Faults::new(),
        };
        night.restart(1);
        let request = request(config).attended(timers).keep_records(true).host_name("knight1");
        night.game = night.show.open_avalon(&guild(), &request).await.unwrap().id;
        for id in 2..=players {
            let name = format!("knight{id}");
            night.show.join_avalon_as(&guild(), &night.game, &id, &name).await.unwrap();
        }
        night
    }

    /// A game in which the players sit in order with these roles, and the first one leads.
    pub(super) async fn deal(
        roles: &[Role],
        options: fn(RoleConfig) -> RoleConfig,
        timers: AvalonTimers,
    ) -> Self {
        let config = options(RoleConfig::for_roles(roles.iter().copied()));
        let night = Self::gather(roles.len() as u64, config, timers).await;
        night.show.start_avalon(&guild(), &night.game).await.unwrap();
        night.pass(Duration::ZERO).await;
        let deal = DealSetup::new((1_u64..).zip(roles.iter().copied())).config(config);
        let game = Game::with_leader(deal.check().unwrap(), &1).unwrap();
        let mut backup: Value = serde_json::from_str(&night.backup().await).unwrap();
        let mut records = backup["records"].as_array_mut().unwrap().iter_mut();
        records.find(|it| it["kind"] == "avalon").unwrap()["state"]["stage"]["game"] =
            json!(game.secret_state());
        night.show.delete_guild(&guild()).await.unwrap();
        night.show.restore_backup(&guild(), backup.to_string().as_bytes()).await.unwrap();
        night
    }

    pub(super) fn restart(&mut self, seed: u64) {
        let Self { faults, store, announcer, roster, .. } = self;
        let (store, announcer) = (faults.wrap(store.clone()), faults.wrap(announcer.clone()));
        let builder = Showrunner::builder(store, announcer, faults.wrap(roster.clone()));
        self.show = builder.clock(self.clock.clone()).seed(seed).build();
    }

    /// Runs the scheduler for `time`, and gives what it announced.
    pub(super) async fn pass(&self, time: Duration) -> Vec<Heard> {
        let (end, mut heard) = (self.show.now() + time, Vec::new());
        for _ in 0..500 {
            let next = self.show.run_due().await.unwrap().filter(|next| *next <= end);
            heard.extend(self.announcer.take().into_iter().map(|it| (self.show.now(), it)));
            self.clock.advance_to(next.unwrap_or(end));
            if next.is_none() {
                return heard;
            }
        }
        panic!("the scheduler never rests")
    }

    pub(super) async fn backup(&self) -> String {
        self.show.backup_with_secrets(&guild()).await.unwrap()
    }

    pub(super) fn count(&self, call: Call) -> usize {
        self.faults.calls().into_iter().filter(|made| *made == call).count()
    }

    pub(super) async fn table(&self) -> AvalonTable<u64> {
        self.show.avalon_table(&guild(), self.game.channel()).await.unwrap().unwrap()
    }

    pub(super) async fn view(&self) -> PublicView<u64> {
        let AvalonState::Playing(view) = self.table().await.state else { panic!("not in play") };
        *view
    }

    pub(super) async fn seat(&self, player: u64) -> Outcome<SeatView<u64>> {
        self.show.avalon_seat(&guild(), &self.game, &player).await
    }

    pub(super) async fn play(&self, player: u64, action: Move<u64>) {
        let step = self.view().await.step;
        self.show.play_avalon(&guild(), &self.game, &player, step, &action).await.unwrap();
    }

    /// Everyone plays meekly until the game is over, or a view `is_enough`.
    pub(super) async fn play_until(&self, is_enough: impl Fn(&PublicView<u64>) -> bool) {
        for player in self.view().await.players.into_iter().cycle() {
            let seat = self.seat(player).await.unwrap();
            if seat.public.phase.kind().is_none() || is_enough(&seat.public) {
                return;
            }
            if let Some(action) = meek(&seat) {
                self.play(player, action).await;
            }
        }
    }
}

/// Whether a view is at a step of this kind.
pub(super) fn at(kind: StepKind) -> impl Fn(&PublicView<u64>) -> bool {
    move |view| view.phase.kind() == Some(kind)
}
