use std::process::Stdio;

use crate::program::{Program, events};

#[test]
fn the_season_has_a_swap_a_merge_archives_and_a_winner() {
    let program = Program::new();
    let lines = program.json("--pace 0");
    let counts =
        ["reveal", "eliminated", "castlist", "winner"].map(|kind| events(&lines, kind).len());
    assert_eq!(counts, [15 + 10, 17, 3, 1]);
    assert_ne!(lines, program.json("--pace 0"), "without a seed, the draws come from the system");
}

#[test]
fn a_reveal_has_exactly_the_documented_shape() {
    let text = Program::new().text("--pace 0.001 --json");
    let line = text.lines().rfind(|line| line.contains("\"reveal\"")).unwrap();
    let player = line.strip_prefix(r#"{"event":"reveal","ceremony":2,"player":""#).unwrap();
    assert!(player.strip_suffix(r#"","tribe":"Atoll"}"#).unwrap().chars().all(char::is_alphabetic));
}

#[test]
fn a_seed_fixes_the_season_and_a_finished_one_is_only_shown_again() {
    let program = Program::new();
    let text = program.text("--pace 0 --seed 7 --db a.db");
    assert_eq!(text, program.text("--pace 0 --seed 7"));
    let again = program.text("--db a.db");
    assert!(again.starts_with("\nOriginal Tribes\n") && text.ends_with(&again), "{again}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly_and_costs_no_reveal() {
    let program = Program::new();
    // Three runs end at an elimination, and the last at the opening of the ceremony.
    for _ in 0..4 {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            program.command("--pace 0 --db a.db").stdout(Stdio::from(writer)).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    let lines = program.json("--pace 0 --db a.db");
    assert_eq!((&lines[0]["event"], events(&lines, "reveal").len()), (&"opening".into(), 25));
}

#[test]
fn bad_options_and_files_are_refused_and_left_alone() {
    let program = Program::new();
    for pace in ["-1", "NaN", "inf", "soon"] {
        assert!(program.error(&format!("--pace={pace}")).contains("0 or more"));
    }
    program.write("notes.db", "not a database, but somebody's notes");
    assert!(program.error("--db notes.db").contains("notes.db"));
    assert_eq!(
        std::fs::read(program.path("notes.db")).unwrap(),
        b"not a database, but somebody's notes"
    );
    assert!(program.error("history --db none.db").contains("no file none.db"));
    assert!(!program.path("none.db").exists());
}
