//! The order in which to place units. It never changes a count, but decides its cost: the fewer
//! groups are half placed at once, the fewer states there are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::puzzle::Puzzle;
use crate::{Budget, Stop, narrow};

/// The most values of a category whose best order is worth finding exactly.
const MOST_VALUES_TO_ORDER: usize = 10;

/// The orders worth trying, the likeliest first. Pinned and loose units are left out.
pub fn orders(puzzle: &Puzzle, budget: &mut Budget) -> Result<Vec<Vec<usize>>, Stop> {
    budget.spend(puzzle.bytes())?;
    let by_value = by_value(puzzle, budget)?;
    let cliques = puzzle.groups() - puzzle.first_clique;
    if cliques == 0 {
        return Ok(vec![by_value]);
    }
    let rivals_first = rivals_first(puzzle, &by_value, budget)?;
    Ok(if puzzle.families.is_empty() {
        vec![rivals_first]
    } else if cliques >= by_value.len() {
        vec![rivals_first, by_value]
    } else {
        vec![by_value, rivals_first]
    })
}

/// Finishes one value of the category with most values before starting the next.
fn by_value(puzzle: &Puzzle, budget: &mut Budget) -> Result<Vec<usize>, Stop> {
    let mut families = puzzle.families.clone();
    families.sort_by_key(|family| Reverse(family.len()));
    let main = families.first().cloned().unwrap_or_default();
    let is_placed_here =
        |unit: usize| puzzle.units[unit].pin.is_none() && !puzzle.units[unit].loose;

    let turns = turns(puzzle, &main, budget)?;
    let turn_of: Vec<usize> = (0..puzzle.units.len())
        .map(|unit| values(puzzle, unit, &main).map(|v| turns[v]).min().unwrap_or(main.len()))
        .collect();

    // Within a value, those who end a ban go first and those who start one go last.
    let mut lateness = vec![0_isize; puzzle.units.len()];
    for clique in &puzzle.members[puzzle.first_clique..] {
        let rivals = || clique.iter().copied().filter(|&unit| is_placed_here(unit));
        let last = rivals().map(|unit| turn_of[unit]).max();
        if rivals().count() > 1 {
            rivals().for_each(|u| lateness[u] += if Some(turn_of[u]) == last { -1 } else { 1 });
        }
    }

    let mut order: Vec<usize> = (0..puzzle.units.len()).filter(|&u| is_placed_here(u)).collect();
    // Under a gap, placing the outliers first leaves the narrowest reach to each tribe.
    let total: i64 = puzzle.units.iter().map(|unit| unit.strength).sum();
    let typical = total / i64::from(narrow(puzzle.units.len()).max(1));
    order.sort_by_cached_key(|&unit| {
        let straddles = values(puzzle, unit, &main).skip(1).count().cast_signed();
        let others = families.iter().skip(1).take(3);
        let others: Vec<_> = others.map(|family| values(puzzle, unit, family).next()).collect();
        let size = puzzle.units[unit].players.len();
        let outlying = puzzle.units[unit].strength.abs_diff(typical);
        (turn_of[unit], lateness[unit] + straddles, Reverse(size), others, Reverse(outlying))
    });
    Ok(order)
}

/// A unit's values in one category, numbered from 0.
fn values(puzzle: &Puzzle, unit: usize, family: &Range<usize>) -> impl Iterator<Item = usize> {
    let groups = puzzle.quotas(unit).iter().map(|&(group, _)| group);
    groups.filter(|group| family.contains(group)).map(|group| group - family.start)
}

/// The turn of each value, chosen so that few rules reach from placed values to unplaced ones.
fn turns(puzzle: &Puzzle, family: &Range<usize>, budget: &mut Budget) -> Result<Vec<usize>, Stop> {
    let mut turns: Vec<usize> = (0..family.len()).collect();
    if family.len() > MOST_VALUES_TO_ORDER {
        return Ok(turns);
    }
    let set_of = |unit: usize| match puzzle.units[unit].pin {
        Some(_) => 0,
        None => values(puzzle, unit, family).fold(0_usize, |set, value| set | 1 << value),
    };
    let cliques = puzzle.members[puzzle.first_clique..].iter();
    let links: Vec<usize> = cliques
        .map(|clique| clique.iter().fold(0, |set, &unit| set | set_of(unit)))
        .chain((0..puzzle.units.len()).map(set_of))
        .filter(|set| set.count_ones() > 1)
        .collect();
    if links.is_empty() {
        return Ok(turns);
    }
    budget.spend((links.len() + family.len()) << family.len())?;

    // For each set of values placed first: its least cost, and the value to place last for that.
    let mut best = vec![(0_u64, 0); 1 << family.len()];
    for set in 1..best.len() {
        let cut = links.iter().filter(|&&link| link & set != 0 && link & !set != 0).count();
        let inside = (0..family.len()).filter(|value| set >> value & 1 == 1);
        let (before, last) =
            inside.map(|value| (best[set ^ 1 << value].0, value)).min().unwrap_or_default();
        best[set] = (before + (1 << (2 * cut).min(50)), last);
    }
    let mut set = best.len() - 1;
    for turn in (0..family.len()).rev() {
        turns[best[set].1] = turn;
        set ^= 1 << best[set].1;
    }
    Ok(turns)
}

/// Places next whoever has most rivals placed already, so that dead ends show early.
pub(crate) fn rivals_first(
    puzzle: &Puzzle,
    units: &[usize],
    budget: &mut Budget,
) -> Result<Vec<usize>, Stop> {
    let (rivals, others): (Vec<usize>, Vec<usize>) =
        units.iter().partition(|&&unit| !puzzle.cliques(unit).is_empty());
    let entry = |unit: usize, placed: usize| (placed, puzzle.cliques(unit).len(), Reverse(unit));
    let mut placed_rivals = vec![None; puzzle.units.len()];
    for &unit in &rivals {
        placed_rivals[unit] = Some(0);
    }
    let mut queue: BinaryHeap<_> = rivals.iter().map(|&unit| entry(unit, 0)).collect();

    let mut order = Vec::with_capacity(units.len());
    while let Some((_, _, Reverse(unit))) = queue.pop() {
        if placed_rivals[unit].take().is_none() {
            continue;
        }
        order.push(unit);
        for &(clique, _) in puzzle.cliques(unit) {
            budget.spend(50 * puzzle.members[clique].len())?;
            budget.hold(100 * queue.len())?;
            for &rival in &puzzle.members[clique] {
                if let Some(placed) = &mut placed_rivals[rival] {
                    *placed += 1;
                    queue.push(entry(rival, *placed));
                }
            }
        }
    }
    order.extend(others);
    Ok(order)
}
