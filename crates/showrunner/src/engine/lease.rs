//! The right to make a record's effects, so that two processes do not both post.
//!
//! A lease is kept in the record that it covers. Taking, renewing and releasing one are ordinary
//! save-if-version writes, so a store needs no method for them.
//!
//! 1. A process finds a record due and writes itself in as its holder, with a random token and an
//!    end time. Of two that try at once, one meets a conflict and walks away.
//! 2. It makes one effect, such as a post. If that is slow, it renews the lease whenever a third is
//!    used up.
//! 3. It records the step. The same write renews the lease if more is due, and releases it if not.
//! 4. If that write meets a conflict, it reads the record again. With its own token still there, a
//!    host has only changed the state, and it tries again. With another, it has been replaced and stops.
//!
//! If the holder dies, the record comes due again when the lease ends. The next holder cannot know
//! whether the effect in flight was made. It makes it again under the same key, and passes on the
//! time of the earlier attempt, so that an announcer can look for its own message first.

use std::future;
use std::pin::pin;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::time::{Duration, SystemTime};

use futures_util::FutureExt;
use futures_util::future::{FusedFuture, maybe_done, poll_immediate, select};
use serde::de::DeserializeOwned;

use super::envelope::{Envelope, Holder};
use super::task::yield_now;
use super::transaction::{Loaded, MAX_ATTEMPTS};
use super::trouble::{Backoff, NOTABLY_SLOW, Wait, backoff};
use super::{Effect, Schedule, Transaction};
use crate::memory::lock;
use crate::{
    Announcement, Audience, Commit, Error, Id, Key, Message, PortError, PortErrorKind, Showrunner,
    UnixMillis, Version, Write,
};

/// How often a step is recorded again at once, which is cheaper than repeating its effect.
const RECORD_RETRIES: usize = 2;

