//! What a castlist shows of one player.

use std::collections::BTreeSet;
use std::fmt;
use std::time::SystemTime;

use super::{Finishes, NamedTribe, Viewing};
use crate::{Profile, Status, millis};

/// One player in a [`View`](crate::View).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card<P, T> {
    /// Their id.
    pub player: P,
    /// Their finish, once they have one.
    pub placement: Option<u32>,
    /// Where they stand, in a view of the tribes in play.
    pub status: Option<Status>,
    /// The name to show.
    pub name: Option<String>,
    /// Their pronouns.
    pub pronouns: Option<String>,
    /// Their age in years.
    pub age: Option<u16>,
    /// Their timezone, and the time there.
    pub local_time: Option<LocalTime>,
    /// When they joined the guild.
    pub joined_at: Option<SystemTime>,
    /// The tribes pinned to their card, then those that swaps have left on it.
    pub former_tribes: Vec<NamedTribe<T>>,
    /// The address of their picture.
    pub avatar: Option<String>,
}

impl<P: fmt::Display, T> Card<P, T> {
    /// Their name, or else their id.
    pub fn display_name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.player.to_string())
    }
}

/// The time on a player's clock. It prints as `21:05 UTC+5:30`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LocalTime {
    /// From 0 to 23.
    pub hour: u8,
    /// From 0 to 59.
    pub minute: u8,
    /// How far their clock is ahead of UTC.
    pub utc_offset_minutes: i16,
}

impl LocalTime {
    fn at(now: SystemTime, utc_offset_minutes: i16) -> Self {
        let minutes = i128::from(millis::from_time(now) / 60_000) + i128::from(utc_offset_minutes);
        let dial = |value: i128, size| u8::try_from(value.rem_euclid(size)).unwrap_or(0);
        Self {
            hour: dial(minutes.div_euclid(60), 24),
            minute: dial(minutes, 60),
            utc_offset_minutes,
        }
    }
}

impl fmt::Display for LocalTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02} UTC", self.hour, self.minute)?;
        let sign = if self.utc_offset_minutes < 0 { '-' } else { '+' };
        let offset = self.utc_offset_minutes.unsigned_abs();
        match (offset / 60, offset % 60) {
            (0, 0) => Ok(()),
            (hours, 0) => write!(f, "{sign}{hours}"),
            (hours, minutes) => write!(f, "{sign}{hours}:{minutes:02}"),
        }
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Viewing<'_, P, T> {
    pub(super) fn card(&self, player: &P, tribe: Option<&T>) -> Card<P, T> {
        let blank = Profile::new();
        let profile = self.guild.profile(player).unwrap_or(&blank);
        let mut seen = BTreeSet::new();
        let former = profile.former_tribes.iter().chain(self.left_by_swaps(player));
        Card {
            player: player.clone(),
            placement: self.placement(player, tribe),
            status: self.lineup.and_then(|lineup| lineup.status(player)),
            name: profile.name.clone(),
            pronouns: profile.pronouns.clone(),
            age: profile.age,
            local_time: profile
                .utc_offset_minutes
                .map(|offset| LocalTime::at(self.options.now, offset)),
            joined_at: profile.joined_at,
            former_tribes: former
                .filter(|id| seen.insert(*id))
                .map(|id| self.guild.named(id))
                .collect(),
            avatar: profile.avatar.clone(),
        }
    }

    /// Swaps from before an import are known only by who holds the old tribes' roles.
    fn left_by_swaps(&self, player: &P) -> Vec<&T> {
        let Some(lineup) = self.lineup else { return Vec::new() };
        let holds = |id: &&T| {
            let members = self.guild.tribes.get(id).and_then(|record| record.members.as_ref());
            members.is_some_and(|members| members.contains(player))
        };
        lineup.former_tribes().iter().filter(holds).chain(lineup.former_tribes_of(player)).collect()
    }

    fn placement(&self, player: &P, tribe: Option<&T>) -> Option<u32> {
        let ranked = || self.guild.tribes.get(tribe?)?.placements.get(player).copied();
        match self.finishes {
            Finishes::Until(lineup) => lineup.placement(player),
            Finishes::Season(season) if self.lineup.is_some() => season.placement(player),
            Finishes::Season(season) => season.placement(player).or_else(ranked),
            Finishes::Guild => ranked().or_else(|| self.guild.placement(None, player)),
        }
    }
}
