//! A small cast and a driver, for the tests of formats and ceremonies.

use std::time::{Duration, SystemTime};

use rand::SeedableRng;
use rand::rngs::StdRng;
use showrunner_swap::{
    Castaway, Ceremony, CeremonySetup, Cue, Format, Next, Outcome, Plan, RoleChange, Skipped, Step,
    StepKey, SwapSetup,
};

pub(crate) type Id = String;
pub(crate) type Show = Ceremony<Id, Id>;

pub(crate) fn rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

pub(crate) fn at(seconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
}

pub(crate) fn pairs(pairs: &[(&str, &str)]) -> Vec<(Id, Id)> {
    pairs.iter().map(|&(a, b)| (a.to_owned(), b.to_owned())).collect()
}

/// A swap into `tribes`. A player is on the tribe that their id starts with: `a1` is on `A`, and
/// `x1` on none.
pub(crate) fn setup(players: &str, tribes: &str) -> SwapSetup<Id, Id> {
    let cast = players.split_whitespace().map(|id| match home(id) {
        tribe if tribe == "X" => Castaway::new(id.to_owned()),
        tribe => Castaway::new(id.to_owned()).tribe(tribe),
    });
    SwapSetup::new(tribes.split_whitespace().map(str::to_owned)).players(cast)
}

pub(crate) fn home(player: &str) -> Id {
    player[..1].to_uppercase()
}

/// `a1` stays on `A`, `b1` moves from `B` to `C`, `a2` moves from `A` to `C`, and `a3` is left over.
pub(crate) fn plan() -> Plan<Id, Id> {
    let seats = pairs(&[("a1", "A"), ("b1", "C"), ("a2", "C")]);
    let swap = setup("a1 a2 a3 b1", "A C").format(Format::Host(seats)).check().unwrap();
    swap.draw(&mut rng(0)).unwrap()
}

pub(crate) fn staged() -> CeremonySetup<Id, Id> {
    let held = pairs(&[("a1", "A"), ("a2", "A"), ("a3", "A"), ("b1", "B"), ("host", "A")]);
    CeremonySetup::new(plan()).held_roles(held)
}

fn change(change: RoleChange<&Id, &Id>) -> String {
    match change {
        RoleChange::Grant(player, tribe) => format!("{player} +{tribe}"),
        RoleChange::Revoke(player, tribe) => format!("{player} -{tribe}"),
    }
}

pub(crate) fn describe(step: &Step<'_, Id, Id>) -> String {
    let without = |skipped: &[Skipped<'_, Id, Id>]| {
        let each = skipped
            .iter()
            .map(|one| format!(" without {} ({:?})", change(one.change), one.outcome));
        each.collect::<Vec<_>>().concat()
    };
    match step {
        Step::ChangeRole(role) => change(*role),
        Step::Apply(_) => "apply".to_owned(),
        Step::Announce(announcement) => match announcement {
            Cue::Opening { reveal_count: reveals, .. } => format!("opening {reveals}"),
            Cue::Reveal { player, tribe, position, of, .. } => {
                format!("{position}/{of} {player} {tribe}")
            }
            Cue::Leftovers { players, exiled: false, .. } => {
                format!("left {}", players.join(" "))
            }
            Cue::Leftovers { players, .. } => format!("exiled {}", players.len()),
            Cue::Summary { skipped, .. } => format!("summary{}", without(skipped)),
            Cue::Cancelled { skipped, .. } => format!("cancelled{}", without(skipped)),
            other => panic!("unexpected {other:?}"),
        },
    }
}

/// Drives a ceremony on a virtual clock.
pub(crate) struct Driver {
    pub(crate) ceremony: Show,
    pub(crate) now: SystemTime,
}

impl Driver {
    pub(crate) fn new(ceremony: Show) -> Self {
        Self { ceremony, now: at(0) }
    }

    /// Waits for the next step, unless the ceremony is held up or over.
    pub(crate) fn peek(&mut self) -> Option<(StepKey, String)> {
        if let Next::Wait(due) = self.ceremony.next(self.now) {
            self.now = due;
        }
        match self.ceremony.next(self.now) {
            Next::Do(key, step) => Some((key, describe(&step))),
            _ => None,
        }
    }

    /// Performs the steps before this one, and returns its key.
    pub(crate) fn run_up_to(&mut self, wanted: &str) -> StepKey {
        loop {
            match self.peek().expect("the step should come") {
                (key, step) if step == wanted => return key,
                (key, _) => self.ceremony.record(key, Outcome::Done, self.now).unwrap(),
            }
        }
    }

    pub(crate) fn block_at(&mut self, step: &str) -> StepKey {
        let key = self.run_up_to(step);
        self.ceremony.record(key, Outcome::Blocked("denied".to_owned()), self.now).unwrap();
        key
    }

    /// Performs every remaining step, and lists them with the second at which they happened.
    pub(crate) fn finish(&mut self) -> Vec<String> {
        let mut log = Vec::new();
        while let Some((key, step)) = self.peek() {
            log.push(format!("{}s {step}", self.now.duration_since(at(0)).unwrap().as_secs()));
            self.ceremony.record(key, Outcome::Done, self.now).unwrap();
        }
        log
    }
}
