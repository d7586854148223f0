//! What a host sees of an outbox, and can do about it.

use serde::{Deserialize, Serialize};

use super::queue::Aside;
use super::{Effect, Outbox, OutboxId};
use crate::engine::envelope::Envelope;
use crate::engine::{Kind, Transaction};
use crate::{
    Error, GuildId, Id, Key, Record, RecordError, Showrunner, Trouble, TroubleCause, UnixMillis,
};

/// Messages and role changes that are saved, but not yet delivered.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Backlog {
    /// Whose they are.
    pub outbox: OutboxId,
    /// How many there are.
    pub pending: usize,
    /// The first of them, which a retry or a skip has to name.
    pub step: BacklogStep,
    /// Why the first was refused, if it was. The rest wait until it is retried or skipped.
    pub blocked: Option<String>,
    /// Since when and why the first is refused, failing or unanswered, if it is.
    pub trouble: Option<Trouble>,
    /// Whether these wait beside the outbox's queue, and hold up nothing else: one player's private
    /// messages, the notices for one place, or one revoke. An outbox can have several such backlogs.
    pub is_aside: bool,
}

/// Names one message or role change of a [`Backlog`], so that a late click cannot skip the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BacklogStep(u64);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Remedy {
    Retry,
    Skip,
}

impl<P, T> Aside<P, T> {
    fn trouble(&self, now: UnixMillis) -> Option<Trouble> {
        let failed = self.backoff.as_ref().map(|backoff| backoff.trouble(now));
        failed.or_else(|| Trouble::of_slow_call(self.attempted, now))
    }
}

impl<P: Id, T: Id> Outbox<P, T> {
    /// Its queue, given the trouble that is `noted` on its record.
    fn backlog(&self, key: &Key, noted: Option<Trouble>) -> Option<Backlog> {
        let trouble = match &self.blocked {
            Some(reason) => Some(Trouble::of_block(reason, noted.as_ref())),
            // A block stays noted while new effects give its step another try.
            None => noted.filter(|noted| noted.next_try.is_some()),
        };
        (self.queued() > 0).then(|| Backlog {
            outbox: OutboxId::new(key.id()),
            pending: self.queued(),
            step: BacklogStep(self.delivered),
            blocked: self.blocked.clone(),
            trouble,
            is_aside: false,
        })
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// What an outbox's queue has yet to deliver. What waits aside is left out.
    pub(crate) async fn backlog(
        &mut self,
        guild: &GuildId,
        outbox: &OutboxId,
    ) -> Result<Option<Backlog>, Error<P, T>> {
        let key = Kind::Outbox.key(guild, outbox);
        let stored: Option<Outbox<P, T>> = self.load(&key).await?;
        Ok(stored.and_then(|stored| stored.backlog(&key, self.trouble(&key))))
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// What a guild's games have yet to deliver, and what holds it up.
    ///
    /// ```
    #[doc = scene!(blocked_backlog)]
    /// let backlogs = show.backlogs(&guild).await?;
    /// assert_eq!((&backlogs[0].outbox, backlogs[0].pending), (&OutboxId::tribe_roles(), 2));
    /// assert_eq!(backlogs[0].blocked.as_deref(), Some("the bot lacks Manage Roles"));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or an outbox cannot be read.
    pub async fn backlogs(&self, guild: &GuildId) -> Result<Vec<Backlog>, Error<P, T>> {
        let mut backlogs = Vec::new();
        for record in self.records(guild, Some(Kind::Outbox)).await? {
            backlogs.extend(self.backlogs_of(&record)?);
        }
        Ok(backlogs)
    }

    /// What an outbox's record has yet to deliver: its queue, and then each lane that waits aside.
    pub(in crate::engine) fn backlogs_of(
        &self,
        record: &Record,
    ) -> Result<Vec<Backlog>, RecordError> {
        let (key, envelope, now) = (record.key(), Envelope::open(record)?, self.now_millis());
        let outbox: Outbox<P, T> = envelope.state(key)?;
        let queue = outbox.backlog(key, envelope.trouble(now));
        let lanes = outbox.lanes().map(|aside| {
            let trouble = aside.trouble(now);
            let refusal = trouble.as_ref().filter(|it| it.cause == TroubleCause::Refused);
            Backlog {
                outbox: OutboxId::new(key.id()),
                pending: outbox.lane_of(&aside.effect).count(),
                step: BacklogStep(aside.step),
                blocked: refusal.map(|refusal| refusal.reason.clone()),
                trouble,
                is_aside: true,
            }
        });
        Ok(queue.into_iter().chain(lanes).collect())
    }

    /// Tries the first step of a [`Backlog`] that is in trouble again, at once.
    ///
    /// ```
    #[doc = scene!(blocked_backlog)]
    /// let backlog = show.backlogs(&guild).await?.remove(0);
    /// show.retry_backlog(&guild, &backlog.outbox, backlog.step).await?;
    /// show.run_until_idle().await?;
    /// assert_eq!(roster.member(&guild, &ana).unwrap().roles, [dune]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::StaleBacklog`] if `step` is not in trouble, or a failure of the store.
    pub async fn retry_backlog(
        &self,
        guild: &GuildId,
        outbox: &OutboxId,
        step: BacklogStep,
    ) -> Result<(), Error<P, T>> {
        self.unstick(guild, outbox, step, Remedy::Retry).await
    }

    /// Drops the first step of a [`Backlog`] that is in trouble.
    ///
    /// ```
    #[doc = scene!(blocked_backlog)]
    /// let backlog = show.backlogs(&guild).await?.remove(0);
    /// show.skip_backlog(&guild, &backlog.outbox, backlog.step).await?;
    /// show.run_until_idle().await?;
    /// assert!(roster.member(&guild, &ana).unwrap().roles.is_empty()); // She still loses `reef`.
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::StaleBacklog`] if `step` is not in trouble, or a failure of the store.
    pub async fn skip_backlog(
        &self,
        guild: &GuildId,
        outbox: &OutboxId,
        step: BacklogStep,
    ) -> Result<(), Error<P, T>> {
        self.unstick(guild, outbox, step, Remedy::Skip).await
    }

    async fn unstick(
        &self,
        guild: &GuildId,
        outbox: &OutboxId,
        BacklogStep(step): BacklogStep,
        remedy: Remedy,
    ) -> Result<(), Error<P, T>> {
        let key = &Kind::Outbox.key(guild, outbox);
        self.transact(|mut tx| async move {
            let mut outbox: Outbox<P, T> = tx.load(key).await?.ok_or(Error::StaleBacklog)?;
            let skipped = if step == outbox.delivered {
                let backlog = outbox.backlog(key, tx.trouble(key));
                backlog.and_then(|backlog| backlog.trouble).ok_or(Error::StaleBacklog)?;
                outbox.blocked = None;
                (remedy == Remedy::Skip).then(|| outbox.pop())
            } else {
                let is_named = |it: &&mut Aside<P, T>| {
                    it.step == step && it.trouble(self.now_millis()).is_some()
                };
                outbox.aside.iter_mut().find(is_named).ok_or(Error::StaleBacklog)?.backoff = None;
                (remedy == Remedy::Skip).then(|| outbox.take_aside(step))
            };
            let notice = skipped.flatten().and_then(Effect::notice_of_loss);
            tx.enqueue(key, &mut outbox, Vec::from_iter(notice)).await?;
            tx.put_outbox(key, outbox).await?;
            tx.retry_now(key);
            tx.commit().await
        })
        .await
    }
}
