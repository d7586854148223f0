//! A small table for the scenarios to play at.

use std::time::{Duration, SystemTime};

use proptest::test_runner::{Config, RngSeed, TestRunner};
use rand::{SeedableRng, rngs::StdRng};
use showrunner_rotation::{
    Command, CommandError, Outcome, Role, Rotation, RotationSetup, RulesSetup,
};

pub(crate) fn pictionary() -> RulesSetup {
    RulesSetup::new().role(Role::rotating("drawer", 1)).role(Role::rest("guesser"))
}

pub(crate) fn court() -> RulesSetup {
    RulesSetup::new()
        .role(Role::rotating("judge", 1))
        .role(Role::rotating("clerk", 1))
        .role(Role::rest("juror"))
}

pub(crate) fn at(seconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000 + seconds)
}

pub(crate) fn rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

/// Seeded. `PROPTEST_CASES`, set when building, asks for a longer run.
pub(crate) fn runner(cases: u32) -> TestRunner {
    let cases = option_env!("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let rng_seed = RngSeed::Fixed(5);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

/// Players are letters. In `"AB/CD"` they are in teams 0 and 1.
pub(crate) fn seats(rules: RulesSetup, players: &str) -> RotationSetup<char, u8> {
    RotationSetup::with_teams(rules.check().unwrap(), (0..).zip(players.split('/').map(str::chars)))
}

pub(crate) struct Table {
    pub(crate) rotation: Rotation<char, u8>,
    pub(crate) now: SystemTime,
    pub(crate) rng: StdRng,
}

impl Table {
    pub(crate) fn new(rules: RulesSetup, players: &str) -> Self {
        Self::start(seats(rules, players), 1)
    }

    pub(crate) fn start(setup: RotationSetup<char, u8>, seed: u64) -> Self {
        let mut rng = rng(seed);
        Self { rotation: setup.start(at(0), &mut rng).unwrap(), now: at(0), rng }
    }

    pub(crate) fn send(&mut self, command: Command<char, u8>) -> Outcome<char> {
        self.rotation.play(command, self.now, &mut self.rng).unwrap()
    }

    pub(crate) fn send_all(&mut self, commands: impl IntoIterator<Item = Command<char, u8>>) {
        for command in commands {
            self.send(command);
        }
    }

    /// Sends a command that must be refused and change nothing.
    pub(crate) fn refusal(&mut self, command: Command<char, u8>) -> CommandError<char> {
        let before = self.rotation.clone();
        let error = self.rotation.play(command, self.now, &mut self.rng).unwrap_err();
        assert_eq!(self.rotation, before);
        error
    }

    pub(crate) fn advance(&mut self) -> Outcome<char> {
        self.send(Command::Advance(self.rotation.turn()))
    }

    pub(crate) fn holders(&self) -> String {
        self.rotation.holders().iter().map(|holder| holder.player).collect()
    }

    /// The holders of each of the next rounds, with spaces between.
    pub(crate) fn play(&mut self, rounds: usize) -> String {
        let round = |_| {
            self.advance();
            self.holders()
        };
        (0..rounds).map(round).collect::<Vec<_>>().join(" ")
    }
}

/// An outcome's changes, as `A:drawer>guesser`.
pub(crate) fn changes(outcome: &Outcome<char>) -> String {
    let role = |role: &Option<String>| role.clone().unwrap_or_default();
    let changes = outcome.changes.iter();
    let words = changes.map(|it| format!("{}:{}>{}", it.player, role(&it.lost), role(&it.gained)));
    words.collect::<Vec<_>>().join(" ")
}
