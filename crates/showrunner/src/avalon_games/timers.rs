//! How long a table waits for its players.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::avalon::StepKind;

/// How long a stored game's Merlin quiz stays open, unless everyone answers sooner or its
/// [timers](AvalonTimers::limit) give it another length.
pub const AVALON_QUIZ_TIME: Duration = Duration::from_mins(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
struct Length(#[serde(with = "crate::time::duration_millis")] Duration);

/// A game's reminders and time limits. Each is off until it is given a length.
///
/// ```
/// use std::time::Duration;
/// use showrunner::{AvalonTimers, avalon::StepKind};
///
/// let timers = AvalonTimers::new()
///     .remind_after(Duration::from_mins(10))
///     .limit(StepKind::Vote, Duration::from_mins(2));
/// assert_eq!(timers.limit_of(StepKind::Quest), None);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[must_use]
pub struct AvalonTimers {
    reminder: Option<Length>,
    lobby: Option<Length>,
    proposal: Option<Length>,
    vote: Option<Length>,
    quest: Option<Length>,
    check: Option<Length>,
    assassination: Option<Length>,
    quiz: Option<Length>,
}

impl AvalonTimers {
    /// The least that any of them may last.
    pub const MIN_LENGTH: Duration = Duration::from_secs(10);
    /// The most that any of them may last.
    pub const MAX_LENGTH: Duration = Duration::from_hours(7 * 24);

    /// No reminders and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Switches reminders on or off. A step with no limit gets three at most: after this long, then
    /// after 6 times as long, then after 144 times. A step with a limit gets one, at half time.
    pub fn remind_after(self, wait: impl Into<Option<Duration>>) -> Self {
        Self { reminder: wait.into().map(Length), ..self }
    }

    /// Closes the lobby once nothing has changed in it for this long.
    pub fn close_lobby_after(self, wait: impl Into<Option<Duration>>) -> Self {
        Self { lobby: wait.into().map(Length), ..self }
    }

    /// Limits each step of one kind. When its time is up, it is
    /// [completed for the silent](crate::avalon::Game::time_out).
    pub fn limit(mut self, kind: StepKind, limit: impl Into<Option<Duration>>) -> Self {
        if let Some(slot) = self.slot(kind) {
            *slot = limit.into().map(Length);
        }
        self
    }

    /// What was given to [`remind_after`](Self::remind_after).
    pub fn reminder(self) -> Option<Duration> {
        self.reminder.map(|it| it.0)
    }

    /// What was given to [`close_lobby_after`](Self::close_lobby_after).
    pub fn lobby_limit(self) -> Option<Duration> {
        self.lobby.map(|it| it.0)
    }

    /// What was given to [`limit`](Self::limit).
    pub fn limit_of(mut self, kind: StepKind) -> Option<Duration> {
        self.slot(kind)?.map(|it| it.0)
    }

    fn slot(&mut self, kind: StepKind) -> Option<&mut Option<Length>> {
        Some(match kind {
            StepKind::Proposal => &mut self.proposal,
            StepKind::Vote => &mut self.vote,
            StepKind::Quest => &mut self.quest,
            StepKind::Check => &mut self.check,
            StepKind::Assassination => &mut self.assassination,
            StepKind::Quiz => &mut self.quiz,
            _ => return None,
        })
    }

    pub(super) fn are_in_range(self) -> bool {
        let limits = StepKind::all().iter().map(|&kind| self.limit_of(kind));
        let mut lengths = limits.chain([self.reminder(), self.lobby_limit()]).flatten();
        lengths.all(|length| (Self::MIN_LENGTH..=Self::MAX_LENGTH).contains(&length))
    }
}
