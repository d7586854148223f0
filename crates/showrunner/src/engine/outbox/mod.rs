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

/// The key of the game or verifiable draw whose messages an outbox holds, if it serves just one.
fn game_of(outbox: &Key) -> Option<Key> {
    let (kind, id) =
        [(Kind::Avalon, AVALON), (Kind::Rotation, ROTATION), (Kind::Commitment, "swap-")]
            .into_iter()
            .find_map(|(kind, prefix)| Some((kind, outbox.id().strip_prefix(prefix)?)))?;
    // The notices of all swaps have that prefix too.
    (kind != Kind::Commitment || id.parse::<u64>().is_ok()).then(|| kind.key(outbox.guild(), id))
}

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

    /// Has a game, at `sleeper`, cost nothing until its outbox's queue is empty, and be due then.
    pub(crate) async fn sleep_until_delivered(
        &mut self,
        sleeper: &Key,
        outbox: &OutboxId,
    ) -> Result<(), Error<P, T>> {
        let key = Kind::Outbox.key(sleeper.guild(), outbox);
        let Some(mut outbox) = self.load::<Outbox<P, T>>(&key).await? else { return Ok(()) };
        self.reschedule(sleeper, Schedule::Idle).await?;
        outbox.has_sleeper = true;
        self.put_outbox(&key, outbox).await
    }

    /// Every change to an outbox goes through here.
    async fn put_outbox(&mut self, key: &Key, mut outbox: Outbox<P, T>) -> Result<(), Error<P, T>> {
        if outbox.has_sleeper && outbox.queued() == 0 {
            outbox.has_sleeper = false;
            self.wake_sleeper(key).await?;
        }
        Ok(self.put(key, &outbox, outbox.schedule(self.show.now_millis()))?)
    }

    /// Has the timer that may sleep behind an outbox look whether it is due.
    pub(super) async fn wake_sleeper(&mut self, outbox: &Key) -> Result<(), Error<P, T>> {
        let Some(game) = game_of(outbox) else { return Ok(()) };
        // A swap's draft uses the same outbox as its verifiable draw would.
        #[cfg(all(feature = "castlist", feature = "swap"))]
        if Kind::of(&game) == Some(Kind::Commitment) {
            self.wake_draft(&Kind::Draft.key(game.guild(), game.id())).await?;
        }
        self.load_if_intact::<IgnoredAny>(&game).await?;
        if self.is_idle(&game) {
            self.reschedule(&game, Schedule::Due(self.show.now_millis())).await?;
        }
        Ok(())
    }

    /// Whether a loaded record is neither due at any time nor finished.
    pub(crate) fn is_idle(&self, key: &Key) -> bool {
        self.current(key).is_some_and(|it| it.schedule == Schedule::Idle)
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
