//! Avalon through the store: a lobby, racing moves, crashes and pruning.

use std::time::Duration;

use futures_util::future::join_all;
use showrunner::avalon::{
    Card, MerlinMode, Move, MoveError, Phase, Prompt, PublicEvent, RoleConfig, SetupProblem, Step,
    Vote,
};
use showrunner::{
    Audience, AvalonError, AvalonEvent, AvalonId, AvalonRequest, AvalonState, ChannelId, Commit,
    Due, Error, GuildId, Key, ManualClock, MemoryAnnouncer, MemoryRoster, MemoryStore, Message,
    PortError, Record, Showrunner, Store,
};
use showrunner_testkit::{Call, Fault, Faults, Simulation};

type Show = Showrunner<u64, u64>;
type Outcome<R> = Result<R, Error<u64, u64>>;

fn guild() -> GuildId {
    GuildId::new(1)
}

fn channel() -> ChannelId {
    ChannelId::new(2)
}

fn config() -> RoleConfig {
    RoleConfig::new().merlin_mode(MerlinMode::SplitIntel).lady_of_the_lake(true)
}

fn boot(store: impl Store) -> (Show, MemoryAnnouncer<u64, u64>) {
    let announcer = MemoryAnnouncer::new();
    let builder = Showrunner::builder(store, announcer.clone(), MemoryRoster::new());
    (builder.clock(ManualClock::new(std::time::UNIX_EPOCH)).seed(3).build(), announcer)
}

async fn lobby(show: &Show, players: u64) -> AvalonId {
    let id =
        show.open_avalon(&guild(), &AvalonRequest::new(1, channel(), config())).await.unwrap().id;
    for player in 2..=players {
        show.join_avalon(&guild(), &id, &player).await.unwrap();
    }
    id
}

async fn started(show: &Show, players: u64) -> AvalonId {
    let id = lobby(show, players).await;
    show.start_avalon(&guild(), &id).await.unwrap();
    id
}

async fn current(show: &Show) -> Outcome<AvalonId> {
    Ok(show.avalon_table(&guild(), &channel()).await?.unwrap().id)
}

/// The first player whom the game waits for approves, succeeds, or picks the first that they may.
/// `false` once it is over.
async fn next_move(show: &Show) -> Outcome<bool> {
    let (guild, id) = (guild(), current(show).await?);
    let view = show.avalon_seat(&guild, &id, &1).await?.public;
    let (player, action) = match view.phase {
        Phase::Proposal { leader, team_size, .. } => {
            (leader, Move::Propose(view.players[..team_size].to_vec()))
        }
        Phase::Vote { waiting_for, .. } => (waiting_for[0], Move::Vote(Vote::Approve)),
        Phase::Quest { waiting_for, .. } => (waiting_for[0], Move::Quest(Card::Success)),
        Phase::Lady { holder, candidates, .. } => (holder, Move::Inspect(candidates[0])),
        Phase::Assassination => 'asked: {
            for player in view.players {
                if let Some(Prompt::Assassinate(others)) =
                    show.avalon_seat(&guild, &id, &player).await?.prompt
                {
                    break 'asked (player, Move::Assassinate(others[0]));
                }
            }
            panic!("nobody has the duty")
        }
        _ => return Ok(false),
    };
    show.play_avalon(&guild, &id, &player, view.step, &action).await.map(|_| true)
}

#[track_caller]
fn refusal<R: std::fmt::Debug>(outcome: Outcome<R>) -> AvalonError<u64> {
    match outcome {
        Err(Error::Avalon(error)) => error,
        other => panic!("expected a refusal, not {other:?}"),
    }
}

async fn delivered(
    show: &Show,
    announcer: &MemoryAnnouncer<u64, u64>,
) -> Vec<(Audience<u64>, AvalonEvent<u64>)> {
    show.run_due().await.unwrap();
    let events = announcer.take().into_iter().filter_map(|sent| match sent.message {
        Message::Avalon { event, .. } => Some((sent.audience, event)),
        _ => None,
    });
    events.collect()
}

