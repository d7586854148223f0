//! Everything that one guild knows, and the ways to read it.

use std::collections::{BTreeMap, BTreeSet};

use crate::castlist::{Contents, FrozenTribe};
use crate::tribe::TribeRecord;
use crate::{
    Castlist, CastlistId, CastlistKind, Lineup, ListedTribe, Profile, Season, SeasonId, SeasonPlan,
    Tribe,
};

/// One guild's players, tribes, castlists and seasons: the value to load, edit and save.
///
/// A new one has an empty active castlist, at episode 1 of "Season 1". `P` identifies a player
/// or a host, and `T` a tribe; on Discord they are user and role ids.
///
/// ```
/// use showrunner_castlist::{CastlistId, Castlists};
///
/// let mut guild = Castlists::new();
/// guild.add_tribe(&CastlistId::active(), "Reef")?;
/// for player in ["Ana", "Bo", "Cy"] {
///     guild.place(player, "Reef")?;
/// }
/// guild.eliminate(["Bo"])?;
///
/// assert_eq!(guild.lineup().members(&"Reef").collect::<Vec<_>>(), [&"Ana", &"Cy"]);
/// assert_eq!(guild.season().placement(&"Bo"), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Castlists<P, T> {
    pub(crate) profiles: BTreeMap<P, Profile<T>>,
    /// Those to whom a sync gives no new profile.
    pub(crate) forgotten: BTreeSet<P>,
    pub(crate) tribes: BTreeMap<T, TribeRecord<P>>,
    pub(crate) active: Castlist<P, T>,
    /// Archives and custom castlists, oldest first.
    pub(crate) others: Vec<Castlist<P, T>>,
    /// The ids of deleted castlists and withdrawn archives, so that a stale button finds nothing.
    pub(crate) retired: BTreeSet<CastlistId>,
    pub(crate) past: Vec<Season<P, T>>,
    pub(crate) current: Season<P, T>,
    pub(crate) plan: SeasonPlan<P, T>,
    /// The finishes shown by castlists that have no season.
    pub(crate) placements: BTreeMap<P, u32>,
}

impl<P, T> Default for Castlists<P, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P, T> Castlists<P, T> {
    /// A guild with no players or tribes.
    pub fn new() -> Self {
        let current = Season::new("season_1".into(), "Season 1".to_owned());
        let active = Castlist {
            season: Some(current.id.clone()),
            ..Castlist::new(CastlistId::active(), "Active Castlist".to_owned(), Contents::Active)
        };
        Self {
            profiles: BTreeMap::new(),
            forgotten: BTreeSet::new(),
            tribes: BTreeMap::new(),
            active,
            others: Vec::new(),
            retired: BTreeSet::new(),
            past: Vec::new(),
            current,
            plan: SeasonPlan::new(),
            placements: BTreeMap::new(),
        }
    }

    /// The tribes in play, and where each player stands.
    pub fn lineup(&self) -> &Lineup<P, T> {
        self.current.lineup()
    }

    /// The current season.
    pub fn season(&self) -> &Season<P, T> {
        &self.current
    }

    /// Every season, oldest first and the current one last.
    pub fn seasons(&self) -> impl DoubleEndedIterator<Item = &Season<P, T>> {
        self.past.iter().chain([&self.current])
    }

    /// The season with an id.
    pub fn find_season(&self, id: &SeasonId) -> Option<&Season<P, T>> {
        self.seasons().rev().find(|season| season.id == *id)
    }

    /// The castlist of the tribes in play.
    pub fn active(&self) -> &Castlist<P, T> {
        &self.active
    }

    /// Every castlist: the active one, then the others from the oldest.
    pub fn castlists(&self) -> impl DoubleEndedIterator<Item = &Castlist<P, T>> {
        std::iter::once(&self.active).chain(&self.others)
    }

    /// The archives, oldest first.
    pub fn archives(&self) -> impl DoubleEndedIterator<Item = &Castlist<P, T>> {
        self.others.iter().filter(|castlist| castlist.kind() == CastlistKind::Archive)
    }

    /// The castlist with an id.
    pub fn castlist(&self, id: &CastlistId) -> Option<&Castlist<P, T>> {
        self.castlists().find(|castlist| castlist.id == *id)
    }

    /// Every profile, in id order.
    pub fn profiles(&self) -> impl ExactSizeIterator<Item = (&P, &Profile<T>)> {
        self.profiles.iter()
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// A player's profile, if one was set.
    pub fn profile(&self, player: &P) -> Option<&Profile<T>> {
        self.profiles.get(player)
    }

    /// How a tribe looks now, if that was set.
    pub fn tribe(&self, id: &T) -> Option<&Tribe> {
        self.tribes.get(id).map(|record| &record.tribe)
    }

    /// A player's finish in a season, or among the guild's own placements for `None`.
    pub fn placement(&self, season: Option<&SeasonId>, player: &P) -> Option<u32> {
        match season {
            Some(id) => self.find_season(id)?.placement(player),
            None => self.placements.get(player).copied(),
        }
    }

    /// The tribes of one of this guild's castlists with their members, always in the same order.
    ///
    /// The active castlist lists the tribes in play, then those shown as history. A custom one
    /// gives a tribe in play its present cast; any other has the members last set or synced, or
    /// else those of its latest archive.
    pub fn tribes_on<'a>(&'a self, castlist: &'a Castlist<P, T>) -> Vec<ListedTribe<'a, P, T>> {
        let listed = |id, members, is_former| ListedTribe {
            id,
            tribe: self.tribe_or_blank(id),
            members,
            is_former,
        };
        match &castlist.contents {
            Contents::Active => {
                let in_play = self.lineup().cast_by_tribe().into_iter();
                let former = self.lineup().former_tribes().iter();
                in_play
                    .map(|(id, members)| listed(id, Some(members), false))
                    .chain(former.map(|id| listed(id, Some(Vec::new()), true)))
                    .collect()
            }
            Contents::Archive(tribes) => tribes
                .iter()
                .map(|FrozenTribe { id, tribe, members }| {
                    let members = members.as_ref().map(|members| members.iter().collect());
                    ListedTribe { id, tribe, members, is_former: false }
                })
                .collect(),
            Contents::Custom(tribes) => {
                let mut in_play = BTreeMap::new();
                if self.lineup().tribes().iter().any(|tribe| tribes.contains(tribe)) {
                    in_play.extend(self.lineup().cast_by_tribe());
                }
                tribes
                    .iter()
                    .map(|id| {
                        listed(
                            id,
                            in_play.remove(id).or_else(|| self.members_out_of_play(id)),
                            false,
                        )
                    })
                    .collect()
            }
        }
    }

    fn members_out_of_play(&self, id: &T) -> Option<Vec<&P>> {
        let archived = || {
            self.others.iter().rev().find_map(|castlist| match &castlist.contents {
                Contents::Archive(tribes) => {
                    tribes.iter().find(|tribe| tribe.id == *id)?.members.as_ref()
                }
                _ => None,
            })
        };
        let members = self.tribes.get(id).and_then(|record| record.members.as_ref());
        Some(members.or_else(archived)?.iter().collect())
    }

    pub(crate) fn tribe_or_blank(&self, id: &T) -> &Tribe {
        static BLANK: Tribe = Tribe::new();
        self.tribe(id).unwrap_or(&BLANK)
    }
}
