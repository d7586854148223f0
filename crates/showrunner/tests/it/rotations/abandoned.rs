//! Players fall silent, leave and rejoin at random while the bot crashes, and then all go home.

use std::collections::{BTreeMap, BTreeSet};
use std::pin::pin;

use futures_util::future::{Either, select};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use showrunner::rotation::{Length, Scope, Timer};

use super::*;

const PLAYERS: u64 = 5;

struct Evening {
    studio: Studio,
    id: RotationId,
    rng: StdRng,
    crashes: usize,
}

impl Evening {
    async fn new(seed: u64) -> Self {
        let (studio, mut rng) = (Studio::new(), StdRng::seed_from_u64(seed));
        let orders = [Order::Sequential, Order::Random, Order::LowestScore];
        let rules = timed().order(orders.choose(&mut rng).unwrap().clone()).min_players(2);
        let rules = match seed % 3 {
            0 => rules.length(Length::Rounds(rng.random_range(4..30))),
            1 => rules.length(Length::Laps(rng.random_range(1..6))),
            _ => rules,
        };
        // A game with a length has to stop even without the pause.
        let rules = rules.pause_when_idle(seed % 3 == 2 || rng.random_bool(0.7)).keep_places(true);
        let scope = if rng.random_bool(0.3) { Scope::TeamsTogether } else { Scope::Everyone };
        let setup = RotationSetup::new(rules.scope(scope).check().unwrap());
        let setup = setup.team("Red".into(), 1..=3).team("Blue".into(), 4..=PLAYERS);
        for player in 4..=PLAYERS {
            studio.roster.add_member(&guild(), GuildMember::new(player, "Painter", []));
        }
        let request = RotationRequest::new(1, channel(), setup).holder_role(BRUSH);
        let opened = studio.show.open_rotation(&guild(), &request.unseat_departed(true)).await;
        Self { id: opened.unwrap().id, studio, rng, crashes: 0 }
    }

    /// One thing happens, and time passes. A port may fail, or the process die, at any call.
    async fn step(&mut self) {
        let Self { studio, id, rng, crashes } = self;
        let Some(table) = studio.show.rotation_table(&guild(), &channel()).await.unwrap() else {
            return;
        };
        let (turn, player) = (table.rotation.turn(), rng.random_range(1..=PLAYERS));
        let command = match rng.random_range(0..14) {
            0..3 => Command::Award(turn, vec![(player, 1)]),
            3 => Command::Restart(turn, Timer::Restarts),
            4 | 5 => Command::Leave(player),
            6..10 => {
                if studio.roster.member(&guild(), &player).is_none() {
                    studio.roster.add_member(&guild(), GuildMember::new(player, "Painter", []));
                }
                Command::Join(player)
            }
            10 => {
                studio.roster.remove_member(&guild(), &player);
                Command::RestartRound
            }
            _ => Command::Resume,
        };
        let silence = MINUTE * *[0, 0, 0, 1, 1, 8].choose(rng).unwrap();
        let (calls, trouble) = (rng.random_range(0..20), rng.random_range(0..6));
        let fault = if trouble < 2 { Fault::hang() } else { Fault::fail(PortError::retry("down")) };
        if trouble < 4 {
            studio
                .faults
                .inject(if trouble % 2 == 0 { fault.after_effect() } else { fault }.skip(calls));
        }
        if trouble < 2 {
            studio.faults.inject(Fault::hang().skip(calls).always());
        }

        let (show, end) = (studio.process().build(), studio.show.now() + silence);
        let work = async {
            // Some commands are refused, and a click whose answer is lost is made again.
            for _ in 0..2 {
                show.play_rotation(&guild(), id, &command).await.ok();
            }
            while let Some(next) = show.run_due().await.ok().flatten().filter(|next| *next <= end) {
                studio.clock.advance_to(next);
            }
        };
        let crashed =
            matches!(select(pin!(studio.faults.hung()), Box::pin(work)).await, Either::Left(_));
        *crashes += usize::from(crashed);
        studio.faults.clear();
    }

    /// What was announced, each once.
    fn news(&self) -> Vec<RotationEvent<u64>> {
        let (mut keys, all) = (BTreeSet::new(), self.studio.announcer.take().into_iter());
        let event = |message| match message {
            Message::Rotation { event, .. } => event,
            other => panic!("{other:?}"),
        };
        all.filter(|it| keys.insert(it.key.clone())).map(|it| event(it.message)).collect()
    }

    /// Lets the scheduler work until it has nothing left, and says how the table stands.
    async fn abandon(&self) -> &'static str {
        let Studio { show, clock, faults, .. } = &self.studio;
        let until = show.now() + 60 * MINUTE;
        while let Some(next) = show.run_due().await.unwrap() {
            assert!(next < until, "it is still at work after an hour");
            clock.advance_to(next);
        }
        let calls = faults.calls().len();
        clock.advance(100_000 * MINUTE);
        show.run_due().await.unwrap();
        assert!(faults.calls()[calls..].iter().all(|call| *call == Call::Due));
        match show.rotation_table(&guild(), &channel()).await.unwrap() {
            None => "ended",
            Some(table) if table.rotation.is_idle() => "idle",
            Some(table) if table.rotation.is_waiting() => "short of players",
            Some(table) => panic!("it has stalled: {table:?}"),
        }
    }
}

#[tokio::test]
async fn every_game_ends_or_pauses_and_then_neither_posts_nor_commits() {
    let (mut fates, mut crashes) = (BTreeMap::new(), 0);
    for seed in 0..30 {
        let mut evening = Evening::new(seed).await;
        for _ in 0..20 {
            evening.step().await;
        }
        let fate = evening.abandon().await;
        let (mut scored, mut is_idle, mut endings) = (BTreeSet::new(), false, 0);
        for event in evening.news() {
            assert_eq!(endings, 0, "seed {seed}: {event:?} came after the end");
            match event {
                RotationEvent::Scored { turn, .. } => assert!(scored.insert(turn), "seed {seed}"),
                RotationEvent::Idle(_) => {
                    assert!(!std::mem::replace(&mut is_idle, true), "seed {seed}");
                }
                RotationEvent::Resumed(_) => is_idle = false,
                RotationEvent::Ended { .. } => endings += 1,
                _ => {}
            }
        }
        assert_eq!(endings == 1, fate == "ended", "seed {seed}");
        assert!(fate == "ended" || is_idle == (fate == "idle"), "seed {seed}");
        assert!(fate != "ended" || evening.studio.with_brush().is_empty(), "seed {seed}");
        *fates.entry(fate).or_insert(0) += 1;
        crashes += evening.crashes;
    }
    assert!(fates["ended"] >= 5 && fates["idle"] >= 5 && crashes >= 30, "{fates:?} {crashes}");
}
