//! The guild's members with their roles, and bringing the castlists in line with them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use crate::castlist::Contents;
use crate::limits::check_count;
use crate::{
    CastlistError, Castlists, LeftOut, MAX_NAME_CHARS, MAX_PLAYERS, MAX_TEXT_CHARS, Status, millis,
};

/// A member of the guild, as the chat service has them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member<P, T> {
    /// Their id.
    pub id: P,
    /// The roles that they hold. Those that are not tribes are ignored.
    pub roles: Vec<T>,
    /// Whether they are a bot.
    pub is_bot: bool,
    /// Whether they run the game rather than play it.
    pub is_host: bool,
    /// The name that they go by.
    pub name: Option<String>,
    /// The address of their picture.
    pub avatar: Option<String>,
    /// When they joined the guild.
    pub joined_at: Option<SystemTime>,
}

impl<P, T> Member<P, T> {
    /// An ordinary member who holds these roles.
    pub fn new(id: P, roles: impl IntoIterator<Item = T>) -> Self {
        let roles = roles.into_iter().collect();
        Self { id, roles, is_bot: false, is_host: false, name: None, avatar: None, joined_at: None }
    }

    /// Sets whether they are a bot.
    #[must_use]
    pub fn bot(self, is_bot: bool) -> Self {
        Self { is_bot, ..self }
    }

    /// Sets whether they are a host.
    #[must_use]
    pub fn host(self, is_host: bool) -> Self {
        Self { is_host, ..self }
    }

    /// Sets the name that they go by.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the address of their picture.
    #[must_use]
    pub fn avatar(self, url: impl Into<String>) -> Self {
        Self { avatar: Some(url.into()), ..self }
    }

    /// Sets when they joined the guild.
    #[must_use]
    pub fn joined_at(self, time: SystemTime) -> Self {
        Self { joined_at: Some(time), ..self }
    }
}

impl<P, T: Clone + Ord> Member<P, T> {
    pub(crate) fn roles_among(&self, tribes: &BTreeSet<&T>) -> BTreeSet<&T> {
        self.roles.iter().filter(|role| tribes.contains(role)).collect()
    }

    /// Why they cannot be counted on one tribe, given the roles in play that they hold.
    pub(crate) fn objection(&self, held: &BTreeSet<&T>) -> Option<LeftOut<T>> {
        if self.is_bot {
            Some(LeftOut::Bot)
        } else if self.is_host {
            Some(LeftOut::Host)
        } else {
            (held.len() > 1)
                .then(|| LeftOut::SeveralTribes(held.iter().copied().cloned().collect()))
        }
    }
}

type Roster<'a, P, T> = BTreeMap<&'a P, &'a Member<P, T>>;

pub(crate) fn by_id<P: Clone + Ord, T>(
    roster: &[Member<P, T>],
) -> Result<Roster<'_, P, T>, CastlistError<P, T>> {
    let mut members = BTreeMap::new();
    for member in roster {
        if members.insert(&member.id, member).is_some() {
            return Err(CastlistError::RepeatedPlayer(member.id.clone()));
        }
    }
    Ok(members)
}

/// What [`Castlists::sync`] changed and what it passed over, each in id order.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyncReport<P, T> {
    /// Those who were put on the tribe whose role they hold, new to the season or not.
    pub placed: Vec<(P, T)>,
    /// Those who were taken off their tribe, because they hold the role of none.
    pub unplaced: Vec<P>,
    /// Those who were left as they were, though their roles say otherwise.
    pub left_out: Vec<(P, LeftOut<T>)>,
}

impl<P, T> Default for SyncReport<P, T> {
    fn default() -> Self {
        Self { placed: Vec::new(), unplaced: Vec::new(), left_out: Vec::new() }
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Brings the castlists in line with the guild's whole `roster`, for hosts who assign roles by
    /// hand. Do not call it during a ceremony, when the roles are ahead of the castlist.
    ///
    /// Whoever holds the role of one tribe in play is put on it, and whoever holds none is taken
    /// off theirs. A sync never eliminates, brings back or removes anyone. Tribes on custom
    /// castlists get their roles' holders as members, and profiles get the names, avatars and join
    /// dates that the roster has, except for players who were [forgotten](Self::forget).
    ///
    /// ```
    /// use showrunner_castlist::{CastlistId, Castlists, Member};
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// let report = guild.sync(&[Member::new("Ana", ["Reef", "Artist"]), Member::new("Bo", [])])?;
    /// assert_eq!(report.placed, [("Ana", "Reef")]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the roster repeats a member, or the season would be past its limit of players.
    pub fn sync(
        &mut self,
        roster: &[Member<P, T>],
    ) -> Result<SyncReport<P, T>, CastlistError<P, T>> {
        let roster = by_id(roster)?;
        let report = self.differences(&roster);
        let lineup = self.lineup();
        let joining = report.placed.iter().filter(|(id, _)| lineup.status(id).is_none()).count();
        check_count("players", lineup.players().len() + joining, MAX_PLAYERS)?;
        for (player, tribe) in &report.placed {
            self.place(player.clone(), tribe.clone())?;
        }
        for player in &report.unplaced {
            self.unplace(player.clone())?;
        }
        let listed = self.sync_custom_tribes(&roster);
        for (id, member) in roster {
            let takes_part = listed.contains(id) || self.lineup().status(id).is_some();
            if self.profiles.contains_key(id) || (takes_part && !self.forgotten.contains(id)) {
                self.sync_profile(member);
            }
        }
        Ok(report)
    }

    /// Takes the names, avatars and join dates of those `members` who are in the season or have a
    /// profile. Unlike a [sync](Self::sync) it moves nobody, so it needs no roles and no whole roster.
    ///
    /// ```
    /// use showrunner_castlist::{Castlists, Member};
    ///
    /// let mut guild = Castlists::<u64, u64>::new();
    /// guild.add_player(7)?;
    /// guild.sync_profiles(&[Member::new(7, []).name("Wren")]);
    /// assert_eq!(guild.profile(&7).unwrap().name.as_deref(), Some("Wren"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sync_profiles(&mut self, members: &[Member<P, T>]) {
        for member in members {
            let id = &member.id;
            let takes_part = self.lineup().status(id).is_some();
            if self.profiles.contains_key(id) || (takes_part && !self.forgotten.contains(id)) {
                self.sync_profile(member);
            }
        }
    }

