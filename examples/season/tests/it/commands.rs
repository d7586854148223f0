use serde_json::json;

use crate::program::Program;
use crate::replay::recording;

fn replayed() -> Program {
    let program = Program::new();
    program.write("seasons.json", recording().to_string());
    program.text("replay seasons.json --db a.db");
    program
}

#[test]
fn history_shows_swaps_paths_and_episodes() {
    let program = replayed();
    let swaps = program.json("history --db a.db");
    let swaps: Vec<_> = swaps
        .iter()
        .map(|it| json!([it["episode"], it["event"], it["by"], it["method"]]))
        .collect();
    assert_eq!(swaps, [json!([3, "swap", "Host", "host"]), json!([5, "merge", "Host", "host"])]);

    let shown = ["--player c", "--player e", "--season 3 --episode 4", "--season 3 --episode 5"];
    insta::assert_snapshot!(
        shown.map(|what| program.text(&format!("history --db a.db {what}"))).concat()
    );
    assert!(program.error("history --db a.db --season 4").contains("no season 4"));
    assert!(program.error("history --db a.db --player q").contains("q did not play"));
    assert!(program.error("history --db a.db --guild 1").contains("no such guild"));
}

#[test]
fn undo_takes_the_merge_back_once_and_within_its_window() {
    let program = Program::new();
    let season = program.json("--db a.db --pace 0");
    let pre_merge = season.iter().find(|line| line["name"] == "Pre-Merge Tribes").unwrap();
    assert!(program.error("undo --db a.db --window 0").contains("ran out"));
    assert_eq!(
        program.json("undo --db a.db"),
        [json!({"undone": 2, "tribes": pre_merge["tribes"]})]
    );
    assert!(program.error("undo --db a.db").contains("no swap to undo"));

    let history = program.json("history --db a.db");
    assert_eq!(
        history.iter().map(|line| &line["event"]).collect::<Vec<_>>(),
        ["swap", "merge", "undone"]
    );
}

#[test]
fn the_chart_is_an_svg_of_the_chosen_season() {
    let program = replayed();
    let svg = program.text("chart --db a.db --season 3");
    assert!(svg.starts_with("<svg") && svg.ends_with("</svg>\n") && svg.contains("Gold"), "{svg}");
    let last = program.text("chart --db a.db");
    assert!(!last.contains("Gold") && !last.contains(['\u{1b}', '\u{9b}']), "{last}");
    assert!(
        program.text("chart").contains("Orchid"),
        "without a database, it has the made-up season"
    );
}

#[test]
fn analytics_cover_every_season() {
    let program = replayed();
    insta::assert_snapshot!(program.text("analytics --db a.db --pairs 2"));
    let figures = &program.json("analytics --db a.db")[0];
    assert_eq!(figures["shapes"].as_array().unwrap().len(), 2);
    assert_eq!(figures["left_alone"][0]["player"], "a");
}

#[test]
fn a_picture_goes_to_standard_output() {
    let program = replayed();
    for what in ["", "--chart"] {
        let output = program.command(&format!("picture --db a.db --season 3 {what}")).output();
        assert!(output.unwrap().stdout.starts_with(b"\x89PNG"));
    }
    assert!(program.text("picture --db a.db --season 3 --episode 5 --text").contains("Gold"));
    program.write("font.ttf", "no font");
    assert!(program.error("picture --db a.db --font font.ttf").contains("not a whole font"));
    assert!(program.error("picture --db a.db --avatars none").contains("cannot read none"));
}
