//! The clock of an attended table.
//!
//! It is told which step is open and when somebody acts, and nothing else. It never sees a role or
//! who has answered, so no reminder or deadline can depend on one. Each time is counted from the
//! moment at which the last was dealt with, so a bot that was down catches up with one message.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::AvalonTimers;
use crate::UnixMillis;
use crate::avalon::{Step, StepKind};

/// The wait before each reminder of a step with no limit, in multiples of the first.
const REMINDER_GAPS: [u32; 3] = [1, 6, 144];

/// A table that has slept this long gives way to a new lobby.
const ABANDONED_AFTER: Duration = Duration::from_hours(7 * 24);

#[derive(Serialize, Deserialize)]
pub(super) struct Watch {
    pub(super) timers: AvalonTimers,
    /// When a person last acted.
    last_seen: UnixMillis,
    /// Whether a vote has run out since then.
    missed_a_vote: bool,
    /// The step that the rest is about. `None` in the lobby.
    step: Option<Step>,
    deadline: Option<UnixMillis>,
    remind_at: Option<UnixMillis>,
    reminders: usize,
    /// While it is set, the two times above stand still.
    paused_at: Option<UnixMillis>,
    extra_time: ExtraTime,
}

/// A step that runs out while the channel's messages are stuck starts again once they are through,
/// since the players may never have seen its question. That happens once a step.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ExtraTime {
    Unused,
    Waiting,
    Used,
}

impl Watch {
    pub(super) fn new(timers: AvalonTimers, now: UnixMillis) -> Self {
        Self {
            timers,
            last_seen: now,
            missed_a_vote: false,
            step: None,
            deadline: None,
            remind_at: None,
            reminders: 0,
            paused_at: None,
            extra_time: ExtraTime::Unused,
        }
    }

    pub(super) fn note_life(&mut self, now: UnixMillis) {
        (self.last_seen, self.missed_a_vote) = (now, false);
    }

    /// Notes that a vote ran out, and says whether nobody has acted since the last one did.
    pub(super) fn miss_vote(&mut self) -> bool {
        std::mem::replace(&mut self.missed_a_vote, true)
    }

    pub(super) fn follow_lobby(&mut self) {
        self.deadline = self.timers.lobby_limit().map(|limit| self.last_seen.plus(limit));
    }

    /// Starts the clock if `step` is a new one. The quiz keeps its own time.
    pub(super) fn follow_step(&mut self, step: Step, kind: StepKind, now: UnixMillis) {
        if self.step == Some(step) {
            return;
        }
        self.forget_step();
        self.step = Some(step);
        self.paused_at = self.paused_at.map(|_| now);
        if kind != StepKind::Quiz {
            let limit = self.timers.limit_of(kind);
            let reminder = self.timers.reminder().map(|wait| limit.map_or(wait, |it| it / 2));
            self.deadline = limit.map(|limit| now.plus(limit));
            self.remind_at = reminder.map(|wait| now.plus(wait));
        }
    }

    /// Stops the clock. If the step is still open, it then gets its whole time again.
    pub(super) fn forget_step(&mut self) {
        (self.step, self.deadline, self.remind_at) = (None, None, None);
        (self.reminders, self.extra_time) = (0, ExtraTime::Unused);
    }

    pub(super) fn deadline(&self) -> Option<UnixMillis> {
        self.deadline.filter(|_| !self.is_paused())
    }

    pub(super) fn due(&self) -> Option<UnixMillis> {
        self.deadline.into_iter().chain(self.remind_at).min().filter(|_| !self.is_paused())
    }

    pub(super) fn is_out_of_time(&self, now: UnixMillis) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now)
    }

    /// Whether a reminder is due. If so, it counts as given.
    pub(super) fn take_reminder(&mut self, now: UnixMillis) -> bool {
        if self.is_paused() || self.remind_at.is_none_or(|at| at > now) {
            return false;
        }
        self.reminders = self.reminders.saturating_add(1);
        let gap = REMINDER_GAPS.get(self.reminders).filter(|_| self.deadline.is_none());
        let wait = self.timers.reminder().zip(gap).map(|(wait, gap)| wait.saturating_mul(*gap));
        self.remind_at = wait.map(|wait| now.plus(wait));
        true
    }

    pub(super) fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    pub(super) fn pause(&mut self, now: UnixMillis) {
        self.paused_at.get_or_insert(now);
    }

    pub(super) fn resume(&mut self, now: UnixMillis) {
        let Some(since) = self.paused_at.take() else { return };
        let pause = (now.get() - since.get()).max(0);
        for time in self.deadline.iter_mut().chain(&mut self.remind_at) {
            *time = UnixMillis::new(time.get() + pause);
        }
    }

    pub(super) fn extra_time(&self) -> ExtraTime {
        self.extra_time
    }

    pub(super) fn await_delivery(&mut self) {
        self.extra_time = ExtraTime::Waiting;
    }

    pub(super) fn restart_after_delivery(&mut self, step: Step, kind: StepKind, now: UnixMillis) {
        self.forget_step();
        self.follow_step(step, kind, now);
        self.extra_time = ExtraTime::Used;
    }

    /// Whether nobody has acted for a week, and no timer is going to.
    pub(super) fn is_abandoned(&self, now: UnixMillis) -> bool {
        let sleeps = self.deadline().is_none() || self.extra_time == ExtraTime::Waiting;
        sleeps && self.last_seen.plus(ABANDONED_AFTER) <= now
    }
}
