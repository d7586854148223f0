//! A host's edits to a season: each with its roles and its announcement, and each undoable.
//!
//! An edit is worked out in full before anything is saved, so a preview is the same code with no
//! commit. The commit holds the castlists, the role changes, the announcement and a line in the
//! journal, which says how to take the edit back.

mod cast;
mod edit;
mod journal;
mod roles;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use showrunner_castlist::{CastlistError, Castlists, PlannedSwapId, SyncReport};

pub use self::edit::{SeasonEdit, SeasonEvent};
pub(crate) use self::journal::Journal;
use self::journal::Line;
pub use self::roles::Finish;
use self::roles::RoleChanges;
use crate::engine::{Effect, IfRefused, Transaction};
use crate::{Audience, ChannelId, Error, GuildId, Id, Message, OutboxId, Showrunner};

/// How far a guild's seasons have got. Every edit moves it on, an undo too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SeasonRevision(u64);

/// An edit that a host asks for.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct EditRequest<P, T> {
    host: P,
    edit: SeasonEdit<P, T>,
    channel: Option<ChannelId>,
    revision: Option<SeasonRevision>,
    names: Vec<(P, String)>,
}

impl<P, T> EditRequest<P, T> {
    /// An edit that is not announced.
    pub fn new(host: P, edit: SeasonEdit<P, T>) -> Self {
        Self { host, edit, channel: None, revision: None, names: Vec::new() }
    }

    /// Says what a player who joins is called, for a bot that cannot list members.
    pub fn naming(mut self, player: P, name: impl Into<String>) -> Self {
        self.names.push((player, name.into()));
        self
    }

    /// Posts its [`event`](EditReport::event), if it has one, in `channel`.
    pub fn announce_in(self, channel: ChannelId) -> Self {
        Self { channel: Some(channel), ..self }
    }

    /// Refuses it if anything has happened since the report that gave `revision`.
    pub fn after(self, revision: SeasonRevision) -> Self {
        Self { revision: Some(revision), ..self }
    }
}

/// What an edit did, or would do.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct EditReport<P, T> {
    /// The guild's revision now. A preview leaves it as it was.
    pub revision: SeasonRevision,
    /// The castlists after the edit.
    pub castlists: Castlists<P, T>,
    /// The roles that are given.
    pub granted: Vec<(P, T)>,
    /// The roles that are taken away.
    pub revoked: Vec<(P, T)>,
    /// The planned swaps that come due through it, and so begin in public.
    pub sets_off: Vec<PlannedSwapId>,
    /// What there is to announce.
    pub event: Option<SeasonEvent<P>>,
    /// Where that is posted. The undo of an announced edit is posted where the edit was.
    pub channel: Option<ChannelId>,
    /// The edit that an undo takes back.
    pub undone: Option<SeasonEdit<P, T>>,
    /// Whom a sync or a new tribe moved, and whom those or a new cast passed over.
    pub sync: SyncReport<P, T>,
}

impl OutboxId {
    /// The changes to roles that are made outside a ceremony: by an undo, by placing a player, by
    /// ending a split, and by a [`SeasonEdit`].
    pub fn tribe_roles() -> Self {
        Self::new("tribe-roles")
    }

