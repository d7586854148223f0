//! What a ceremony asks its driver to do, and what the driver answers.

use std::fmt;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::Plan;

/// Names one effect of one ceremony, across retries and restarts.
///
/// Together with the ceremony's own id it lets an adapter drop a repeated delivery. It prints as
/// a number of at most 10 digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StepKey(pub(super) u32);

impl fmt::Display for StepKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The answer of [`Ceremony::next`](crate::Ceremony::next).
///
/// A driver has to handle every case, so this enum will not grow.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Next<'a, P, T> {
    /// Perform the step, then [`record`](crate::Ceremony::record) its outcome under this key.
    Do(StepKey, Step<'a, P, T>),
    /// Ask again at this time.
    Wait(SystemTime),
    /// Nothing happens until the host retries or skips this step, or cancels.
    Blocked {
        /// The key to retry or skip.
        key: StepKey,
        /// The step that failed. It may be a reveal, so show it to hosts only.
        step: Step<'a, P, T>,
        /// What the driver recorded.
        reason: &'a str,
    },
    /// Nothing happens until the host resumes.
    Paused,
    /// The swap is applied and its summary is out.
    Finished,
    /// The roles are given back and the cancellation is announced.
    Cancelled,
}

/// One effect. It may be asked for again after a crash, so doing it twice must be harmless.
///
/// A driver has to perform every kind, so this enum will not grow; [`Cue`] may.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step<'a, P, T> {
    /// Tell the players something.
    Announce(Cue<'a, P, T>),
    /// Give or take a tribe role.
    ChangeRole(RoleChange<&'a P, &'a T>),
    /// Apply the plan to the castlist, in one transaction with the record of this step.
    /// From then on the ceremony cannot be cancelled.
    Apply(&'a Plan<P, T>),
}

/// Something that the players are told. `Debug` prints its kind only.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue<'a, P, T> {
    /// The ceremony begins.
    #[non_exhaustive]
    Opening {
        /// The destinations.
        tribes: &'a [T],
        /// How many reveals follow.
        reveal_count: usize,
    },
    /// One player learns their tribe.
    #[non_exhaustive]
    Reveal {
        /// Who is revealed.
        player: &'a P,
        /// Where they go.
        tribe: &'a T,
        /// Which reveal this is, from 1.
        position: usize,
        /// How many reveals there are.
        of: usize,
    },
    /// These players have no tribe until the host places them.
    #[non_exhaustive]
    Leftovers {
        /// Who is left over.
        players: &'a [P],
        /// Whether they wait in exile.
        exiled: bool,
    },
    /// The swap is applied.
    #[non_exhaustive]
    Summary {
        /// Where everyone went, those whose reveal was skipped included.
        plan: &'a Plan<P, T>,
        /// The role changes that were not made.
        skipped: Vec<Skipped<'a, P, T>>,
    },
    /// The host cancelled, and the roles are back as they were.
    #[non_exhaustive]
    Cancelled {
        /// The role changes that were needed for that, and were not made.
        skipped: Vec<Skipped<'a, P, T>>,
    },
}

impl<P, T> fmt::Debug for Cue<'_, P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self {
            Self::Opening { .. } => "Opening",
            Self::Reveal { .. } => "Reveal",
            Self::Leftovers { .. } => "Leftovers",
            Self::Summary { .. } => "Summary",
            Self::Cancelled { .. } => "Cancelled",
        };
        f.debug_struct(kind).finish_non_exhaustive()
    }
}

/// A player gains or loses the role of a tribe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RoleChange<P, T> {
    /// The player gains the role.
    Grant(P, T),
    /// The player loses the role.
    Revoke(P, T),
}

impl<P, T> RoleChange<P, T> {
    /// The change that undoes this one.
    #[must_use]
    pub fn reversed(self) -> Self {
        match self {
            Self::Grant(player, tribe) => Self::Revoke(player, tribe),
            Self::Revoke(player, tribe) => Self::Grant(player, tribe),
        }
    }
}

/// A role change that was not made.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped<'a, P, T> {
    /// What should have happened.
    pub change: RoleChange<&'a P, &'a T>,
    /// Why it did not: never [`Outcome::Done`].
    pub outcome: &'a Outcome,
}

/// How a step went. After a failure that passes by itself, such as a rate limit, record nothing
/// and try the step again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The effect happened.
    Done,
    /// The player of a role change or a reveal is gone. They keep their seat and the ceremony goes
    /// on. Any other step is about no one member, so it is blocked by this outcome.
    MemberLeft,
    /// The step cannot succeed until the host acts. The text tells them what to fix, and is cut to
    /// [`MAX_REASON_CHARS`](crate::MAX_REASON_CHARS).
    Blocked(String),
}

/// Why a ceremony refused a command. It is unchanged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CeremonyError {
    /// The key is not that of the step which awaits this answer.
    #[error("step {0} has already been dealt with; look at the ceremony again")]
    Stale(StepKey),
    /// There is nothing to retry or skip.
    #[error("no step is blocked, so there is nothing to retry or skip")]
    NotBlocked,
    /// The step that applies the swap cannot be skipped.
    #[error("applying the swap cannot be skipped; retry it, or cancel the ceremony")]
    ApplyRequired,
    /// It is too late to cancel.
    #[error("the swap is already applied, so it cannot be cancelled; undo it instead")]
    AlreadyApplied,
    /// The host has already cancelled.
    #[error("the ceremony is already cancelled")]
    AlreadyCancelled,
    /// No step is left.
    #[error("the ceremony is over")]
    Over,
    /// The progress was not saved from a ceremony with this script.
    #[error("the saved progress does not fit this ceremony; load both from the same record")]
    ForeignProgress,
}
