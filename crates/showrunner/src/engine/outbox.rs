//! Effects that are saved with the change that caused them, and delivered in order afterwards.

use std::collections::VecDeque;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Kind, Lease, Schedule, State, Transaction};
use crate::{
    Audience, Error, GuildId, Id, Message, PortError, PortErrorKind, Showrunner, UnixMillis,
};

/// Names one of a guild's queues of messages and role changes. Each game has its own.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OutboxId(String);

impl OutboxId {
    /// The outbox whose id prints as `id`.
    pub fn new(id: impl Into<String>) -> Self {
        Self(id.into())
    }
}

impl fmt::Display for OutboxId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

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
    /// Why the first was refused, if it was. The rest wait for a retry or a skip.
    pub blocked: Option<String>,
}

/// Names one message or role change of a [`Backlog`], so that a late click cannot skip the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BacklogStep(u64);

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound = "P: Id, T: Id")]
pub(crate) enum Effect<P, T> {
    Announce(Audience<P>, Message<P, T>),
    Grant(P, T),
    Revoke(P, T),
}

impl<P, T> Effect<P, T> {
    fn message(&self) -> Option<(&Audience<P>, &Message<P, T>)> {
        match self {
            Self::Announce(audience, message) => Some((audience, message)),
            Self::Grant(..) | Self::Revoke(..) => None,
        }
    }
}

/// What happens when a port refuses an effect for good. One for a member who left is dropped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum IfRefused {
    /// It is logged and dropped: closed DMs must not hold up a game.
    Skip,
    /// It holds up the rest, until a host retries or skips it or more effects are added.
    Block,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(super) struct Outbox<P, T> {
    /// Keeps delivery keys apart from those of an earlier, pruned outbox with this id.
    opened: UnixMillis,
    delivered: u64,
    blocked: Option<String>,
    pending: VecDeque<(Effect<P, T>, IfRefused)>,
}

impl<P: Id, T: Id> State for Outbox<P, T> {
    fn format(&self) -> u32 {
        1
    }
}

impl<P: Id, T: Id> Outbox<P, T> {
    fn pop(&mut self) {
        self.pending.pop_front();
        self.delivered = self.delivered.wrapping_add(1);
        self.blocked = None;
    }

    fn schedule(&self, now: UnixMillis) -> Schedule {
        match (self.pending.is_empty(), &self.blocked) {
            (true, _) => Schedule::Finished(now),
            (false, Some(_)) => Schedule::Idle,
            (false, None) => Schedule::Due(now),
        }
    }

