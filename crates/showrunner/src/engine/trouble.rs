//! What is kept about work that keeps failing, and how it is shown.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::envelope::Envelope;
use super::{Schedule, Transaction};
use crate::{Id, Key, PortError, UnixMillis};

const FIRST_BACKOFF: Duration = Duration::from_secs(1);
const LONGEST_BACKOFF: Duration = Duration::from_mins(5);

/// A call that has taken this long is shown as trouble, though it may still succeed.
pub(super) const NOTABLY_SLOW: Duration = Duration::from_secs(30);

/// A rate limit that ends sooner than this is waited out, unless a host retries, skips or cancels.
const SHORT_RATE_LIMIT: Duration = Duration::from_mins(1);

/// How much of a reason is kept.
const MAX_REASON_CHARS: usize = 500;

/// Why some work is not getting done.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trouble {
    /// When it began, or began again after a host's retry. It is unknown for work that was
    /// restored from a backup, or that got stuck under the first release.
    pub since: Option<SystemTime>,
    /// What sort of trouble it is.
    pub cause: TroubleCause,
    /// The last error, in words for a host. It never holds a panic's text or stored data.
    pub reason: String,
    /// How many attempts in a row have failed.
    pub failures: u32,
    /// When it is tried again. `None` if it waits for a host.
    pub next_try: Option<SystemTime>,
}

/// The sorts of [`Trouble`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TroubleCause {
    /// A call failed in a way that may pass.
    Failed,
    /// A port refused, and a person has to fix the cause.
    Refused,
    /// The bot's own code panicked.
    Panicked,
    /// A call has had no answer yet, or had none by its deadline.
    Unanswered,
    /// A stored record is damaged, or from a later release.
    Unreadable,
}

impl Trouble {
    /// A call that was made at `since`, if it has taken notably long by `now`.
    pub(super) fn of_slow_call(since: UnixMillis, now: UnixMillis) -> Option<Self> {
        (since.plus(NOTABLY_SLOW) <= now).then(|| Self {
            since: Some(since.into()),
            cause: TroubleCause::Unanswered,
            reason: "a call has had no answer yet".to_owned(),
            failures: 0,
            next_try: Some(now.into()),
        })
    }

    /// Work that waits for a host. Its state has the reason, and `noted` may have the time.
    pub(crate) fn of_block(reason: &str, noted: Option<&Self>) -> Self {
        let (since, reason) = (noted.and_then(|noted| noted.since), reason.to_owned());
        Self { since, cause: TroubleCause::Refused, reason, failures: 1, next_try: None }
    }
}

/// The wait after `failures` in a row: it doubles from a second to five minutes.
pub(super) fn backoff(failures: u32) -> Duration {
    doubled(FIRST_BACKOFF, failures).min(LONGEST_BACKOFF)
}

pub(super) fn doubled(first: Duration, failures: u32) -> Duration {
    first * (1 << failures.saturating_sub(1).min(16))
}

/// Failures in a row, and the wait they earned.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Backoff {
    pub(super) failures: u32,
    pub(super) until: UnixMillis,
    /// The first release ignores this and loses nothing by it, so it raises no format.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) why: Option<Why>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Why {
    pub(super) since: UnixMillis,
    pub(super) cause: TroubleCause,
    pub(super) reason: String,
    pub(super) wait: Wait,
}

/// Who decided how long to wait.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wait {
    Doubling,
    RateLimit,
    /// Nothing is tried until a host acts.
    ForHost,
}

