//! A guild as it stands before a swap.

use std::collections::{BTreeMap, BTreeSet};

use showrunner_castlist::{Castlists, Disagreement, Member, Participants, Profile};
use showrunner_swap::{Castaway, SetupError, Swap};

use super::{Portrait, SwapError, SwapRequest};
use crate::engine::Transaction;
use crate::fresh_profiles::follow_time_zones;
use crate::{Error, GuildId, GuildMember, GuildRole, Id, Showrunner, UnixMillis, distinct_names};

const TIMEZONE: &str = "timezone";

pub(crate) struct Survey<P, T> {
    pub(crate) castlists: Castlists<P, T>,
    pub(crate) participants: Participants<P, T>,
    pub(super) disagreements: Vec<Disagreement<P, T>>,
    /// When the swap was asked for, which a draft or a commitment puts before its ceremony.
    pub(super) started: UnixMillis,
    has_roles: bool,
    members: BTreeMap<P, GuildMember<P, T>>,
    roles: BTreeMap<T, GuildRole<T>>,
    /// What to call everyone who is in the season, or is named as left out.
    labels: BTreeMap<P, String>,
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Where the members' roles and the active castlist [disagree](Castlists::disagreements). A bot
    /// with no roles has no such thing. During a swap they differ on purpose.
    ///
    /// # Errors
    /// If the roster or the store fails.
    pub async fn disagreements(
        &self,
        guild: &GuildId,
    ) -> Result<Vec<Disagreement<P, T>>, Error<P, T>> {
        let members = self.known_members(guild).await?;
        if !self.says_tribes(&members) {
            return Ok(Vec::new());
        }
        let roster: Vec<_> = members.into_iter().map(Into::into).collect();
        Ok(self.castlists(guild).await?.disagreements(&roster)?)
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Reads the castlists and the whole roster, and checks what needs no draw.
    pub(crate) async fn survey(
        &mut self,
        guild: &GuildId,
        request: &SwapRequest<P, T>,
    ) -> Result<Survey<P, T>, Error<P, T>> {
        request.effect()?;
        let mut castlists = self.castlists(guild).await?;
        follow_time_zones(&mut castlists, self.show().now())?;
        let lineup = castlists.lineup();
        if !lineup.groups().is_empty() {
            return Err(SwapError::StillSplit.into());
        }
        if request.is_split()
            && let Some(tribe) = request.destinations.iter().find(|t| lineup.tribes().contains(t))
        {
            return Err(SwapError::GroupInPlay(tribe.clone()).into());
        }
        let members = self.wait_for(self.show().known_members(guild)).await?;
        let roles = self.wait_for(self.show().roles(guild)).await?;
        let has_roles = self.show().has_roles();
        let roster: Vec<_> = if has_roles {
            members.iter().cloned().map(Into::into).collect()
        } else {
            // Whoever is on the castlist plays, whatever the roster knows of them.
            lineup.players().map(|(player, _)| Member::new(player.clone(), [])).collect()
        };
        let participants = castlists.participants(&roster, &request.leave_out)?;
        let says_tribes = self.show().says_tribes(&members);
        let disagreements =
            if says_tribes { castlists.disagreements(&roster)? } else { Vec::new() };
        let members: BTreeMap<P, GuildMember<P, T>> =
            members.into_iter().map(|member| (member.id.clone(), member)).collect();
        let named = |player: &P| {
            let stored = || castlists.profile(player)?.name.clone();
            let name = members.get(player).map(|member| member.name.clone()).or_else(stored);
            (player.clone(), name.unwrap_or_else(|| player.to_string()))
        };
        let left_out = participants.left_out.iter().map(|(player, _)| player);
        let labels = distinct_names(lineup.players().map(|it| it.0).chain(left_out).map(named));
        Ok(Survey {
            participants,
            disagreements,
            labels,
            castlists,
            has_roles,
            started: self.show().now_millis(),
            members,
            roles: roles.into_iter().map(|role| (role.id.clone(), role)).collect(),
        })
    }

    /// Asks the ports whether the ceremony could post, and change the roles that it will.
    pub(crate) async fn check_ports(
        &mut self,
        guild: &GuildId,
        request: &SwapRequest<P, T>,
        survey: &Survey<P, T>,
    ) -> Result<(), Error<P, T>> {
        let roles = survey.roles_to_change(request);
        self.wait_for(self.show().roster().check_roles(guild, &roles)).await?;
        self.wait_for(self.show().announcer().check_channel(guild, &request.channel)).await
    }
}

impl<P: Id, T: Id> Survey<P, T> {
    /// The swap that `request` asks for, with those who take part as its cast.
    pub(crate) fn swap(&self, request: &SwapRequest<P, T>) -> Result<Swap<P, T>, SetupError<P, T>> {
        let cast = self.participants.players.iter().map(|(player, tribe)| {
            let mut castaway = Castaway::new(player.clone());
            if let Some(tribe) = tribe {
                castaway = castaway.tribe(tribe.clone());
            }
            match self.castlists.profile(player) {
                Some(profile) => with_profile(castaway, profile),
                None => castaway,
            }
        });
        request.setup().players(cast).check()
    }

