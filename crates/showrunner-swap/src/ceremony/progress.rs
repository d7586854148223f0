//! The part of a ceremony that changes with every step.

use serde::{Deserialize, Serialize};

use super::script::{Line, Script};
use super::{MAX_REASON_CHARS, Outcome};
use crate::format_version::FormatVersion;

/// How far a [`Ceremony`](crate::Ceremony) has come, to be saved after every step.
///
/// It names no player. Its size does not depend on the cast: it grows only by an entry for each
/// role change that had to be skipped. [`Ceremony::from_parts`](crate::Ceremony::from_parts) checks it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: FormatVersion<1>,
    /// The length of the script that this belongs to.
    lines: usize,
    /// The key of the next step. Keys below `lines` are lines of the script. After a cancellation
    /// they count on through the script backwards, and `2 * lines` announces it.
    pub(super) at: usize,
    pub(super) last_step_ms: u64,
    pub(super) paused: bool,
    pub(super) blocked: Option<String>,
    /// The line at which the host skipped to the end.
    pub(super) hurried_at: Option<usize>,
    /// The line at which the host cancelled.
    pub(super) cancelled_at: Option<usize>,
    /// The role changes that were not made, in the order of their keys.
    pub(super) skipped: Vec<(usize, Outcome)>,
}

impl Progress {
    pub(super) fn new(lines: usize) -> Self {
        Self {
            format: FormatVersion::FIRST,
            lines,
            at: 0,
            last_step_ms: 0,
            paused: false,
            blocked: None,
            hurried_at: None,
            cancelled_at: None,
            skipped: Vec::new(),
        }
    }

    /// Whether no step is left, which a store can ask without loading the script.
    pub fn is_over(&self) -> bool {
        match self.cancelled_at {
            None => self.at >= self.lines,
            Some(_) => self.at > self.closing_key(),
        }
    }

    pub(super) fn closing_key(&self) -> usize {
        self.lines.saturating_mul(2)
    }

    /// Turns a line into the key that undoes it, and back.
    pub(super) fn mirror(&self, key: usize) -> usize {
        self.closing_key() - 1 - key
    }

    /// The first line that was not played.
    pub(super) fn reached(&self) -> usize {
        self.cancelled_at.unwrap_or(self.at)
    }

    pub(super) fn was_skipped(&self, key: usize) -> bool {
        self.skipped.binary_search_by_key(&key, |(key, _)| *key).is_ok()
    }

    /// Whether `at` is a step to perform or the end, as opposed to one that is passed over.
    pub(super) fn is_settled<P, T>(&self, script: &Script<P, T>) -> bool {
        if self.cancelled_at.is_some() {
            self.at >= self.closing_key() || script.role_change(self.mirror(self.at)).is_some()
        } else {
            self.hurried_at.is_none()
                || !matches!(script.line(self.at), Some(Line::Opening | Line::Reveal(_)))
        }
    }

    pub(super) fn fits<P, T>(&self, script: &Script<P, T>) -> bool {
        if self.lines != script.len() {
            return false;
        }
        let in_range = match self.cancelled_at {
            None => self.at <= self.lines,
            Some(line) => {
                line < self.lines - 1
                    && (self.mirror(line)..=self.closing_key() + 1).contains(&self.at)
            }
        };
        let is_short = |reason: &str| reason.chars().count() <= MAX_REASON_CHARS;
        let could_be_skipped = |(key, outcome): &(usize, Outcome)| {
            let line = match *key {
                key if key >= self.at.min(self.closing_key()) => return false,
                key if key < self.lines => key,
                key => self.mirror(key),
            };
            line <= self.reached()
                && script.role_change(line).is_some()
                && match outcome {
                    Outcome::Done => false,
                    Outcome::MemberLeft => true,
                    Outcome::Blocked(reason) => is_short(reason),
                }
        };
        in_range
            && self.is_settled(script)
            && self.hurried_at <= Some(self.reached())
            && self.blocked.as_deref().is_none_or(|reason| is_short(reason) && !self.is_over())
            && self.skipped.is_sorted_by(|a, b| a.0 < b.0)
            && self.skipped.iter().all(could_be_skipped)
    }
}
