//! The reveal of a plan, as a state machine that performs nothing itself.
//!
//! A cancellation also undoes the step that was never recorded, which may have been performed just
//! before a crash or the click. Role changes are harmless to repeat, so undoing one too many is
//! safe. If that step had been refused, a refusal of its undoing is reported and does not block.

mod controls;
mod progress;
mod script;
mod step;

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use self::progress::Progress;
pub use self::script::{CeremonySetup, DEFAULT_PACE, Script, ceremony_duration};
use self::script::{Line, whole_millis};
pub use self::step::{CeremonyError, Cue, Next, Outcome, RoleChange, Skipped, Step, StepKey};
use crate::Plan;
use crate::format_version::FormatVersion;

/// How much of the reason for a blocked step is kept.
pub const MAX_REASON_CHARS: usize = 500;

/// The end of the year 9999, which `SystemTime` can hold on every platform.
const LATEST_MS: u64 = 253_402_300_799_999;

/// Reveals a [`Plan`] one player at a time, and survives a crash between any two effects.
///
/// Ask [`next`](Self::next) what to do, do it, [`record`](Self::record) how it went, and save.
/// Delivery is at least once: a step that was performed but not recorded is asked for again, under
/// the same [`StepKey`].
///
/// The steps are the opening; for each player a pause, their reveal and their role changes; a
/// pause; the leftovers; the remaining role changes; applying the swap; and the summary. A plan
/// without reveals has no opening and no pauses.
///
/// Save a ceremony whole, or save its [`script`](Self::script) once and its small
/// [`progress`](Self::progress) after each step.
///
/// ```
/// use std::time::SystemTime;
/// use rand::{SeedableRng, rngs::StdRng};
/// use showrunner_swap::{Ceremony, CeremonySetup, DrawSetup, Next, Outcome};
///
/// let plan = DrawSetup::new(1..=4, [10, 20]).check()?.draw(&mut StdRng::seed_from_u64(1))?;
/// let mut ceremony = CeremonySetup::new(plan).start();
/// let script = serde_json::to_string(ceremony.script())?;
///
/// let now = SystemTime::UNIX_EPOCH;
/// let Next::Do(key, _opening) = ceremony.next(now) else { unreachable!() };
/// ceremony.record(key, Outcome::Done, now)?;
/// let progress = serde_json::to_string(ceremony.progress())?;
///
/// // After a restart:
/// let ceremony: Ceremony<u32, u32> =
///     Ceremony::from_parts(serde_json::from_str(&script)?, serde_json::from_str(&progress)?)?;
/// assert_eq!(ceremony.next(now), Next::Wait(now + ceremony.pace()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ceremony<P, T> {
    script: Script<P, T>,
    progress: Progress,
}

impl<P, T> Ceremony<P, T> {
    /// Puts a ceremony together from its two saved parts, in a time independent of the cast.
    ///
    /// # Errors
    ///
    /// [`CeremonyError::ForeignProgress`] if no run of this script could have led to the progress.
    pub fn from_parts(script: Script<P, T>, progress: Progress) -> Result<Self, CeremonyError> {
        if progress.fits(&script) {
            Ok(Self { script, progress })
        } else {
            Err(CeremonyError::ForeignProgress)
        }
    }

    /// The part that never changes.
    pub fn script(&self) -> &Script<P, T> {
        &self.script
    }

