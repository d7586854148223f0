//! What can be asked of the backlog. Each thing is named by a hash, because its id can be long.

use showrunner::{BacklogStep, Key, StuckWork};

use crate::prelude::*;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Backlog {
    Show,
    Retry(Step),
    Skip(Step),
    Page(usize),
    RetryWork(Job),
    /// Ends the rotation whose timer is stuck, or skips the event that a hook fails on.
    GiveUp(Job),
    AskToSetAside(Damage),
    SetAside(Damage),
}

impl Action for Backlog {
    const AREA: &'static str = "log";
}

/// An outbox, and the step at which it is held up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Step(u64, BacklogStep);

impl Step {
    pub(super) fn of(backlog: &showrunner::Backlog) -> Self {
        Self(short_fingerprint(&backlog.outbox.to_string()), backlog.step)
    }
}

/// Some work, in one spell of trouble, so that a late click cannot act on the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job(u64);

impl Job {
    pub(super) fn of(stuck: &StuckWork) -> Self {
        Self(short_fingerprint(&format!("{:?} {:?}", stuck.work, stuck.trouble.since)))
    }
}

/// A damaged record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Damage(u64);

impl Damage {
    pub(super) fn of(key: &Key) -> Self {
        Self(short_fingerprint(&key.to_string()))
    }
}
