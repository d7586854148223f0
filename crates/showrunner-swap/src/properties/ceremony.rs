//! A ceremony under crashes, failures and a meddling host.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::time::{Duration, SystemTime};

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::{Ceremony, CeremonySetup, Cue, Next, Outcome, Plan, RoleChange, Step, StepKey};

/// Something that happens to a running ceremony.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// The driver waits if it has to, performs the next step and records it.
    Perform,
    /// The driver performs the next step, and dies before recording it.
    Crash,
    /// The next step fails, and is recorded as blocked.
    Fail,
    /// An earlier record arrives again.
    Repeat,
    /// The host pauses.
    Pause,
    /// The host resumes.
    Resume,
    /// The host skips to the end.
    SkipToEnd,
    /// The host retries the blocked step.
    Retry,
    /// The host skips the blocked step.
    Skip,
    /// The host cancels.
    Cancel,
}

/// Any command. Most make progress.
pub fn commands() -> impl Strategy<Value = Command> {
    prop_oneof![
        30 => Just(Command::Perform),
        8 => Just(Command::Crash),
        4 => Just(Command::Fail),
        3 => Just(Command::Repeat),
        1 => Just(Command::Pause),
        5 => Just(Command::Resume),
        1 => Just(Command::SkipToEnd),
        6 => Just(Command::Retry),
        6 => Just(Command::Skip),
        2 => Just(Command::Cancel),
    ]
}

/// Runs of up to 60 commands.
pub fn command_runs() -> impl Strategy<Value = Vec<Command>> {
    vec(commands(), 0..60)
}

/// Tribe roles that the players of [`swaps`](super::swaps) might hold, in any disorder.
pub fn held_roles() -> impl Strategy<Value = BTreeSet<(u32, u8)>> {
    btree_set((0..16_u32, 0..6_u8), 0..40)
}

/// Stages the plan, plays the commands, lets the ceremony end, and checks along the way that:
///
/// - a key never stands for two effects, and a refused or repeated command changes nothing;
/// - no role changes and nothing is listed as revealed before the players are told;
/// - no reveal comes sooner than the pace allows;
/// - after a cancellation everyone holds the roles they held before, and otherwise the role of
///   their own destination and no other's, except for the changes reported as skipped.
///
/// `reload` saves and loads the ceremony between any two commands. Pass your store's round trip,
/// or `Ceremony::clone`.
///
/// # Errors
///
/// Fails the test case if any of that is not so.
pub fn ceremony_keeps_its_promises<P: Clone + Ord + Debug, T: Clone + Ord + Debug>(
    plan: &Plan<P, T>,
    held: &BTreeSet<(P, T)>,
    remove_old_roles: bool,
    commands: &[Command],
    mut reload: impl FnMut(&Ceremony<P, T>) -> Ceremony<P, T>,
) -> Result<(), TestCaseError> {
    let setup = CeremonySetup::new(plan.clone()).held_roles(held.iter().cloned());
    let mut ceremony = setup.remove_old_roles(remove_old_roles).start();
    let mut server = Server::new(held.clone());
    let mut run = |ceremony: &mut Ceremony<P, T>, command| {
        server.play(ceremony, command)?;
        let reloaded = reload(ceremony);
        prop_assert_eq!(&reloaded, &*ceremony);
        *ceremony = reloaded;
        Ok(())
    };
    for &command in commands.iter().chain(&[Command::Resume, Command::Retry]) {
        run(&mut ceremony, command)?;
    }
    while !ceremony.progress().is_over() {
        let before = ceremony.progress().clone();
        run(&mut ceremony, Command::Perform)?;
        prop_assert_ne!(ceremony.progress(), &before, "the ceremony is stuck");
    }

    let mut wanted = held.clone();
    if !ceremony.is_cancelled() {
        let players: BTreeSet<&P> = plan.entries().map(|(player, _)| player).collect();
        wanted.retain(|(player, tribe)| {
            !(players.contains(player) && (remove_old_roles || plan.tribes().contains(tribe)))
        });
        wanted.extend(plan.allocation().map(|(player, tribe)| (player.clone(), tribe.clone())));
    }
    let mut reported = held.clone();
    ceremony.role_changes().for_each(|change| apply(&mut reported, change));
    for skipped in ceremony.skipped() {
        apply(&mut server.roles, skipped.change);
        apply(&mut reported, skipped.change);
    }
    prop_assert_eq!(&server.roles, &wanted);
    prop_assert_eq!(&reported, &wanted);
    prop_assert_eq!(server.applied, !ceremony.is_cancelled());
    Ok(())
}

