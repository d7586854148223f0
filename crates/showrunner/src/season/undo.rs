//! Undoing the last swap, roles and all.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use showrunner_castlist::{FinishedSwap, RolesToRestore, SwapNumber, UndoError, Undone};

use crate::engine::{Effect, IfRefused, Kind, Transaction};
use crate::swaps::{MARKER, roles_in};
use crate::{Audience, Error, GuildId, GuildMember, Id, Message, OutboxId, Showrunner, SwapError};

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Undoes swap `number`, which must be the last, at most `window` after its ceremony ended.
    ///
    /// The castlists change at once, as
    /// [`Castlists::undo_swap`](crate::castlist::Castlists::undo_swap) describes. The same commit
    /// queues the role changes in [`OutboxId::tribe_roles`] and a [`Message::SwapUndone`] for the
    /// ceremony's channel. The [`scheduler`](Self::scheduler) makes them, and goes on after a
    /// crash.
    ///
    /// ```
    #[doc = scene!(request)]
    /// let number = show.start_swap(&guild, &request).await?;
    /// show.run_until_idle().await?;
    ///
    /// show.undo_swap(&guild, number, &host, showrunner::castlist::DEFAULT_UNDO_WINDOW).await?;
    /// show.run_until_idle().await?;
    /// assert_eq!(roster.member(&guild, &ana).unwrap().roles, [reef]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Undo`] if it is not the last swap, is too long ago or conflicts with later edits;
    /// [`Error::Swap`] while a swap is under way; [`Error::Port`] if a port fails, or says that
    /// the roles could not be changed.
    pub async fn undo_swap(
        &self,
        guild: &GuildId,
        number: SwapNumber,
        by: &P,
        window: Duration,
    ) -> Result<Undone<P, T>, Error<P, T>> {
        let channel = match self.ceremony(guild, number).await {
            Ok(ceremony) => Some(ceremony.channel),
            // It was pruned, or the bot applied the swap itself.
            Err(Error::Swap(SwapError::UnknownCeremony(_))) => None,
            Err(error) => return Err(error),
        };
        let channel = &channel;
        let undone = self
            .transact(|mut tx| async move {
                let (undone, changes) = tx.undo_swap(guild, number, by.clone(), window).await?;
                self.roster().check_roles(guild, &roles_in(&changes)).await?;
                let changes = changes.into_iter().map(|change| (change, IfRefused::Block));
                tx.send(guild, &OutboxId::tribe_roles(), changes.collect()).await?;
                if let Some(channel) = channel.clone() {
                    let message = Message::SwapUndone { number, by: by.clone() };
                    let notice = Effect::Announce(Audience::Channel(channel), message);
                    tx.send(guild, &OutboxId::swap_notices(), vec![(notice, IfRefused::Skip)])
                        .await?;
                }
                tx.commit().await?;
                Ok(undone)
            })
            .await?;
        tracing::info!(%guild, %number, "{MARKER} Undone");
        Ok(undone)
    }

    /// The last swap, if it is not too late to [undo](Self::undo_swap) it within `window`.
    ///
    /// # Errors
    /// If the store fails.
    pub async fn undoable_swap(
        &self,
        guild: &GuildId,
        window: Duration,
    ) -> Result<Option<SwapNumber>, Error<P, T>> {
        self.transact(|mut tx| async move {
            let castlists = tx.castlists(guild).await?;
            let Some(swap) = castlists.last_swap() else { return Ok(None) };
            let ended = tx.finished_at(&Kind::Progress.key(guild, swap.number)).await?;
            let age = self.now().duration_since(ended.unwrap_or(swap.at).max(swap.at));
            Ok((age.unwrap_or_default() <= window).then_some(swap.number))
        })
        .await
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Undoes the swap in the castlists, and gives the role changes that should follow.
    pub(crate) async fn undo_swap(
        &mut self,
        guild: &GuildId,
        number: SwapNumber,
        by: P,
        window: Duration,
    ) -> Result<(Undone<P, T>, Vec<Effect<P, T>>), Error<P, T>> {
        self.ensure_swap_lock_free(guild).await?;
        let mut castlists = self.castlists(guild).await?;
        let swap = castlists.last_swap().ok_or(UndoError::NothingToUndo)?.clone();
        let ended = self.finished_at(&Kind::Progress.key(guild, number)).await?;
        // The summary comes after the swap is applied, and a refusal can hold it up for long.
        let held_up = ended.and_then(|ended| ended.duration_since(swap.at).ok());
        let window = window.saturating_add(held_up.unwrap_or_default());
        let undone = castlists.undo_swap(number, by, window, self.show().now())?;
        self.put_castlists(guild, &castlists).await?;
        if !self.show().has_roles() {
            return Ok((undone, Vec::new()));
        }

        // Read before the roster, which is up to date only if nothing was waiting by then.
        let is_behind = self.backlog(guild, &OutboxId::tribe_roles()).await?.is_some();
        let members = self.show().members(guild).await?;
        let changes = role_changes(&undone.roles, &swap, &members, is_behind);
        Ok((undone, changes))
    }
}

/// The grants and revocations that give each player their roles back. A player's old role returns
/// before the new one goes, so that nobody is without a tribe's channels meanwhile.
fn role_changes<P: Id, T: Id>(
    restore: &[RolesToRestore<P, T>],
    swap: &FinishedSwap<P, T>,
    members: &[GuildMember<P, T>],
    roster_is_behind: bool,
) -> Vec<Effect<P, T>> {
    let members: BTreeMap<&P, &GuildMember<P, T>> =
        members.iter().map(|member| (&member.id, member)).collect();
    // An eliminated player is granted nothing, but may keep what they had all along.
    let held_before: BTreeSet<(&P, &T)> = (swap.roles_before.iter())
        .flat_map(|(player, roles)| roles.iter().map(move |role| (player, role)))
        .collect();
    let mut changes = Vec::new();
    for RolesToRestore { player, grant, revoke, .. } in restore {
        let Some(GuildMember { roles: held, .. }) = members.get(player) else { continue };
        let missing = grant.iter().filter(|role| roster_is_behind || !held.contains(role));
        changes.extend(missing.map(|role| Effect::Grant(player.clone(), role.clone())));
        // After a manual swap, a host may have given a role that the castlist knows nothing of.
        let unwanted = swap.destinations.iter().filter(|role| {
            !grant.contains(role)
                && !held_before.contains(&(player, role))
                && (held.contains(role) || roster_is_behind && revoke.contains(role))
        });
        changes.extend(unwanted.map(|role| Effect::Revoke(player.clone(), role.clone())));
    }
    changes
}
