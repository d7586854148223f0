//! Reading and editing a guild's castlists.

use std::collections::BTreeSet;

use showrunner_castlist::{
    self as castlist, CastlistError, CastlistKind, Castlists, SyncReport, Tribe,
};

use crate::engine::{Kind, Schedule, State, Transaction};
use crate::{Error, GuildId, GuildMember, GuildRole, Id, PortError, PortErrorKind, Showrunner};

impl<P: Id, T: Id> State for Castlists<P, T> {
    fn format(&self) -> u32 {
        self.stored_format()
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    pub(crate) async fn castlists(
        &mut self,
        guild: &GuildId,
    ) -> Result<Castlists<P, T>, Error<P, T>> {
        Ok(self.load(&Kind::Castlists.key(guild, "")).await?.unwrap_or_default())
    }

    /// Every change to the castlists goes through here.
    pub(crate) async fn put_castlists(
        &mut self,
        guild: &GuildId,
        castlists: &Castlists<P, T>,
    ) -> Result<(), Error<P, T>> {
        #[cfg(feature = "swap")]
        {
            self.set_alarm(guild, castlists).await?;
            self.brief_ceremony(guild, castlists).await?;
        }
        Ok(self.put(&Kind::Castlists.key(guild, ""), castlists, Schedule::Idle)?)
    }
}

impl<P, T> From<GuildMember<P, T>> for castlist::Member<P, T> {
    fn from(member: GuildMember<P, T>) -> Self {
        let GuildMember { id, name, roles, is_bot, is_host, avatar, joined_at } = member;
        let mut converted = Self::new(id, roles).bot(is_bot).host(is_host).name(name);
        converted.avatar = avatar;
        converted.joined_at = joined_at;
        converted
    }
}

/// Gives a tribe the name and colour of its role, and keeps its emoji.
pub(crate) fn adopt_look<P: Id, T: Id>(
    castlists: &mut Castlists<P, T>,
    role: &GuildRole<T>,
) -> Result<(), CastlistError<P, T>> {
    let mut tribe: Tribe = castlists.tribe(&role.id).cloned().unwrap_or_default();
    tribe.name = Some(role.name.chars().take(castlist::MAX_NAME_CHARS).collect());
    tribe.color = role.color.map(|rgb| rgb & 0xFF_FF_FF).or(tribe.color);
    castlists.set_tribe(role.id.clone(), tribe)
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// A guild's castlists, which are empty until the first edit.
    ///
    /// A swap shows in them only once its last player is revealed.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let castlists = show.castlists(&guild).await?;
    /// assert_eq!(castlists.lineup().tribes(), [reef, dune]);
    /// assert_eq!(castlists.lineup().tribe_of(&ana), Some(&reef));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or the record cannot be read.
    pub async fn castlists(&self, guild: &GuildId) -> Result<Castlists<P, T>, Error<P, T>> {
        Ok(self.read(&Kind::Castlists.key(guild, "")).await?.unwrap_or_default())
    }

    /// Applies `edit` to a guild's castlists and saves them, unless it fails.
    ///
    /// `edit` runs again on fresh state if someone else saved first, so no edit is lost, even
    /// during a ceremony. It changes no roles.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// show.edit_castlists(&guild, |castlists| castlists.place(ana, dune)).await?;
    /// assert_eq!(show.castlists(&guild).await?.lineup().tribe_of(&ana), Some(&dune));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Castlist`] with what `edit` returned, or a failure of the store.
    pub async fn edit_castlists<R: Send>(
        &self,
        guild: &GuildId,
        edit: impl Fn(&mut Castlists<P, T>) -> Result<R, CastlistError<P, T>> + Send + Sync,
    ) -> Result<R, Error<P, T>> {
        let edit = &edit;
        self.transact(|mut tx| async move {
            let mut castlists = tx.castlists(guild).await?;
            let result = edit(&mut castlists)?;
            tx.put_castlists(guild, &castlists).await?;
            tx.commit().await?;
            Ok(result)
        })
        .await
    }

    /// Brings the castlists in line with the roster, for hosts who assign roles by hand: see
    /// [`Castlists::sync`]. The tribes in play also take the names and colours of their roles.
    ///
    /// If the bot [has no roles](crate::Roster::has_roles), or no member holds any role at all,
    /// nobody is moved and only names and pictures are brought up to date.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// roster.add_member(&guild, GuildMember::new(5, "Eli", [dune]));
    /// let report = show.sync_castlists(&guild).await?;
    /// assert_eq!(report.placed, [(5, dune)]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// While a swap is under way or roles are waiting to be changed, since the roster and the
    /// castlist then differ on purpose. Also if the roster or the store fails.
    pub async fn sync_castlists(&self, guild: &GuildId) -> Result<SyncReport<P, T>, Error<P, T>> {
        self.transact(|mut tx| async move {
            // Loaded before the roster is read, so that a swap in between makes the commit fail.
            let mut castlists = tx.castlists(guild).await?;
            #[cfg(feature = "swap")]
            tx.ensure_no_swap(guild).await?;
            let report = self.follow_roles(guild, &mut castlists).await?;
            tx.put_castlists(guild, &castlists).await?;
            tx.commit().await?;
            Ok(report)
        })
        .await
    }

    /// A guild's castlists with the names, pictures and colours that the roster has now, to show.
    /// Nobody moves and nothing is saved. Archives keep their tribes' names, and if the roster
    /// fails, everything keeps the name that was stored.
    ///
    /// # Errors
    /// As [`castlists`](Self::castlists).
    pub async fn current_castlists(&self, guild: &GuildId) -> Result<Castlists<P, T>, Error<P, T>> {
        let mut castlists = self.castlists(guild).await?;
        self.freshen(guild, &mut castlists).await?;
        Ok(castlists)
    }

    pub(crate) async fn freshen(
        &self,
        guild: &GuildId,
        castlists: &mut Castlists<P, T>,
    ) -> Result<(), Error<P, T>> {
        let members = self.members(guild).await.unwrap_or_default();
        castlists.refresh(&members.into_iter().map(Into::into).collect::<Vec<_>>())?;
        let live = castlists.castlists().filter(|it| it.kind() != CastlistKind::Archive);
        let listed = live.flat_map(|it| castlists.tribes_on(it)).map(|it| it.id.clone());
        let listed: BTreeSet<T> = listed.collect();
        for role in self.roles(guild).await.unwrap_or_default() {
            if listed.contains(&role.id) {
                adopt_look(castlists, &role)?;
            }
        }
        Ok(())
    }

    /// A sync: who is on which tribe, and how the tribes in play look.
    pub(crate) async fn follow_roles(
        &self,
        guild: &GuildId,
        castlists: &mut Castlists<P, T>,
    ) -> Result<SyncReport<P, T>, Error<P, T>> {
        let report = self.follow_roster(guild, castlists).await?;
        for role in self.roles(guild).await? {
            if castlists.lineup().tribes().contains(&role.id) {
                adopt_look(castlists, &role)?;
            }
        }
        Ok(report)
    }

    pub(crate) async fn follow_roster(
        &self,
        guild: &GuildId,
        castlists: &mut Castlists<P, T>,
    ) -> Result<SyncReport<P, T>, Error<P, T>> {
        let members = self.known_members(guild).await?;
        let says_tribes = self.says_tribes(&members);
        let members: Vec<_> = members.into_iter().map(Into::into).collect();
        if says_tribes {
            return Ok(castlists.sync(&members)?);
        }
        castlists.sync_profiles(&members);
        Ok(SyncReport::default())
    }

    /// Whether the roles of `members` say who is on which tribe. A roster on which nobody holds
    /// any role is one that does not know of roles, and following it would empty every tribe.
    pub(crate) fn says_tribes(&self, members: &[GuildMember<P, T>]) -> bool {
        self.has_roles() && members.iter().any(|member| !member.roles.is_empty())
    }

    /// The roster's members. A bot with no roles needs only their names, and can do without.
    pub(crate) async fn known_members(
        &self,
        guild: &GuildId,
    ) -> Result<Vec<GuildMember<P, T>>, PortError> {
        self.unless_needless(self.members(guild).await)
    }

    /// As [`known_members`](Self::known_members), for work that is about `players` alone.
    pub(crate) async fn members_including(
        &self,
        guild: &GuildId,
        players: &[P],
    ) -> Result<Vec<GuildMember<P, T>>, PortError> {
        let mut members =
            self.unless_needless(self.roster().members_including(guild, players).await)?;
        for member in &mut members {
            member.is_host = self.is_host(guild, member);
        }
        Ok(members)
    }

    fn unless_needless(
        &self,
        members: Result<Vec<GuildMember<P, T>>, PortError>,
    ) -> Result<Vec<GuildMember<P, T>>, PortError> {
        match members {
            Err(error) if !self.has_roles() && error.kind() == PortErrorKind::Refused => {
                Ok(Vec::new())
            }
            result => result,
        }
    }
}