    fn differences(&self, roster: &Roster<'_, P, T>) -> SyncReport<P, T> {
        let lineup = self.lineup();
        let in_play: BTreeSet<&T> = lineup.tribes().iter().collect();
        let mut report = SyncReport::default();
        let old_roles = self.old_roles_of_the_waiting();
        for (&id, member) in roster {
            let held = member.roles_among(&in_play);
            let Some(&role) = held.first() else {
                if lineup.tribe_of(id).is_some() {
                    report.unplaced.push(id.clone());
                }
                continue;
            };
            let objection = if lineup.status(id) == Some(Status::Eliminated) {
                Some(LeftOut::Eliminated)
            } else if held.len() == 1 && old_roles.get(id).is_some_and(|old| old.contains(role)) {
                Some(LeftOut::AwaitingPlacement)
            } else {
                member.objection(&held)
            };
            match objection {
                Some(reason) => report.left_out.push((id.clone(), reason)),
                None if lineup.tribe_of(id) == Some(role) => {}
                None => report.placed.push((id.clone(), role.clone())),
            }
        }
        let gone =
            lineup.players().filter(|(id, status)| status.is_in_game() && !roster.contains_key(id));
        report.left_out.extend(gone.map(|(id, _)| (id.clone(), LeftOut::NotOnRoster)));
        report.left_out.sort_by(|(a, _), (b, _)| a.cmp(b));
        report
    }

    /// Each exiled or returned player, with the roles that they may still hold from tribes that
    /// they left. A swap takes its destinations' roles only from those who take part.
    fn old_roles_of_the_waiting(&self) -> BTreeMap<&P, BTreeSet<T>> {
        let players = self.lineup().players();
        let waiting = players.filter(|(_, it)| matches!(it, Status::Exiled | Status::Returned));
        let mut old: BTreeMap<_, _> = waiting.map(|(id, _)| (id, BTreeSet::new())).collect();
        if old.is_empty() {
            return old;
        }
        for stage in self.season().stages() {
            if let Some(swap) = stage.swap {
                for player in swap.players() {
                    if let Some(roles) = old.get_mut(player) {
                        roles.retain(|role| !swap.destinations.contains(role));
                    }
                }
            }
            for (player, roles) in &mut old {
                let seat = stage.lineup.seats.get(player);
                roles.extend(seat.and_then(|seat| seat.last_tribe.clone()));
            }
        }
        old
    }

    /// Returns everyone who is on one of those tribes.
    fn sync_custom_tribes(&mut self, roster: &Roster<'_, P, T>) -> BTreeSet<P> {
        let mut holders = BTreeMap::<T, BTreeSet<P>>::new();
        for castlist in &self.others {
            if let Contents::Custom(tribes) = &castlist.contents {
                holders.extend(tribes.iter().map(|tribe| (tribe.clone(), BTreeSet::new())));
            }
        }
        for tribe in self.lineup().tribes() {
            holders.remove(tribe);
        }
        let mut listed = BTreeSet::new();
        for member in roster.values().filter(|member| !member.is_bot) {
            for role in &member.roles {
                if let Some(members) = holders.get_mut(role) {
                    members.insert(member.id.clone());
                    listed.insert(member.id.clone());
                }
            }
        }
        for (tribe, members) in holders {
            self.tribes.entry(tribe).or_default().members = Some(members);
        }
        listed
    }

    /// One member's odd name must not stop a sync, so a long one is cut rather than refused.
    fn sync_profile(&mut self, member: &Member<P, T>) {
        let name = member.name.as_ref().map(|name| name.chars().take(MAX_NAME_CHARS).collect());
        let avatar = member.avatar.clone().filter(|url| url.len() <= MAX_TEXT_CHARS);
        if name.is_none() && avatar.is_none() && member.joined_at.is_none() {
            return;
        }
        let profile = self.profiles.entry(member.id.clone()).or_default();
        profile.name = name.or(profile.name.take());
        profile.avatar = avatar.or(profile.avatar.take());
        profile.joined_at = member.joined_at.map(millis::whole).or(profile.joined_at);
    }
}
