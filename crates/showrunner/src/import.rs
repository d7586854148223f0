//! Importing CastBot's data into the store, and exporting it back.

use std::str::FromStr;

use showrunner_castlist::{CastBotExport, CastBotGuild, ImportReport, Member, Tribe};

use crate::{Error, GuildId, GuildRole, Id, Showrunner};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The guild as a file for CastBot's importer, laid over the bytes of the host's `earlier`
    /// file from CastBot if there is one: see
    /// [`Castlists::export_castbot_over`](crate::castlist::Castlists::export_castbot_over).
    ///
    /// It holds whatever secrets that file did, so give it to hosts only.
    ///
    /// # Errors
    /// [`Error::CastBotFile`] if `earlier` is not CastBot's data for this guild, or a failure of
    /// the store.
    pub async fn export_castbot(
        &self,
        guild: &GuildId,
        earlier: Option<&[u8]>,
    ) -> Result<CastBotExport, Error<P, T>> {
        Ok(self.castlists(guild).await?.export_castbot_over(guild.as_str(), earlier)?)
    }
}

impl<P: Id + FromStr, T: Id + FromStr> Showrunner<P, T> {
    /// Imports guilds of a CastBot file, each under its own id, and returns a report for each.
    /// Either all of them are saved or none is, and importing again adds nothing: see
    /// [`Castlists::import_castbot`](crate::castlist::Castlists::import_castbot).
    ///
    /// A file can name any guild. For one that a host sent, pass only
    /// [their own](crate::castlist::CastBotFile::guild).
    ///
    /// ```
    #[doc = scene!(roles)]
    /// use showrunner::castlist::CastBotFile;
    ///
    /// let json = br#"{"1": {"tribes": {"200000000000000001": {"castlist": "Jury"}}}}"#;
    /// show.import_castbot(CastBotFile::parse(json)?.guilds()).await?;
    ///
    /// let castlists = show.castlists(&GuildId::new(1)).await?;
    /// assert!(castlists.castlists().any(|castlist| castlist.name() == "Jury"));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Import`] if a guild would be past a limit, or a failure of the store.
    pub async fn import_castbot(
        &self,
        guilds: &[CastBotGuild],
    ) -> Result<Vec<ImportReport>, Error<P, T>> {
        self.import(guilds, false).await
    }

    /// Like [`import_castbot`](Self::import_castbot), but also reads each guild's roster, for the
    /// tribe members, names, pronouns and timezones that CastBot keeps as roles.
    ///
    /// ```
    #[doc = scene!(roles)]
    /// use showrunner::castlist::CastBotFile;
    ///
    /// let role = 200000000000000001;
    /// roster.grant(&guild, &ana, &role).await?;
    /// let json = br#"{"1": {"tribes": {"200000000000000001": {"castlist": "default"}}}}"#;
    /// show.import_castbot_with_roster(CastBotFile::parse(json)?.guilds()).await?;
    /// assert_eq!(show.castlists(&guild).await?.lineup().tribe_of(&ana), Some(&role));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// Also if the roster fails, or a swap is under way in one of the guilds.
    pub async fn import_castbot_with_roster(
        &self,
        guilds: &[CastBotGuild],
    ) -> Result<Vec<ImportReport>, Error<P, T>> {
        self.import(guilds, true).await
    }

    async fn import(
        &self,
        guilds: &[CastBotGuild],
        with_roster: bool,
    ) -> Result<Vec<ImportReport>, Error<P, T>> {
        self.transact(|mut tx| async move {
            let mut reports = Vec::with_capacity(guilds.len());
            for from in guilds {
                let guild = GuildId::new(from.id());
                let mut castlists = tx.castlists(&guild).await?;
                let (mut roster, mut roles) = (None::<Vec<Member<P, T>>>, Vec::new());
                if with_roster {
                    #[cfg(feature = "swap")]
                    tx.ensure_no_swap(&guild).await?;
                    let members = self.known_members(&guild).await?;
                    if self.says_tribes(&members) {
                        roster = Some(members.into_iter().map(Into::into).collect());
                    }
                    roles.extend(self.roles(&guild).await?.into_iter().map(looks));
                }
                let report = castlists
                    .import_castbot(from, roster.as_deref(), &roles)
                    .map_err(|reason| Error::Import { guild: guild.clone(), reason })?;
                if report.changed {
                    tx.put_castlists(&guild, &castlists).await?;
                }
                reports.push(report);
            }
            tx.commit().await?;
            Ok(reports)
        })
        .await
    }
}

fn looks<T>(role: GuildRole<T>) -> (T, Tribe) {
    let mut tribe = Tribe::new().name(role.name);
    tribe.color = role.color;
    (role.id, tribe)
}
