//! Effects that are saved with the change that caused them, and delivered in order afterwards.

mod backlog;
mod deliver;
mod effect;
mod leftovers;
mod pages;
mod queue;

use std::fmt;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

pub use self::backlog::{Backlog, BacklogStep};
pub(crate) use self::effect::{Effect, IfRefused};
pub(super) use self::pages::Page;
pub(super) use self::queue::Outbox;
use super::{Kind, Schedule, Transaction};
use crate::{ChannelId, Error, GuildId, Id, Key};

const AVALON: &str = "avalon-";
const ROTATION: &str = "rotation-";

/// Names one of a guild's queues of messages and role changes. Each game has its own.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OutboxId(String);

impl OutboxId {
    /// The outbox whose id prints as `id`.
    pub fn new(id: impl Into<String>) -> Self {
        Self(id.into())
    }

    pub(crate) fn avalon(channel: &ChannelId) -> Self {
        Self(format!("{AVALON}{channel}"))
    }

    pub(crate) fn rotation(channel: &ChannelId) -> Self {
        Self(format!("{ROTATION}{channel}"))
    }
}

impl fmt::Display for OutboxId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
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
        let mut outbox = self.load(&key).await?.unwrap_or_else(|| Outbox::new(now));
        outbox.unblock(now);
        self.enqueue(&key, &mut outbox, effects).await?;
        self.put_outbox(&key, outbox).await
    }

    /// Has the record at `sleeper` cost nothing until the outbox's queue is empty, and be due then.
    pub(crate) async fn sleep_until_delivered(
        &mut self,
        sleeper: &Key,
        outbox: &OutboxId,
    ) -> Result<(), Error<P, T>> {
        let key = Kind::Outbox.key(sleeper.guild(), outbox);
        let Some(mut outbox) = self.load::<Outbox<P, T>>(&key).await? else { return Ok(()) };
        self.reschedule(sleeper, Schedule::Idle).await?;
        outbox.sleeper = Some((sleeper.kind().to_owned(), sleeper.id().to_owned()));
        self.put_outbox(&key, outbox).await
    }

    /// Every change to an outbox goes through here.
    async fn put_outbox(&mut self, key: &Key, mut outbox: Outbox<P, T>) -> Result<(), Error<P, T>> {
        let (now, is_empty) = (self.show.now_millis(), outbox.queued() == 0);
        if let Some((kind, id)) = outbox.sleeper.take_if(|_| is_empty) {
            let sleeper = Key::new(key.guild().clone(), kind, id);
            self.load_if_intact::<IgnoredAny>(&sleeper).await?;
            if self.current(&sleeper).is_some_and(|it| it.schedule == Schedule::Idle) {
                self.reschedule(&sleeper, Schedule::Due(now)).await?;
            }
        }
        Ok(self.put(key, &outbox, outbox.schedule(now))?)
    }

    /// As [`load`](Self::load), for a record whose damage must not stop the change at hand.
    pub(crate) async fn load_if_intact<S: DeserializeOwned>(
        &mut self,
        key: &Key,
    ) -> Result<Option<S>, Error<P, T>> {
        match self.load(key).await {
            Err(Error::Record(_)) => Ok(None),
            loaded => loaded,
        }
    }
}
