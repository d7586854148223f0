//! The right to make a record's effects, so that two processes do not both post.
//!
//! A lease is kept in the record that it covers. Taking, renewing and releasing one are ordinary
//! save-if-version writes, and so is every step, which fences a holder that has been replaced.

use std::pin::pin;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use futures_util::future::{Either, select};
use serde::de::DeserializeOwned;

use super::envelope::{Backoff, Envelope, Holder};
use super::task::yield_now;
use super::transaction::{Loaded, MAX_ATTEMPTS};
use super::{Schedule, Transaction};
use crate::memory::lock;
use crate::{
    Announcement, Audience, Commit, Error, Id, Key, Message, PortError, PortErrorKind, Showrunner,
    UnixMillis, Version, Write,
};

/// How often a step is recorded again at once, which is cheaper than repeating its effect.
const RECORD_RETRIES: usize = 2;

const FIRST_BACKOFF: Duration = Duration::from_secs(1);
const LONGEST_BACKOFF: Duration = Duration::from_mins(5);

/// The wait after `failures` in a row: it doubles from a second to five minutes.
pub(super) fn backoff(failures: u32) -> Duration {
    (FIRST_BACKOFF * (1 << failures.saturating_sub(1).min(16))).min(LONGEST_BACKOFF)
}

/// A worker loops `while lease.is_held()`: one effect, then one [`transact`](Self::transact).
/// The commit releases the lease as soon as the record is no longer due.
pub(crate) struct Lease<'a, P, T> {
    show: &'a Showrunner<P, T>,
    key: Key,
    token: i64,
    stopping: &'a AtomicBool,
    /// The record as last seen, or `None` once the lease is released or lost.
    held: Mutex<Option<Loaded>>,
    earlier_attempt: Mutex<Option<UnixMillis>>,
}