    /// The announcements of [`SeasonEdit`]s.
    pub fn season_notices() -> Self {
        Self::new("season-notices")
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Makes an edit, and queues its role changes and its announcement in the same commit.
    /// [`SeasonEdit::Undo`] takes the last one back, roles included.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// use showrunner::{EditRequest, SeasonEdit};
    ///
    /// show.edit_season(&guild, &EditRequest::new(host, SeasonEdit::VoteOut(vec![ana]))).await?;
    /// show.run_until_idle().await?;
    /// assert!(roster.member(&guild, &ana).unwrap().roles.is_empty());
    ///
    /// show.edit_season(&guild, &EditRequest::new(host, SeasonEdit::Undo)).await?;
    /// show.run_until_idle().await?;
    /// assert_eq!(roster.member(&guild, &ana).unwrap().roles, [reef]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Castlist`] if the edit makes no sense as things stand; [`Error::StaleEdit`] if
    /// something happened since its revision; [`Error::Port`] if a port fails, the host or the bot
    /// may not change the roles, or the bot could not announce it. While a swap is under way, so is an undo refused, and any edit
    /// that involves tribe roles.
    pub async fn edit_season(
        &self,
        guild: &GuildId,
        request: &EditRequest<P, T>,
    ) -> Result<EditReport<P, T>, Error<P, T>> {
        self.transact(|mut tx| async move {
            let (mut report, journal) = Box::pin(tx.work_out(guild, request)).await?;
            // A player gets a role before losing one, so as never to be left with no channel.
            let grants = report.granted.iter().cloned().map(|(who, it)| Effect::Grant(who, it));
            let revokes = report.revoked.iter().cloned().map(|(who, it)| Effect::Revoke(who, it));
            let changes = grants.chain(revokes).map(|it| (it, IfRefused::Block)).collect();
            tx.send(guild, &OutboxId::tribe_roles(), changes).await?;
            if let (Some(channel), Some(event)) = (report.channel.clone(), report.event.clone()) {
                let news = Effect::Announce(Audience::Channel(channel), Message::Season { event });
                tx.send(guild, &OutboxId::season_notices(), vec![(news, IfRefused::Skip)]).await?;
            }
            tx.put_castlists(guild, &report.castlists).await?;
            tx.put_journal(guild, &journal)?;
            tx.commit().await?;
            report.revision = journal.revision(&report.castlists);
            Ok(report)
        })
        .await
    }

    /// What [`edit_season`](Self::edit_season) would do. It changes nothing.
    ///
    /// # Errors
    /// As the edit itself.
    pub async fn preview_edit(
        &self,
        guild: &GuildId,
        request: &EditRequest<P, T>,
    ) -> Result<EditReport<P, T>, Error<P, T>> {
        self.transact(|mut tx| async move { Ok(Box::pin(tx.work_out(guild, request)).await?.0) })
            .await
    }

    /// The edit that [`SeasonEdit::Undo`] would take back, if there is one.
    ///
    /// # Errors
    /// If the store fails.
    pub async fn last_edit(
        &self,
        guild: &GuildId,
    ) -> Result<Option<SeasonEdit<P, T>>, Error<P, T>> {
        let mut journal = self.journal(guild).await?;
        Ok(journal.undo(&mut self.castlists(guild).await?).ok().map(|line| line.edit))
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// The report, and the journal as it will be.
    async fn work_out(
        &mut self,
        guild: &GuildId,
        request: &EditRequest<P, T>,
    ) -> Result<(EditReport<P, T>, Journal<P, T>), Error<P, T>> {
        let (show, edit) = (self.show(), &request.edit);
        let (before, mut journal) = (self.castlists(guild).await?, self.journal(guild).await?);
        let revision = journal.revision(&before);
        if request.revision.is_some_and(|expected| expected != revision) {
            return Err(Error::StaleEdit);
        }
        #[cfg(feature = "swap")]
        if edit.follows_roles() {
            self.ensure_no_swap(guild).await?;
        } else if edit.takes_tribe_roles() || matches!(edit, SeasonEdit::Undo) {
            self.ensure_swap_lock_free(guild).await?;
        }

        let mut after = before.clone();
        let mut sync = SyncReport::default();
        let (roles, event, channel, undone) = if let SeasonEdit::Undo = edit {
            let Line { edit, roles, channel, .. } = journal.undo(&mut after)?;
            let event = SeasonEvent::Withdrawn { players: edit.players() };
            (roles.reversed(), channel.is_some().then_some(event), channel, Some(edit))
        } else {
            match edit {
                SeasonEdit::AddTribe(role, emoji) => {
                    sync = show.bring_into_play(guild, &mut after, role, emoji.as_deref()).await?;
                }
                SeasonEdit::Cast(players) => sync = show.cast(guild, &mut after, players).await?,
                SeasonEdit::Sync => sync = show.follow_roles(guild, &mut after).await?,
                _ => edit.apply(&mut after)?,
            }
            let roles = self.role_changes(guild, edit, &journal, &before, &mut after).await?;
            cast::name_newcomers(&mut after, &request.names);
            let event = edit.event(&after);
            let channel = request.channel.clone().filter(|_| event.is_some());
            if let Some(channel) = &channel {
                show.announcer().check_channel(guild, channel).await?;
            }
            journal.note(Line::new(edit, &before, &after, roles.clone(), channel.clone()));
            (roles, event, channel, None)
        };

        let touched = roles.touched();
        if !touched.is_empty() {
            show.check_host(guild, &request.host, &touched).await?;
            show.roster().check_roles(guild, &touched).await?;
        }
        let now = show.now();
        let was_due: BTreeSet<_> = before.due_swaps(now).collect();
        let sets_off = after.due_swaps(now).filter(|id| !was_due.contains(id)).collect();
        let RoleChanges { granted, revoked } = roles;
        let castlists = after;
        let report = EditReport {
            revision,
            castlists,
            granted,
            revoked,
            sets_off,
            event,
            channel,
            undone,
            sync,
        };
        Ok((report, journal))
    }
}

type Edited<P, T> = Result<(), CastlistError<P, T>>;
