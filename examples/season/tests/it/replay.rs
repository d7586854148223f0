use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::program::{Program, shared};

/// A swap that reuses a name, then a merge with a return and an exile; and a season of one stage.
pub(crate) fn recording() -> Value {
    json!({"seasons": [
        {"season": 3, "castaways": {"a": {"gender": "F", "age": 30}}, "stages": [
            {"episode": 1, "tribes": {"Red": ["a", "b", "c"], "Blue": ["d", "e", "f"]}},
            {"episode": 3, "before": {"Red": ["a", "b"], "Blue": ["d", "e", "f"]},
             "tribes": {"Red": ["a", "d", "e"], "Green": ["b", "f"]}},
            {"episode": 5, "before": {"Red": ["a", "d"], "Green": ["b", "f"]}, "joined": ["c"],
             "tribes": {"Gold": ["a", "b", "c", "d"]}, "exiled": ["f"]},
        ]},
        {"season": 5, "stages": [{"episode": 1, "tribes": {"Red": ["a", "\u{1b}[2J\u{9b}"], "\u{1b}]0;x\n": ["z"]}}]},
    ]})
}

fn replay_equals_the_recording(file: &[u8], options: &str) -> usize {
    let sorted = |tribes: &Value| {
        let mut tribes: BTreeMap<String, Vec<String>> =
            serde_json::from_value(tribes["tribes"].clone()).unwrap();
        for members in tribes.values_mut() {
            members.sort();
        }
        tribes
    };
    let all = |list: &Value| list.as_array().unwrap().iter().map(sorted).collect::<Vec<_>>();
    let program = Program::new();
    program.write("seasons.json", file);
    let lines = program.json(&format!("replay seasons.json {options}"));
    let recording: Value =
        serde_json::from_slice(file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file)).unwrap();
    let seasons = recording["seasons"].as_array().unwrap();
    assert_eq!(lines.len(), seasons.len());
    for (line, season) in lines.iter().zip(seasons) {
        assert_eq!(line["season"], season["season"]);
        assert_eq!(all(&line["castlists"]), all(&season["stages"]), "season {}", season["season"]);
    }
    seasons.iter().map(|season| all(&season["stages"]).len() - 1).sum()
}

#[test]
fn every_castlist_equals_its_recorded_stage() {
    let file = format!("\u{feff}{}", recording());
    for options in ["", "--db a.db"] {
        assert_eq!(replay_equals_the_recording(file.as_bytes(), options), 2);
    }
}

#[test]
#[ignore = "needs the reference data in SHOWRUNNER_SHARED"]
fn the_47_real_seasons_replay() {
    assert_eq!(replay_equals_the_recording(&shared("survivor/us-seasons.json"), ""), 39 + 47);
}

#[test]
fn names_stay_text_in_the_terminal() {
    let program = Program::new();
    program.write("seasons.json", recording().to_string());
    let runs = [
        "replay seasons.json --db a.db",
        "replay seasons.json --json",
        "history --episode 1 --db a.db",
    ];
    for (run, lines) in runs.into_iter().zip([2, 2, 3]) {
        assert_eq!(
            program.text(run).matches(char::is_control).collect::<String>(),
            "\n".repeat(lines),
            "{run}"
        );
    }
}

#[test]
fn a_bad_file_is_refused_before_anything_is_saved() {
    let program = Program::new();
    let text = recording().to_string();
    let with = |pointer, value| {
        let mut recording = recording();
        *recording.pointer_mut(pointer).unwrap() = value;
        recording.to_string()
    };
    let files = [
        text[..100].to_owned(),
        "[1, 2]".to_owned(),
        with("/seasons/0/stages/1/tribes/Red/2", json!("x")),
        with("/seasons/1/stages/0/tribes/Red/1", json!("a")),
        with("/seasons/0/stages/2/episode", json!(2)),
    ];
    let mut errors = Vec::from(files.map(|file| {
        program.write("seasons.json", file);
        program.error("replay seasons.json --db a.db")
    }));
    std::fs::File::create(program.path("huge.json")).unwrap().set_len(1 << 30).unwrap();
    errors.push(program.error("replay huge.json"));

    program.write("seasons.json", text);
    program.text("replay seasons.json --db a.db");
    errors.push(program.error("replay seasons.json --db a.db"));
    insta::assert_snapshot!(errors.concat());
}
