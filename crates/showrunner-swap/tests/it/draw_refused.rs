//! Bad setups and impossible rules, in words.

use showrunner_swap::{
    DrawError, DrawSetup, MAX_CATEGORIES, MAX_PLAYERS, MAX_RULES, MAX_TRIBES, Rule, SetupProblem,
};

use crate::stage::rng;

const SIX: [&str; 6] = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"];

fn six() -> DrawSetup<&'static str, &'static str> {
    let old = SIX.into_iter().zip(["red", "red", "red", "blue", "blue", "blue"]);
    DrawSetup::new(SIX, ["Luzon", "Solana"]).category("old", old)
}

#[test]
fn every_problem_is_reported_at_once() {
    let setup =
        DrawSetup::new(["Ana", "Bo", "Cy", "Di", "Ana"], ["Luzon", "Solana", "Vatu", "Luzon"])
            .sizes([
                ("Luzon", 0),
                ("Solana", 1),
                ("Solana", 2),
                ("Vatu", usize::MAX),
                ("Nowhere", 1),
            ])
            .category("old", [("Ana", "red"), ("Bo", " "), ("Cy", "red"), ("Cy", "blue")])
            .strengths([("Ana", f64::NAN), ("Bo", 1.0), ("Bo", 2.0), ("Cy", f64::INFINITY)])
            .rules([Rule::spread("old"), Rule::nobody_alone("zone"), Rule::pin("Zed", "Nowhere")])
            .rules([
                Rule::apart(["Ana"]),
                Rule::together(["Bo", "Bo"]),
                Rule::apart(["Zed", "Ana"]),
            ])
            .rule(Rule::bounds("old", "green", std::ops::RangeInclusive::new(2, 1)));
    insta::assert_snapshot!(setup.check().unwrap_err());
}

#[test]
fn a_draw_needs_players_and_tribes_that_add_up() {
    let errors = [
        DrawSetup::new([], []),
        DrawSetup::new(["Ana"], ["Luzon", "Solana"]),
        six().sizes([("Luzon", 2), ("Solana", 3)]),
        six().sizes([("Luzon", 6)]),
    ];
    insta::assert_snapshot!(errors.map(|setup| setup.check().unwrap_err().to_string()).join("\n"));
}

#[test]
fn the_limits_are_exact() {
    let setup = |more: usize| {
        let none = || [(0, ""); 0];
        let rules = vec![Rule::pin(0, 0); MAX_RULES - 2 + more];
        let setup = DrawSetup::new(0..MAX_PLAYERS + more, 0..MAX_TRIBES + more);
        let setup = setup.rules(rules).rule(Rule::apart([0, 1]));
        (0..MAX_CATEGORIES + more)
            .fold(setup, |setup, name| setup.category(name.to_string(), none()))
    };
    assert!(setup(0).check().is_ok());
    let expected = [
        SetupProblem::TooManyPlayers(MAX_PLAYERS + 1),
        SetupProblem::TooManyTribes(MAX_TRIBES + 1),
        SetupProblem::TooManyCategories(MAX_CATEGORIES + 1),
        SetupProblem::TooManyRules(MAX_RULES + 1),
    ];
    assert_eq!(setup(1).check().unwrap_err().problems(), expected);
}

#[test]
fn a_conflict_names_only_the_rules_to_blame() {
    let innocent = [Rule::pin("Flo", "Luzon"), Rule::spread_with_slack("old", 2)];
    let conflicts = [
        vec![Rule::apart(["Ana", "Bo"]), Rule::apart(["Bo", "Cy"]), Rule::apart(["Cy", "Ana"])],
        vec![Rule::spread("old"), Rule::nobody_alone("old")],
        vec![Rule::bounds("old", "red", 2..=3)],
        vec![Rule::together(["Ed", "Flo"]), Rule::pin("Ed", "Solana")],
    ];
    let errors = conflicts.map(|rules| {
        let draw = six().rules(innocent.clone()).rules(rules).check().unwrap();
        draw.draw(&mut rng(1)).unwrap_err().to_string()
    });
    insta::assert_snapshot!(errors.join("\n\n"));
}

#[test]
fn balancing_needs_strengths() {
    assert_eq!(six().check().unwrap().balance(&mut rng(1)), Err(DrawError::NoStrengths));
}

#[test]
fn rules_are_stored_as_plain_data() {
    let rules = [
        Rule::spread_with_slack("old", 1),
        Rule::bounds("gender", "F", 2..=4),
        Rule::nobody_alone("old"),
        Rule::apart([1, 2]),
        Rule::together([3, 4]),
        Rule::pin(5, 'A'),
    ];
    let stored = serde_json::to_string(&rules).unwrap();
    assert_eq!(serde_json::from_str::<Vec<Rule<u8, char>>>(&stored).unwrap(), rules);
    insta::assert_snapshot!(stored);
}

#[test]
fn a_bound_larger_than_the_tribes_is_impossible_even_if_everyone_counts() {
    let setup = DrawSetup::new(0..4, 0..2).category("old", (0..4).map(|id| (id, "red")));
    let draw = setup.rule(Rule::bounds("old", "red", 3..=4)).check().unwrap();
    assert!(matches!(draw.allocations(), Err(DrawError::Impossible(_))));
}
