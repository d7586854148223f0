//! Odds that are estimated from many draws, where exact ones are out of reach.

use std::fmt;

use rand::Rng;

use super::engine::{self, Dice, RUNS};
use super::{Draw, DrawError};

impl<P: Clone + Ord, T: Clone + Ord> Draw<P, T> {
    /// Estimates the odds from up to about 4,000 draws, as many as the work limit allows.
    ///
    /// Use it when [`allocations`](Self::allocations) or their odds run out of work. The draws are
    /// thrown away, so they tell nothing about the real one if `rng` is not that one's.
    ///
    /// ```
    /// use rand::{SeedableRng, rngs::StdRng};
    /// use showrunner_swap::{DrawSetup, Rule};
    ///
    /// let draw = DrawSetup::new(1..=6, ["Luzon", "Solana"]).rule(Rule::apart([1, 2])).check()?;
    /// let odds = draw.estimate_odds(&mut StdRng::seed_from_u64(1))?;
    /// let chance = odds.together(&1, &3).unwrap();
    /// assert!((chance.to_f64() - 0.5).abs() < 2.0 * chance.margin());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the rules are impossible, or the work limit runs out before any draw.
    pub fn estimate_odds(
        &self,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<EstimatedOdds<P, T>, DrawError<P, T>> {
        let mut fill = |bytes: &mut [u8]| rng.fill_bytes(bytes);
        let places = engine::sample(&self.model, self.work_limit, &mut Dice::new(&mut fill))
            .map_err(|failure| self.explain(failure))?;
        let mut tribes = self.tribes.clone();
        tribes.sort_unstable();
        Ok(EstimatedOdds { players: self.players.clone(), tribes, places })
    }
}

/// The odds of a draw as [`Draw::estimate_odds`] found them. Unlike [`Odds`](super::Odds), they
/// cannot show that anything is certain.
#[derive(Clone)]
pub struct EstimatedOdds<P, T> {
    /// Both in order of id.
    players: Vec<P>,
    tribes: Vec<T>,
    /// By player and draw: an index into `tribes`, or their number for a leftover.
    places: Vec<Vec<u8>>,
}

impl<P, T> EstimatedOdds<P, T> {
    /// How many draws they come from.
    pub fn draws(&self) -> usize {
        self.places[0].len()
    }
}

impl<P: Ord, T: Ord> EstimatedOdds<P, T> {
    /// The chance that a player goes to a tribe; `None` if either is not in the draw.
    pub fn on_tribe(&self, player: &P, tribe: &T) -> Option<Estimate> {
        self.in_place(player, self.tribes.binary_search(tribe).ok()?)
    }

    /// The chance that a player is left over; `None` if they are not in the draw.
    pub fn left_over(&self, player: &P) -> Option<Estimate> {
        self.in_place(player, self.tribes.len())
    }

    /// The chance that two players share a tribe; `None` if either is not in the draw.
    pub fn together(&self, a: &P, b: &P) -> Option<Estimate> {
        let (a, b) = (self.places_of(a)?, self.places_of(b)?);
        let is_shared =
            |draw: usize| a[draw] == b[draw] && usize::from(a[draw]) < self.tribes.len();
        Some(Estimate::new(a.len(), is_shared))
    }

    fn in_place(&self, player: &P, place: usize) -> Option<Estimate> {
        let places = self.places_of(player)?;
        Some(Estimate::new(places.len(), |draw| usize::from(places[draw]) == place))
    }

    fn places_of(&self, player: &P) -> Option<&[u8]> {
        Some(&self.places[self.players.binary_search(player).ok()?])
    }
}

impl<P, T> fmt::Debug for EstimatedOdds<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EstimatedOdds").field("draws", &self.draws()).finish_non_exhaustive()
    }
}

/// An estimated chance, with its margin. It displays as "about 31% ± 2", in percentage points.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    chance: f64,
    margin: f64,
}

impl Estimate {
    /// The margin is the wider of two 95% intervals. Wilson's holds for independent draws, even at
    /// a chance near 0 or 1. Student's, over the runs, holds although a run's draws may be alike.
    fn new(draws: usize, happens: impl Fn(usize) -> bool) -> Self {
        const NORMAL: f64 = 1.96;
        const STUDENT: f64 = 2.131;
        const _: () = assert!(RUNS == 16, "`STUDENT` is for 15 degrees of freedom");
        let float = |count: usize| f64::from(u32::try_from(count).unwrap_or(u32::MAX));
        let (length, runs, draws) = (draws / RUNS, float(RUNS), float(draws));
        let hits =
            |run: usize| (run * length..(run + 1) * length).filter(|&it| happens(it)).count();
        let hits: [usize; RUNS] = std::array::from_fn(hits);
        let chance = float(hits.iter().sum()) / draws;

        let squares = hits.iter().map(|&hits| (float(hits) / float(length) - chance).powi(2));
        let between_runs = STUDENT * (squares.sum::<f64>() / (runs * (runs - 1.0))).sqrt();
        let pull = NORMAL * NORMAL / draws;
        let spread = (pull * chance * (1.0 - chance) + pull * pull / 4.0).sqrt();
        let wilson = (spread + pull * (chance - 0.5).abs()) / (1.0 + pull);
        Self { chance, margin: wilson.max(between_runs) }
    }

    /// The share of the draws in which it happened, from 0 to 1.
    pub fn to_f64(self) -> f64 {
        self.chance
    }

    /// The true chance is within this of the estimate about 19 times in 20.
    pub fn margin(self) -> f64 {
        self.margin
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("about {:.0}% ± {}", 100.0 * self.chance, (100.0 * self.margin).ceil()))
    }
}
