//! Players fall silent, leave and are replaced at random, while ports fail and the process crashes.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use futures_util::FutureExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use showrunner::avalon::Role::{Minion, Servant};
use showrunner::avalon::{RoleConfig, StepKind};
use showrunner::{AvalonEvent, AvalonState, AvalonTimers, ChannelId, EndVote, Message, PortError};
use showrunner_testkit::{Call, Fault, Simulation};

use super::night::{DAY, MINUTE, Night, Outcome, Show, at, guild, meek, request, timed};
use super::timers::FIVE;

const SEEDS: u64 = 24;
const PEOPLE: u64 = 9;

/// The most posts after the last sign of life. No more than 22 steps come before a second vote or
/// the end, and each has a reminder, a notice and its result.
const MOST_POSTS: usize = 3 * 22;

struct Evening {
    night: Night,
    rng: StdRng,
    silent: BTreeSet<u64>,
    /// The seat whose secrets each person has been able to see.
    seats_seen: BTreeMap<u64, usize>,
    substitutions: usize,
}

/// One thing that somebody, or the passing of time, does. Refusals and failures are expected.
async fn act(night: &Night, rng: &mut StdRng, silent: &mut BTreeSet<u64>) -> Outcome<()> {
    let (Night { show, game, .. }, guild) = (night, &guild());
    let someone = rng.random_range(1..=PEOPLE);
    let view = match show.avalon_table(guild, game.channel()).await?.unwrap().state {
        AvalonState::Playing(view) => view,
        AvalonState::Lobby { .. } if rng.random_bool(0.8) => {
            return show.start_avalon(guild, game).await.map(drop);
        }
        _ => return show.join_avalon(guild, game, &someone).await.map(drop),
    };
    let present: Vec<u64> =
        view.players.iter().copied().filter(|it| !silent.contains(it)).collect();
    let seated = *view.players.choose(rng).unwrap();
    match rng.random_range(0..40) {
        0..2 => drop(silent.insert(seated)),
        2 => {
            silent.insert(seated);
            night.roster.remove_member(guild, &seated);
        }
        3..11 => {
            let offer = show.offer_avalon_substitute(guild, game, &someone, None, &seated).await?;
            silent.remove(&someone);
            for player in present {
                show.answer_avalon_offer(guild, game, &player, offer, true).await?;
            }
        }
        11 => drop(show.pause_avalon(guild, game, &seated).await?),
        12..15 => drop(show.resume_avalon(guild, game, &seated).await?),
        15..17 => drop(show.vote_to_end_avalon(guild, game, &seated, EndVote::ShowRoles).await?),
        17..27 => {
            night.clock.advance(Duration::from_secs(rng.random_range(20..120)));
            show.run_due().await?;
        }
        _ => {
            for player in present {
                let seat = show.avalon_seat(guild, game, &player).await?;
                let Some(action) = meek(&seat) else { continue };
                show.play_avalon(guild, game, &player, seat.public.step, &action).await?;
            }
        }
    }
    Ok(())
}

impl Evening {
    /// Acts once. Now and then a port call fails, or the process dies in it.
    async fn go_on(&mut self) {
        let Self { night, rng, silent, .. } = self;
        let fault =
            if rng.random() { Fault::hang() } else { Fault::fail(PortError::retry("lost")) };
        let fault = if rng.random() { fault.after_effect() } else { fault };
        if rng.random_bool(0.25) {
            night.faults.inject(fault.skip(rng.random_range(0..16)));
        }
        let has_crashed = {
            let mut action = Box::pin(act(night, rng, silent));
            (0..500).all(|_| action.as_mut().now_or_never().is_none())
        };
        night.faults.clear();
        if has_crashed {
            night.restart(rng.random());
        }
        if let AvalonState::Playing(view) = night.table().await.state {
            for (seat, player) in view.players.iter().enumerate() {
                assert_eq!(*self.seats_seen.entry(*player).or_insert(seat), seat);
            }
            self.substitutions = self.seats_seen.len() - view.players.len();
        }
    }
}

