//! One castlist: its name, its tribes and how it is sorted.

use std::collections::BTreeSet;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::limits::{check_count, check_length, checked_name, first_repeat};
use crate::{
    CastlistError, CastlistId, MAX_NAME_CHARS, MAX_PLAYERS, MAX_TEXT_CHARS, MAX_TRIBES, SeasonId,
    Tribe, millis,
};

/// What a castlist is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CastlistKind {
    /// The tribes in play. A guild has exactly one.
    Active,
    /// Tribes as they were before a swap. It never changes.
    Archive,
    /// A list of the host's own, such as the jury or past winners.
    Custom,
}

/// The order of the players within each tribe of a castlist.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sort {
    /// Those still playing from A to Z, then the finishers from 1st.
    #[default]
    Placements,
    /// The finishers from 1st, then those still playing from A to Z.
    PlacementsAlpha,
    /// By name, from A to Z.
    Alphabetical,
    /// By name, from Z to A.
    ReverseAlpha,
    /// By the best of each player's former tribes: seasons by number (`S2 - Fiji`, `Season Ten`),
    /// then names that begin with a letter, a digit, or anything else.
    VanityRole,
    /// Youngest first.
    Age,
    /// From west to east.
    Timezone,
    /// Whoever joined the guild first.
    JoinDate,
    /// In the host's [order](Castlist::order).
    Custom,
}

/// A named list of tribes. [`Castlists::tribes_on`](crate::Castlists::tribes_on) gives the tribes
/// and their members.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Castlist<P, T> {
    pub(crate) id: CastlistId,
    pub(crate) name: String,
    pub(crate) description: Option<String>,
    pub(crate) emoji: Option<String>,
    pub(crate) season: Option<SeasonId>,
    pub(crate) created_by: Option<P>,
    pub(crate) created_at: Option<u64>,
    pub(crate) sort: Sort,
    pub(crate) order: Vec<P>,
    pub(crate) contents: Contents<P, T>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    rename_all = "snake_case",
    bound(deserialize = "P: Ord + Deserialize<'de>, T: Deserialize<'de>")
)]
pub(crate) enum Contents<P, T> {
    /// The current season's lineup has the tribes.
    Active,
    Archive(Vec<FrozenTribe<P, T>>),
    Custom(Vec<T>),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound(deserialize = "P: Ord + Deserialize<'de>, T: Deserialize<'de>"))]
pub(crate) struct FrozenTribe<P, T> {
    pub(crate) id: T,
    pub(crate) tribe: Tribe,
    pub(crate) members: Option<BTreeSet<P>>,
}

impl<P, T> Castlist<P, T> {
    pub(crate) fn new(id: CastlistId, name: String, contents: Contents<P, T>) -> Self {
        Self {
            id,
            name,
            description: None,
            emoji: None,
            season: None,
            created_by: None,
            created_at: None,
            sort: Sort::default(),
            order: Vec::new(),
            contents,
        }
    }

    /// Its identity. Two castlists may share a name, but never an id.
    pub fn id(&self) -> &CastlistId {
        &self.id
    }

    /// The name to show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is for.
    pub fn kind(&self) -> CastlistKind {
        match self.contents {
            Contents::Active => CastlistKind::Active,
            Contents::Archive(_) => CastlistKind::Archive,
            Contents::Custom(_) => CastlistKind::Custom,
        }
    }

    /// A line to show under the name.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// An emoji to show beside the name.
    pub fn emoji(&self) -> Option<&str> {
        self.emoji.as_deref()
    }

    /// The season whose placements it shows. Without one it shows the guild's own.
    pub fn season(&self) -> Option<&SeasonId> {
        self.season.as_ref()
    }

    /// Who created it, if that is known.
    pub fn created_by(&self) -> Option<&P> {
        self.created_by.as_ref()
    }

    /// When it was created, if that is known.
    pub fn created_at(&self) -> Option<SystemTime> {
        self.created_at.map(millis::to_time)
    }

    /// How the players of each tribe are ordered.
    pub fn sort(&self) -> Sort {
        self.sort
    }

    /// The host's order, for [`Sort::Custom`].
    pub fn order(&self) -> &[P] {
        &self.order
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Castlist<P, T> {
    pub(crate) fn check(&self) -> Result<(), CastlistError<P, T>> {
        checked_name("castlist's name", &self.name)?;
        check_length("castlist's id", Some(self.id.as_str()), MAX_TEXT_CHARS)?;
        check_length("description", self.description.as_deref(), MAX_TEXT_CHARS)?;
        check_length("castlist's emoji", self.emoji.as_deref(), MAX_NAME_CHARS)?;
        check_count("players", self.order.len(), MAX_PLAYERS)?;
        if let Some(player) = first_repeat(&self.order) {
            return Err(CastlistError::RepeatedPlayer(player.clone()));
        }
        let tribes: Vec<&T> = match &self.contents {
            Contents::Active => Vec::new(),
            Contents::Custom(tribes) => tribes.iter().collect(),
            Contents::Archive(tribes) => {
                tribes.iter().try_for_each(|frozen| frozen.tribe.check())?;
                tribes.iter().map(|frozen| &frozen.id).collect()
            }
        };
        check_count("tribes", tribes.len(), MAX_TRIBES)?;
        first_repeat(tribes)
            .map_or(Ok(()), |tribe| Err(CastlistError::RepeatedTribe(tribe.clone())))
    }
}
