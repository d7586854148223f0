//! A stored Avalon game with the roles and cards of format 2, and its quiz's time limit.

use std::time::{Duration, UNIX_EPOCH};

use serde_json::Value;
use showrunner::avalon::{Card, Move, MoveError, Phase, Preset, Prompt, RoleConfig, Target, Vote};
use showrunner::{
    AVALON_QUIZ_TIME, AvalonError, AvalonEvent, AvalonId, AvalonRequest, AvalonState, AvalonTable,
    ChannelId, Error, GuildId, ManualClock, MemoryAnnouncer, MemoryRoster, MemoryStore, Message,
    Showrunner, Store,
};
use showrunner_testkit::Simulation;

type Show = Showrunner<u64, u64>;
type Outcome<R> = Result<R, Error<u64, u64>>;

const SECOND: Duration = Duration::from_secs(1);

fn guild() -> GuildId {
    GuildId::new(1)
}

fn with_quiz() -> RoleConfig {
    RoleConfig::new().merlin_quiz(true)
}

async fn table(show: &Show) -> Outcome<AvalonTable<u64>> {
    Ok(show.avalon_table(&guild(), &ChannelId::new(2)).await?.unwrap())
}

async fn open(show: &Show, config: RoleConfig) -> Outcome<AvalonId> {
    Ok(show.open_avalon(&guild(), &AvalonRequest::new(1, ChannelId::new(2), config)).await?.id)
}

/// Makes the meekest move that anybody is asked for, short of the quiz. `false` if there is none.
async fn next_move(show: &Show, players: u64) -> Outcome<bool> {
    let id = table(show).await?.id;
    for player in 1..=players {
        let seat = show.avalon_seat(&guild(), &id, &player).await?;
        let action = match seat.prompt {
            Some(Prompt::Propose(size)) => Move::Propose((1..).take(size).collect()),
            Some(Prompt::Vote) => Move::Vote(Vote::Approve),
            Some(Prompt::Quest(cards)) => Move::Quest(*cards.first().unwrap_or(&Card::Success)),
            Some(Prompt::GiveExcalibur(team)) => Move::GiveExcalibur(team[0]),
            Some(Prompt::UseExcalibur(_)) => Move::UseExcalibur(None),
            Some(Prompt::Inspect(others)) => Move::Inspect(others[0]),
            Some(Prompt::Assassinate(others)) => Move::Assassinate(others[0]),
            Some(Prompt::Strike { candidates, .. }) => {
                Move::Strike(Target::Merlin, vec![candidates[0]])
            }
            _ => continue,
        };
        show.play_avalon(&guild(), &id, &player, seat.public.step, &action).await?;
        return Ok(true);
    }
    Ok(false)
}

struct Club {
    store: MemoryStore,
    clock: ManualClock,
    announcer: MemoryAnnouncer<u64, u64>,
}

impl Club {
    fn new() -> Self {
        let clock = ManualClock::new(UNIX_EPOCH);
        Self { store: MemoryStore::new(), clock, announcer: MemoryAnnouncer::new() }
    }

    /// A fresh process.
    fn show(&self) -> Show {
        let builder =
            Showrunner::builder(self.store.clone(), self.announcer.clone(), MemoryRoster::new());
        builder.clock(self.clock.clone()).seed(3).build()
    }

    async fn started(config: RoleConfig, players: u64) -> (Self, Show, AvalonId) {
        let club = Self::new();
        let show = club.show();
        let id = open(&show, config).await.unwrap();
        for player in 2..=players {
            show.join_avalon(&guild(), &id, &player).await.unwrap();
        }
        show.start_avalon(&guild(), &id).await.unwrap();
        (club, show, id)
    }

    /// Five players at the quiz. All that they were sent after their roles is still undelivered.
    async fn at_the_quiz() -> (Self, Show, AvalonId) {
        let (club, show, id) = Self::started(with_quiz(), 5).await;
        club.news(&show).await;
        while next_move(&show, 5).await.unwrap() {}
        (club, show, id)
    }

    async fn news(&self, show: &Show) -> Vec<AvalonEvent<u64>> {
        show.run_due().await.unwrap();
        let events = self.announcer.take().into_iter().filter_map(|sent| match sent.message {
            Message::Avalon { event, .. } => Some(event),
            _ => None,
        });
        events.collect()
    }

    async fn endings(&self, show: &Show) -> usize {
        self.news(show).await.iter().filter(|event| matches!(event, AvalonEvent::Ended(_))).count()
    }

    /// The bodies of the records whose kind starts like this.
    async fn bodies(&self, kind: &str) -> Vec<Value> {
        let records = self.store.list(&guild(), None).await.unwrap();
        let wanted = records.iter().filter(|record| record.key().kind().starts_with(kind));
        wanted.map(|record| serde_json::from_str(record.body()).unwrap()).collect()
    }
}

async fn guess(show: &Show, id: &AvalonId, player: u64) -> Outcome<()> {
    let step = show.avalon_seat(&guild(), id, &player).await?.public.step;
    show.play_avalon(&guild(), id, &player, step, &Move::Guess(Some(player % 5 + 1)))
        .await
        .map(drop)
}

#[tokio::test]
async fn the_scheduler_closes_the_quiz_a_minute_after_it_opened_even_after_a_restart() {
    let (club, show, id) = Club::at_the_quiz().await;
    let closes = UNIX_EPOCH + AVALON_QUIZ_TIME;
    club.clock.advance_to(closes - SECOND);
    guess(&show, &id, 1).await.unwrap();
    assert_eq!(table(&show).await.unwrap().quiz_closes, Some(closes));
    assert_eq!(club.endings(&show).await, 0);

    let show = club.show();
    assert_eq!(show.run_due().await.unwrap(), Some(closes));
    club.clock.advance_to(closes);
    assert_eq!(club.endings(&show).await, 1);
    assert_eq!(show.run_due().await.unwrap(), None);
    let AvalonState::Over(ending) = table(&show).await.unwrap().state else { panic!() };
    assert_eq!(ending.quiz.unwrap().unanswered, 4);
    open(&show, with_quiz()).await.unwrap();
}

