//! The roles that follow from an edit.

use std::collections::{BTreeMap, BTreeSet};
use std::slice;

use serde::{Deserialize, Serialize};
use showrunner_castlist::{Castlists, Status};

use super::edit::finalists;
use super::{Journal, SeasonEdit};
use crate::engine::Transaction;
use crate::{Error, GuildId, Id, OutboxId, Showrunner};

/// How a player's season ended. Hosts can [choose a role](Showrunner::set_finish_role) for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finish {
    /// Out, and not on the jury.
    PreJury,
    /// Out, and on the jury.
    Jury,
    /// In the finale, and not first.
    Finalist,
    /// First, alone or tied.
    Winner,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RoleChanges<P, T> {
    pub(super) granted: Vec<(P, T)>,
    pub(super) revoked: Vec<(P, T)>,
}

impl<P, T: Id> RoleChanges<P, T> {
    pub(super) fn reversed(self) -> Self {
        Self { granted: self.revoked, revoked: self.granted }
    }

    pub(super) fn touched(&self) -> Vec<T> {
        let roles = self.granted.iter().chain(&self.revoked).map(|(_, role)| role.clone());
        roles.collect::<BTreeSet<_>>().into_iter().collect()
    }
}

impl<P: Id, T: Id> Journal<P, T> {
    /// The roles that `castlists` call for `who` to hold, of those that `edit` is concerned with.
    fn due_roles(&self, edit: &SeasonEdit<P, T>, castlists: &Castlists<P, T>, who: &P) -> Vec<T> {
        let (season, lineup) = (castlists.season(), castlists.lineup());
        let is_about_places = matches!(edit, SeasonEdit::Crown(_) | SeasonEdit::Place(..));
        let finish = match (lineup.status(who), season.placement(who)) {
            (Some(_), Some(1)) if is_about_places => Some(Finish::Winner),
            (Some(it), Some(_)) if is_about_places => it.is_in_game().then_some(Finish::Finalist),
            _ if is_about_places => None,
            (Some(Status::Eliminated), _) if season.jury().any(|it| it == who) => {
                Some(Finish::Jury)
            }
            (Some(Status::Eliminated), _) => Some(Finish::PreJury),
            _ => None,
        };
        let seats = [lineup.tribe_of(who), lineup.group_of(who)].into_iter().flatten();
        let seats = seats.filter(|_| edit.takes_tribe_roles());
        finish.and_then(|it| self.roles.get(&it)).into_iter().chain(seats).cloned().collect()
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Only what really changes is listed, so that the reverse is an exact undo. If it has to ask
    /// the roster, it also brings the names in `after` up to date.
    pub(super) async fn role_changes(
        &mut self,
        guild: &GuildId,
        edit: &SeasonEdit<P, T>,
        journal: &Journal<P, T>,
        before: &Castlists<P, T>,
        after: &mut Castlists<P, T>,
    ) -> Result<RoleChanges<P, T>, Error<P, T>> {
        let mut changes = RoleChanges { granted: Vec::new(), revoked: Vec::new() };
        let players = match edit {
            SeasonEdit::Eliminate(_) => Vec::new(),
            SeasonEdit::Place(season, ..) if season != before.season().id() => Vec::new(),
            SeasonEdit::Crown(_) => finalists(before),
            _ => edit.players(),
        };
        let due = |who: P| {
            let roles = [before, &*after].map(|it| journal.due_roles(edit, it, &who));
            (who, roles)
        };
        let due: BTreeMap<P, [Vec<T>; 2]> = players.into_iter().map(due).collect();
        let has_work = edit.takes_tribe_roles() || due.values().flatten().any(|it| !it.is_empty());
        if !has_work || !self.show().has_roles() {
            return Ok(changes);
        }

        // Read before the roster, which is up to date only if nothing was waiting by then.
        let is_behind = self.backlog(guild, &OutboxId::tribe_roles()).await?.is_some();
        let players: Vec<P> = due.keys().cloned().collect();
        let members = self.show().members_including(guild, &players).await?;
        let in_play = [before.lineup().tribes(), before.lineup().groups()].concat();
        for member in &members {
            let Some([old, new]) = due.get(&member.id) else { continue };
            let is_a_seat = |role: &&T| edit.takes_tribe_roles() && in_play.contains(role);
            // While changes are waiting, the castlists and the journal know better than the roster.
            let holds = |role: &&T| match journal.last_change(&member.id, role) {
                _ if is_behind && is_a_seat(role) && old.contains(role) => true,
                Some(was_granted) if is_behind => was_granted,
                _ => member.roles.contains(role),
            };
            let held = member.roles.iter().filter(is_a_seat).chain(old).filter(holds);
            let held: BTreeSet<&T> = held.collect();
            let lacks = |role: &&T| !holds(role) || is_behind && !old.contains(role);
            let pair = |role: &T| (member.id.clone(), role.clone());
            changes.granted.extend(new.iter().filter(lacks).map(pair));
            changes.revoked.extend(held.into_iter().filter(|it| !new.contains(it)).map(pair));
        }
        after.sync_profiles(&members.into_iter().map(Into::into).collect::<Vec<_>>());
        Ok(changes)
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The roles that the hosts chose for each finish. They carry over between seasons.
    ///
    /// # Errors
    /// If the store fails.
    pub async fn finish_roles(&self, guild: &GuildId) -> Result<BTreeMap<Finish, T>, Error<P, T>> {
        Ok(self.journal(guild).await?.roles)
    }

    /// Chooses the role that later edits give for a finish, or with `None` that they give none.
    ///
    /// # Errors
    /// If the bot could not give the role, or a port fails.
    pub async fn set_finish_role(
        &self,
        guild: &GuildId,
        finish: Finish,
        role: Option<&T>,
    ) -> Result<(), Error<P, T>> {
        if let Some(role) = role {
            self.roster().check_roles(guild, slice::from_ref(role)).await?;
        }
        self.transact(|mut tx| async move {
            let mut journal = tx.journal(guild).await?;
            match role {
                Some(role) => journal.roles.insert(finish, role.clone()),
                None => journal.roles.remove(&finish),
            };
            journal.changes = journal.changes.wrapping_add(1);
            tx.put_journal(guild, &journal)?;
            tx.commit().await
        })
        .await
    }
}
