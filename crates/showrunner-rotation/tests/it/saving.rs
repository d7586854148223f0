//! The stored format, and what loading does with damaged input.

use std::time::Duration;

use rand::{RngExt, seq::IndexedRandom};
use serde_json::{Value, json};
use showrunner_rotation::{
    Command, Length, Order, Role, Rotation, Rules, Scope, Trigger, TurnSecret, properties,
};

use crate::table::{Table, at, court, pictionary, rng};

const FIXTURE: &str = include_str!("../fixtures/rotation-1.json");
const CONFIG: &str = r#"{"minPlayers": 2, "modules": {"roles_system": {
    "type": "random", "turn_seconds": 30, "teams": "one_at_a_time", "roles": [
        {"name": "lead", "count": 2, "scope": "team", "description": "Sings"},
        {"name": "choir", "count": "*"}, {"name": "bench", "count": 0}]}}}"#;

fn mid_game() -> Table {
    let rules = court().role(Role::inactive("gallery").described_as("Watches"));
    let rules = rules.scope(Scope::OneTeamAtATime).trigger(Trigger::Time(Duration::from_mins(1)));
    let mut table = Table::new(rules.min_players(3), "ABCD/EFG");
    table.play(2);
    table.now = at(30);
    for command in [Command::GoAway('A'), Command::SetScore('E', 4), Command::Leave('F')] {
        table.send(command);
    }
    table
}

#[test]
fn format_1_is_written_as_pinned_and_plays_on() {
    let mut table = mid_game();
    let written = serde_json::to_string_pretty(&table.rotation).unwrap();
    assert_eq!(written.trim(), FIXTURE.trim());
    table.rotation = serde_json::from_str(FIXTURE).unwrap();
    assert_eq!(table.rotation.deadline(), Some(at(60)));
    assert_eq!(table.play(4), "GE CD EG DB");
}

#[test]
fn a_player_who_left_is_gone_from_the_saved_state_within_a_lap() {
    for order in [Order::Sequential, Order::Random, Order::LowestScore] {
        let mut table = Table::new(pictionary().order(order.clone()), "ABCD");
        let holder = table.rotation.holders()[0].player;
        table.send(Command::Leave(holder));
        table.play(3);
        assert!(!json!(table.rotation).to_string().contains(holder), "{order}");
    }
}

#[test]
fn loading_says_what_is_wrong() {
    let cases = [
        ("/format", json!(3), "saved in format 3"),
        ("/rules/format", json!(7), "saved in format 7"),
        ("/rules/roles/1/name", json!("judge"), "repeats \"judge\""),
        ("/rules/order", json!("spiral"), "`order` must be"),
        ("/rules/scope", json!("everyone"), "`roles[3].count`"),
        ("/turn", json!(u64::MAX), "`turn` cannot be"),
        ("/turn", json!(1_u64 << 53), "`turn` cannot be"),
        ("/teams/0/deals", json!(1_u64 << 53), "`deals` or `widest` cannot be"),
        ("/paused", json!(true), "`clock` does not fit"),
        ("/teams/1/id", json!(0), "repeats a team"),
        ("/teams/1/id", json!(null), "does not fit the rules' scope"),
        ("/teams/0/holders", json!(["B"]), "`holders` does not fit"),
        ("/teams/0/holders/0", json!("C"), "holds two roles"),
        ("/teams/0/holders/0", json!("Z"), "a holder has no seat"),
        ("/teams/1/holders/0", json!("E"), "sits out holds"),
        ("/teams/0/seats/3/player", json!("B"), "two seats"),
        ("/teams/0/seats/3/player", json!("E"), "in two teams"),
        ("/teams/0/seats/0/due", json!([2, 0]), "`due` does not fit"),
        ("/teams/0/seats/0/since", json!(99), "past cannot be"),
        ("/teams/0/seats/0/last_slot", json!(2), "past cannot be"),
    ];
    for (pointer, value, expected) in cases {
        let mut saved: Value = serde_json::from_str(FIXTURE).unwrap();
        *saved.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<Rotation<char, u8>>(saved).unwrap_err().to_string();
        assert!(error.contains(expected), "{pointer}: {error}");
    }
}

#[test]
fn loaded_teams_must_fit_the_scope_and_share_no_player() {
    let cases = [
        (Scope::Everyone, "/teams/0/id", json!(0), "does not fit the rules' scope"),
        (Scope::TeamsTogether, "/teams/0/id", json!(null), "does not fit the rules' scope"),
        (Scope::TeamsTogether, "/teams/0/id", json!(9), "does not fit the rules' scope"),
        (Scope::TeamsTogether, "/teams/2/seats/1/player", json!("B"), "in two teams"),
    ];
    for (scope, pointer, value, expected) in cases {
        let mut saved = json!(Table::new(pictionary().scope(scope), "AB/CD/EF").rotation);
        *saved.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<Rotation<char, u8>>(saved).unwrap_err().to_string();
        assert!(error.contains(expected), "{scope:?} {pointer}: {error}");
    }
}

