//! Making tribes from roles.

use showrunner_castlist::{CastlistError, CastlistId, Castlists, SyncReport};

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
            let report = self.bring_into_play(guild, &mut castlists, role, emoji).await?;
            tx.put_castlists(guild, &castlists).await?;
            tx.commit().await?;
            Ok(report)
        })
        .await
    }

    pub(crate) async fn bring_into_play(
        &self,
        guild: &GuildId,
        castlists: &mut Castlists<P, T>,
        role: &T,
        emoji: Option<&str>,
    ) -> Result<SyncReport<P, T>, Error<P, T>> {
        castlists.add_tribe(&CastlistId::active(), role.clone())?;
        if let Some(emoji) = emoji {
            let tribe = castlists.tribe(role).cloned().unwrap_or_default();
            castlists.set_tribe(role.clone(), tribe.emoji(emoji))?;
        }
        if let Some(look) = self.roles(guild).await?.iter().find(|look| look.id == *role) {
            adopt_look(castlists, look)?;
        }
        self.follow_roster(guild, castlists).await
    }

    /// Makes `tribes` the tribes of a custom castlist, each with its role's looks and holders.
    ///
    /// # Errors
    /// If there is no such custom castlist, a tribe is repeated, or the store fails.
    pub async fn set_castlist_tribes(
        &self,
        guild: &GuildId,
        id: &CastlistId,
        tribes: &[T],
    ) -> Result<(), Error<P, T>> {
        self.transact(|mut tx| async move {
            let mut castlists = tx.castlists(guild).await?;
            let castlist = match castlists.castlist(id) {
                Some(_) if id.is_active() => Err(CastlistError::ActiveCastlist),
                found => found.ok_or_else(|| CastlistError::UnknownCastlist(id.clone())),
            }?;
            let old: Vec<T> =
                castlists.tribes_on(castlist).iter().map(|it| it.id.clone()).collect();
            old.into_iter().try_for_each(|tribe| castlists.remove_tribe(id, tribe))?;
            tribes.iter().try_for_each(|tribe| castlists.add_tribe(id, tribe.clone()))?;
            self.freshen(guild, &mut castlists).await?;
            tx.put_castlists(guild, &castlists).await?;
            tx.commit().await
        })
        .await
    }
}
