//! The players of an import: what the file says of them, and what their roles add.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use super::import::Import;
use super::notes::{About, snowflake};
use super::{DEFAULT, GLOBAL, NoteTopic, Remark};
use crate::castlist::Contents;
use crate::roster::by_id;
use crate::{
    CastlistError, LeftOut, MAX_LABELS, MAX_NAME_CHARS, MAX_TEXT_CHARS, Member, Profile, Season,
    Tribe,
};

/// CastBot keeps hours, with a fraction for zones such as India's.
fn offset_minutes(hours: &str) -> Option<i16> {
    let minutes = format!("{:.0}", hours.parse::<f64>().ok()? * 60.0).parse().ok();
    minutes.filter(|minutes: &i16| minutes.unsigned_abs() < 24 * 60)
}

fn cut(text: &str) -> String {
    text.chars().take(MAX_NAME_CHARS).collect()
}

impl<P: Clone + Ord + FromStr, T: Clone + Ord + FromStr> Import<'_, P, T> {
    pub(super) fn add_people(
        &mut self,
        roster: Option<&[Member<P, T>]>,
    ) -> Result<(), CastlistError<P, T>> {
        self.add_players()?;
        let mut timezones = BTreeMap::new();
        for (role, key, zone) in
            self.notes.by_id::<T, _>(NoteTopic::TimezoneRole, &self.data.timezones)
        {
            let offset = self.notes.value(
                About(NoteTopic::TimezoneRole, key),
                "offset",
                &zone.offset,
                offset_minutes,
            );
            timezones.extend(offset.map(|offset| (role, offset)));
        }
        let Some(roster) = roster else {
            if !self.tribes.is_empty() {
                self.notes.general(Remark::NoMembers);
            }
            return Ok(());
        };
        by_id(roster)?;
        self.seat_players(roster)?;
        let people = || roster.iter().filter(|member| !member.is_bot);
        self.add_members(people());
        self.add_profiles(people(), &timezones)
    }

    fn edit_profile(
        &mut self,
        player: P,
        edit: impl FnOnce(&mut Profile<T>),
    ) -> Result<(), CastlistError<P, T>> {
        let mut profile = self.guild.profile(&player).cloned().unwrap_or_default();
        edit(&mut profile);
        self.guild.set_profile(player, profile)
    }

    fn add_players(&mut self) -> Result<(), CastlistError<P, T>> {
        for (player, key, data) in self.notes.by_id(NoteTopic::Player, &self.data.players) {
            let about = About(NoteTopic::Player, key);
            let age = self.notes.value(about, "age", &data.age, |text| text.parse().ok());
            let mut pinned: Vec<T> =
                data.vanity_roles.texts().into_iter().flatten().filter_map(snowflake).collect();
            if pinned.len() > MAX_LABELS {
                self.notes.add(about, Remark::TooManyVanityRoles);
                pinned.truncate(MAX_LABELS);
            }
            // A vanity role need not be a tribe in the file, and a card needs its name.
            for (&id, role) in pinned.iter().filter_map(|id| self.roles.get_key_value(id)) {
                if self.guild.tribe(id).is_none() {
                    let looks = Tribe { name: role.name.as_deref().map(cut), ..(*role).clone() };
                    self.guild.set_tribe(id.clone(), looks)?;
                }
            }
            self.edit_profile(player, |profile| {
                profile.age = profile.age.or(age);
                if profile.former_tribes.is_empty() {
                    profile.former_tribes = pinned;
                }
            })?;
        }
        Ok(())
    }

    /// Puts the holders of the imported tribes' roles on them, unless the season has players.
    fn seat_players(&mut self, roster: &[Member<P, T>]) -> Result<(), CastlistError<P, T>> {
        let in_play: BTreeSet<&T> = self.guild.lineup().tribes().iter().collect();
        if self.guild.lineup().players().len() > 0
            || !self.tribes.iter().any(|(id, ..)| in_play.contains(id))
        {
            return Ok(());
        }
        let report = self.guild.sync(roster)?;
        let left_out = || report.left_out.iter().map(|(_, why)| why);
        let torn = left_out().filter(|why| matches!(why, LeftOut::SeveralTribes(_))).count();
        self.notes.count(Remark::SeveralTribes, torn);
        let hosts = left_out().filter(|why| matches!(why, LeftOut::Host | LeftOut::Bot)).count();
        self.notes.count(Remark::HostsLeftOut, hosts);
        self.eliminate_finishers(report.placed.into_iter().map(|(player, _)| player))
    }

    /// CastBot has no eliminations, only placements. Without these, a swap would deal them in.
    fn eliminate_finishers(
        &mut self,
        seated: impl Iterator<Item = P>,
    ) -> Result<(), CastlistError<P, T>> {
        let placed = self.data.placements.objects().flat_map(|(_, table)| table.objects());
        let keys: BTreeMap<P, &str> =
            placed.filter_map(|(key, _)| Some((snowflake(key)?, key))).collect();
        // With a season of its own, nobody would take a `global` finish to be the cast's.
        let has_season = self.data.castlist_configs.objects().any(|(id, castlist)| {
            id == DEFAULT && castlist.season_id.text().is_some_and(|season| season != GLOBAL)
        });
        let mut out = BTreeMap::<_, Vec<P>>::new();
        for player in seated {
            let own = self.guild.current.placements.get(&player).copied();
            let other = self.guild.placements.get(&player).copied().filter(|_| !has_season);
            let remark = match (own, other) {
                (Some(place @ 2..), _) => {
                    out.entry(Reverse(place)).or_default().push(player.clone());
                    Remark::Eliminated(place)
                }
                (None, Some(place)) => Remark::OtherFinish(place),
                _ => continue,
            };
            if let Some(key) = keys.get(&player) {
                self.notes.add(About(NoteTopic::Player, key), remark);
            }
        }
        out.into_values().try_for_each(|tied| self.guild.eliminate(tied))
    }

    /// Gives the file's tribes their roles' holders, wherever their members are not known yet.
    fn add_members<'m>(&mut self, people: impl Iterator<Item = &'m Member<P, T>>)
    where
        P: 'm,
        T: 'm,
    {
        let known = self.tribes.iter().filter(|(id, ..)| self.guild.tribes.contains_key(id));
        let mut holders: BTreeMap<_, _> =
            known.map(|(id, key, _)| (id, (*key, BTreeSet::new()))).collect();
        for member in people {
            for role in &member.roles {
                if let Some((_, members)) = holders.get_mut(role) {
                    members.insert(member.id.clone());
                }
            }
        }
        let in_play: BTreeSet<T> = self.guild.lineup().tribes().iter().cloned().collect();
        let mut filled = 0;
        for castlist in &mut self.guild.others {
            let Contents::Archive(tribes) = &mut castlist.contents else { continue };
            for frozen in tribes.iter_mut().filter(|frozen| frozen.members.is_none()) {
                let Some((key, members)) = holders.get(&frozen.id) else { continue };
                frozen.members = Some(members.clone());
                // The roles may have brought a name that the file lacked.
                frozen.tribe.clone_from(&self.guild.tribes[&frozen.id].tribe);
                if in_play.contains(&frozen.id) {
                    self.notes.add(About(NoteTopic::Tribe, key), Remark::ArchivedAndInPlay);
                } else {
                    filled += 1;
                }
            }
        }
        self.notes.count(Remark::ArchivesFromRoles, filled);
        // A tribe that was played here has its members in the history and the archives.
        let played: BTreeSet<T> = self
            .guild
            .seasons()
            .flat_map(Season::paths)
            .flat_map(|(_, path)| path)
            .map(|stint| stint.tribe)
            .collect();
        for (id, (_, members)) in holders {
            if let Some(record) = self.guild.tribes.get_mut(id)
                && !in_play.contains(id)
                && !played.contains(id)
            {
                record.members.get_or_insert(members);
            }
        }
    }

    fn add_profiles<'m>(
        &mut self,
        people: impl Iterator<Item = &'m Member<P, T>>,
        timezones: &BTreeMap<T, i16>,
    ) -> Result<(), CastlistError<P, T>>
    where
        P: 'm,
        T: 'm,
    {
        let pronoun_roles: BTreeSet<T> =
            self.data.pronoun_roles.texts().into_iter().flatten().filter_map(snowflake).collect();
        if !pronoun_roles.is_empty() && self.roles.is_empty() {
            self.notes.general(Remark::NoRoles);
        }
        let ranked = self.guild.tribes.values().flat_map(|record| record.placements.keys());
        let ranked: BTreeSet<P> = ranked.cloned().collect();
        let mut torn = 0;
        for member in people {
            let is_cast = self.guild.profiles.contains_key(&member.id)
                || ranked.contains(&member.id)
                || member.roles.iter().any(|role| self.guild.tribes.contains_key(role));
            if !is_cast {
                continue;
            }
            let held = member.roles.iter().filter(|role| pronoun_roles.contains(role));
            let names: Vec<_> =
                held.filter_map(|role| self.roles.get(role)?.name.as_deref()).collect();
            let pronouns = (!names.is_empty()).then(|| cut(&names.join(", ")));
            let mut offsets = member.roles.iter().filter_map(|role| timezones.get(role)).copied();
            let offset = offsets.next();
            let had = self.guild.profile(&member.id).and_then(|it| it.utc_offset_minutes);
            torn += usize::from(had.is_none() && offsets.any(|other| Some(other) != offset));
            let avatar = member.avatar.clone().filter(|url| url.len() <= MAX_TEXT_CHARS);
            self.edit_profile(member.id.clone(), |profile| {
                profile.name = profile.name.take().or(member.name.as_deref().map(cut));
                profile.avatar = profile.avatar.take().or(avatar);
                profile.joined_at = profile.joined_at.or(member.joined_at);
                profile.pronouns = profile.pronouns.take().or(pronouns);
                profile.utc_offset_minutes = profile.utc_offset_minutes.or(offset);
            })?;
        }
        self.notes.count(Remark::SeveralTimezones, torn);
        Ok(())
    }
}