/// Replaces one or two values, at any depth, with others that are often valid elsewhere.
fn mutate(document: &Value, seed: u64) -> String {
    let words = ["A", "E", "left", "away", "here", "random", "fixed", "teams_together", "*", ""];
    let (mut rng, mut document) = (rng(seed), document.clone());
    for _ in 0..rng.random_range(1..=2) {
        let mut spot = &mut document;
        while (spot.is_object() || spot.is_array()) && rng.random_ratio(19, 20) {
            let size = spot
                .as_object()
                .map_or_else(|| spot.as_array().unwrap().len(), serde_json::Map::len);
            if size == 0 {
                break;
            }
            let index = rng.random_range(0..size);
            spot = match spot {
                Value::Object(map) => map.values_mut().nth(index).unwrap(),
                list => &mut list[index],
            };
        }
        let odd = [json!(null), json!([]), json!(true), json!(-128), json!(u64::MAX), json!(1e300)];
        *spot = match rng.random_range(0..5) {
            0 => odd.choose(&mut rng).unwrap().clone(),
            _ if spot.is_string() => json!(words.choose(&mut rng)),
            _ => json!(rng.random_range(-2..4)),
        };
    }
    document.to_string()
}

#[test]
fn mutated_state_that_loads_can_be_played() {
    let saved = [FIXTURE, WHOLE_GAME].map(|it| serde_json::from_str::<Value>(it).unwrap());
    let mut loaded = 0;
    for seed in 0..4000 {
        let saved = &saved[usize::from(seed >= 3000)];
        let Ok(rotation) = serde_json::from_str(&mutate(saved, seed)) else { continue };
        loaded += 1;
        let mut table = Table { rotation, now: at(0), rng: rng(seed) };
        for player in ['B', 'F', 'G'] {
            for command in [Command::Leave(player), Command::Join(player)] {
                table.rotation.play(command, at(0), &mut table.rng).ok();
                table.advance();
            }
        }
        properties::every_player_has_one_role(&table.rotation).unwrap();
        properties::survives_saving(&table.rotation).unwrap();
    }
    assert!(loaded > 100, "only {loaded} mutations loaded");
}

#[test]
fn a_mutated_config_that_is_accepted_can_be_played() {
    let config: Value = serde_json::from_str(CONFIG).unwrap();
    let accepted: Vec<_> =
        (0..2000).flat_map(|seed| Rules::from_json(&mutate(&config, seed))).collect();
    assert!(accepted.len() > 100);
    for rules in accepted {
        let mut table = Table::new(rules.into(), "ABC/D");
        table.play(2);
        properties::survives_saving(&table.rotation).unwrap();
    }
    let cuts = (0..CONFIG.len()).map(|end| Rules::from_json(&CONFIG[..end]));
    assert_eq!(cuts.flatten().count(), 0);
}

const WHOLE_GAME: &str = include_str!("../fixtures/rotation-2.json");

#[test]
fn format_2_is_written_as_pinned_and_plays_on() {
    let rules = pictionary().trigger(Trigger::Time(Duration::from_mins(1))).length(Length::Laps(2));
    let mut table =
        Table::new(rules.keep_places(true).pause_when_idle(true).explain_turns(true), "ABCD");
    table.send_all([Command::SetScore('B', 4), Command::Leave('B')]);
    table.now = at(60);
    table.send(Command::Tick(table.rotation.turn()));
    table.send(Command::SetSecret(table.rotation.turn(), TurnSecret::new("otter")));
    assert_eq!(serde_json::to_string_pretty(&table.rotation).unwrap().trim(), WHOLE_GAME.trim());

    table.rotation = serde_json::from_str(WHOLE_GAME).unwrap();
    assert_eq!(table.rotation.secret_for(&'C'), Some("otter"));
    table.send(Command::Join('B'));
    assert_eq!(table.play(7), "B D A B C D ");
    assert_eq!((table.rotation.is_over(), table.rotation.standings()[0].score), (true, 4));
}

#[test]
fn plain_rules_need_format_2_only_while_a_turn_has_a_secret() {
    let mut table = Table::new(pictionary(), "AB");
    table.send(Command::SetSecret(table.rotation.turn(), TurnSecret::new("otter")));
    assert_eq!(json!(table.rotation)["format"], 2);
    table.send(Command::Award(table.rotation.turn(), vec![('A', 1)]));
    let saved = json!(table.rotation);
    assert_eq!((&saved["format"], saved.get("progress")), (&json!(1), None));
}

#[test]
fn loading_a_whole_game_says_what_is_wrong() {
    let cases = [
        ("/progress/lap_began", json!(3), "`lap_began` or `quiet_turns` cannot be"),
        ("/progress/is_idle", json!(true), "idle table is not paused"),
        ("/progress/is_over", json!(true), "`clock` does not fit"),
        ("/progress/secret", json!("x".repeat(4097)), "`secret` is over the limit"),
        ("/rules/game/length", json!({ "laps": 0 }), "`game_laps` is 0"),
        ("/rules/game/keep_places", json!(false), "the rules keep none"),
        ("/teams/0/seats/3/missed", json!([1, 1]), "`missed` does not fit"),
        ("/teams/0/seats/3/presence", json!("here"), "a member's place is `kept`"),
    ];
    for (pointer, value, expected) in cases {
        let mut saved: Value = serde_json::from_str(WHOLE_GAME).unwrap();
        *saved.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<Rotation<char, u8>>(saved).unwrap_err().to_string();
        assert!(error.contains(expected), "{pointer}: {error}");
    }
}
