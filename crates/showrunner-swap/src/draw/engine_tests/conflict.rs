//! Narrowing a conflict down to the rules that it needs.

use showrunner_swap_engine::parts::TEST_COST;
use showrunner_swap_engine::{Budget, decide, minimise};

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
    let spent = cost(|budget| assert_eq!(minimise(model, vec![0, 1], budget), (vec![0, 1], true)));
    assert_eq!(spent, once[0] + once[1] + 4 * TEST_COST as u64);
}
