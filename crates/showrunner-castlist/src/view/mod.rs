//! A castlist as plain data, for any front end to draw.
//!
//! A view copies what it shows. A use case returns it after dropping the castlists, and one of an
//! earlier episode has no stored lineup to borrow from.

mod card;
mod collation;
mod honours;
mod order;
mod page;
mod vanity;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::time::SystemTime;

pub use card::{Card, LocalTime};
pub(crate) use collation::sort_key;
pub use page::Page;

use crate::{
    CastlistError, CastlistId, CastlistKind, Castlists, Lineup, Season, SeasonId, Sort, Tribe,
};

/// Who is looking at a castlist, when, and how they want it sorted.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct ViewOptions<P> {
    now: SystemTime,
    viewer: Option<P>,
    sort: Option<Sort>,
    has_everyone: bool,
}

impl<P> ViewOptions<P> {
    /// A view for nobody in particular. `now` gives each card its local time.
    pub fn new(now: SystemTime) -> Self {
        Self { now, viewer: None, sort: None, has_everyone: false }
    }

    /// Puts this player's tribe first.
    pub fn viewer(self, player: P) -> Self {
        Self { viewer: Some(player), ..self }
    }

    /// Sorts by this in place of the castlist's own sort.
    pub fn sort(self, sort: Sort) -> Self {
        Self { sort: Some(sort), ..self }
    }

    /// Ends a view of the tribes in play with one more section, of no tribe: the players who went
    /// out of earlier tribes, if there are any.
    pub fn everyone(self) -> Self {
        Self { has_everyone: true, ..self }
    }
}

/// A castlist, ready to draw. The same castlists and options always give the same order.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct View<P, T> {
    /// The castlist's name.
    pub name: String,
    /// The castlist's emoji.
    pub emoji: Option<String>,
    /// The castlist's description.
    pub description: Option<String>,
    /// The name of its season.
    pub season: Option<String>,
    /// The viewer's tribe, the others in the host's order, then any players on no tribe.
    pub sections: Vec<Section<P, T>>,
    /// The tribes that are shown as history, oldest first.
    pub former_tribes: Vec<NamedTribe<T>>,
}

/// One tribe of a [`View`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section<P, T> {
    /// The tribe, or `None` for the players who are in the game on no tribe.
    pub tribe: Option<NamedTribe<T>>,
    /// Its players, sorted.
    pub cards: Vec<Card<P, T>>,
    /// Whether its members are known. After an import without a member list they are not.
    pub is_complete: bool,
}

/// A tribe's id with its looks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedTribe<T> {
    /// Its id.
    pub id: T,
    /// Its name, if it has been given one.
    pub name: Option<String>,
    /// Its colour as `0xRRGGBB`.
    pub color: Option<u32>,
    /// Its emoji.
    pub emoji: Option<String>,
}

impl<T> NamedTribe<T> {
    fn new(id: T, look: &Tribe) -> Self {
        let Tribe { name, color, emoji } = look.clone();
        Self { id, name, color, emoji }
    }
}

impl<T: Display> NamedTribe<T> {
    /// Its name, or else its id.
    pub fn display_name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.id.to_string())
    }
}

