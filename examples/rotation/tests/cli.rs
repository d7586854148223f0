//! Runs the binary as a user would.

use std::{
    fs,
    process::{Command, Stdio},
};

const ROLES: &str = r#""roles": [{"name": "it", "count": 1}, {"name": "-", "count": -1}]"#;

fn binary() -> Command {
    Command::new(env!("CARGO_BIN_EXE_example-rotation"))
}

/// The standard output, or the standard error of a failure.
fn run(config: impl AsRef<[u8]>, args: &str) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, config).unwrap();
    let output = binary().arg(file.path()).args(args.split_whitespace()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn with(keys: &str) -> String {
    format!("{{{keys}, {ROLES}}}")
}

#[test]
fn with_no_arguments_it_plays_pictionary() {
    let output = String::from_utf8(binary().output().unwrap().stdout).unwrap();
    let mut drawers: Vec<_> =
        output.lines().filter_map(|line| line.split_once(" draws")?.0.rsplit(' ').next()).collect();
    drawers.dedup();
    assert_eq!(drawers, ["Ana", "Ben", "Cho", "Ana", "Cho", "Ben", "Dev"]);
    assert!(output.contains("That turn is over") && output.contains("Too few are here"));
}

#[test]
fn the_game_has_words_scores_and_a_winner() {
    let output = String::from_utf8(binary().output().unwrap().stdout).unwrap();
    assert!(output.contains("Only Ana sees the word: otter."), "{output}");
    assert!(output.contains("Ben guesses otter: Ben +2, Ana +1."), "{output}");
    let ending =
        "the last round.\n\nStandings\n1. Ben: 5\n2. Cho: 4\n3. Ana: 3\n3. Dev: 3\nBen wins!\n";
    assert!(output.ends_with(ending), "{output}");
}

#[test]
fn a_config_with_a_length_is_played_to_its_end() {
    let config = with(
        r#""turn_seconds": 60, "game_laps": 3, "pause_when_idle": true, "wait_for_first_turn": true"#,
    );
    let output = run(&config, "--players a,b --scores b=1 --rounds 99").unwrap();
    assert!(output.ends_with("Round 6: a -, b it\n\nStandings\n1. b: 1\n2. a: 0\nb wins!\n"));
    assert_eq!(run(&config, "--players a,b --rounds 99 --json").unwrap().lines().count(), 6);
}

#[test]
fn it_prints_a_line_of_json_a_round() {
    let expected = r#"{"round":1,"roles":{"a":"it","b":"-"}}
{"round":2,"roles":{"a":"-","b":"it"}}
"#;
    for keys in [r#""type": "sequential""#, r#""type": "time_based", "turn_seconds": 600"#] {
        let config = format!("\u{feff}{}\r\n", with(keys));
        assert_eq!(run(config, "--players a,b --rounds 2 --json").unwrap(), expected);
    }
}

#[test]
fn it_takes_teams_scores_and_a_seed() {
    let charades = include_str!("../charades.json");
    for teams in ["2", "a=x,b=y,c=x,d=y"] {
        let output =
            run(charades, &format!("--players a,b,c,d --rounds 2 --teams {teams}")).unwrap();
        assert!(output.ends_with("Round 2: a audience, b actor, c audience, d guesser\n"));
    }
    let scored =
        run(with(r#""type": "skill_based""#), "--players a,b --scores a=1,b=-2 --rounds 1");
    assert_eq!(scored.unwrap(), "Round 1: a -, b it\n");

    let drawn =
        |seed| run(with(r#""type": "random""#), &format!("--players a,b,c,d,e --seed {seed}"));
    assert_eq!(drawn(1), drawn(1));
    assert_ne!(drawn(1), drawn(2));
}

#[test]
fn too_few_players_wait() {
    let config = with(r#""type": "sequential", "min_players": 2"#);
    assert_eq!(run(&config, "").unwrap(), "");
    assert_eq!(run(&config, "--players a").unwrap(), "Round 1: a it\n");
}

#[test]
fn bad_input_is_explained() {
    let sequential = &*with(r#""type": "sequential""#);
    let cases = [
        (&*with(r#""type": "spiral""#), "--players a", "`type` is \"spiral\"; it must be"),
        (sequential, "--players a,b,a", "`players` lists a more than once"),
        (sequential, "--players a --scores a=x", "\"x\" is not a whole number"),
        (sequential, "--players a --scores z=1", "z is given a score"),
        (sequential, "--players a --teams z=red", "\"z\" is not in --players"),
        (sequential, "--players a --teams 0", "from 1 to 100"),
        (&*with(r#""teams": "together""#), "--players a", "add --teams"),
        ("{\0}\0", "--players a", "save it as UTF-8"),
    ];
    for (config, args, expected) in cases {
        let error = run(config, args).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let args = ["charades.json", "--players", "a,b,c,d", "--teams", "2", "--rounds", "999999999"];
    let mut child =
        binary().args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
