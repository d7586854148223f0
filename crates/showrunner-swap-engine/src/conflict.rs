//! Shrinks a set of impossible rules until every one of them is needed.

use crate::balance::find;
use crate::build::Patience;
use crate::counted::{Counted, Counting, relaxations};
use crate::dice::{fixed_noise, with_fixed_dice};
use crate::puzzle::Puzzle;
use crate::refute::refute;
use crate::{Budget, Model, Stop};

/// The steps for each rule that setting up a test takes, even one that has no work to spend.
pub const TEST_COST: usize = 8;

/// Returns the rules that are left, and whether each is proved to be needed.
pub fn minimise(model: &Model, mut rules: Vec<usize>, budget: &mut Budget) -> (Vec<usize>, bool) {
    let test = |rest: &[usize], fraction: u64, budget: &mut Budget| match rest {
        // The sizes alone can always be filled, and nobody asks here for how.
        [] => Verdict::Possible(Vec::new()),
        _ => budget.within(budget.left() / fraction, |budget| decide(model, rest, budget)),
    };

    // Dropping many at once finds a small conflict among thousands of rules in few tests.
    let mut chunk = rules.len().div_ceil(2);
    while chunk > 1 {
        let mut start = 0;
        while start < rules.len() && budget.spend(TEST_COST * rules.len()).is_ok() {
            let mut rest = rules.clone();
            rest.drain(start..rules.len().min(start + chunk));
            match test(&rest, 50, budget) {
                Verdict::Impossible(fewer) => rules = fewer,
                Verdict::Possible(_) | Verdict::Unknown => start += chunk,
            }
        }
        chunk = chunk.min(rules.len()) / 2;
    }

    // A rule stays needed when others go. One that was in doubt gets a second, longer look.
    let mut needed = vec![false; model.constraints.len()];
    for fraction in [50, 2] {
        for rule in rules.clone() {
            let is_settled = needed[rule] || rules.binary_search(&rule).is_err();
            if is_settled || budget.spend(TEST_COST * rules.len()).is_err() {
                continue;
            }
            let rest: Vec<usize> = rules.iter().copied().filter(|&other| other != rule).collect();
            match test(&rest, fraction, budget) {
                Verdict::Impossible(fewer) => rules = fewer,
                Verdict::Possible(_) => needed[rule] = true,
                Verdict::Unknown => {}
            }
        }
    }
    let minimal = rules.iter().all(|&rule| needed[rule]);
    (rules, minimal)
}

pub enum Verdict {
    /// With each player's place in some allocation that obeys the rules.
    Possible(Vec<usize>),
    /// These rules, perhaps fewer than were asked about, cannot all hold.
    Impossible(Vec<usize>),
    Unknown,
}

/// A search soon finds what is possible, and only a count proves what is not, so they take turns.
pub fn decide(model: &Model, rules: &[usize], budget: &mut Budget) -> Verdict {
    let puzzle = match Puzzle::new(model, rules, budget) {
        Ok(puzzle) => puzzle,
        Err(Stop::Impossible) => return Verdict::Impossible(rules.to_vec()),
        Err(Stop::OutOfWork) => return Verdict::Unknown,
    };
    let mut noise = fixed_noise();
    let mut unsettled = None;
    let mut steps = 1000 * model.players as u64;
    while budget.left() > 0 {
        if let Ok(board) = budget.within(steps, |budget| find(&puzzle, &mut noise, budget)) {
            return Verdict::Possible(puzzle.by_player(&board.place_of));
        }
        steps = steps.saturating_mul(4);
        if budget.within(steps, |budget| refute(model, rules, budget)) {
            return Verdict::Impossible(rules.to_vec());
        }
        let unsettled = unsettled.get_or_insert_with(|| relaxations(model, rules));
        for subset in std::mem::take(unsettled) {
            let count = |budget: &mut Budget| {
                Counted::new(model, &subset, Counting::Any, Patience::Forecast, budget)
            };
            match budget.within(steps, count) {
                Ok(counted) if subset == rules => {
                    return Verdict::Possible(with_fixed_dice(|dice| counted.sample(model, dice)));
                }
                Ok(_) => {}
                Err(Stop::Impossible) => return Verdict::Impossible(subset),
                Err(Stop::OutOfWork) => unsettled.push(subset),
            }
        }
        // Each pass costs something, even where memory rules out every method at once.
        if budget.spend(usize::try_from(steps / 16).unwrap_or(usize::MAX)).is_err() {
            break;
        }
    }
    Verdict::Unknown
}