#[tokio::test]
async fn the_last_answer_closes_the_quiz_and_stops_its_clock() {
    let (club, show, id) = Club::at_the_quiz().await;
    for player in 1..=5 {
        guess(&show, &id, player).await.unwrap();
    }
    assert_eq!(club.endings(&show).await, 1);
    assert_eq!(
        (show.run_due().await.unwrap(), table(&show).await.unwrap().quiz_closes),
        (None, None)
    );
}

#[tokio::test]
async fn a_late_scheduler_does_not_keep_the_quiz_open() {
    let (club, show, id) = Club::at_the_quiz().await;
    club.clock.advance_to(UNIX_EPOCH + AVALON_QUIZ_TIME);
    for late in [guess(&show, &id, 1).await, show.cancel_avalon(&guild(), &id).await] {
        assert!(matches!(late, Err(Error::Avalon(AvalonError::Move(MoveError::GameOver)))));
    }
    let before = table(&show).await.unwrap();
    assert!(matches!(before.state, AvalonState::Over(_)));
    assert_eq!(club.endings(&show).await, 1);
    assert_eq!(table(&show).await.unwrap(), before);
}

#[tokio::test]
async fn a_new_lobby_does_not_swallow_the_ending_of_an_overdue_quiz() {
    let (club, show, _) = Club::at_the_quiz().await;
    assert!(matches!(open(&show, with_quiz()).await, Err(Error::Avalon(AvalonError::ChannelBusy))));
    club.clock.advance_to(UNIX_EPOCH + AVALON_QUIZ_TIME);
    open(&show, with_quiz()).await.unwrap();
    let news = club.news(&show).await;
    assert!(matches!(news[..], [.., AvalonEvent::Ended(_), AvalonEvent::Opened { .. }]));
}

#[tokio::test]
async fn a_cancelled_quiz_reveals_nothing_later() {
    let (club, show, id) = Club::at_the_quiz().await;
    show.cancel_avalon(&guild(), &id).await.unwrap();
    club.clock.advance_to(UNIX_EPOCH + AVALON_QUIZ_TIME);
    assert_eq!(club.endings(&show).await, 0);
}

#[tokio::test]
async fn nothing_stored_for_delivery_shows_a_role_or_the_result_before_the_quiz_closes() {
    let (club, show, id) = Club::at_the_quiz().await;
    guess(&show, &id, 1).await.unwrap();
    let secrets = [r#""role""#, "revealed", "assassinated", r#""winner""#, r#""target""#];
    let found = async || {
        let stored =
            Value::from(club.bodies("outbox").await).to_string().replace("votes_revealed", "");
        assert!(stored.contains("guessed"));
        secrets.map(|secret| stored.contains(secret))
    };
    assert_eq!(found().await, [false; 5]);
    for player in 2..=5 {
        guess(&show, &id, player).await.unwrap();
    }
    assert_eq!(found().await, [false, true, true, true, true]);
}

#[tokio::test]
async fn a_record_has_format_2_only_while_it_holds_something_new() {
    let club = Club::new();
    let show = club.show();
    let formats = async || {
        let (game, outbox) =
            (club.bodies("avalon").await.remove(0), club.bodies("outbox").await.remove(0));
        [&game["format"], &game["state"]["format"], &outbox["format"]]
            .map(|it| it.as_u64().unwrap())
    };
    let id = open(&show, with_quiz()).await.unwrap();
    assert_eq!(formats().await, [2, 2, 2]);
    club.news(&show).await;
    show.configure_avalon(&guild(), &id, |it| it.merlin_quiz(false)).await.unwrap();
    assert_eq!(formats().await, [1, 1, 1]);
    show.configure_avalon(&guild(), &id, |it| it.excalibur(true)).await.unwrap();
    assert_eq!(formats().await, [2, 2, 1]);
}

#[tokio::test]
async fn every_ready_made_set_plays_to_its_ending_through_the_store() {
    for preset in Preset::all() {
        let (club, show, _) = Club::started(preset.config(7).unwrap(), 7).await;
        while next_move(&show, 7).await.unwrap() {}
        club.clock.advance_to(UNIX_EPOCH + AVALON_QUIZ_TIME);
        assert_eq!(club.endings(&show).await, 1, "{preset}");
    }
}

const FIXTURE: &str = include_str!("../fixtures/avalon-2.json");

#[tokio::test]
async fn the_second_stored_format_closes_its_quiz() {
    let club = Club::new();
    let show = club.show();
    show.restore_backup(&guild(), FIXTURE.as_bytes()).await.unwrap();
    let AvalonState::Playing(view) = table(&show).await.unwrap().state else { panic!() };
    assert!(matches!(view.phase, Phase::Quiz { waiting_for, .. } if waiting_for.len() == 4));
    assert_eq!(club.endings(&show).await, 0);
    club.clock.advance_to(UNIX_EPOCH + AVALON_QUIZ_TIME);
    assert_eq!(club.endings(&show).await, 1);
}

#[tokio::test]
async fn a_crash_at_any_port_call_of_the_closing_ends_as_a_clean_run_does() {
    let simulation = Simulation::<u64, u64>::new(1)
        .command(|show| async move { show.restore_backup(&guild(), FIXTURE.as_bytes()).await });
    let report = simulation.run().await.unwrap();
    assert!(report.runs_with_a_repeat > 0);
}
