//! Making a tribe from a role.

use showrunner_castlist::{CastlistId, SyncReport};

use crate::castlists::adopt_look;
use crate::{Error, GuildId, Id, Showrunner};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Brings a role into play as a tribe, with the role's name and colour, and
    /// [syncs](Self::sync_castlists) so that its holders are on it. It does both or neither.
    /// If the bot has no roles, the tribe starts empty and nobody moves.
    ///
    /// ```
    #[doc = scene!(roles)]
    /// let report = show.add_tribe(&guild, &reef, Some("🐠")).await?;
    /// assert_eq!(report.placed, [(ana, reef), (bo, reef)]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the tribe is in play already or the emoji is too long, and whenever a sync would fail.
    pub async fn add_tribe(
        &self,
        guild: &GuildId,
        role: &T,
        emoji: Option<&str>,
    ) -> Result<SyncReport<P, T>, Error<P, T>> {
        self.transact(|mut tx| async move {
            let mut castlists = tx.castlists(guild).await?;
            #[cfg(feature = "swap")]
            tx.ensure_no_swap(guild).await?;
            castlists.add_tribe(&CastlistId::active(), role.clone())?;
            if let Some(emoji) = emoji {
                let tribe = castlists.tribe(role).cloned().unwrap_or_default();
                castlists.set_tribe(role.clone(), tribe.emoji(emoji))?;
            }
            if let Some(look) = self.roles(guild).await?.iter().find(|look| look.id == *role) {
                adopt_look(&mut castlists, look)?;
            }
            let report = self.follow_roster(guild, &mut castlists).await?;
            tx.put_castlists(guild, &castlists).await?;
            tx.commit().await?;
            Ok(report)
        })
        .await
    }
}
