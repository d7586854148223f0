//! Looking back over a guild's seasons: the chart of one, and figures over all.

use showrunner_castlist::{Analytics, Castlists, Chart, Phrase, SeasonId};

use crate::{Error, GuildId, Id, Showrunner};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The [chart](Castlists::chart_in) of a season, or for `None` of the current one, with the
    /// names that the roster has now. A swap is on it only once its last player is revealed.
    ///
    /// # Errors
    /// [`Error::Castlist`] if there is no such season, or a failure of the store.
    pub async fn chart(
        &self,
        guild: &GuildId,
        season: Option<&SeasonId>,
        words: impl Fn(Phrase<'_>) -> String + Send,
    ) -> Result<Chart, Error<P, T>> {
        let castlists = self.current_castlists(guild).await?;
        Ok(castlists.chart_in(season.unwrap_or(castlists.season().id()), words)?)
    }

    /// Gives `read` the figures over all of a guild's seasons, and the castlists for the names.
    /// It runs [off the runtime](Self::compute), since a large cast has a great many pairs.
    ///
    /// # Errors
    /// If the store fails, or no thread can be started.
    pub async fn analytics<R: Send + 'static>(
        &self,
        guild: &GuildId,
        read: impl FnOnce(&Analytics<P, T>, &Castlists<P, T>) -> R + Send + 'static,
    ) -> Result<R, Error<P, T>> {
        let castlists = self.current_castlists(guild).await?;
        let work = move || read(&Analytics::new(castlists.seasons()), &castlists);
        Ok(self.compute(guild, work).await?)
    }
}
