//! The rules about strength, and odds that are estimated.

use serde_json::json;

use crate::{lines, run, run_on};

const STACKED: &str =
    "name,strength\nMira,9\nNoel,9\nOmar,1\nPia,1\nQuin,5\nRhea,5\nSol,5\nTam,5\n";

#[test]
fn the_strong_are_split_on_request() {
    let flags = ["--json", "--tribes=2", "--balance", "--samples=200", "--seed=1"];
    let together = |flags: &[&str]| {
        let lines = lines(run(STACKED, flags));
        let has = |line: &serde_json::Value, name| {
            line["tribes"]["Tribe 1"].as_array().unwrap().contains(&json!(name))
        };
        lines.iter().filter(|line| has(line, "Mira") == has(line, "Noel")).count()
    };
    assert!(together(&flags) > 0);
    assert_eq!(together(&[&flags[..], &["--spread-extremes"]].concat()), 0);
}

#[test]
fn a_gap_is_a_rule_with_a_count_and_a_receipt() {
    // A 9, a 1 and two 5s in 2 × 2 × 6 ways, or the four 5s on either tribe.
    let flags = ["--json", "--tribes=2", "--mean-gap=0"];
    let line = &lines(run(STACKED, &[&flags[..], &["--count"]].concat()))[0];
    assert_eq!([&line["count"], &line["uniform"]], [&json!("26"), &json!(true)]);

    let folder = tempfile::tempdir().unwrap();
    let receipt = folder.path().join("receipt.json");
    let drawn =
        lines(run(STACKED, &[&flags[..], &["--receipt", receipt.to_str().unwrap()]].concat()));
    let verify = ["--json", "--verify", drawn[0]["commitment"].as_str().unwrap()];
    assert_eq!(lines(run_on(&receipt, &verify))[0]["strengths"]["Mira"], json!(9.0));
}

#[test]
fn an_impossible_gap_gives_the_least_that_was_found() {
    let roster = "name,strength\nMira,10\nNoel,2\nOmar,1\nPia,1\n";
    let line = &lines(run(roster, &["--json", "--tribes=2", "--mean-gap=1"]))[0];
    assert_eq!([&line["status"], &line["least_gap"]], [&json!("infeasible"), &json!(4.0)]);

    for (gap, cause) in [("-1", "gap"), ("nan", "gap"), ("1,5", "with a point")] {
        let error = run(roster, &["--tribes=2", "--mean-gap", gap]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    let unrated = run("name\nMira\nNoel\n", &["--tribes=2", "--spread-extremes"]).unwrap_err();
    assert!(unrated.contains("no column is headed \"strength\""));
}

#[test]
fn estimated_odds_are_marked_and_have_a_margin() {
    let flags = ["--tribes=2", "--apart=Mira,Noel", "--estimate-odds"];
    assert!(run(STACKED, &flags).unwrap().contains("These are not exact"));

    let line = &lines(run(STACKED, &[&flags[..], &["--json"]].concat()))[0];
    let with_mira = &line["estimated_odds"]["together"]["Mira"];
    let [chance, margin] = ["chance", "margin"].map(|key| with_mira["Omar"][key].as_f64().unwrap());
    assert!((chance - 0.5).abs() < 2.0 * margin && margin < 0.05, "{with_mira}");
    assert_eq!([&with_mira["Noel"]["chance"], &line["odds"]], [&json!(0.0), &json!(null)]);
}