    /// The part that changes.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// What to do now. It only reads, so the same step comes back until its outcome is recorded.
    pub fn next(&self, now: SystemTime) -> Next<'_, P, T> {
        let Some(step) = self.step() else {
            return if self.is_cancelled() { Next::Cancelled } else { Next::Finished };
        };
        if let Some(reason) = &self.progress.blocked {
            return Next::Blocked { key: self.key(), step, reason };
        }
        if self.progress.paused {
            return Next::Paused;
        }
        match self.due() {
            Some(due) if now < due => Next::Wait(due),
            _ => Next::Do(self.key(), step),
        }
    }

    /// Records how the step with this key went. The next pause counts from `now`.
    ///
    /// A step that was in flight when the host paused is still recorded.
    ///
    /// # Errors
    ///
    /// [`CeremonyError::Stale`] if the step has an outcome already, or the host has since cancelled
    /// or skipped past it. A driver just asks [`next`](Self::next) again.
    pub fn record(
        &mut self,
        key: StepKey,
        outcome: Outcome,
        now: SystemTime,
    ) -> Result<(), CeremonyError> {
        if key != self.key() || self.progress.blocked.is_some() || self.progress.is_over() {
            return Err(CeremonyError::Stale(key));
        }
        let is_personal = self.role_change(self.progress.at).is_some()
            || matches!(self.script.line(self.progress.at), Some(Line::Reveal(_)));
        match outcome {
            Outcome::Blocked(reason) => {
                let reason = reason.chars().take(MAX_REASON_CHARS).collect();
                if self.undoes_a_failure() {
                    self.advance(Outcome::Blocked(reason), now);
                } else {
                    self.progress.blocked = Some(reason);
                }
            }
            Outcome::MemberLeft if !is_personal => {
                self.progress.blocked = Some("a member whom this step needs has left".to_owned());
            }
            outcome => self.advance(outcome, now),
        }
        Ok(())
    }

    /// The seats that the players have been told, in order: what a public view may show.
    ///
    /// Those that a skip to the end passed over appear once the swap is applied.
    pub fn revealed(&self) -> impl ExactSizeIterator<Item = (&P, &T)> {
        let told = match self.progress.hurried_at {
            Some(line) if !self.is_applied() => line,
            _ => self.progress.reached(),
        };
        self.script.plan().seats().take(self.script.reveals_before(told))
    }

    /// How many reveals the plan has.
    pub fn reveal_count(&self) -> usize {
        self.script.plan().seats().len()
    }

    /// The whole plan, with what has not been revealed yet.
    pub fn secret_plan(&self) -> &Plan<P, T> {
        self.script.plan()
    }

    /// The pause between reveals.
    pub fn pace(&self) -> Duration {
        Duration::from_millis(self.script.pace_ms())
    }

    /// Whether the swap has been applied to the castlist.
    pub fn is_applied(&self) -> bool {
        self.progress.reached() >= self.script.len() - 1
    }

    /// Whether the host has cancelled. Roles may still be on their way back.
    pub fn is_cancelled(&self) -> bool {
        self.progress.cancelled_at.is_some()
    }

    /// The role changes that were recorded as done and have not been taken back, in order.
    /// To undo a finished swap, make each one [`reversed`](RoleChange::reversed).
    pub fn role_changes(&self) -> impl DoubleEndedIterator<Item = RoleChange<&P, &T>> {
        let progress = &self.progress;
        let is_done = move |key| key < progress.at && !progress.was_skipped(key);
        (0..progress.reached())
            .filter(move |&line| is_done(line) && !is_done(progress.mirror(line)))
            .filter_map(|line| self.script.role_change(line))
    }

    /// The role changes that were not made, and why. After a cancellation these are the ones that
    /// should have given roles back.
    pub fn skipped(&self) -> impl Iterator<Item = Skipped<'_, P, T>> {
        let first = if self.is_cancelled() { self.script.len() } else { 0 };
        self.progress
            .skipped
            .iter()
            .filter(move |(key, _)| *key >= first)
            .filter_map(|(key, outcome)| Some(Skipped { change: self.role_change(*key)?, outcome }))
    }

    fn key(&self) -> StepKey {
        // Two billion lines would not fit in memory.
        StepKey(u32::try_from(self.progress.at).unwrap_or(u32::MAX))
    }

    fn role_change(&self, key: usize) -> Option<RoleChange<&P, &T>> {
        if (self.script.len()..self.progress.closing_key()).contains(&key) {
            self.script.role_change(self.progress.mirror(key)).map(RoleChange::reversed)
        } else {
            self.script.role_change(key)
        }
    }

    fn step(&self) -> Option<Step<'_, P, T>> {
        if self.progress.is_over() {
            return None;
        }
        let plan = self.script.plan();
        let skipped = || self.skipped().collect();
        if self.is_cancelled() {
            return Some(match self.role_change(self.progress.at) {
                Some(change) => Step::ChangeRole(change),
                None => Step::Announce(Cue::Cancelled { skipped: skipped() }),
            });
        }
        let reveals = self.reveal_count();
        Some(Step::Announce(match self.script.line(self.progress.at)? {
            Line::Role(index) => return Some(Step::ChangeRole(self.script.role(index))),
            Line::Apply => return Some(Step::Apply(plan)),
            Line::Opening => Cue::Opening { tribes: plan.tribes(), reveal_count: reveals },
            Line::Reveal(seat) => {
                let (player, tribe) = plan.entry(seat);
                let tribe = &plan.tribes()[tribe?];
                Cue::Reveal { player, tribe, position: seat + 1, of: reveals }
            }
            Line::Leftovers => {
                Cue::Leftovers { players: plan.leftovers(), exiled: plan.exiles_leftovers() }
            }
            Line::Summary => Cue::Summary { plan, skipped: skipped() },
        }))
    }

    fn due(&self) -> Option<SystemTime> {
        let pace_ms = self.script.pace_ms();
        let pauses = pace_ms > 0
            && self.progress.hurried_at.is_none()
            && self.script.follows_a_pause(self.progress.at);
        let due_ms = self.progress.last_step_ms.saturating_add(pace_ms).min(LATEST_MS);
        pauses.then(|| SystemTime::UNIX_EPOCH + Duration::from_millis(due_ms))
    }

    /// A change that failed may still have happened, unrecorded or by the host's hand, so a
    /// cancellation tries to undo it. But whatever stopped it must not stop the cancellation too.
    fn undoes_a_failure(&self) -> bool {
        let progress = &self.progress;
        (self.script.len()..progress.closing_key()).contains(&progress.at)
            && progress.was_skipped(progress.mirror(progress.at))
    }

    fn advance(&mut self, outcome: Outcome, now: SystemTime) {
        self.note(outcome);
        self.progress.last_step_ms =
            now.duration_since(SystemTime::UNIX_EPOCH).map_or(0, whole_millis);
        self.progress.at += 1;
        self.settle();
    }

    fn note(&mut self, outcome: Outcome) {
        if outcome != Outcome::Done && self.role_change(self.progress.at).is_some() {
            self.progress.skipped.push((self.progress.at, outcome));
        }
    }

    fn settle(&mut self) {
        while !self.progress.is_settled(&self.script) {
            self.progress.at += 1;
            self.progress.blocked = None;
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<StoredScript, StoredProgress> {
    format: FormatVersion<1>,
    script: StoredScript,
    progress: StoredProgress,
}

impl<P: Serialize, T: Serialize> Serialize for Ceremony<P, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { format: FormatVersion::FIRST, script: &self.script, progress: &self.progress }
            .serialize(serializer)
    }
}

impl<'de, P, T> Deserialize<'de> for Ceremony<P, T>
where
    P: Deserialize<'de> + Ord,
    T: Deserialize<'de> + Ord,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { script, progress, .. } = Stored::deserialize(deserializer)?;
        Self::from_parts(script, progress).map_err(de::Error::custom)
    }
}
