//! The reference problems, whose counts come from other programs.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use serde_json::Value;

use crate::{lines, run_on};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Written from the files' own description, with nothing from the library.
fn assert_valid(problem: &Value, tribes: &Value) {
    let (players, rules) = (list(&problem["players"]), &problem["rules"]);
    let mut tribe_of = BTreeMap::new();
    for tribe in list(&problem["tribes"]) {
        let members = list(&tribes[tribe["id"].as_str().unwrap()]);
        assert_eq!(tribe["size"], members.len());
        tribe_of.extend(members.iter().map(|id| (id.as_str().unwrap(), &tribe["id"])));
        for category in list(&rules["spread"]) {
            let value = |player: &Value| player["categories"][category.as_str().unwrap()].clone();
            for player in players {
                let alike = players.iter().filter(|other| value(other) == value(player));
                let share = alike.clone().count() * members.len();
                let held = alike.filter(|other| members.contains(&other["id"])).count();
                assert!((share / players.len()..=share.div_ceil(players.len())).contains(&held));
            }
        }
    }
    assert_eq!(tribe_of.len(), players.len());
    let tribe = |id: &Value| tribe_of[id.as_str().unwrap()];
    assert!(list(&rules["apart"]).iter().all(|pair| tribe(&pair[0]) != tribe(&pair[1])));
    assert!(
        list(&rules["together"])
            .iter()
            .all(|ids| list(ids).iter().all(|id| tribe(id) == tribe(&ids[0])))
    );
    assert!(rules["pin"].as_object().unwrap().iter().all(|(id, pin)| tribe_of[id.as_str()] == pin));
}

#[test]
#[ignore = "needs the reference data in SHOWRUNNER_SHARED"]
fn counts_and_draws_match_the_reference() {
    let folder = PathBuf::from(env::var_os("SHOWRUNNER_SHARED").expect("SHOWRUNNER_SHARED"));
    let files: Vec<_> = fs::read_dir(folder.join("data/draws")).unwrap().flatten().collect();
    assert_eq!(files.len(), 13);
    for path in files.iter().map(fs::DirEntry::path) {
        let problem: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let (expected, name) = (&problem["expected"], &problem["name"]);
        let is_counted = expected["count"].is_string();
        for flag in ["--samples=3"].into_iter().chain(is_counted.then_some("--count")) {
            for line in lines(run_on(&path, &["--json", "--seed=1", flag])) {
                if expected["feasible"] == true {
                    assert_valid(&problem, &line["tribes"]);
                    assert!(line["uniform"] == true || !is_counted, "{name}");
                } else {
                    assert_eq!(line["status"], "infeasible", "{name}");
                }
                assert!(flag != "--count" || line["count"] == expected["count"], "{name}");
            }
        }
    }
}
