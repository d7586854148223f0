//! The lists that keep themselves: a season's jury, and its whole cast.

use std::collections::BTreeSet;

use super::order::Order;
use super::{Finishes, View, ViewOptions, Viewing};
use crate::{Castlists, Season, Sort};

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// The [jury](Season::jury) of one of this guild's seasons, as one section with no tribe.
    pub fn view_jury(&self, season: &Season<P, T>, options: &ViewOptions<P>) -> View<P, T> {
        self.view_of("Jury", season, season.jury().collect(), options)
    }

    /// Everyone who played in one of this guild's seasons or has a placement in it, as one section
    /// with no tribe.
    pub fn view_alumni(&self, season: &Season<P, T>, options: &ViewOptions<P>) -> View<P, T> {
        let players = season.lineup().seats.keys().chain(season.placements.keys());
        self.view_of("Alumni", season, players.collect(), options)
    }

    fn view_of(
        &self,
        name: &str,
        season: &Season<P, T>,
        players: BTreeSet<&P>,
        options: &ViewOptions<P>,
    ) -> View<P, T> {
        let viewing = Viewing {
            guild: self,
            lineup: None,
            finishes: Finishes::Season(season),
            order: Order::new(options.sort.unwrap_or(Sort::PlacementsAlpha), &[]),
            options,
        };
        viewing.finish(name, Some(season), vec![viewing.section(None, players)])
    }
}
