use serde_json::{Value, json};

use crate::program::{Program, shared};

const REEF: &str = "500000000000000001";
const DUNE: &str = "500000000000000002";

fn with_a_file() -> Program {
    let program = Program::new();
    let tribes = json!({
        REEF: {"castlistIds": ["default"]},
        DUNE: {"castlist": "Jury\u{1b}[2J"},
        "oops": {},
    });
    program.write("data.json", json!({"42": {"tribes": tribes}}).to_string());
    program
}

#[test]
fn an_import_reports_its_castlists_and_a_second_adds_nothing() {
    let program = with_a_file();
    let report = program.json("import data.json").remove(0);
    let castlists = json!([{"name": "Active Castlist", "tribes": [REEF]}, {"name": "Jury\u{1b}[2J", "tribes": [DUNE]}]);
    assert_eq!(report["guilds"], json!({"42": {"castlists": castlists}}));
    assert!(report["warnings"].to_string().contains("oops"));
    assert!(!program.text("import data.json").contains('\u{1b}'));
    assert_eq!(std::fs::read_dir(program.path("")).unwrap().count(), 1, "nothing was saved");

    for _ in 0..2 {
        assert_eq!(program.json("import data.json --db a.db")[0]["guilds"], report["guilds"]);
    }
}

#[test]
fn a_member_list_puts_players_on_their_tribes() {
    let program = with_a_file();
    program.write("members.json", "{}");
    assert!(program.error("import data.json --members members.json").contains("no guild 42"));
    program.write("members.json", json!({"42": [{"id": "7", "roles": [REEF]}]}).to_string());
    program.text("import data.json --members members.json --db a.db");
    assert_eq!(
        program.json("history --db a.db --guild 42 --episode 1")[0]["players"],
        json!(["7"])
    );
}

#[test]
fn a_cut_off_file_is_refused_with_its_position() {
    let program = Program::new();
    program.write("data.json", "{\"42\": {\n\"tribes\": {");
    assert!(program.error("import data.json").contains("line 2"));
}

#[test]
#[ignore = "needs the reference data in SHOWRUNNER_SHARED"]
fn the_messy_castbot_file_lists_tribes_shown_as_history_too() {
    let program = Program::new();
    program.write("data.json", shared("castbot/03-messy.json"));
    let report = program.json("import data.json").remove(0);
    let roles = |castlist: &Value| {
        let tribes = castlist["tribes"].as_array().unwrap().iter();
        let last_digits: Vec<_> = tribes.map(|role| &role.as_str().unwrap()[16..]).collect();
        format!("{} {}", castlist["name"].as_str().unwrap(), last_digits.join(" "))
    };
    let castlists = report["guilds"]["100000000000000005"]["castlists"].as_array().unwrap();
    let mut castlists: Vec<_> = castlists.iter().map(roles).collect();
    castlists.sort();
    let expected = [
        "Active Castlist 28 29 25",
        "Ghosts 26",
        "Lost Archive 25",
        "OG Tribes 21 23",
        "OG Tribes 22 23 28",
    ];
    assert_eq!(castlists, expected);
}