/// Where the finishes on the cards come from.
#[derive(Clone, Copy)]
enum Finishes<'a, P, T> {
    Season(&'a Season<P, T>),
    /// Only the eliminations until then, so that a look back gives nothing away.
    Until(&'a Lineup<P, T>),
    Guild,
}

struct Viewing<'a, P, T> {
    guild: &'a Castlists<P, T>,
    /// Present when the view is of the tribes in play.
    lineup: Option<&'a Lineup<P, T>>,
    finishes: Finishes<'a, P, T>,
    order: order::Order<'a, P>,
    options: &'a ViewOptions<P>,
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// A castlist as it stands.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::{CastlistId, Castlists, Profile, ViewOptions};
    ///
    /// let (mut guild, active) = (Castlists::new(), CastlistId::active());
    /// guild.add_tribe(&active, "Reef")?;
    /// for (id, name) in [(1, "Zoe"), (2, "Émile"), (3, "Ana")] {
    ///     guild.set_profile(id, Profile::new().name(name))?;
    ///     guild.place(id, "Reef")?;
    /// }
    /// guild.eliminate([3])?;
    ///
    /// let view = guild.view(&active, &ViewOptions::new(UNIX_EPOCH))?;
    /// let cards = view.sections[0].cards.iter().map(|card| (card.player, card.placement));
    /// assert!(cards.eq([(2, None), (1, None), (3, Some(3))]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such castlist.
    pub fn view(
        &self,
        id: &CastlistId,
        options: &ViewOptions<P>,
    ) -> Result<View<P, T>, CastlistError<P, T>> {
        let castlist =
            self.castlist(id).ok_or_else(|| CastlistError::UnknownCastlist(id.clone()))?;
        let season = castlist.season().and_then(|id| self.find_season(id));
        let viewing = Viewing {
            guild: self,
            lineup: (castlist.kind() == CastlistKind::Active).then(|| self.lineup()),
            finishes: season.map_or(Finishes::Guild, Finishes::Season),
            order: order::Order::new(options.sort.unwrap_or(castlist.sort()), castlist.order()),
            options,
        };
        let tribes = self.tribes_on(castlist).into_iter().filter(|listed| !listed.is_former);
        let sections = tribes.map(|listed| {
            let tribe = NamedTribe::new(listed.id.clone(), listed.tribe);
            let is_complete = listed.members.is_some();
            // Old rankings name alumni who may have left the guild, and so hold no role.
            let record = self.tribes.get(listed.id).filter(|_| viewing.lineup.is_none());
            let ranked = record.into_iter().flat_map(|record| record.placements.keys());
            let members: BTreeSet<&P> =
                listed.members.into_iter().flatten().chain(ranked).collect();
            Section { is_complete, ..viewing.section(Some(tribe), members) }
        });
        Ok(View {
            emoji: castlist.emoji.clone(),
            description: castlist.description.clone(),
            ..viewing.finish(castlist.name(), season, sections.collect())
        })
    }

    /// A season's tribes at the end of an episode, with only the placements known by then.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::{CastlistId, Castlists, ViewOptions};
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// guild.place("Ana", "Reef")?;
    /// guild.begin_episode(2)?;
    /// guild.eliminate(["Ana"])?;
    ///
    /// let premiere = guild.view_episode(guild.season().id(), 1, &ViewOptions::new(UNIX_EPOCH))?;
    /// assert_eq!(premiere.sections[0].cards[0].placement, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such season.
    pub fn view_episode(
        &self,
        season: &SeasonId,
        episode: u32,
        options: &ViewOptions<P>,
    ) -> Result<View<P, T>, CastlistError<P, T>> {
        let season =
            self.find_season(season).ok_or_else(|| CastlistError::UnknownSeason(season.clone()))?;
        let lineup = season.as_of(episode);
        let viewing = Viewing {
            guild: self,
            lineup: Some(&lineup),
            finishes: Finishes::Until(&lineup),
            order: order::Order::new(options.sort.unwrap_or_default(), self.active.order()),
            options,
        };
        let tribes = lineup.cast_by_tribe().into_iter();
        let sections = tribes.map(|(id, members)| viewing.section(Some(self.named(id)), members));
        let name = format!("Episode {}", episode.min(season.episode()));
        Ok(viewing.finish(&name, Some(season), sections.collect()))
    }

    fn named(&self, id: &T) -> NamedTribe<T> {
        NamedTribe::new(id.clone(), self.tribe_or_blank(id))
    }
}

impl<'a, P: Clone + Ord, T: Clone + Ord> Viewing<'a, P, T> {
    fn section(
        &self,
        tribe: Option<NamedTribe<T>>,
        members: impl IntoIterator<Item = &'a P>,
    ) -> Section<P, T> {
        let id = tribe.as_ref().map(|tribe| &tribe.id);
        let mut cards: Vec<_> = members.into_iter().map(|player| self.card(player, id)).collect();
        self.order.apply(&mut cards);
        Section { tribe, cards, is_complete: true }
    }

    fn finish(
        &self,
        name: &str,
        season: Option<&Season<P, T>>,
        mut sections: Vec<Section<P, T>>,
    ) -> View<P, T> {
        let is_viewer = |card: &Card<P, T>| Some(&card.player) == self.options.viewer.as_ref();
        sections.sort_by_cached_key(|section| !section.cards.iter().any(is_viewer));
        let unplaced = self.lineup.map(|lineup| self.section(None, lineup.unplaced()));
        sections.extend(unplaced.filter(|section| !section.cards.is_empty()));
        if let Some(lineup) = self.lineup.filter(|_| self.options.has_everyone) {
            let cards = sections.iter().flat_map(|section| &section.cards);
            let shown: BTreeSet<&P> = cards.map(|card| &card.player).collect();
            let earlier = self.section(None, lineup.seats.keys().filter(|it| !shown.contains(it)));
            sections.extend(Some(earlier).filter(|section| !section.cards.is_empty()));
        }
        let former = self.lineup.into_iter().flat_map(Lineup::former_tribes);
        View {
            name: name.to_owned(),
            emoji: None,
            description: None,
            season: season.map(|season| season.name().to_owned()),
            sections,
            former_tribes: former.map(|id| self.guild.named(id)).collect(),
        }
    }
}