impl Backoff {
    /// What follows `earlier` once an attempt that `began` then has failed. `wait` is given the
    /// number of failures.
    pub(super) fn after(
        earlier: Option<&Self>,
        error: &PortError,
        [began, now]: [UnixMillis; 2],
        wait: impl FnOnce(u32) -> Duration,
    ) -> Self {
        let failures = earlier.map_or(0, |earlier| earlier.failures).saturating_add(1);
        let asked = error.retry_after();
        let why = Why {
            since: earlier.and_then(|earlier| earlier.why.as_ref()).map_or(began, |why| why.since),
            cause: error.trouble_cause(),
            reason: error.to_string().chars().take(MAX_REASON_CHARS).collect(),
            wait: if asked.is_some() { Wait::RateLimit } else { Wait::Doubling },
        };
        let until = now.plus(wait(failures).max(asked.unwrap_or_default()));
        Self { failures, until, why: Some(why) }
    }

    pub(super) fn is(&self, wait: Wait) -> bool {
        self.why.as_ref().is_some_and(|why| why.wait == wait)
    }

    pub(super) fn set(&mut self, wait: Wait, until: UnixMillis) {
        self.until = until;
        if let Some(why) = &mut self.why {
            why.wait = wait;
        }
    }

    pub(super) fn trouble(&self, now: UnixMillis) -> Trouble {
        let why = self.why.as_ref();
        Trouble {
            since: why.map(|why| why.since.into()),
            cause: why.map_or(TroubleCause::Failed, |why| why.cause),
            reason: why.map_or("the last attempt failed", |why| &why.reason).to_owned(),
            failures: self.failures,
            next_try: (!self.is(Wait::ForHost)).then(|| self.until.max(now).into()),
        }
    }
}

impl Envelope {
    /// What holds the record's work up, if anything does.
    pub(super) fn trouble(&self, now: UnixMillis) -> Option<Trouble> {
        let is_due = matches!(self.schedule, Schedule::Due(_));
        match &self.backoff {
            Some(backoff) if is_due || backoff.is(Wait::ForHost) => Some(backoff.trouble(now)),
            _ if is_due && self.holder.is_some() => Trouble::of_slow_call(self.attempted?, now),
            _ => None,
        }
    }
}

/// Each of these is about a record that the transaction has loaded, and comes after its `put`.
impl<P: Id, T: Id> Transaction<'_, P, T> {
    pub(crate) fn trouble(&self, key: &Key) -> Option<Trouble> {
        self.current(key)?.trouble(self.show.now_millis())
    }

    /// Has the record's work tried at once: ends its wait, and gives up a call that hangs.
    pub(crate) fn retry_now(&mut self, key: &Key) {
        self.amend(key, |envelope| {
            envelope.backoff = None;
            if let Some(holder) = &mut envelope.holder {
                holder.is_interrupted = true;
            }
        });
    }

    /// As [`retry_now`](Self::retry_now), and the next step does not count as slow for the time
    /// that a skipped one took.
    pub(crate) fn start_afresh(&mut self, key: &Key) {
        self.retry_now(key);
        self.amend(key, |envelope| envelope.attempted = None);
    }

    /// As [`retry_now`](Self::retry_now) if there is trouble, but waits a short rate limit out.
    pub(crate) fn hurry(&mut self, key: &Key) {
        let soon = self.show.now_millis().plus(SHORT_RATE_LIMIT);
        let backoff = self.current(key).and_then(|envelope| envelope.backoff.as_ref());
        let is_limited = backoff.is_some_and(|it| it.is(Wait::RateLimit) && it.until <= soon);
        if !is_limited && self.trouble(key).is_some_and(|trouble| trouble.next_try.is_some()) {
            self.retry_now(key);
        }
    }

    /// Notes since when the record waits for a host. With no `reason`, it no longer does.
    pub(crate) fn note_block(&mut self, key: &Key, reason: Option<&str>) {
        let now = self.show.now_millis();
        self.amend(key, |Envelope { backoff, .. }| match reason {
            Some(reason) => {
                let error = PortError::refused(reason);
                let block = Backoff::after(backoff.as_ref(), &error, [now; 2], |_| Duration::ZERO);
                backoff.insert(Backoff { failures: 1, ..block }).set(Wait::ForHost, now);
            }
            None => drop(backoff.take_if(|backoff| backoff.is(Wait::ForHost))),
        });
    }
}
