//! Removing what a guild no longer needs.

use std::time::SystemTime;

use super::Schedule;
use super::envelope::Envelope;
use crate::{Commit, Error, GuildId, Id, Record, Showrunner, UnixMillis, Write};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Deletes everything that is stored for a guild, all at once, and says how many records went.
    ///
    /// A ceremony or game in progress stops where it is, and no role is given back. Records that
    /// cannot be read are deleted too.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// assert!(show.delete_guild(&guild).await? > 0);
    /// assert_eq!(show.castlists(&guild).await?.lineup().players_left(), 0);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails.
    pub async fn delete_guild(&self, guild: &GuildId) -> Result<usize, Error<P, T>> {
        self.delete_where(guild, |_| true).await
    }

    /// Deletes a guild's work that finished `before` a time, and says how many records went.
    ///
    /// That is ended ceremonies, games and rotations, empty outboxes and old forms. Castlists,
    /// their history, templates and receipts stay.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// let week = Duration::from_hours(7 * 24);
    /// show.edit_form(&guild, "panel-7", |pace| *pace = Some(15_u32)).await?;
    /// assert_eq!(show.prune(&guild, show.now() - week).await?, 0);
    ///
    /// clock.advance(2 * week); // The ManualClock that `show` was built with.
    /// assert_eq!(show.prune(&guild, show.now() - week).await?, 1);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails.
    pub async fn prune(&self, guild: &GuildId, before: SystemTime) -> Result<usize, Error<P, T>> {
        let leftovers = self.drop_leftovers(guild, before).await?;
        let before = UnixMillis::from(before);
        let finished = self.delete_where(guild, |record| {
            Envelope::open(record).is_ok_and(|envelope| {
                envelope.holder.is_none()
                    && matches!(envelope.schedule, Schedule::Finished(at) if at < before)
            })
        });
        Ok(leftovers + finished.await?)
    }

    pub(super) async fn delete_where(
        &self,
        guild: &GuildId,
        doomed: impl Fn(&Record) -> bool + Sync,
    ) -> Result<usize, Error<P, T>> {
        let doomed = &doomed;
        self.transact(|_| async move {
            let records = self.records(guild, None).await?;
            let commit = Commit::new(records.into_iter().filter(doomed).map(|record| {
                Write::Delete { key: record.key().clone(), expected: record.version() }
            }));
            if !commit.writes().is_empty() {
                self.commit(&commit).await?;
            }
            Ok(commit.writes().len())
        })
        .await
    }
}
