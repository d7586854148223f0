//! Dropping messages that could not be delivered while they mattered.

use std::time::{Duration, SystemTime};

use serde::de::IgnoredAny;

use super::pages::owner_of;
use super::{Effect, Outbox, OutboxId, game_of};
use crate::engine::envelope::Envelope;
use crate::engine::{Kind, Schedule, Transaction};
use crate::{Error, GuildId, Id, Key, Message, Showrunner};

/// A queue that has failed for less than this is taken to be on its way.
const STUCK_AFTER: Duration = Duration::from_mins(1);

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Drops the messages of a game that is over, where they are stuck. Its role changes stay.
    /// Says whether it dropped any.
    pub(crate) async fn drop_stuck_messages(
        &mut self,
        guild: &GuildId,
        outbox: &OutboxId,
    ) -> Result<bool, Error<P, T>> {
        let key = &Kind::Outbox.key(guild, outbox);
        let Some(mut outbox) = self.load::<Outbox<P, T>>(key).await? else { return Ok(false) };
        let long_ago = self.show.now_millis().minus(STUCK_AFTER);
        let is_stuck = outbox.blocked.is_some()
            || self.trouble(key).is_some_and(|trouble| {
                trouble.next_try.is_none() || trouble.since.is_none_or(|it| it <= long_ago.into())
            });
        let count = |outbox: &Outbox<P, T>| outbox.queued().saturating_add(outbox.aside.len());
        let before = count(&outbox);
        outbox.aside.retain(|aside| !aside.effect.is_message() || aside.attempted > long_ago);
        // Turning a page deletes it, so the queue is then saved even if it loses nothing.
        let turns_pages = is_stuck && !outbox.pages.is_empty();
        if is_stuck {
            while !outbox.pages.is_empty() {
                self.turn_page(key, &mut outbox).await?;
            }
            // Numbers are never used twice, so a call in flight cannot be taken for another effect.
            outbox.delivered = outbox.delivered.wrapping_add(outbox.pending.len() as u64);
            outbox.pending.retain(|(effect, _)| !effect.is_message());
            outbox.blocked = None;
        }
        let has_dropped = count(&outbox) < before;
        if !has_dropped && !turns_pages {
            return Ok(false);
        }
        self.enqueue(key, &mut outbox, Vec::new()).await?;
        self.put_outbox(key, outbox).await?;
        if is_stuck && has_dropped {
            self.retry_now(key);
        }
        Ok(has_dropped)
    }

    /// Drops the messages that wait aside and are `outdated`. It leaves a damaged outbox alone.
    pub(crate) async fn withdraw(
        &mut self,
        guild: &GuildId,
        outbox: &OutboxId,
        outdated: impl Fn(&Message<P, T>) -> bool,
    ) -> Result<(), Error<P, T>> {
        let key = &Kind::Outbox.key(guild, outbox);
        let Some(mut outbox) = self.load_if_intact::<Outbox<P, T>>(key).await? else {
            return Ok(());
        };
        let before = outbox.aside.len();
        outbox.aside.retain(|it| !matches!(&it.effect, Effect::Announce(_, it) if outdated(it)));
        if outbox.aside.len() < before {
            self.put_outbox(key, outbox).await?;
        }
        Ok(())
    }

    /// Whether the game that an outbox serves is gone, or ended `before` a time.
    async fn has_outlived_its_game(
        &mut self,
        outbox: &Key,
        before: SystemTime,
    ) -> Result<bool, Error<P, T>> {
        let Some(mut game) = game_of(outbox) else { return Ok(false) };
        // A swap's draft or draw leads on to its ceremony, and all three hold the swap lock.
        if Kind::of(&game) == Some(Kind::Commitment) {
            if self.may_be_current_swap(game.guild(), game.id()).await? {
                return Ok(false);
            }
            game = Kind::Progress.key(game.guild(), game.id());
        }
        let exists = self.load::<IgnoredAny>(&game).await?.is_some();
        Ok(!exists || self.finished_at(&game).await?.is_some_and(|ended| ended < before))
    }

    #[cfg(all(feature = "castlist", feature = "swap"))]
    async fn may_be_current_swap(
        &mut self,
        guild: &GuildId,
        number: &str,
    ) -> Result<bool, Error<P, T>> {
        let lock = self.swap_lock(guild).await?;
        Ok(lock.activity.is_some() && lock.latest.to_string() == number)
    }

    #[cfg(not(all(feature = "castlist", feature = "swap")))]
    async fn may_be_current_swap(&mut self, _: &GuildId, _: &str) -> Result<bool, Error<P, T>> {
        Ok(true)
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Drops the stuck messages of the games that ended `before` a time, and the pages of outboxes
    /// that are gone. Says how many outboxes and such pages that left to delete.
    pub(in crate::engine) async fn drop_leftovers(
        &self,
        guild: &GuildId,
        before: SystemTime,
    ) -> Result<usize, Error<P, T>> {
        let mut deleted = 0;
        for kind in [Kind::Outbox, Kind::OutboxPage] {
            for record in self.records(guild, Some(kind)).await? {
                let schedule = Envelope::open(&record).map(|envelope| envelope.schedule);
                if matches!(schedule, Err(_) | Ok(Schedule::Finished(_))) {
                    continue;
                }
                match self.drop_leftover(record.key(), before).await {
                    Err(Error::Record(_)) => {}
                    is_deleted => deleted += usize::from(is_deleted?),
                }
            }
        }
        Ok(deleted)
    }

    async fn drop_leftover(&self, key: &Key, before: SystemTime) -> Result<bool, Error<P, T>> {
        self.transact(|mut tx| async move {
            tx.load::<IgnoredAny>(key).await?;
            let is_spent = if Kind::of(key) == Some(Kind::Outbox) {
                tx.has_outlived_its_game(key, before).await?
                    && tx.drop_stuck_messages(key.guild(), &OutboxId::new(key.id())).await?
                    && tx.finished_at(key).await?.is_some()
            } else if let Some(owner) = owner_of(key) {
                tx.load::<Outbox<P, T>>(&owner).await?.is_none_or(|owner| owner.pages.is_empty())
            } else {
                false
            };
            if is_spent {
                tx.delete(key);
            }
            tx.commit().await?;
            Ok(is_spent)
        })
        .await
    }
}
