//! What any number of seasons add up to.

mod pairs;
mod swaps;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

pub use pairs::Together;
pub use swaps::{Fate, Standing, SwapReport};

use crate::Season;

/// Figures over seasons, which may come from one guild or from many.
///
/// Temporary splits and undone swaps count for nothing.
///
/// ```
/// use showrunner_castlist::{Analytics, CastlistId, Castlists};
///
/// let mut guild = Castlists::new();
/// guild.add_tribe(&CastlistId::active(), "Reef")?;
/// for player in ["Ana", "Bo", "Cy"] {
///     guild.place(player, "Reef")?;
/// }
/// guild.eliminate(["Ana"])?;
/// guild.begin_episode(3)?;
///
/// let analytics = Analytics::new(guild.seasons());
/// let closest = &analytics.closest_pairs(1)[0];
/// assert_eq!((closest.players, closest.episodes), ([&"Bo", &"Cy"], 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Analytics<P, T> {
    stays: pairs::Stays<P>,
    swaps: Vec<SwapReport<P, T>>,
}

/// How one kind of player fared after swaps. A player counts once for each swap.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Fortunes {
    /// How many there were.
    pub players: usize,
    /// How many went out before the next swap or the merge.
    pub voted_out: usize,
    /// How many won their season.
    pub won: usize,
    /// The mean finish of those who have one. A season in play has only its early ones.
    pub mean_placement: Option<f64>,
}

/// A way of changing the number of tribes, and when it tends to come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// The number of tribes before.
    pub from: usize,
    /// The number of tribes after; 1 for a merge.
    pub to: usize,
    /// How many swaps had this shape.
    pub count: usize,
    /// The median episode, or the lower of the middle two.
    pub episode: u32,
    /// The median number of players left, or the lower of the middle two.
    pub players_left: usize,
}

impl<P: Clone + Ord, T: Clone + Ord> Analytics<P, T> {
    /// Reads the seasons' histories, once. Pairs are worked out only when they are asked for.
    pub fn new<'a>(seasons: impl IntoIterator<Item = &'a Season<P, T>>) -> Self
    where
        P: 'a,
        T: 'a,
    {
        let mut stays = pairs::Collector::new();
        let mut reports = Vec::new();
        for season in seasons {
            let (stages, paths) = (season.stages(), season.paths());
            reports.extend(swaps::reports(season, &stages, &paths));
            stays.add(season, &paths);
        }
        Self { stays: stays.finish(), swaps: reports }
    }

    /// Every pair who shared a tribe, in id order. It holds one player's pairs at a time.
    pub fn time_together(&self) -> impl Iterator<Item = Together<'_, P>> {
        self.stays.pairs()
    }

    /// The `count` pairs who spent the most episodes together, the closest first.
    pub fn closest_pairs(&self, count: usize) -> Vec<Together<'_, P>> {
        let mut kept = BinaryHeap::new();
        for Together { players, episodes, seasons } in self.time_together() {
            kept.push((Reverse(episodes), players, seasons));
            if kept.len() > count {
                kept.pop();
            }
        }
        let pair = |(Reverse(episodes), players, seasons)| Together { players, episodes, seasons };
        kept.into_sorted_vec().into_iter().map(pair).collect()
    }

    /// Every swap and merge, in the order of the seasons given.
    pub fn swaps(&self) -> &[SwapReport<P, T>] {
        &self.swaps
    }

    /// Everyone whom a swap, not a merge, left with nobody from their old tribe.
    pub fn left_alone(&self) -> impl Iterator<Item = (&SwapReport<P, T>, &Fate<P, T>)> {
        self.fates().filter(|(_, fate)| fate.standing == Standing::Alone)
    }

    /// How those with this standing after a swap, not a merge, fared.
    pub fn fortunes(&self, standing: Standing) -> Fortunes {
        let fates = || self.fates().map(|(_, fate)| fate).filter(|fate| fate.standing == standing);
        let placements = || fates().filter_map(|fate| fate.placement);
        let (sum, placed) =
            placements().fold((0.0, 0.0), |(sum, n), p| (sum + f64::from(p), n + 1.0));
        Fortunes {
            players: fates().count(),
            voted_out: fates().filter(|fate| fate.voted_out).count(),
            won: placements().filter(|&placement| placement == 1).count(),
            mean_placement: (placed > 0.0).then(|| sum / placed),
        }
    }

    /// The shapes of the swaps and merges, the most common first.
    pub fn shapes(&self) -> Vec<Shape> {
        let mut by_shape = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
        for swap in &self.swaps {
            let timing = by_shape.entry((swap.before.len(), swap.after.len())).or_default();
            timing.0.push(swap.episode);
            timing.1.push(swap.players_left);
        }
        let shape = |((from, to), (episodes, left)): (_, (Vec<_>, _))| Shape {
            from,
            to,
            count: episodes.len(),
            episode: median(episodes),
            players_left: median(left),
        };
        let mut shapes: Vec<_> = by_shape.into_iter().map(shape).collect();
        shapes.sort_by_key(|shape| Reverse(shape.count));
        shapes
    }

    fn fates(&self) -> impl Iterator<Item = (&SwapReport<P, T>, &Fate<P, T>)> {
        let swaps = self.swaps.iter().filter(|swap| !swap.is_merge());
        swaps.flat_map(|swap| swap.fates.iter().map(move |fate| (swap, fate)))
    }
}

/// `values` is never empty.
fn median<N: Copy + Ord>(mut values: Vec<N>) -> N {
    let middle = (values.len() - 1) / 2;
    *values.select_nth_unstable(middle).1
}
