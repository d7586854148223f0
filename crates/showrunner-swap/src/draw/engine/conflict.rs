//! Shrinks a set of impossible rules until every one of them is needed.

use super::build::Patience;
use super::counted::{Counted, Counting, relaxations};
use super::dice::fixed_noise;
use super::puzzle::Puzzle;
use super::refute::refute;
use super::search::search;
use super::{Budget, Model, Stop};

/// The steps for each rule that setting up a test takes, even one that has no work to spend.
const TEST_COST: usize = 8;

/// Returns the rules that are left, and whether each is proved to be needed.
pub(crate) fn minimise(
    model: &Model,
    mut rules: Vec<usize>,
    budget: &mut Budget,
) -> (Vec<usize>, bool) {
    // Dropping many at once finds a small conflict among thousands of rules in few tests.
    let mut chunk = rules.len().div_ceil(2);
    while chunk > 1 {
        let mut start = 0;
        while start < rules.len() && budget.spend(TEST_COST * rules.len()).is_ok() {
            let mut rest = rules.clone();
            rest.drain(start..rules.len().min(start + chunk));
            match budget.within(budget.left() / 50, |budget| decide(model, &rest, budget)) {
                Verdict::Impossible(fewer) => rules = fewer,
                Verdict::Possible | Verdict::Unknown => start += chunk,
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
            match budget.within(budget.left() / fraction, |budget| decide(model, &rest, budget)) {
                Verdict::Impossible(fewer) => rules = fewer,
                Verdict::Possible => needed[rule] = true,
                Verdict::Unknown => {}
            }
        }
    }
    let minimal = rules.iter().all(|&rule| needed[rule]);
    (rules, minimal)
}

pub(super) enum Verdict {
    Possible,
    /// These rules, perhaps fewer than were asked about, cannot all hold.
    Impossible(Vec<usize>),
    Unknown,
}

/// A search soon finds what is possible, and only a count proves what is not, so they take turns.
pub(super) fn decide(model: &Model, rules: &[usize], budget: &mut Budget) -> Verdict {
    if rules.is_empty() {
        return Verdict::Possible;
    }
    let puzzle = match Puzzle::new(model, rules, budget) {
        Ok(puzzle) => puzzle,
        Err(Stop::Impossible) => return Verdict::Impossible(rules.to_vec()),
        Err(Stop::OutOfWork) => return Verdict::Unknown,
    };
    let mut noise = fixed_noise();
    let mut unsettled = None;
    let mut steps = 1000 * model.players as u64;
    while budget.left() > 0 {
        if budget.within(steps, |budget| search(&puzzle, &mut noise, budget).is_ok()) {
            return Verdict::Possible;
        }
        steps = steps.saturating_mul(4);
        if budget.within(steps, |budget| refute(model, rules, budget)) {
            return Verdict::Impossible(rules.to_vec());
        }
        let unsettled = unsettled.get_or_insert_with(|| relaxations(model, rules));
        for subset in std::mem::take(unsettled) {
            let count = |budget: &mut Budget| {
                Counted::new(model, &subset, Counting::Any, Patience::Forecast, budget).map(drop)
            };
            match budget.within(steps, count) {
                Ok(()) if subset == rules => return Verdict::Possible,
                Ok(()) => {}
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DrawSetup, Rule};

    fn cost<R>(task: impl FnOnce(&mut Budget) -> R) -> u64 {
        let mut budget = Budget::new(100_000_000);
        task(&mut budget);
        100_000_000 - budget.left()
    }

    /// The second look is for rules in doubt, which would otherwise get less of the work.
    #[test]
    fn a_rule_that_is_proved_needed_is_not_tested_again() {
        let rules = [Rule::apart([0, 1]), Rule::together([0, 1])];
        let model = &DrawSetup::new(0..6, 0..2).rules(rules).check().unwrap().model;
        let once = [0, 1].map(|rule| cost(|budget| decide(model, &[rule], budget)));
        let spent =
            cost(|budget| assert_eq!(minimise(model, vec![0, 1], budget), (vec![0, 1], true)));
        assert_eq!(spent, once[0] + once[1] + 4 * TEST_COST as u64);
    }
}
