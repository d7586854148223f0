//! Many draws, from which to estimate the odds where they cannot be counted.

use crate::walk::Walker;
use crate::{Budget, Dice, Failure, Model, Strategy};

/// The draws come in this many runs of one length. Those of one run may be alike, but the runs are
/// independent, so how far they disagree says how far to trust them.
pub const RUNS: usize = 16;
const LONGEST_RUN: usize = 256;
/// Exact draws are used if the work allows runs of this length.
const SHORTEST_EXACT_RUN: usize = 64;
/// A walk is noted this many times in the steps of one draw.
const NOTES: u64 = 24;
/// The most places to keep, over all players and draws.
const MOST_PLACES: usize = 20_000_000;

/// By player, their place in each draw, run after run.
pub fn sample(model: &Model, limit: u64, dice: &mut Dice<'_>) -> Result<Vec<Vec<u8>>, Failure> {
    let longest = LONGEST_RUN.min(MOST_PLACES / (RUNS * model.players));
    let walker = match Strategy::new(model, limit)? {
        Strategy::Walk(walker) => *walker,
        exact => {
            let budget = &mut Budget::new(limit);
            let mut draws = Draws::new(model);
            // The first few show whether enough will follow.
            let first = limit / SHORTEST_EXACT_RUN as u64;
            if budget.within(first, |budget| draws.add_exact(&exact, RUNS, dice, budget)) {
                draws.add_exact(&exact, RUNS * (longest - 1), dice, budget);
                return Ok(draws.in_whole_runs());
            }
            Walker::new(model, limit, &mut Budget::new(limit / 2)).ok_or(Failure::Unknown)?
        }
    };

    let notes = (limit / RUNS as u64).saturating_sub(walker.work) / (walker.work / NOTES).max(1);
    let length = usize::try_from(notes).unwrap_or(longest).clamp(8, longest);
    let (noise, mut draws) = (&mut dice.noise(), Draws::new(model));
    for _ in 0..RUNS {
        let walk = &mut walker.start(noise);
        draws.add(&walker.advance(walk, 1, noise));
        (1..length).for_each(|_| draws.add(&walker.advance(walk, NOTES, noise)));
    }
    Ok(draws.in_whole_runs())
}

struct Draws<'a> {
    model: &'a Model,
    by_player: Vec<Vec<u8>>,
}

impl<'a> Draws<'a> {
    fn new(model: &'a Model) -> Self {
        Self { model, by_player: vec![Vec::new(); model.players] }
    }

    fn add(&mut self, places: &[usize]) {
        for (draws, &place) in self.by_player.iter_mut().zip(places) {
            draws.push(u8::try_from(place).unwrap_or(u8::MAX));
        }
    }

    /// Returns whether the work was enough for all of them.
    fn add_exact(
        &mut self,
        exact: &Strategy,
        count: usize,
        dice: &mut Dice<'_>,
        budget: &mut Budget,
    ) -> bool {
        (0..count)
            .all(|_| exact.draw_within(self.model, dice, budget).map(|it| self.add(&it)).is_ok())
    }

    fn in_whole_runs(mut self) -> Vec<Vec<u8>> {
        self.by_player.iter_mut().for_each(|draws| draws.truncate(draws.len() / RUNS * RUNS));
        self.by_player
    }
}