#[tokio::test]
async fn a_lobby_refuses_what_does_not_fit() {
    let (show, _) = boot(MemoryStore::new());
    let (guild, id) = (&guild(), &lobby(&show, 4).await);
    let busy = show.open_avalon(guild, &AvalonRequest::new(9, channel(), config())).await;
    assert_eq!(refusal(busy), AvalonError::ChannelBusy);
    assert_eq!(refusal(show.join_avalon(guild, id, &4).await), AvalonError::AlreadyJoined);
    assert_eq!(refusal(show.leave_avalon(guild, id, &5).await), AvalonError::NotJoined);
    assert_eq!(refusal(show.avalon_seat(guild, id, &1).await), AvalonError::NotStarted);
    assert_eq!(refusal(show.join_avalon(&GuildId::new(9), id, &5).await), AvalonError::UnknownGame);

    let before = show.avalon_table(guild, &channel()).await.unwrap();
    let AvalonError::Setup(error) = refusal(show.start_avalon(guild, id).await) else { panic!() };
    assert_eq!(error.problems(), [SetupProblem::TooFewPlayers(4)]);
    assert_eq!(show.avalon_table(guild, &channel()).await.unwrap(), before);

    show.join_avalon(guild, id, &5).await.unwrap();
    show.start_avalon(guild, id).await.unwrap();
    assert_eq!(refusal(show.start_avalon(guild, id).await), AvalonError::AlreadyStarted);
    assert_eq!(refusal(show.leave_avalon(guild, id, &5).await), AvalonError::AlreadyStarted);
    assert_eq!(refusal(show.avalon_seat(guild, id, &6).await), MoveError::NotSeated.into());
}

#[tokio::test]
async fn secrets_go_only_to_their_own_player() {
    let (show, announcer) = boot(MemoryStore::new());
    let id = started(&show, 5).await;
    while next_move(&show).await.unwrap() {}
    let mut private = 0;
    let messages = delivered(&show, &announcer).await;
    for (audience, event) in &messages {
        let Audience::Player(player) = audience else {
            assert!(!matches!(event, AvalonEvent::Dealt(_) | AvalonEvent::Learned(_)));
            continue;
        };
        let seat = show.avalon_seat(&guild(), &id, player).await.unwrap();
        match event {
            AvalonEvent::Dealt(role) => assert_eq!(*role, seat.role),
            AvalonEvent::Learned(_) => assert!(seat.finding.is_some()),
            other => panic!("{other:?} is public"),
        }
        private += 1;
    }
    assert_eq!(private, 5 + 1);
    assert!(matches!(messages.last(), Some((Audience::Channel(_), AvalonEvent::Ended(_)))));
}

/// Lets every other task run between a load and the commit that follows it.
pub(crate) struct Slow(pub(crate) MemoryStore);

impl Store for Slow {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        let record = self.0.load(key).await;
        tokio::task::yield_now().await;
        record
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        self.0.list(guild, kind).await
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        self.0.commit(commit).await
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        self.0.due(limit).await
    }
}

#[tokio::test]
async fn ten_simultaneous_votes_all_count_and_their_doubles_do_not() {
    let faults = Faults::new();
    let store = MemoryStore::new();
    let process = || boot(faults.wrap(Slow(store.clone())));
    let (show, announcer) = process();
    let (guild, id) = (&guild(), &started(&show, 10).await);
    next_move(&show).await.unwrap();
    delivered(&show, &announcer).await;

    let commits = || faults.calls().iter().filter(|&&call| call == Call::Commit).count();
    let (before, reject) = (commits(), Move::Vote(Vote::Reject));
    // Each click reaches a process of its own, because within one they would take turns.
    let clicks: Vec<_> = (1..=10).chain(1..=10).map(|player| (process().0, player)).collect();
    let votes = clicks
        .iter()
        .map(|(show, player)| show.play_avalon(guild, id, player, Step::new(1), &reject));
    assert_eq!(join_all(votes).await.iter().flatten().count(), 10);
    assert!(commits() - before > 20, "the votes did not race");

    let view = show.avalon_seat(guild, id, &1).await.unwrap().public;
    assert_eq!((view.step, view.rejections), (Step::new(2), 1));
    let moves = delivered(&show, &announcer).await;
    assert_eq!(moves.len(), 10);
    let AvalonEvent::Moved { events, .. } = &moves[9].1 else { panic!() };
    assert!(matches!(&events[1], PublicEvent::VotesRevealed(b) if b.rejected_by.len() == 10));
}

#[tokio::test]
async fn of_twelve_who_join_at_once_nine_get_a_seat() {
    let (show, _) = boot(Slow(MemoryStore::new()));
    let (guild, id) = (&guild(), &lobby(&show, 1).await);
    let players: Vec<u64> = (2..14).collect();
    let joined = join_all(players.iter().map(|player| show.join_avalon(guild, id, player))).await;
    let refused: Vec<_> = joined.into_iter().filter(Result::is_err).map(refusal).collect();
    assert_eq!(refused, vec![AvalonError::LobbyFull; 3]);
}