/// How long a call is left alone before a host's command may end it. A role change that is dropped
/// on its way could arrive after the change that undoes it.
const PATIENCE: Duration = Duration::from_secs(2);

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
    /// The inner result is the effect's own. The outer error is the store's, or says that a host
    /// did not want to wait.
    pub(crate) async fn during<R>(
        &self,
        effect: impl Future<Output = R>,
    ) -> Result<R, Error<P, T>> {
        Ok(self.attend(effect, false).await?.ok_or_else(lost)?)
    }

    /// As [`during`](Self::during), but gives `None` as soon as someone changes the state.
    pub(super) async fn unless_changed<R>(
        &self,
        wait: impl Future<Output = R>,
    ) -> Result<Option<R>, Error<P, T>> {
        self.attend(wait, true).await
    }

    /// Polls `effect` without a break, since it may hold the connection that a renewal needs.
    ///
    /// A quick effect costs no call of the store. Once it has taken [`PATIENCE`], the record is
    /// read again whenever this process changes it, and at each poll for the others' changes.
    async fn attend<R>(
        &self,
        effect: impl Future<Output = R>,
        ends_at_a_change: bool,
    ) -> Result<Option<R>, Error<P, T>> {
        let state = || Ok::<_, PortError>(self.last_seen()?.envelope.state.get().to_owned());
        let first_state = ends_at_a_change.then(state).transpose()?;
        self.confirm().await?;
        let mut effect = pin!(maybe_done(effect));
        if poll_immediate(&mut effect).await.is_some() {
            return Ok(effect.take_output());
        }
        let shared = &self.show.0;
        let mut notable_at = Some(self.show.now_millis().plus(NOTABLY_SLOW));
        let mut patience = pin!(shared.clock.grace(PATIENCE).fuse());
        loop {
            let watches = ends_at_a_change || patience.is_terminated();
            let mut news = watches.then(|| shared.watches.listen(&self.key));
            let mut tended = pin!(async {
                if watches {
                    self.reload().await?;
                }
                self.confirm().await
            });
            let tended = future::poll_fn(|context| {
                _ = effect.poll_unpin(context);
                tended.poll_unpin(context)
            });
            let tended = tended.await;
            if let Some(result) = effect.as_mut().take_output() {
                return Ok(Some(result));
            }
            tended?;
            if patience.is_terminated() && self.holder_seen()?.is_interrupted {
                return Err(PortError::retry("a host did not wait for the call").into());
            }
            if ends_at_a_change && first_state != Some(state()?) {
                return Ok(None);
            }
            let now = self.show.now_millis();
            if notable_at.take_if(|at| *at <= now).is_some() {
                tracing::warn!(record = %self.key, "a call has had no answer for {NOTABLY_SLOW:?}");
            }

            let timer =
                shared.clock.timer(self.renewal_time()?.min(now.plus(shared.poll_interval)));
            let woken = future::poll_fn(|context| {
                let is_woken = effect.poll_unpin(context).is_ready()
                    || patience.poll_unpin(context).is_ready()
                    || news.as_mut().is_some_and(|news| news.poll_unpin(context).is_ready());
                if is_woken { Poll::Ready(()) } else { Poll::Pending }
            });
            select(woken, pin!(timer)).await;
            if let Some(result) = effect.as_mut().take_output() {
                return Ok(Some(result));
            }
        }
    }

    /// Renews the lease if it is time to. A process that was frozen finds out here, before it posts.
    pub(super) async fn confirm(&self) -> Result<(), Error<P, T>> {
        if self.show.now_millis() < self.renewal_time()? {
            return Ok(());
        }
        self.update(|envelope| {
            if let Some(holder) = &mut envelope.holder {
                holder.until = self.holder().until;
            }
        })
        .await
    }

    /// When the step that is due may have been made already, unrecorded.
    pub(super) fn earlier_attempt(&self) -> Option<UnixMillis> {
        *lock(&self.earlier_attempt)
    }

    /// Announces `message` as the step of this record that `step` names.
    pub(crate) async fn announce(
        &self,
        step: &str,
        audience: Audience<P>,
        message: Message<P, T>,
    ) -> Result<Result<(), PortError>, Error<P, T>> {
        self.make(step, Effect::Announce(audience, message)).await
    }

    /// Makes one effect [`during`](Self::during) the lease.
    pub(crate) async fn make(
        &self,
        step: &str,
        effect: Effect<P, T>,
    ) -> Result<Result<(), PortError>, Error<P, T>> {
        let locale = if effect.is_message() {
            self.show.locale_for_delivery(self.key.guild()).await?
        } else {
            None
        };
        self.during(self.call(step, effect, self.earlier_attempt(), locale)).await
    }

    /// The bare call of the port. Its caller keeps the lease alive.
    pub(super) async fn call(
        &self,
        step: &str,
        effect: Effect<P, T>,
        earlier_attempt: Option<UnixMillis>,
        locale: Option<String>,
    ) -> Result<(), PortError> {
        let (guild, roster) = (self.key.guild(), self.show.roster());
        match effect {
            Effect::Announce(audience, message) => {
                let key = format!("{}#{step}", self.key);
                let (guild, earlier_attempt) =
                    (guild.clone(), earlier_attempt.map(SystemTime::from));
                let announcement =
                    Announcement { guild, key, audience, message, earlier_attempt, locale };
                self.show.announcer().announce(&announcement).await
            }
            Effect::Grant(..) | Effect::Revoke(..) if !self.show.has_roles() => Ok(()),
            Effect::Grant(player, role) => roster.grant(guild, &player, &role).await,
            Effect::Revoke(player, role) => roster.revoke(guild, &player, &role).await,
        }
    }

    /// Gives the lease up after a failure, and has the record wait before the next attempt, unless
    /// a host has acted meanwhile.
    pub(super) async fn back_off(
        &self,
        error: &PortError,
        at_least: Duration,
    ) -> Result<(), Error<P, T>> {
        self.update(|envelope| {
            if envelope.holder.take().is_some_and(|holder| holder.is_interrupted) {
                return;
            }
            let now = self.show.now_millis();
            let times = [envelope.attempted.unwrap_or(now), now];
            let wait = |failures| backoff(failures).max(at_least);
            envelope.backoff = Some(Backoff::after(envelope.backoff.as_ref(), error, times, wait));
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
        envelope.backoff.take_if(|backoff| !backoff.is(Wait::ForHost));
    }

    pub(super) fn saved(&self, still_held: Option<Loaded>) {
        *lock(&self.held) = still_held;
        *lock(&self.earlier_attempt) = None;
    }

    fn holder(&self) -> Holder {
        let shared = &self.show.0;
        let until = self.show.now_millis().plus(shared.lease);
        let process = shared.process_name.clone();
        Holder { token: self.token, run: shared.run, process, until, is_interrupted: false }
    }

    fn holder_seen(&self) -> Result<Holder, PortError> {
        lock(&self.held).as_ref().and_then(|held| held.envelope.holder.clone()).ok_or_else(lost)
    }

    /// When a third of the lease is used up.
    fn renewal_time(&self) -> Result<UnixMillis, PortError> {
        Ok(self.holder_seen()?.until.minus(self.show.0.lease / 3 * 2))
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
