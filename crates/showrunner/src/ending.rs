//! Ending a season.

use showrunner_castlist::{ArchiveName, SeasonId};

use crate::{Error, GuildId, Id, Showrunner};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Ends the season `ending`, archives its tribes as `archive_name`, and begins one called
    /// `next_name`: see [`Castlists::start_season`](crate::castlist::Castlists::start_season).
    /// Gives the new season's id. It changes no roles.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let ending = show.castlists(&guild).await?.season().id().clone();
    /// let archive = "Final Tribes".parse()?;
    /// show.end_season(&guild, &ending, "All Stars", &archive, &host).await?;
    /// assert_eq!(show.castlists(&guild).await?.season().name(), "All Stars");
    ///
    /// let second_click = show.end_season(&guild, &ending, "All Stars", &archive, &host).await;
    /// assert!(matches!(second_click, Err(Error::StaleSeason)));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// While a swap is under way; [`Error::StaleSeason`] if `ending` is not the current season;
    /// [`Error::Castlist`] if the name is unfit; or a failure of the store.
    pub async fn end_season(
        &self,
        guild: &GuildId,
        ending: &SeasonId,
        next_name: &str,
        archive_name: &ArchiveName,
        by: &P,
    ) -> Result<SeasonId, Error<P, T>> {
        self.transact(|mut tx| async move {
            #[cfg(feature = "swap")]
            tx.ensure_swap_lock_free(guild).await?;
            let mut castlists = tx.castlists(guild).await?;
            if castlists.season().id() != ending {
                return Err(Error::StaleSeason);
            }
            self.freshen(guild, &mut castlists).await?;
            let next = castlists.start_season(next_name, archive_name, by.clone(), self.now())?;
            tx.put_castlists(guild, &castlists).await?;
            tx.commit().await?;
            Ok(next)
        })
        .await
    }
}