impl<'a, P: Id, T: Id> Lease<'a, P, T> {
    /// Takes the lease on a record that was `loaded` and is due, unless someone else is faster.
    pub(super) async fn take(
        show: &'a Showrunner<P, T>,
        key: Key,
        loaded: Loaded,
        stopping: &'a AtomicBool,
    ) -> Result<Option<Self>, Error<P, T>> {
        let earlier_attempt = Mutex::new(loaded.envelope.attempted);
        let token = Version::unique().get();
        let held = Mutex::new(Some(loaded));
        let lease = Self { show, key, token, stopping, held, earlier_attempt };
        let claim = lease.rewrite(|envelope| {
            envelope.holder = Some(lease.holder());
            envelope.attempted.get_or_insert(show.now_millis());
        });
        match claim.await {
            Ok(()) => Ok(Some(lease)),
            Err(error) if error.is_port(PortErrorKind::Conflict) => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn key(&self) -> &Key {
        &self.key
    }

    pub(crate) fn is_held(&self) -> bool {
        lock(&self.held).is_some()
    }

    /// The record's state as of the last commit.
    pub(crate) fn state<S: DeserializeOwned>(&self) -> Result<S, Error<P, T>> {
        Ok(lock(&self.held).as_ref().ok_or_else(lost)?.envelope.state(&self.key)?)
    }

    /// As [`Showrunner::transact`], but the commit fails if the lease has gone to another process.
    ///
    /// `attempt` may run again after its commit was saved and the reply lost, so it must change
    /// nothing the second time.
    pub(crate) async fn transact<'s, R, F>(
        &'s self,
        mut attempt: impl FnMut(Transaction<'s, P, T>) -> F,
    ) -> Result<R, Error<P, T>>
    where
        F: Future<Output = Result<R, Error<P, T>>>,
    {
        let (mut conflicts, mut retries) = (0, 0);
        loop {
            let tx = Transaction::new(self.show).fenced(self, self.last_seen()?);
            match attempt(tx).await {
                Err(error)
                    if error.is_port(PortErrorKind::Conflict) && conflicts < MAX_ATTEMPTS =>
                {
                    conflicts += 1;
                }
                Err(error) if error.is_port(PortErrorKind::Retry) && retries < RECORD_RETRIES => {
                    retries += 1;
                }
                Err(error) => return Err(error),
                Ok(result) => {
                    yield_now().await;
                    return Ok(result);
                }
            }
            yield_now().await;
            self.reload().await?;
        }
    }

    /// Makes one effect, and keeps the lease alive for as long as that takes.
    ///
    /// The outer error is the store's, and the inner result is the effect's own.
    pub(crate) async fn during<R>(
        &self,
        effect: impl Future<Output = R>,
    ) -> Result<R, Error<P, T>> {
        let mut effect = pin!(effect);
        loop {
            // Checked first: a process that was frozen must find out before it posts.
            let mut renewal = self.renewal_time()?;
            if self.show.now_millis() >= renewal {
                self.update(|envelope| envelope.holder = Some(self.holder())).await?;
                renewal = self.renewal_time()?;
            }
            let wait = self.show.0.clock.sleep_until(renewal.into());
            if let Either::Left((result, _)) = select(&mut effect, wait).await {
                return Ok(result);
            }
        }
    }

    /// Announces `message` as the step of this record that `step` names.
    pub(crate) async fn announce(
        &self,
        step: &str,
        audience: Audience<P>,
        message: Message<P, T>,
    ) -> Result<Result<(), PortError>, Error<P, T>> {
        let key = format!("{}#{step}", self.key);
        let guild = self.key.guild().clone();
        let earlier_attempt = lock(&self.earlier_attempt).map(SystemTime::from);
        let locale = self.show.locale_for_delivery(&guild).await?;
        let announcement = Announcement { guild, key, audience, message, earlier_attempt, locale };
        self.during(self.show.announcer().announce(&announcement)).await
    }

    /// Gives the lease up after a failure, and has the record wait before the next attempt.
    pub(super) async fn back_off(&self, at_least: Duration) -> Result<(), Error<P, T>> {
        self.update(|envelope| {
            let failures = envelope.backoff.map_or(0, |wait| wait.failures).saturating_add(1);
            let until = self.show.now_millis().plus(backoff(failures).max(at_least));
            envelope.backoff = Some(Backoff { failures, until });
            envelope.holder = None;
        })
        .await
    }

    /// Renews or releases the lease in the write that records a step.
    pub(super) fn settle(&self, envelope: &mut Envelope) {
        let now = self.show.now_millis();
        let goes_on = matches!(envelope.schedule, Schedule::Due(at) if at <= now)
            && !self.stopping.load(Ordering::Relaxed);
        envelope.holder = goes_on.then(|| self.holder());
        envelope.attempted = goes_on.then_some(now);
        envelope.backoff = None;
    }

    pub(super) fn saved(&self, still_held: Option<Loaded>) {
        *lock(&self.held) = still_held;
        *lock(&self.earlier_attempt) = None;
    }

    fn holder(&self) -> Holder {
        let shared = &self.show.0;
        let until = self.show.now_millis().plus(shared.lease);
        Holder { token: self.token, run: shared.run, process: shared.process_name.clone(), until }
    }

    /// When a third of the lease is used up.
    fn renewal_time(&self) -> Result<UnixMillis, PortError> {
        let held = lock(&self.held);
        let holder = held.as_ref().and_then(|held| held.envelope.holder.as_ref());
        Ok(holder.ok_or_else(lost)?.until.minus(self.show.0.lease / 3 * 2))
    }

    pub(super) fn last_seen(&self) -> Result<Loaded, PortError> {
        lock(&self.held).clone().ok_or_else(lost)
    }

    /// Reads the record again, and lets go if it is no longer ours.
    async fn reload(&self) -> Result<(), Error<P, T>> {
        let ours = |loaded: &Loaded| {
            loaded.envelope.holder.as_ref().is_some_and(|holder| holder.token == self.token)
        };
        let loaded = self.show.fetch(&self.key).await?.filter(ours);
        *lock(&self.held) = loaded;
        Ok(())
    }

    /// Changes the envelope, whatever a host has done to the state meanwhile.
    async fn update(&self, change: impl Fn(&mut Envelope)) -> Result<(), Error<P, T>> {
        loop {
            match self.rewrite(&change).await {
                Err(error) if error.is_port(PortErrorKind::Conflict) => {}
                result => return result,
            }
            self.reload().await?;
        }
    }

    async fn rewrite(&self, change: impl Fn(&mut Envelope)) -> Result<(), Error<P, T>> {
        let Loaded { version: expected, mut envelope } = self.last_seen()?;
        change(&mut envelope);
        let record = envelope.seal(&self.key)?;
        let version = record.version();
        self.show.commit(&Commit::new([Write::Update { record, expected }]).quiet()).await?;
        *lock(&self.held) = envelope.holder.is_some().then_some(Loaded { version, envelope });
        Ok(())
    }
}

fn lost() -> PortError {
    PortError::retry("another process has taken this work over")
}