#[tokio::test]
async fn a_move_and_its_message_are_saved_together_or_not_at_all() {
    for (fault, saved) in [
        (Fault::fail(PortError::retry("down")), false),
        (Fault::fail(PortError::retry("down")).after_effect(), true),
    ] {
        let faults = Faults::new();
        let (show, announcer) = boot(faults.wrap(MemoryStore::new()));
        let id = started(&show, 5).await;
        delivered(&show, &announcer).await;
        faults.inject(fault.on(Call::Commit));
        assert!(next_move(&show).await.is_err());
        let step = show.avalon_seat(&guild(), &id, &1).await.unwrap().public.step;
        let messages = delivered(&show, &announcer).await.len();
        assert_eq!((step.get(), messages), (saved.into(), saved.into()));
    }
}

#[tokio::test]
async fn a_crash_at_any_port_call_of_a_game_ends_as_a_clean_run_does() {
    let mut script = Simulation::<u64, u64>::new(5).with_damage().command(|show| async move {
        show.open_avalon(&guild(), &AvalonRequest::new(6, channel(), RoleConfig::new())).await
    });
    for player in 1..=5 {
        script = script.command(move |show| async move {
            show.join_avalon(&guild(), &current(&show).await?, &player).await
        });
    }
    script = script
        .command(
            |show| async move { show.leave_avalon(&guild(), &current(&show).await?, &6).await },
        )
        .command(|show| async move {
            show.configure_avalon(&guild(), &current(&show).await?, |_| config()).await
        })
        .command(|show| async move { show.start_avalon(&guild(), &current(&show).await?).await });
    // Three proposals with five votes each, seven cards, the Lady and the assassin.
    for _ in 0..3 * 6 + 7 + 2 {
        script = script.command(|show| async move { next_move(&show).await });
    }
    let report = script.run().await.unwrap();
    let last = &report.announcements.last().unwrap().message;
    assert!(matches!(last, Message::Avalon { event: AvalonEvent::Ended(_), .. }));
    assert!(report.runs_with_a_repeat > 0);
}

#[tokio::test]
async fn only_finished_games_are_pruned_and_old_ids_stay_dead() {
    let (show, _) = boot(MemoryStore::new());
    let (guild, later) = (&guild(), show.now() + Duration::from_secs(1));
    let survives = async || {
        show.run_due().await.unwrap();
        show.prune(guild, later).await.unwrap();
        show.avalon_table(guild, &channel()).await.unwrap().is_some()
    };
    let won = started(&show, 5).await;
    assert!(survives().await);
    while next_move(&show).await.unwrap() {}
    assert_eq!(refusal(show.cancel_avalon(guild, &won).await), MoveError::GameOver.into());
    assert!(!survives().await);

    let cancelled = started(&show, 5).await;
    assert_eq!(refusal(show.cancel_avalon(guild, &won).await), AvalonError::UnknownGame);
    show.cancel_avalon(guild, &cancelled).await.unwrap();
    show.run_due().await.unwrap();
    assert!(!show.backup_with_secrets(guild).await.unwrap().contains("merlin"));
    assert!(!survives().await);
}

const FIXTURE: &str = include_str!("../fixtures/avalon-1.json");

/// The fixture has a lobby in channel 3, and in channel 2 a half-taken vote and unsent messages.
#[tokio::test]
async fn the_first_stored_format_plays_on() {
    let (show, announcer) = boot(MemoryStore::new());
    show.restore_backup(&guild(), FIXTURE.as_bytes()).await.unwrap();
    let lobby = show.avalon_table(&guild(), &ChannelId::new(3)).await.unwrap().unwrap();
    assert!(matches!(lobby.state, AvalonState::Lobby { players, .. } if players == [9]));
    assert_eq!(delivered(&show, &announcer).await.len(), 11);
    while next_move(&show).await.unwrap() {}
    let table = show.avalon_table(&guild(), &channel()).await.unwrap().unwrap();
    assert!(matches!(table.state, AvalonState::Over(_)));
}

#[tokio::test]
async fn a_stored_game_that_breaks_the_rules_is_not_restored() {
    let (show, _) = boot(MemoryStore::new());
    let damaged = FIXTURE.replace("\"assassin\"]", "\"servant\"]");
    let error = show.restore_backup(&guild(), damaged.as_bytes()).await.unwrap_err();
    assert!(error.to_string().contains("2 evil players"), "{error}");
}
