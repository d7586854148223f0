//! Proves rules impossible from a small part of the draw.
//!
//! A full count may run out of work before it reaches the handful of players who cannot be seated.
//! Here a few units are placed in every tribe, or one tribe is filled from every unit.

use std::cmp::Reverse;

use crate::build::Patience;
use crate::graph::Graph;
use crate::order::{orders, rivals_first};
use crate::puzzle::{Bound, Place, Puzzle, SEATS};
use crate::{Budget, Model, Stop};

/// Whether it found a proof that `rules` cannot all hold.
pub fn refute(model: &Model, rules: &[usize], budget: &mut Budget) -> bool {
    let puzzle = match Puzzle::new(model, rules, budget) {
        Ok(puzzle) => puzzle,
        Err(stop) => return stop == Stop::Impossible,
    };
    let steps = budget.left() / 2;
    [place_few_units, fill_single_tribes].into_iter().any(|attempt| {
        budget.within(steps, |budget| attempt(&puzzle, budget)) == Err(Stop::Impossible)
    })
}

/// Places the units of several players by themselves, and then each knot of rivals.
pub fn place_few_units(puzzle: &Puzzle, budget: &mut Budget) -> Result<(), Stop> {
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

/// Each tribe must be fillable, and some tribe must be fillable around each unit of several players.
pub fn fill_single_tribes(puzzle: &Puzzle, budget: &mut Budget) -> Result<(), Stop> {
    let twins = puzzle.twins();
    let tribes: Vec<usize> = (0..puzzle.tribes()).filter(|&tribe| twins[tribe] == tribe).collect();

    let size = |unit: usize| puzzle.units[unit].players.len();
    let mut guests = puzzle.members[SEATS].clone();
    guests.retain(|&unit| {
        puzzle.pool.is_none() && puzzle.units[unit].pin.is_none() && size(unit) > 1
    });
    guests.sort_by_key(|&unit| Reverse(size(unit)));
    let around_guests = guests.into_iter().map(|guest| (&tribes[..], Some(guest)));
    for (tribes, guest) in around_guests.chain(tribes.chunks(1).map(|tribe| (tribe, None))) {
        let mut options = tribes.iter().flat_map(|&tribe| {
            let Place { row, row_with_extra_seat } = puzzle.places[tribe];
            row_with_extra_seat.into_iter().chain([row]).map(move |row| (tribe, row))
        });
        let is_impossible = |(tribe, row)| {
            let fill = |budget: &mut Budget| fill(puzzle, tribe, row, guest, budget);
            budget.within(budget.left() / 2, fill) == Err(Stop::Impossible)
        };
        if options.all(is_impossible) {
            return Err(Stop::Impossible);
        }
    }
    Ok(())
}

/// Fills one tribe, with the bounds of one row, as if everyone else could be left over.
fn fill(
    puzzle: &Puzzle,
    tribe: usize,
    row: usize,
    guest: Option<usize>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    budget.spend(puzzle.bytes())?;
    budget.hold(3 * puzzle.bytes())?;
    let players: usize = puzzle.units.iter().map(|unit| unit.players.len()).sum();
    let others = players - puzzle.rows[row][SEATS].max as usize;
    let mut pool = vec![Bound::between(0, others); puzzle.groups()];
    pool[SEATS] = Bound::between(others, others);
    let mut alone = Puzzle {
        rows: vec![puzzle.rows[row].clone(), pool],
        places: [0, 1].map(|row| Place { row, row_with_extra_seat: None }).into(),
        pool: Some(1),
        extra_seats: 0,
        gap: None,
        ..puzzle.clone()
    };
    for (index, unit) in alone.units.iter_mut().enumerate() {
        let pin = if guest == Some(index) { Some(tribe) } else { unit.pin };
        unit.pin = pin.map(|pin| usize::from(pin != tribe));
    }
    Graph::new(&alone, &orders(&alone, budget)?[0], Patience::Forecast, budget).map(drop)
}
