//! Proves rules impossible by placing only a few units.
//!
//! A full count may run out of work before it reaches the handful of players who cannot be seated.
//! Here each knot of rivals is placed alone, under every rule, and then all the larger units are.

use std::cmp::Reverse;

use super::build::Patience;
use super::graph::Graph;
use super::order::rivals_first;
use super::puzzle::{Puzzle, SEATS};
use super::{Budget, Model, Stop};

/// Whether it found a proof that `rules` cannot all hold.
pub(super) fn refute(model: &Model, rules: &[usize], budget: &mut Budget) -> bool {
    try_parts(model, rules, budget) == Err(Stop::Impossible)
}

fn try_parts(model: &Model, rules: &[usize], budget: &mut Budget) -> Result<(), Stop> {
    let puzzle = &Puzzle::new(model, rules, budget)?;
    let size = |unit: usize| puzzle.units[unit].players.len();
    let mut free = puzzle.members[SEATS].clone();
    free.retain(|&unit| puzzle.units[unit].pin.is_none());

    let mut parts = knots(puzzle, &rivals_first(puzzle, &free, budget)?);
    // The most entangled come first, since the work may not reach the end.
    parts.sort_by_cached_key(|knot| {
        Reverse(knot.iter().map(|&unit| size(unit) + puzzle.cliques(unit).len()).sum::<usize>())
    });
    free.retain(|&unit| size(unit) > 1);
    free.sort_by_key(|&unit| Reverse(size(unit)));
    parts.insert(0, free);

    for part in parts {
        let place = |budget: &mut Budget| Graph::new(puzzle, &part, Patience::Never, budget);
        match budget.within(budget.left() / 4, place) {
            Err(Stop::Impossible) => return Err(Stop::Impossible),
            Ok(_) | Err(Stop::OutOfWork) => budget.spend(puzzle.units.len())?,
        }
    }
    Ok(())
}

/// Cuts an order wherever a unit has no rival before it. A unit with no rivals at all is a knot
/// only if it has several players.
fn knots(puzzle: &Puzzle, order: &[usize]) -> Vec<Vec<usize>> {
    let mut knots: Vec<Vec<usize>> = Vec::new();
    let mut is_open = vec![false; puzzle.groups()];
    for &unit in order {
        let cliques = puzzle.cliques(unit);
        match knots.last_mut() {
            Some(knot) if cliques.iter().any(|&(clique, _)| is_open[clique]) => knot.push(unit),
            _ if cliques.is_empty() && puzzle.units[unit].players.len() == 1 => {}
            _ => knots.push(vec![unit]),
        }
        for &(clique, _) in cliques {
            is_open[clique] = true;
        }
    }
    knots
}