    fn backlog(self, outbox: OutboxId) -> Option<Backlog> {
        let (pending, step, blocked) =
            (self.pending.len(), BacklogStep(self.delivered), self.blocked);
        (pending > 0).then_some(Backlog { outbox, pending, step, blocked })
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Adds effects to an outbox in this commit. The scheduler delivers them in order.
    pub(crate) async fn send(
        &mut self,
        guild: &GuildId,
        outbox: &OutboxId,
        effects: Vec<(Effect<P, T>, IfRefused)>,
    ) -> Result<(), Error<P, T>> {
        if effects.is_empty() {
            return Ok(());
        }
        self.raise(guild, effects.iter().filter_map(|(effect, _)| effect.message()).collect())
            .await?;
        let (key, now) = (Kind::Outbox.key(guild, outbox), self.show.now_millis());
        let empty = Outbox { opened: now, delivered: 0, blocked: None, pending: VecDeque::new() };
        let mut outbox: Outbox<P, T> = self.load(&key).await?.unwrap_or(empty);
        outbox.pending.extend(effects);
        outbox.blocked = None;
        Ok(self.put(&key, &outbox, outbox.schedule(now))?)
    }

    /// What an outbox has yet to deliver.
    pub(crate) async fn backlog(
        &mut self,
        guild: &GuildId,
        outbox: &OutboxId,
    ) -> Result<Option<Backlog>, Error<P, T>> {
        let stored: Option<Outbox<P, T>> = self.load(&Kind::Outbox.key(guild, outbox)).await?;
        Ok(stored.and_then(|stored| stored.backlog(outbox.clone())))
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
        let outboxes = self.read_all::<Outbox<P, T>>(guild, Kind::Outbox).await?;
        Ok(outboxes.into_iter().filter_map(|(id, outbox)| outbox.backlog(OutboxId(id))).collect())
    }

    /// Tries a blocked step of a [`Backlog`] again.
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
    /// [`Error::StaleBacklog`] if it is not blocked at `step`, or a failure of the store.
    pub async fn retry_backlog(
        &self,
        guild: &GuildId,
        outbox: &OutboxId,
        step: BacklogStep,
    ) -> Result<(), Error<P, T>> {
        self.unblock(guild, outbox, step, |outbox| outbox.blocked = None).await
    }

    /// Drops a blocked step of a [`Backlog`].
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
    /// [`Error::StaleBacklog`] if it is not blocked at `step`, or a failure of the store.
    pub async fn skip_backlog(
        &self,
        guild: &GuildId,
        outbox: &OutboxId,
        step: BacklogStep,
    ) -> Result<(), Error<P, T>> {
        self.unblock(guild, outbox, step, Outbox::pop).await
    }

    async fn unblock(
        &self,
        guild: &GuildId,
        outbox: &OutboxId,
        BacklogStep(step): BacklogStep,
        change: fn(&mut Outbox<P, T>),
    ) -> Result<(), Error<P, T>> {
        let key = &Kind::Outbox.key(guild, outbox);
        self.transact(|mut tx| async move {
            let outbox = tx.load::<Outbox<P, T>>(key).await?;
            let Some(mut outbox) = outbox.filter(|o| o.blocked.is_some() && o.delivered == step)
            else {
                return Err(Error::StaleBacklog);
            };
            change(&mut outbox);
            tx.put(key, &outbox, outbox.schedule(self.now_millis()))?;
            tx.commit().await
        })
        .await
    }

    pub(super) async fn deliver(&self, lease: &Lease<'_, P, T>) -> Result<(), Error<P, T>> {
        let key = lease.key();
        while lease.is_held() {
            let Outbox { opened, delivered: step, blocked, mut pending } = lease.state()?;
            let (attempted, blocked) = match pending.pop_front().filter(|_| blocked.is_none()) {
                Some((effect, if_refused)) => {
                    let name = format!("{}.{step}", opened.get());
                    let result = self.make(lease, &name, effect).await?;
                    (true, blockage(lease, result, if_refused)?)
                }
                None => (false, None),
            };
            let blocked = &blocked;
            let recorded = lease.transact(|mut tx| async move {
                if let Some(mut outbox) = tx.load::<Outbox<P, T>>(key).await? {
                    match blocked {
                        _ if !attempted || outbox.delivered != step => {}
                        Some(reason) => outbox.blocked = Some(reason.clone()),
                        None => outbox.pop(),
                    }
                    tx.put(key, &outbox, outbox.schedule(self.now_millis()))?;
                }
                tx.commit().await
            });
            recorded.await?;
        }
        Ok(())
    }

    /// Makes one effect under a lease. The outer error is the store's.
    pub(crate) async fn make(
        &self,
        lease: &Lease<'_, P, T>,
        step: &str,
        effect: Effect<P, T>,
    ) -> Result<Result<(), PortError>, Error<P, T>> {
        let (guild, roster) = (lease.key().guild(), self.roster());
        match effect {
            Effect::Announce(audience, message) => lease.announce(step, audience, message).await,
            Effect::Grant(..) | Effect::Revoke(..) if !self.has_roles() => Ok(Ok(())),
            Effect::Grant(player, role) => lease.during(roster.grant(guild, &player, &role)).await,
            Effect::Revoke(player, role) => {
                lease.during(roster.revoke(guild, &player, &role)).await
            }
        }
    }
}

/// Why the outbox has to stop for a host, if it has to. An error has the effect tried again later.
fn blockage<P: Id, T: Id>(
    lease: &Lease<'_, P, T>,
    result: Result<(), PortError>,
    if_refused: IfRefused,
) -> Result<Option<String>, PortError> {
    let Err(error) = result else { return Ok(None) };
    let blocks = match error.kind() {
        PortErrorKind::Retry | PortErrorKind::Conflict => return Err(error),
        PortErrorKind::Refused => if_refused == IfRefused::Block,
        PortErrorKind::MemberLeft => false,
    };
    tracing::warn!(outbox = %lease.key(), %error, blocks, "an effect was refused");
    Ok(blocks.then(|| error.to_string()))
}
