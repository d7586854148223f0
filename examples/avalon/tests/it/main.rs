//! Runs the binary as a user would.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use serde_json::{Value, json};

fn run(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_example-avalon")).args(arguments).output().unwrap()
}

fn lines(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8_lossy(&output.stdout);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn deal(players: &str, config: &str) -> Output {
    run(&["deal", "--players", players, "--config", config, "--seed", "3", "--json"])
}

fn replay(contents: &[u8]) -> Vec<Value> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    lines(&run(&["replay", file.path().to_str().unwrap(), "--json"]))
}

#[test]
fn with_no_arguments_it_plays_a_game_and_shows_what_merlin_saw() {
    let output = run(&[]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success());
    assert!(text.contains(" wins: ") && text.contains("🎯 Certain Evil"), "{text}");
    assert_eq!(text.matches("🔀 Mixed Group").count(), 2);
}

#[test]
fn a_deal_is_repeatable_and_its_groups_fit_its_roles() {
    let config = r#"{"mordred": true, "merlin_split_intel_enabled": true}"#;
    let dealt = lines(&deal("7", config)).remove(0);
    assert_eq!(dealt, lines(&deal("7", config))[0]);
    let seat: usize =
        serde_json::from_value(dealt["merlin"]["certainEvil"][0]["id"].clone()).unwrap();
    assert!(matches!(dealt["roles"][seat].as_str(), Some("assassin" | "minion")));
    assert_eq!(dealt["merlin"]["hiddenCount"], 1);
    assert_eq!(lines(&deal("5", "{}"))[0]["merlin"], Value::Null);
}

#[test]
fn a_deal_takes_the_added_roles_and_cards_and_lists_true_roles() {
    let config = r#"{"melron": true, "moregano": true, "morgana": true, "lancelots": true,
        "troublemaker": true, "guinevere": true, "hitberon": true, "lady_of_the_sea": true,
        "excalibur": true, "merlin_quiz": true, "merlin_split_intel_enabled": true}"#;
    let dealt = lines(&deal("10", config)).remove(0);
    let roles = dealt["roles"].as_array().unwrap();
    for role in ["merlin", "melron", "morgana", "moregano", "evil_lancelot"] {
        assert_eq!(roles.iter().filter(|&dealt| dealt == role).count(), 1, "{role}");
    }
    for certain in dealt["merlin"]["certainEvil"].as_array().unwrap() {
        let seat: usize = serde_json::from_value(certain["id"].clone()).unwrap();
        assert!(
            ["morgana", "assassin", "hitberon", "evil_lancelot"]
                .contains(&roles[seat].as_str().unwrap())
        );
    }
    assert_eq!(dealt["draws"]["false_sights"].as_array().unwrap().len(), 2);

    let text =
        String::from_utf8(run(&["deal", "--players", "10", "--config", config]).stdout).unwrap();
    for part in ["Melron (told Merlin)", "(Hitberon)", "(names Merlin, or Guinevere)", "Excalibur"]
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_refused_deal_says_why() {
    for (players, config, reason) in [
        ("4", "{}", "5 to 10 players"),
        ("18446744073709551615", "{}", "5 to 10 players"),
        ("7", r#"{"melron":true,"merlin_pure":true}"#, "Melron cannot be dealt with Merlin Pure"),
        ("7", r#"{"cleric":"yes"}"#, "a boolean for cleric"),
        ("5", "[", "--config is not valid"),
        ("5", r#"{"merlin_decoy_enabled":true,"merlin_split_intel_enabled":true}"#, "Choose one."),
        (
            "5",
            r#"{"mordred":true,"oberon":"chaos","merlin_split_intel_enabled":true}"#,
            "Cannot use Split Intel Mode",
        ),
    ] {
        let output = deal(players, config);
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{reason}");
    }
}

#[test]
fn each_line_of_a_replay_gets_a_result_or_an_error() {
    let quest =
        |leader, team: &[u8]| json!({"proposals": [[leader, team, [0, 1, 2]]], "failed_by": []});
    let game = json!({
        "roles": ["merlin", "servant", "servant", "morgana", "oberon"], "assassin": 3, "target": 0,
        "quests": [quest(4, &[0, 1]), quest(0, &[0, 1, 2]), quest(1, &[1, 4])],
        "winner": "good",
    });
    let changed = |pointer: &str, value: Value| {
        let mut game = game.clone();
        *game.pointer_mut(pointer).unwrap() = value;
        game.to_string()
    };
    let bad = [
        (changed("/target", Value::Null), "before the game is over"),
        (changed("/assassin", json!(4)), "assassin's duty"),
        (changed("/quests/0/failed_by", json!([1])), "cannot play that card"),
        (changed("/quests/0/failed_by", json!([3])), "not your move"),
        (changed("/quests/1/proposals/0/0", json!(2)), "not your move"),
        (changed("/quests/1/proposals/0/2", json!([0, 1, 1])), "already answered"),
        (changed("/quests/1/proposals/0/2", json!([0, 1])), "no team was approved"),
        ("x".repeat(2 << 20), "longer than"),
        ("{".to_owned(), "EOF"),
    ];
    let text: Vec<&str> = bad.iter().map(|(line, _)| line.as_str()).collect();
    let results = replay(format!("{}\n\n{game}", text.join("\n")).as_bytes());
    for ((_, reason), result) in bad.iter().zip(&results) {
        assert!(result["error"].as_str().unwrap().contains(reason), "{reason}: {result}");
    }
    assert_eq!(results[bad.len()..], [json!({"winner": "evil", "reason": "merlin_assassinated"})]);
    assert!(replay(b"\xff\xfe\n")[0]["error"].is_string());
}

#[test]
#[ignore = "needs the reference data: set SHOWRUNNER_SHARED"]
fn all_reference_games_agree() {
    let shared = std::env::var_os("SHOWRUNNER_SHARED").expect("SHOWRUNNER_SHARED is set");
    let games = fs::read_to_string(Path::new(&shared).join("data/avalon/games.jsonl")).unwrap();
    let records = games.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let expected: Vec<Value> =
        records.map(|game| json!({"winner": game["winner"], "reason": game["reason"]})).collect();
    assert_eq!(expected.len(), 60);
    assert_eq!(replay(games.as_bytes()), expected);
}
