//! The pinned vectors of algorithm 2: strengths, several values, expansions and drawn trades.

use serde_json::{Value, json};
use showrunner_swap::{
    Castaway, Format, OddPlayers, Randomness, Receipt, Rule, SwapSetup, Template, TemplateSetup,
    VerifiableDraw,
};

use crate::saved_and_loaded::mutations;
use crate::stage::{Id, at, home, rng};

const VECTORS: &str = include_str!("../fixtures/receipts-2.jsonl");
const WAITING: &str = include_str!("../fixtures/verifiable-draw-2.json");
const TEMPLATE: &str = include_str!("../fixtures/template-2.json");

fn cast(players: &str, tribes: &str) -> SwapSetup<Id, Id> {
    let strengths = [7.25, -1.0, 3.0, 3.0, 0.000_001, 9.0, 3.0, 5.5, 2.0];
    let roles = [&["tank"][..], &["tank", "støtte"], &[], &["støtte"]];
    let cast = players.split(' ').zip(0..).map(|(id, index)| {
        let player = Castaway::new(id.to_owned()).strength(strengths[index]);
        let player = player.several("roles", roles[index % 4].iter().copied());
        let player = player.category("zone", ["EU", "US"][index % 2]);
        if id.starts_with('x') { player } else { player.tribe(home(id)) }
    });
    SwapSetup::new(tribes.split(' ').map(Id::from)).players(cast)
}

fn waiting() -> Vec<VerifiableDraw<Id, Id>> {
    let nine = || cast("a1 a2 a3 a4 b1 b2 b3 b4 x1", "D C");
    let at_least_one = Rule::bounds("roles", "tank", 1..=usize::MAX);
    let apart = Rule::apart(["a1".into(), "b1".into()]);
    let setups = [
        ("mean gap", nine().rules([Rule::mean_gap(0.75), Rule::spread("zone")])),
        ("redrawn gap", nine().rule(Rule::mean_gap(2)).work_limit(400_000)),
        ("extremes with ties", nine().rule(Rule::spread_extremes(2))),
        (
            "extremes with a leftover",
            nine().rule(Rule::spread_extremes(2)).odd_players(OddPlayers::LeftOver),
        ),
        (
            "several values",
            nine().rules([Rule::spread("roles"), Rule::spread("zone"), at_least_one]),
        ),
        ("expansion", cast("a1 a2 a3 b1 b2 b3 c1 x1", "D B A C").format(Format::Expansion)),
        (
            "drawn trade",
            cast("a1 a2 a3 b1 b2 c1 c2 x1", "C B A").format(Format::DrawnTrade(1)).rule(apart),
        ),
    ];
    let commit = |(label, setup): (&str, SwapSetup<Id, Id>)| {
        let randomness = Randomness::Contributions(vec!["a1".into()]);
        setup.check().unwrap().commit(label, randomness, at(0), &mut rng(4)).unwrap()
    };
    setups.into_iter().map(commit).collect()
}

fn finish(mut draw: VerifiableDraw<Id, Id>) -> Receipt {
    draw.contribute(&"a1".into(), "coconut").unwrap();
    draw.secret_outcome().unwrap().1
}

fn vector(label: &str) -> Receipt {
    let mut vectors = VECTORS.lines().map(|line| serde_json::from_str::<Receipt>(line).unwrap());
    vectors.find(|vector| vector.label() == label).unwrap()
}

#[test]
fn every_vector_verifies_and_is_stored_as_it_was() {
    assert_eq!(VECTORS.lines().count(), 7);
    for line in VECTORS.lines() {
        let receipt: Receipt = serde_json::from_str(line).unwrap();
        assert_eq!(receipt.verify(&receipt.commitment()).err(), None, "{}", receipt.label());
        assert_eq!(serde_json::to_string(&receipt).unwrap(), line);
    }
}

#[test]
fn whatever_is_new_is_committed_to_in_format_2() {
    for draw in waiting() {
        assert_eq!((draw.stored_format(), &json!(draw.secret_state())["format"]), (2, &json!(2)));
        let receipt = finish(draw);
        assert!(receipt.verify(&receipt.commitment()).is_ok());
        assert_eq!(json!(receipt)["manifest"]["algorithm"], 2);
    }
    let plain = cast("a1 a2", "A B").rule(Rule::spread("zone")).check().unwrap();
    let plain = plain.commit("", Randomness::Contributions(vec!["a1".into()]), at(0), &mut rng(1));
    assert_eq!(finish(plain.unwrap()).stored_format(), 1);
}

#[test]
fn a_saved_draw_goes_on_to_its_vector() {
    let draw: VerifiableDraw<Id, Id> = serde_json::from_str(WAITING).unwrap();
    assert_eq!(serde_json::to_string(&draw.secret_state()).unwrap(), WAITING.trim_end());
    assert_eq!(finish(draw), vector("drawn trade"));
}

#[test]
fn a_template_with_a_rule_about_strength_is_in_format_2() {
    let rules = [Rule::mean_gap(12.5), Rule::spread_extremes(1)];
    let template = TemplateSetup::<Id, Id>::new("Close").rules(rules).check().unwrap();
    assert_eq!(serde_json::to_string(&template).unwrap(), TEMPLATE.trim_end());
    assert_eq!(serde_json::from_str::<Template<Id, Id>>(TEMPLATE).unwrap(), template);
}

#[test]
fn a_receipt_shows_all_that_steered_it() {
    let trade = vector("drawn trade");
    assert_eq!(trade.transfer(), Some(Format::DrawnTrade(1)));
    assert_eq!(trade.old_tribes().last(), Some(("c2", "C")));
    let plan = trade.verify(&trade.commitment()).unwrap();
    assert_eq!((plan.seats().len(), plan.stayers().len(), plan.leftovers().len()), (3, 4, 1));

    let gap = vector("mean gap");
    assert_eq!(gap.strengths().next().map(|(id, it)| format!("{id} {it}")).unwrap(), "a1 7.25");
    let several = vector("several values");
    let of_a2: Vec<_> = several.values().filter(|row| row.1 == "a2").map(|row| row.2).collect();
    assert_eq!(of_a2, ["US", "støtte", "tank"]);
}

#[test]
fn a_receipt_mutated_in_any_field_fails() {
    let verifies = |stored: &Value| {
        let receipt = serde_json::from_value::<Receipt>(stored.clone());
        receipt.is_ok_and(|receipt| receipt.verify(&receipt.commitment()).is_ok())
    };
    for label in ["mean gap", "several values", "expansion", "drawn trade"] {
        for stored in mutations(&json!(vector(label))) {
            assert!(!verifies(&stored), "{stored}");
        }
    }
}