fn apply<P: Clone + Ord, T: Clone + Ord>(roles: &mut BTreeSet<(P, T)>, change: RoleChange<&P, &T>) {
    match change {
        RoleChange::Grant(player, tribe) => roles.insert((player.clone(), tribe.clone())),
        RoleChange::Revoke(player, tribe) => roles.remove(&(player.clone(), tribe.clone())),
    };
}

/// What the players can see.
struct Server<P, T> {
    now: SystemTime,
    last_step: SystemTime,
    roles: BTreeSet<(P, T)>,
    /// Who has been revealed, or had their reveal skipped by the host.
    told: BTreeSet<P>,
    effects: BTreeMap<StepKey, String>,
    recorded: Option<StepKey>,
    hurried: bool,
    applied: bool,
}

impl<P: Clone + Ord + Debug, T: Clone + Ord + Debug> Server<P, T> {
    fn new(roles: BTreeSet<(P, T)>) -> Self {
        let now = SystemTime::UNIX_EPOCH + Duration::from_hours(1);
        let (told, effects) = (BTreeSet::new(), BTreeMap::new());
        let (recorded, hurried, applied) = (None, false, false);
        Self { now, last_step: now, roles, told, effects, recorded, hurried, applied }
    }

    fn play(
        &mut self,
        ceremony: &mut Ceremony<P, T>,
        command: Command,
    ) -> Result<(), TestCaseError> {
        let before = ceremony.clone();
        self.now += Duration::from_secs(1);
        if let (Next::Wait(due), Command::Perform) = (before.next(self.now), command) {
            self.now = due;
        }
        let result = match (command, before.next(self.now)) {
            (Command::Perform, Next::Do(key, step)) => {
                self.perform(&before, key, &step)?;
                self.applied |= matches!(step, Step::Apply(_));
                (self.recorded, self.last_step) = (Some(key), self.now);
                ceremony.record(key, Outcome::Done, self.now)
            }
            (Command::Crash, Next::Do(key, step)) => Ok(self.perform(&before, key, &step)?),
            (Command::Fail, Next::Do(key, _)) => {
                ceremony.record(key, Outcome::Blocked("no permission".to_owned()), self.now)
            }
            (Command::Repeat, _) => {
                self.recorded.map_or(Ok(()), |key| ceremony.record(key, Outcome::Done, self.now))
            }
            (Command::Retry, Next::Blocked { key, .. }) => ceremony.retry(key),
            (Command::Skip, Next::Blocked { key, step, .. }) => {
                if let Step::Announce(Cue::Reveal { player, .. }) = step {
                    self.told.insert(player.clone());
                }
                ceremony.skip(key, self.now)
            }
            (Command::Pause, _) => ceremony.pause(),
            (Command::Resume, _) => ceremony.resume(),
            (Command::SkipToEnd, _) => ceremony.skip_to_end().map(|()| self.hurried = true),
            (Command::Cancel, _) => ceremony.cancel(),
            _ => Ok(()),
        };
        if result.is_err() || command == Command::Repeat {
            prop_assert_eq!(&*ceremony, &before);
        }
        prop_assert!(self.applied || ceremony.revealed().all(|(who, _)| self.told.contains(who)));
        Ok(())
    }

    fn perform(
        &mut self,
        ceremony: &Ceremony<P, T>,
        key: StepKey,
        step: &Step<'_, P, T>,
    ) -> Result<(), TestCaseError> {
        let mut effect = format!("{step:?}");
        match *step {
            Step::Announce(Cue::Reveal { player, tribe, .. }) => {
                prop_assert!(self.now >= self.last_step + ceremony.pace());
                self.told.insert(player.clone());
                effect = format!("{player:?} joins {tribe:?}");
            }
            Step::ChangeRole(change) => {
                let (RoleChange::Grant(player, _) | RoleChange::Revoke(player, _)) = change;
                let all_told = self.told.len() == ceremony.reveal_count();
                prop_assert!(self.hurried || all_told || self.told.contains(player), "a spoiler");
                apply(&mut self.roles, change);
            }
            _ => {}
        }
        prop_assert_eq!(&*self.effects.entry(key).or_insert_with(|| effect.clone()), &effect);
        Ok(())
    }
}
