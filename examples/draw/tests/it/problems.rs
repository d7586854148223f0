//! Problems as JSON, rules as flags, and the lines of `--json`.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::{ROSTER, lines, run};

fn problem(rules: &Value) -> String {
    let player = |n: u32| json!({"id": format!("p{n}"), "categories": {"old": (n % 2).to_string()}, "strength": n * n});
    let players: Vec<Value> = (0..6).map(player).collect();
    let tribes = json!([{"id": "A", "size": 4}, {"id": "B", "size": 2}]);
    json!({"note": "ignored", "players": players, "tribes": tribes, "rules": rules}).to_string()
}

#[test]
fn samples_cover_every_allocation_that_is_counted() {
    let problem = problem(&json!({"spread": ["old"], "pin": {"p0": "B"}}));
    let lines = lines(run(problem, &["--json", "--count", "--samples", "50", "--seed", "1"]));
    assert_eq!(lines.len(), 50);
    for line in &lines {
        assert_eq!(
            [&line["status"], &line["uniform"], &line["count"]],
            [&json!("drawn"), &json!(true), &json!("3")]
        );
        assert!(line["elapsed_ms"].as_f64().unwrap() > 0.0);
    }
    let seen: BTreeSet<String> = lines.iter().map(|line| line["tribes"]["B"].to_string()).collect();
    assert!(seen.iter().eq([r#"["p0","p1"]"#, r#"["p0","p3"]"#, r#"["p0","p5"]"#]));
}

#[test]
fn impossible_and_unknown_are_answers() {
    let problem = problem(&json!({"spread": ["old"], "together": [["p0", "p2", "p4"]]}));
    let line = &lines(run(&problem, &["--json"]))[0];
    assert_eq!(
        [&line["status"], &line["count"], &line["tribes"]],
        [&json!("infeasible"), &json!("0"), &json!({})]
    );
    assert_eq!(line["conflict"], json!(["spread \"old\" evenly", "keep p0, p2 and p4 together"]));

    let line = &lines(run(&problem, &["--json", "--count", "--work-limit", "10"]))[0];
    assert_eq!([&line["status"], &line["count"]], [&json!("unknown"), &Value::Null]);
}

#[test]
fn balance_reports_its_gap_and_is_not_uniform() {
    let line = &lines(run(problem(&json!({})), &["--json", "--balance"]))[0];
    // 0, 4, 9 and 25 average 9.5, and 1 and 16 average 8.5.
    assert_eq!([&line["uniform"], &line["gap"]], [&json!(false), &json!(1.0)]);
    assert_eq!(line["tribes"]["B"], json!(["p1", "p4"]));
}

#[test]
fn every_rule_has_a_flag() {
    let flags = [
        ["--tribes", "A,B,C"],
        ["--sizes", "4,4,5"],
        ["--leave-over", "--odds"],
        ["--pin", "Kit=C"],
        ["--spread", "old tribe:1"],
        ["--bounds", "gender=f:1-3"],
        ["--nobody-alone", "old tribe"],
        ["--apart", "Kit, Noor"],
        ["--together", "Kit,Esi"],
    ];
    let text = run(ROSTER, flags.as_flattened()).unwrap();
    for expected in [
        "Esi always goes to C",
        "Noor never goes to C",
        "C (5): ",
        "Left over: ",
        "Exactly uniform",
    ] {
        assert!(text.contains(expected), "{expected:?} is not in {text}");
    }
}

#[test]
fn bad_problems_are_reported_whole() {
    let rules = json!({"spread": ["age"], "apart": [["p0", "\u{1b}[2J"]], "pin": {"p1": "Z"}});
    let error = run(problem(&rules), &["--json"]).unwrap_err();
    assert!(error.contains("3 problems") && !error.contains('\u{1b}'), "{error}");
    assert!(run(problem(&json!({"appart": []})), &[]).unwrap_err().contains("appart"));
    assert!(run(ROSTER, &[]).unwrap_err().contains("--tribes 2 gives 2 tribes of 7"));
}

#[test]
fn nothing_in_a_problem_is_silently_dropped() {
    let pinned = problem(&json!({"pin": {"p0": "B"}}));
    for (right, wrong) in [("rules", "rule"), ("size", "seats"), ("strength", "skill")] {
        let error = run(pinned.replace(right, wrong), &[]).unwrap_err();
        assert!(error.contains(&format!("unknown field `{wrong}`")), "{error}");
    }
    let pinned_twice = pinned.replace(r#""p0":"B""#, r#""p0":"A","p0":"B""#);
    assert_eq!(lines(run(pinned_twice, &["--json"]))[0]["status"], "infeasible");
}

#[test]
fn the_tribes_of_a_problem_may_come_from_a_flag() {
    let players = r#"{"players": [{"id": "Ana"}, {"id": "Bo"}]}"#;
    assert_eq!(lines(run(players, &["--json", "--count", "--tribes", "2"]))[0]["count"], "2");
    let error = run(players, &["--tribes", &"9".repeat(30)]).unwrap_err();
    assert!(error.contains("too many"), "{error}");
}

#[test]
fn damaged_files_never_panic() {
    let rng = &mut StdRng::seed_from_u64(1);
    let problem = problem(&json!({"spread": ["old"], "apart": [["p0", "p1"]]}));
    let roster_flags = ["--tribes", "2", "--spread", "gender", "--balance"];
    for (text, flags) in [(&*problem, &["--odds"][..]), (ROSTER, &roster_flags)] {
        let mut refused = 0;
        for _ in 0..100 {
            let mut bytes = text.as_bytes().to_vec();
            let at = rng.random_range(0..bytes.len());
            let odd = b"\"\n,;\0\xff9-e{ "[rng.random_range(0..11)];
            bytes.splice(at..bytes.len().min(at + rng.random_range(0..3)), [odd]);
            refused += usize::from(run(bytes, flags).is_err());
        }
        assert!((1..100).contains(&refused));
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-draw"));
    command.args(["roster.csv", "--tribes", "2", "--samples", "1000000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
