//! Agreement with the results of another implementation, for 448 configurations.

use std::{collections::BTreeMap, fs, path::Path};

use serde_json::{Value, json};
use showrunner_avalon::{Deal, Role, RoleFlags, SetupProblem, Sight};

use crate::table::{everyone_seen, rng, sight_of};

fn results(players: usize, config: &Value) -> Value {
    let lineup = match serde_json::from_value::<RoleFlags>(config.clone()).unwrap().check(players) {
        Ok(lineup) => lineup,
        Err(error) => {
            let codes = error.problems().iter().map(|problem| match problem {
                SetupProblem::ModesClash(..) => "intel_modes_conflict",
                SetupProblem::TooManyEvilRoles { .. } => "too_many_evil_specials",
                _ => "other",
            });
            return json!({"accepted": false, "errors": codes.collect::<Vec<_>>()});
        }
    };
    let deal = Deal::new(0..players, lineup.config(), &mut rng(players as u64)).unwrap();
    let mut roles = BTreeMap::new();
    for (_, view) in deal.secret_role_views() {
        *roles.entry(view.role).or_insert(0) += 1;
    }
    let sees = |role| sight_of(&deal, role).map(|sight| everyone_seen(&sight).len());
    let (hidden, not_shown, certain, mixed, list) = match sight_of(&deal, Role::Merlin).unwrap() {
        Sight::SplitIntel(intel) => {
            let (certain, mixed) = (intel.certain_evil.len(), intel.mixed.len());
            (intel.hidden_count, intel.evil_not_shown, Some(certain), Some(mixed), None)
        }
        Sight::Evil { players, hidden_count, .. } => {
            (hidden_count, hidden_count, None, None, Some(players.len()))
        }
        _ => panic!("Merlin sees no evil"),
    };
    json!({
        "accepted": true, "roles": roles, "hidden_count": hidden, "evil_not_shown": not_shown,
        "visible_evil": lineup.config().split_intel_viability(players).unwrap().visible_evil_count,
        "certain": certain, "mixed": mixed, "merlin_list": list,
        "assassin_sees": sees(Role::Assassin), "percival_sees": sees(Role::Percival),
    })
}

#[test]
#[ignore = "needs the reference data: set SHOWRUNNER_SHARED"]
#[expect(clippy::disallowed_methods, reason = "the library is pure, but this test reads a file")]
fn all_reference_setups_agree() {
    let shared = std::env::var_os("SHOWRUNNER_SHARED").expect("SHOWRUNNER_SHARED is set");
    let rows = fs::read_to_string(Path::new(&shared).join("data/avalon/setups.jsonl")).unwrap();
    for line in rows.lines() {
        let mut row: serde_json::Map<String, Value> = serde_json::from_str(line).unwrap();
        let players = serde_json::from_value(row.remove("players").unwrap()).unwrap();
        let config = row.remove("config").unwrap();
        assert_eq!(results(players, &config), Value::Object(row), "{line}");
    }
    assert_eq!(rows.lines().count(), 448);
}