#[tokio::test]
async fn every_timed_game_ends_and_no_abandoned_table_posts_or_commits_for_ever() {
    let (mut endings, mut substitutions) = (BTreeSet::new(), 0);
    for seed in 0..SEEDS {
        let mut rng = StdRng::seed_from_u64(seed);
        let is_timed = seed % 3 > 0;
        let untimed = StepKind::all().iter().filter(|_| !is_timed && rng.random_bool(0.7));
        let timers = untimed.fold(timed(), |timers, &kind| timers.limit(kind, None));
        let config = RoleConfig::new().lady_of_the_lake(rng.random()).excalibur(rng.random());
        let night =
            Night::gather(rng.random_range(4..=6), config.merlin_quiz(rng.random()), timers).await;
        let actions = rng.random_range(0..70);
        let (silent, seats_seen) = (BTreeSet::new(), BTreeMap::new());
        let mut evening = Evening { night, rng, silent, seats_seen, substitutions: 0 };
        for _ in 0..actions {
            evening.go_on().await;
        }
        substitutions += evening.substitutions;

        // Everyone goes. What was already on its way is delivered first.
        let night = evening.night;
        night.pass(MINUTE).await;
        let (commits, posts) = (night.count(Call::Commit), night.pass(365 * DAY).await.len());
        assert!(posts <= MOST_POSTS, "seed {seed}: {posts} posts");
        assert!(night.count(Call::Commit) - commits <= 4 * MOST_POSTS, "seed {seed}");
        assert_eq!(night.show.run_due().await.unwrap(), None, "seed {seed}");
        // A pause is the players' own wish, so such a game ends only once it is resumed.
        if is_timed && night.table().await.is_paused {
            night.show.resume_avalon(&guild(), &night.game, &1).await.unwrap();
            night.pass(DAY).await;
        }
        let table = night.table().await;
        let sleeps = matches!(table.state, AvalonState::Playing(_));
        assert!(!matches!(table.state, AvalonState::Lobby { .. }), "seed {seed}");
        assert!(!sleeps || !is_timed, "seed {seed}");
        let counted = night.show.avalon_totals(&guild()).await.unwrap().good.games;
        assert_eq!(counted, u32::from(matches!(table.state, AvalonState::Over(_))), "seed {seed}");
        endings.insert(crate::variants::variant(&table.state));
        night.show.open_avalon(&guild(), &request(RoleConfig::new())).await.unwrap();
    }
    assert!(substitutions >= 10, "{substitutions}");
    assert!(["Over", "Cancelled", "Playing"].iter().all(|it| endings.contains(*it)), "{endings:?}");
}

fn restored(backup: String) -> Simulation<u64, u64> {
    Simulation::new(1).command(move |show: Show| {
        let backup = backup.clone();
        async move { show.restore_backup(&guild(), backup.as_bytes()).await }
    })
}

#[tokio::test]
async fn a_crash_at_any_call_of_a_timers_last_move_counts_the_game_once() {
    let night = Night::deal(&[Servant, Servant, Servant, Minion, Minion], |it| it, timed()).await;
    night.play_until(|view| view.quest == 3 && at(StepKind::Quest)(view)).await;
    night.pass(Duration::ZERO).await;
    // The simulation's clock is years ahead, so the quest is overdue.
    let report = restored(night.backup().await).run().await.unwrap();
    let last = &report.announcements.last().unwrap().message;
    assert!(matches!(last, Message::Avalon { event: AvalonEvent::Ended(_), .. }));
}

#[tokio::test]
async fn a_crash_at_any_call_of_a_substitution_seats_the_substitute_once() {
    let night = Night::deal(&FIVE, |it| it, AvalonTimers::new()).await;
    let offer =
        night.show.offer_avalon_substitute(&guild(), &night.game, &8, None, &1).await.unwrap();
    night.pass(Duration::ZERO).await;
    let script = restored(night.backup().await).command(move |show: Show| async move {
        let game = show.avalon_table(&guild(), &ChannelId::new(2)).await?.unwrap().id;
        show.answer_avalon_offer(&guild(), &game, &1, offer, true).await
    });
    let last = script.run().await.unwrap().announcements.pop().unwrap().message;
    assert!(matches!(last, Message::Avalon { event: AvalonEvent::Inherited { .. }, .. }));
}