    /// Those who would take part though they have lost their tribe's role.
    pub(crate) fn doubtful(&self) -> impl Iterator<Item = &P> {
        let players = &self.participants.players;
        let doubtful = self.disagreements.iter().filter(|it| it.is_doubtful).map(|it| &it.player);
        doubtful.filter(|player| players.binary_search_by(|(id, _)| id.cmp(player)).is_ok())
    }

    /// The roles that the ceremony of `request` would give or take.
    pub(crate) fn roles_to_change(&self, request: &SwapRequest<P, T>) -> Vec<T> {
        if !self.has_roles {
            return Vec::new();
        }
        let mut roles = request.destinations.clone();
        if request.takes_old_roles() {
            let old = self.castlists.lineup().tribes().iter();
            let old = old.filter(|tribe| !request.destinations.contains(tribe)).collect();
            // A role that nobody has to lose may well have been deleted.
            let players = self.participants.players.iter();
            let held: BTreeSet<T> = players.flat_map(|(id, _)| self.held(id, &old)).collect();
            roles.extend(held);
        }
        roles
    }

    pub(crate) fn member(&self, id: &P) -> Option<&GuildMember<P, T>> {
        self.members.get(id)
    }

    pub(crate) fn portrait(&self, player: &P) -> Portrait<P> {
        let (member, profile) = (self.members.get(player), self.castlists.profile(player));
        let name = self.labels.get(player).or(member.map(|member| &member.name));
        let avatar =
            member.and_then(|m| m.avatar.as_ref()).or(profile.and_then(|p| p.avatar.as_ref()));
        let name = name.cloned().unwrap_or_else(|| player.to_string());
        Portrait { id: player.clone(), name, avatar: avatar.cloned() }
    }

    /// How a tribe looks to the roster, or else to the castlists.
    pub(crate) fn look(&self, tribe: &T) -> Option<GuildRole<T>> {
        self.roles.get(tribe).cloned().or_else(|| {
            let look = self.castlists.tribe(tribe)?;
            let name = look.name.clone().unwrap_or_else(|| tribe.to_string());
            Some(GuildRole { id: tribe.clone(), name, color: look.color })
        })
    }

    /// Which of `tribes`' roles a player holds.
    pub(crate) fn held(&self, player: &P, tribes: &BTreeSet<&T>) -> Vec<T> {
        let roles = self.members.get(player).into_iter().flat_map(|member| &member.roles);
        let held: BTreeSet<&T> = roles.filter(|role| tribes.contains(role)).collect();
        held.into_iter().cloned().collect()
    }
}

fn with_profile<P, T>(mut castaway: Castaway<P, T>, profile: &Profile<T>) -> Castaway<P, T> {
    if let Some(minutes) = profile.utc_offset_minutes {
        let (sign, minutes) = (if minutes < 0 { '-' } else { '+' }, minutes.unsigned_abs());
        castaway =
            castaway.category(TIMEZONE, format!("UTC{sign}{}:{:02}", minutes / 60, minutes % 60));
    }
    for (category, value) in &profile.categories {
        castaway = castaway.category(category, value);
    }
    for (category, values) in &profile.several {
        castaway = castaway.several(category, values);
    }
    match profile.strength {
        Some(strength) => castaway.strength(strength),
        None => castaway,
    }
}
