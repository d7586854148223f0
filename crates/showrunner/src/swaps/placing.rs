//! Moving players by hand, with their roles.

use std::collections::BTreeSet;
use std::slice;

use showrunner_castlist::{CastlistError, Castlists};

use crate::engine::{Effect, IfRefused};
use crate::{Error, GuildId, GuildMember, Id, OutboxId, Showrunner};

type RoleChanges<P, T> = Result<Vec<Effect<P, T>>, CastlistError<P, T>>;

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Puts players on a tribe in play, after a manual swap or when they were left over, exiled or
    /// brought back. They gain its role, and lose that of any other tribe in play. Someone who
    /// is new joins the season.
    ///
    /// The roles are saved with the edit, and changed by the [`scheduler`](Self::scheduler) through
    /// [`OutboxId::tribe_roles`].
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// show.place_players(&guild, &[ana], &dune).await?;
    /// show.run_until_idle().await?;
    /// assert_eq!(roster.member(&guild, &ana).unwrap().roles, [dune]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// During a swap, if the tribe is not in play or a player is eliminated, or if a port fails.
    pub async fn place_players(
        &self,
        guild: &GuildId,
        players: &[P],
        tribe: &T,
    ) -> Result<(), Error<P, T>> {
        self.place(guild, players, tribe, None).await
    }

    /// As [`place_players`](Self::place_players), for one person whom the caller can describe.
    /// Their profile keeps the name and picture, so the bot need not be able to list members.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// show.seat_player(&guild, &GuildMember::new(5, "Eli", []), &dune).await?;
    /// let castlists = show.castlists(&guild).await?;
    /// assert_eq!(castlists.lineup().tribe_of(&5), Some(&dune));
    /// assert_eq!(castlists.profile(&5).unwrap().name.as_deref(), Some("Eli"));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// As [`place_players`](Self::place_players).
    pub async fn seat_player(
        &self,
        guild: &GuildId,
        player: &GuildMember<P, T>,
        tribe: &T,
    ) -> Result<(), Error<P, T>> {
        self.place(guild, slice::from_ref(&player.id), tribe, Some(player)).await
    }

    async fn place(
        &self,
        guild: &GuildId,
        players: &[P],
        tribe: &T,
        described: Option<&GuildMember<P, T>>,
    ) -> Result<(), Error<P, T>> {
        if self.has_roles() {
            self.roster().check_roles(guild, slice::from_ref(tribe)).await?;
        }
        let members = self.members_including(guild, players).await?;
        // A sync also names a new player, but not every bot has a reason or the right to sync.
        let named = members.iter().filter(|it| players.contains(&it.id));
        let named: Vec<_> = named.chain(described).cloned().map(Into::into).collect();
        self.edit_with_roles(guild, |castlists| {
            let changes = placements(castlists, players, tribe, &members)?;
            castlists.sync_profiles(&named);
            Ok(changes)
        })
        .await
    }

    /// Ends a temporary split, and has the scheduler take its groups' roles back.
    ///
    /// ```
    #[doc = scene!(request)]
    /// show.start_swap(&guild, &request.format(showrunner::swap::Format::TemporarySplit)).await?;
    /// show.run_until_idle().await?;
    ///
    /// show.end_split(&guild).await?;
    /// show.run_until_idle().await?;
    /// assert_eq!(roster.member(&guild, &ana).unwrap().roles, [reef]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// During a swap, if the tribes are not split, or if the store fails.
    pub async fn end_split(&self, guild: &GuildId) -> Result<(), Error<P, T>> {
        self.edit_with_roles(guild, end_of_split).await
    }

    async fn edit_with_roles(
        &self,
        guild: &GuildId,
        edit: impl Fn(&mut Castlists<P, T>) -> RoleChanges<P, T> + Sync,
    ) -> Result<(), Error<P, T>> {
        let edit = &edit;
        self.transact(|mut tx| async move {
            tx.ensure_swap_lock_free(guild).await?;
            let mut castlists = tx.castlists(guild).await?;
            let changes = edit(&mut castlists)?.into_iter().filter(|_| self.has_roles());
            let changes = changes.map(|change| (change, IfRefused::Block)).collect();
            tx.send(guild, &OutboxId::tribe_roles(), changes).await?;
            tx.put_castlists(guild, &castlists).await?;
            tx.commit().await
        })
        .await
    }
}

pub(super) fn placements<P: Id, T: Id>(
    castlists: &mut Castlists<P, T>,
    players: &[P],
    tribe: &T,
    members: &[GuildMember<P, T>],
) -> RoleChanges<P, T> {
    let players: BTreeSet<&P> = players.iter().collect();
    let mut stale = BTreeSet::new();
    for &player in &players {
        // The roster may be behind the castlist, if an earlier placement is still queued.
        let before = castlists.lineup().tribe_of(player).cloned();
        stale.extend(before.map(|role| (player.clone(), role)));
        castlists.place(player.clone(), tribe.clone())?;
    }
    let in_play = castlists.lineup().tribes();
    for member in members.iter().filter(|member| players.contains(&member.id)) {
        let held = member.roles.iter().filter(|role| in_play.contains(role));
        stale.extend(held.map(|role| (member.id.clone(), role.clone())));
    }
    let grants = players.iter().map(|&player| Effect::Grant(player.clone(), tribe.clone()));
    let stale = stale.into_iter().filter(|(_, role)| role != tribe);
    Ok(grants.chain(stale.map(|(player, role)| Effect::Revoke(player, role))).collect())
}

pub(super) fn end_of_split<P: Id, T: Id>(castlists: &mut Castlists<P, T>) -> RoleChanges<P, T> {
    let groups = castlists.end_split()?.into_iter();
    Ok(groups.map(|(player, group)| Effect::Revoke(player, group)).collect())
}
