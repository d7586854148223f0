//! How long each pair of players shared a tribe.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::{Entry, Event, Season, Stint};

/// Two players who shared a tribe.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Together<'a, P> {
    /// The two, in id order.
    pub players: [&'a P; 2],
    /// For how many episodes. The episode of a swap or a move counts for the new tribe, and a
    /// player's last episode counts in full.
    pub episodes: u64,
    /// In how many seasons.
    pub seasons: usize,
}

/// One player's time in one camp, which is a tribe during one stage of one season.
#[derive(Debug, Clone)]
struct Stay {
    season: usize,
    camp: usize,
    episodes: Range<u64>,
}

pub(super) struct Collector<P> {
    by_player: BTreeMap<P, Vec<Stay>>,
    seasons: usize,
    camps: usize,
}

impl<P: Clone + Ord> Collector<P> {
    pub(super) fn new() -> Self {
        Self { by_player: BTreeMap::new(), seasons: 0, camps: 0 }
    }

    pub(super) fn add<T: Clone + Ord>(
        &mut self,
        season: &Season<P, T>,
        paths: &BTreeMap<P, Vec<Stint<T>>>,
    ) {
        let mut eliminations = BTreeSet::new();
        for Entry { episode, event } in season.story() {
            if let Event::Eliminated(players) = event {
                eliminations.extend(players.iter().map(|player| (player, *episode)));
            }
        }
        let mut camps = BTreeMap::new();
        for (player, path) in paths {
            let stays = self.by_player.entry(player.clone()).or_default();
            for (index, stint) in path.iter().enumerate() {
                let next = path.get(index + 1);
                // Whoever is voted out spent that episode in camp. Whoever moves or is exiled did not.
                let stays_it_out =
                    stint.until.is_none_or(|last| eliminations.contains(&(player, last)));
                let end =
                    u64::from(stint.until.unwrap_or(season.episode())) + u64::from(stays_it_out);
                let end = next.map_or(end, |next| end.min(next.from.into()));
                let unused = self.camps + camps.len();
                let camp = *camps.entry((stint.stage, &stint.tribe)).or_insert(unused);
                stays.push(Stay { season: self.seasons, camp, episodes: stint.from.into()..end });
            }
        }
        self.camps += camps.len();
        self.seasons += 1;
    }

    pub(super) fn finish(self) -> Stays<P> {
        let players: Vec<_> = self.by_player.into_iter().collect();
        let mut camps = vec![Vec::new(); self.camps];
        for (player, (_, stays)) in players.iter().enumerate() {
            for stay in stays {
                camps[stay.camp].push((player, stay.episodes.clone()));
            }
        }
        Stays { players, camps }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Stays<P> {
    /// In id order, each with their stays from the first season on.
    players: Vec<(P, Vec<Stay>)>,
    /// Who stayed in each camp and when, by their place in `players` and in that order.
    camps: Vec<Vec<(usize, Range<u64>)>>,
}

#[derive(Clone, Default)]
struct Tally {
    episodes: u64,
    seasons: usize,
    last_season: Option<usize>,
}

impl<P> Stays<P> {
    pub(super) fn pairs(&self) -> impl Iterator<Item = Together<'_, P>> {
        let mut tallies = vec![Tally::default(); self.players.len()];
        (0..self.players.len()).flat_map(move |first| self.pairs_from(first, &mut tallies))
    }

    /// The pairs of one player with those after them. It leaves `tallies` blank again.
    fn pairs_from(&self, first: usize, tallies: &mut [Tally]) -> Vec<Together<'_, P>> {
        let (player, stays) = &self.players[first];
        let mut met = Vec::new();
        for Stay { season, camp, episodes } in stays {
            let camp = &self.camps[*camp];
            for (other, theirs) in &camp[camp.partition_point(|(other, _)| *other <= first)..] {
                let shared =
                    episodes.end.min(theirs.end).saturating_sub(episodes.start.max(theirs.start));
                if shared == 0 {
                    continue;
                }
                let tally = &mut tallies[*other];
                if tally.episodes == 0 {
                    met.push(*other);
                }
                tally.episodes += shared;
                tally.seasons += usize::from(tally.last_season.replace(*season) != Some(*season));
            }
        }
        met.sort_unstable();
        let together = |other: usize| {
            let Tally { episodes, seasons, .. } = std::mem::take(&mut tallies[other]);
            Together { players: [player, &self.players[other].0], episodes, seasons }
        };
        met.into_iter().map(together).collect()
    }
}
