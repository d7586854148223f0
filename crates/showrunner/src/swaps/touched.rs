//! Which roles an action would give or take.

use std::collections::BTreeSet;
use std::time::Duration;

use showrunner_castlist::{PlannedSwapId, SwapNumber, UndoError};

use super::SwapRequest;
use super::placing::{end_of_split, placements};
use crate::engine::{Effect, Transaction};
use crate::{Error, GuildId, Id, Showrunner};

/// Something that has the bot change roles, for [`Showrunner::roles_touched`].
#[derive(Debug)]
#[non_exhaustive]
pub enum RoleAction<'a, P, T> {
    /// Starting this swap, whether it is drawn, drafted or committed to.
    Swap(&'a SwapRequest<P, T>),
    /// [`Showrunner::start_planned_swap`].
    PlannedSwap(PlannedSwapId),
    /// [`Showrunner::undo_swap`].
    Undo(SwapNumber),
    /// [`Showrunner::place_players`], with the players and their tribe.
    Place(&'a [P], &'a T),
    /// [`Showrunner::end_split`].
    EndSplit,
}

/// The roles that `changes` give or take, in order and each once.
pub(crate) fn roles_in<P, T: Id>(changes: &[Effect<P, T>]) -> Vec<T> {
    let roles = changes.iter().filter_map(|change| match change {
        Effect::Grant(_, role) | Effect::Revoke(_, role) => Some(role),
        Effect::Announce(..) => None,
    });
    roles.collect::<BTreeSet<_>>().into_iter().cloned().collect()
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The roles that `action` would give or take now, so that a front end can
    /// [check](Self::check_host) that its user may hand them out. It changes nothing.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let roles = show.roles_touched(&guild, RoleAction::Place(&[ana], &dune)).await?;
    /// assert_eq!(roles, [reef, dune]); // She would lose one, and gain the other.
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If a port fails, or with the action's own error if it makes no sense as things stand.
    pub async fn roles_touched(
        &self,
        guild: &GuildId,
        action: RoleAction<'_, P, T>,
    ) -> Result<Vec<T>, Error<P, T>> {
        if !self.has_roles() {
            return Ok(Vec::new());
        }
        let action = &action;
        // Each arm runs the use case's own code, in a transaction that is never committed.
        self.transact(|mut tx| async move {
            match *action {
                RoleAction::Swap(request) => tx.swap_roles(guild, request).await,
                RoleAction::PlannedSwap(id) => {
                    let request = tx.planned_request(guild, id).await?;
                    tx.swap_roles(guild, &request).await
                }
                RoleAction::Undo(number) => {
                    let castlists = tx.castlists(guild).await?;
                    let by = castlists.last_swap().ok_or(UndoError::NothingToUndo)?.by.clone();
                    Ok(roles_in(&tx.undo_swap(guild, number, by, Duration::MAX).await?.1))
                }
                RoleAction::Place(players, tribe) => {
                    let members = self.members_including(guild, players).await?;
                    let mut castlists = tx.castlists(guild).await?;
                    Ok(roles_in(&placements(&mut castlists, players, tribe, &members)?))
                }
                RoleAction::EndSplit => {
                    Ok(roles_in(&end_of_split(&mut tx.castlists(guild).await?)?))
                }
            }
        })
        .await
    }
}

impl<P: Id, T: Id> SwapRequest<P, T> {
    /// Whether players lose the roles of tribes that are no destination.
    pub(super) fn takes_old_roles(&self) -> bool {
        self.remove_old_roles && !self.is_split()
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    async fn swap_roles(
        &mut self,
        guild: &GuildId,
        request: &SwapRequest<P, T>,
    ) -> Result<Vec<T>, Error<P, T>> {
        // Listing a large guild is slow, and only says which old roles are held.
        if !request.takes_old_roles() {
            return Ok(request.destinations.clone());
        }
        Ok(self.survey(guild, request).await?.roles_to_change(request))
    }
}
