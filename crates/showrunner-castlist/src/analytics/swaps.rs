//! Where each swap left each player, and what became of them.

use std::collections::BTreeMap;

use crate::lineup::Seat;
use crate::{Season, SeasonId, Stage, Status, Stint};

/// One swap or merge, from [`Analytics::swaps`](crate::Analytics::swaps).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SwapReport<P, T> {
    /// The id of its season.
    pub season: SeasonId,
    /// The name of its season.
    pub season_name: String,
    /// The episode that it came in.
    pub episode: u32,
    /// How many players were in the game.
    pub players_left: usize,
    /// The sizes of the old tribes.
    pub before: Vec<usize>,
    /// The sizes of the new tribes, with those whom the host placed afterwards.
    pub after: Vec<usize>,
    /// Everyone who went from an old tribe to a new one, in id order.
    pub fates: Vec<Fate<P, T>>,
}

impl<P, T> SwapReport<P, T> {
    /// Whether it left one tribe.
    pub fn is_merge(&self) -> bool {
        self.after.len() == 1
    }
}

/// Where a swap put one player, and what became of them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fate<P, T> {
    /// The player.
    pub player: P,
    /// Their old tribe.
    pub from: T,
    /// Their new tribe.
    pub to: T,
    /// How their old tribe's numbers stood on the new one.
    pub standing: Standing,
    /// Whether they went out before the next swap or the merge.
    pub voted_out: bool,
    /// Their finish in the season, once they have one.
    pub placement: Option<u32>,
}

/// How the numbers from a player's old tribe stand on their new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Standing {
    /// More came from it than from any other, and some came from another.
    Majority,
    /// It ties with another for the most.
    Even,
    /// More came from another, but they are not alone.
    Minority,
    /// Nobody else came from it.
    Alone,
    /// Everyone came from it.
    Intact,
}

/// How many came to one new tribe from each old one.
struct Blocs<'a, T> {
    sizes: BTreeMap<&'a T, usize>,
    largest: usize,
    tied_for_largest: usize,
}

impl<'a, T: Ord> Blocs<'a, T> {
    fn new(sizes: BTreeMap<&'a T, usize>) -> Self {
        let largest = sizes.values().copied().max().unwrap_or(0);
        let tied_for_largest = sizes.values().filter(|&&size| size == largest).count();
        Self { sizes, largest, tied_for_largest }
    }

    fn standing(&self, from: &T) -> Standing {
        match self.sizes.get(from).copied().unwrap_or(0) {
            0 | 1 => Standing::Alone,
            _ if self.sizes.len() == 1 => Standing::Intact,
            size if size < self.largest => Standing::Minority,
            _ if self.tied_for_largest > 1 => Standing::Even,
            _ => Standing::Majority,
        }
    }
}

fn sizes<'a, T: Ord + 'a>(tribes: &[T], of_each_player: impl Iterator<Item = &'a T>) -> Vec<usize> {
    let mut counts = BTreeMap::<&T, usize>::new();
    of_each_player.for_each(|tribe| *counts.entry(tribe).or_default() += 1);
    tribes.iter().map(|tribe| counts.get(tribe).copied().unwrap_or(0)).collect()
}

/// A first draw, from no tribes, is no swap and gets no report.
pub(super) fn reports<P: Clone + Ord, T: Clone + Ord>(
    season: &Season<P, T>,
    stages: &[Stage<'_, P, T>],
    paths: &BTreeMap<P, Vec<Stint<T>>>,
) -> Vec<SwapReport<P, T>> {
    let mut arrivals = vec![Vec::new(); stages.len()];
    for (player, path) in paths {
        for in_stage in path.chunk_by(|a, b| a.stage == b.stage) {
            arrivals[in_stage[0].stage].push((player, &in_stage[0].tribe));
        }
    }
    let steps = stages.iter().zip(stages.iter().zip(&arrivals).skip(1));
    let steps = steps.filter(|(before, _)| !before.lineup.tribes().is_empty());
    steps.map(|(before, (after, arrivals))| report(season, before, after, arrivals)).collect()
}

fn report<P: Clone + Ord, T: Clone + Ord>(
    season: &Season<P, T>,
    Stage { lineup: before, .. }: &Stage<'_, P, T>,
    after: &Stage<'_, P, T>,
    arrivals: &[(&P, &T)],
) -> SwapReport<P, T> {
    let old_tribe = |player| {
        before.seats.get(player).filter(|seat| seat.status.is_in_game())?.last_tribe.as_ref()
    };
    let moves: Vec<_> = arrivals
        .iter()
        .filter_map(|&(player, to)| Some((player, old_tribe(player)?, to)))
        .collect();
    let mut counts = BTreeMap::<&T, BTreeMap<&T, usize>>::new();
    for &(_, from, to) in &moves {
        *counts.entry(to).or_default().entry(from).or_default() += 1;
    }
    let blocs: BTreeMap<_, _> =
        counts.into_iter().map(|(to, sizes)| (to, Blocs::new(sizes))).collect();
    let fate = |(player, from, to): (&P, &T, &T)| Fate {
        player: player.clone(),
        from: from.clone(),
        to: to.clone(),
        standing: blocs[to].standing(from),
        voted_out: after.lineup.status(player) == Some(Status::Eliminated),
        placement: season.placement(player),
    };
    let destinations = after.swap.map_or(&[][..], |swap| &swap.destinations);
    SwapReport {
        season: season.id().clone(),
        season_name: season.name().to_owned(),
        episode: after.episode,
        players_left: before.players_left(),
        before: sizes(before.tribes(), before.seats.values().filter_map(Seat::tribe)),
        after: sizes(destinations, arrivals.iter().map(|&(_, to)| to)),
        fates: moves.into_iter().map(fate).collect(),
    }
}
