//! An outbox as it is stored.
//!
//! Effects wait in one queue, and are numbered as they leave it. One that may be passed and does
//! not go through steps aside, under its number. From there it is retried by itself, and holds up
//! only the later effects of its own lane, which follow it aside.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::effect::{Effect, Entry};
use super::pages::Pages;
use crate::engine::trouble::{Backoff, Wait, backoff, doubled};
use crate::engine::{Schedule, State};
use crate::{Id, PortError, PortErrorKind, UnixMillis};

/// A chat service may ban a bot that is refused too often, so such a wait starts longer.
const FIRST_WAIT_AFTER_REFUSAL: Duration = Duration::from_secs(10);
const LONGEST_WAIT_AFTER_REFUSAL: Duration = Duration::from_hours(1);

/// About a day's worth. After these, an effect waits for a host or for the outbox's next effect.
const MAX_REFUSALS: u32 = 32;

#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(in crate::engine) struct Outbox<P, T> {
    /// Keeps delivery keys apart from those of an earlier, pruned outbox with this id.
    pub(super) opened: UnixMillis,
    /// The number of the first pending effect.
    pub(super) delivered: u64,
    pub(super) blocked: Option<String>,
    pub(super) pending: VecDeque<Entry<P, T>>,
    /// The rest of a long queue.
    #[serde(default, skip_serializing_if = "Pages::is_empty")]
    pub(super) pages: Pages,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) aside: Vec<Aside<P, T>>,
    /// Whether its game's timer sleeps until the queue is empty.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) has_sleeper: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(super) struct Aside<P, T> {
    pub(super) step: u64,
    pub(super) effect: Effect<P, T>,
    /// It may have been delivered at any time since.
    pub(super) attempted: UnixMillis,
    pub(super) backoff: Option<Backoff>,
}

impl<P, T> Aside<P, T> {
    fn due(&self) -> Option<UnixMillis> {
        match &self.backoff {
            Some(backoff) => (!backoff.is(Wait::ForHost)).then_some(backoff.until),
            None => Some(self.attempted),
        }
    }
}

impl<P: Id, T: Id> State for Outbox<P, T> {
    fn format(&self) -> u32 {
        let is_plain = self.pages.is_empty() && self.aside.is_empty() && !self.has_sleeper;
        let aside = self.aside.iter().map(|aside| &aside.effect);
        let effects = self.pending.iter().map(|(effect, _)| effect).chain(aside);
        effects.map(Effect::format).fold(if is_plain { 1 } else { 2 }, u32::max)
    }
}

impl<P: Id, T: Id> Outbox<P, T> {
    pub(super) fn new(opened: UnixMillis) -> Self {
        Self {
            opened,
            delivered: 0,
            blocked: None,
            pending: VecDeque::new(),
            pages: Pages::default(),
            aside: Vec::new(),
            has_sleeper: false,
        }
    }

    /// How many effects are in the queue, without those that stepped aside.
    pub(super) fn queued(&self) -> usize {
        self.pending.len().saturating_add(self.pages.len())
    }

    pub(super) fn can_go_on(&self) -> bool {
        self.queued() > 0 && self.blocked.is_none()
    }

    /// The first effect of each lane that has stepped aside.
    pub(super) fn lanes(&self) -> impl Iterator<Item = &Aside<P, T>> {
        self.aside.iter().filter(|aside| {
            self.lane_of(&aside.effect).next().is_some_and(|first| first.step == aside.step)
        })
    }

    pub(super) fn lane_of(&self, effect: &Effect<P, T>) -> impl Iterator<Item = &Aside<P, T>> {
        self.aside.iter().filter(move |aside| aside.effect.shares_lane_with(effect))
    }

    /// Each lane's first effect that has a time for its next try, with that time.
    pub(super) fn retries(&self) -> impl Iterator<Item = (UnixMillis, &Aside<P, T>)> {
        self.lanes().filter_map(|aside| Some((aside.due()?, aside)))
    }

    pub(super) fn schedule(&self, now: UnixMillis) -> Schedule {
        if self.can_go_on() {
            Schedule::Due(now)
        } else if self.queued() == 0 && self.aside.is_empty() {
            Schedule::Finished(now)
        } else {
            self.retries().map(|(at, _)| at).min().map_or(Schedule::Idle, Schedule::Due)
        }
    }

    /// Takes the first effect off the queue. A role change replaces an older one that waits aside.
    pub(super) fn pop(&mut self) -> Option<Effect<P, T>> {
        let (effect, _) = self.pending.pop_front()?;
        self.delivered = self.delivered.wrapping_add(1);
        self.blocked = None;
        self.aside.retain(|aside| effect.is_message() || !aside.effect.shares_lane_with(&effect));
        Some(effect)
    }

    pub(super) fn step_aside(&mut self, attempted: UnixMillis) {
        let step = self.delivered;
        if let Some(effect) = self.pop() {
            self.aside.push(Aside { step, effect, attempted, backoff: None });
        }
    }

    pub(super) fn take_aside(&mut self, step: u64) -> Option<Effect<P, T>> {
        let place = self.aside.iter().position(|aside| aside.step == step)?;
        Some(self.aside.remove(place).effect)
    }

    /// Records the port's answer to an effect that stepped aside. Gives the effect if it is lost.
    pub(super) fn answer(
        &mut self,
        step: u64,
        answer: &Result<(), PortError>,
        now: UnixMillis,
    ) -> Option<Effect<P, T>> {
        let aside = self.aside.iter_mut().find(|aside| aside.step == step)?;
        let Some(error) = answer.as_ref().err().filter(|it| it.kind() != PortErrorKind::MemberLeft)
        else {
            self.take_aside(step);
            return None;
        };
        let is_refused = error.kind() == PortErrorKind::Refused;
        if is_refused && !aside.effect.outlasts_a_refusal() {
            return self.take_aside(step);
        }
        let wait = |failures| {
            if is_refused {
                doubled(FIRST_WAIT_AFTER_REFUSAL, failures).min(LONGEST_WAIT_AFTER_REFUSAL)
            } else {
                backoff(failures)
            }
        };
        let mut next = Backoff::after(aside.backoff.as_ref(), error, [aside.attempted, now], wait);
        if is_refused && next.failures >= MAX_REFUSALS {
            next.set(Wait::ForHost, now);
        }
        aside.backoff = Some(next);
        None
    }

    /// Gives whatever waits for a host one more try.
    pub(super) fn unblock(&mut self, now: UnixMillis) {
        self.blocked = None;
        let backoffs = self.aside.iter_mut().filter_map(|aside| aside.backoff.as_mut());
        backoffs.filter(|it| it.is(Wait::ForHost)).for_each(|it| it.set(Wait::Doubling, now));
    }
}
