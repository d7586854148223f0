//! Pins the steps that each method spends. Near a work limit they decide which method draws, so a
//! change to them can change a seeded draw. After tuning the engine, review the new snapshot.

use std::fmt::Write;

use super::dice::fixed_noise;
use super::puzzle::Puzzle;
use super::refute::refute;
use super::search::search;
use super::{Budget, Counting, count, uniform};
use crate::{DrawSetup, Rule};

const LIMIT: u64 = 20_000_000;

fn spent(task: impl FnOnce(&mut Budget) -> bool) -> String {
    let mut budget = Budget::new(LIMIT);
    let answer = task(&mut budget);
    format!("{answer} after {}", LIMIT - budget.left())
}

#[test]
fn each_method_spends_what_it_did() {
    let few = || vec![Rule::apart([0, 1, 2]), Rule::together([3, 4]), Rule::pin(5, 0)];
    let draws = [
        ("one spread", 31, vec![Rule::spread("a")]),
        ("two spreads", 16, vec![Rule::spread("a"), Rule::spread("b")]),
        ("every kind", 14, [few(), vec![Rule::spread("a"), Rule::nobody_alone("b")]].concat()),
        ("past 128 bits", 120, few()),
    ];
    let mut report = String::new();
    for (name, players, rules) in draws {
        let category = |values: u32| (0..players).map(move |id| (id, (id % values).to_string()));
        let setup = DrawSetup::new(0..players, 0..3).rules(rules);
        let draw = setup.category("a", category(3)).category("b", category(2)).check().unwrap();
        let (model, all) = (&draw.model, &draw.model.all_rules());
        let counted = count(model, &mut Budget::new(LIMIT)).ok().unwrap();
        let puzzle = Puzzle::new(model, all, &mut Budget::new(LIMIT)).unwrap();
        let methods = [
            ("count", spent(|budget| count(model, budget).is_ok())),
            ("odds", spent(|budget| counted.odds(model, budget).is_ok())),
            ("uniform", spent(|budget| uniform(model, Counting::Any, budget).is_ok())),
            ("refute", spent(|budget| refute(model, all, budget))),
            ("search", spent(|budget| search(&puzzle, &mut fixed_noise(), budget).is_ok())),
        ];
        for (method, spent) in methods {
            writeln!(report, "{name}, {method}: {spent}").unwrap();
        }
    }
    insta::assert_snapshot!(report);
}
