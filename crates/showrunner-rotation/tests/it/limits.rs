//! Each limit is reachable, and one more is refused.

use std::time::Duration;

use serde_json::{Value, json};
use showrunner_rotation::{
    Command, MAX_CONFIG_BYTES, MAX_DESCRIPTION_CHARS, MAX_NAME_CHARS, MAX_PLAYERS, MAX_ROLES,
    MAX_SLOTS, MAX_TEAMS, MAX_TURN, Role, Rotation, RotationSetup, Rules, RulesSetup, Scope,
    Trigger,
};

use crate::table::{Table, at, pictionary, rng};

#[track_caller]
fn assert_limit(limit: usize, accepts: impl Fn(usize) -> bool) {
    assert!(accepts(limit), "{limit} is refused");
    assert!(!accepts(limit + 1), "more than {limit} is accepted");
}

fn accepts(role: Role) -> bool {
    RulesSetup::new().role(role).check().is_ok()
}

#[test]
fn roles_are_limited_in_a_config_and_in_the_builder() {
    assert_limit(MAX_ROLES, |count| {
        let role = |it| json!({"name": format!("r{it}"), "count": if it == 0 { -1 } else { 1 }});
        let roles: Value = (0..count).map(role).collect();
        Rules::from_json(&json!({"roles": roles}).to_string()).is_ok()
    });
    let fixed = |count: usize| {
        (0..count).fold(RulesSetup::new(), |rules, it| rules.role(Role::fixed(it.to_string(), 1)))
    };
    assert_limit(MAX_ROLES - 1, |count| fixed(count).role(Role::rest("rest")).check().is_ok());
    assert_limit(MAX_ROLES - 1, |count| fixed(count).check().is_ok());
}

#[test]
fn slots_are_limited_for_one_role_and_for_all() {
    assert_limit(MAX_SLOTS, |count| accepts(Role::rotating("singer", count)));
    assert_limit(MAX_SLOTS - 1, |count| {
        pictionary().role(Role::fixed("host", count)).check().is_ok()
    });
}

#[test]
fn texts_are_limited_by_characters_and_a_config_by_bytes() {
    assert_limit(MAX_NAME_CHARS, |length| accepts(Role::rest("é".repeat(length))));
    assert_limit(MAX_DESCRIPTION_CHARS, |length| {
        accepts(Role::rest("crowd").described_as("é".repeat(length)))
    });
    assert_limit(MAX_CONFIG_BYTES, |length| {
        Rules::from_json(&format!("{{}}{}", " ".repeat(length - 2))).is_ok()
    });
}

#[test]
fn the_minimum_and_the_turn_are_limited() {
    assert_limit(MAX_PLAYERS, |minimum| pictionary().min_players(minimum).check().is_ok());
    let (second, tick) = (Duration::from_secs(1), Duration::from_millis(1));
    let periods = [Duration::from_millis(999), second, MAX_TURN, MAX_TURN + tick];
    let accepted = periods.map(|it| pictionary().trigger(Trigger::Time(it)).check().is_ok());
    assert_eq!(accepted, [false, true, true, false]);
}

#[test]
fn teams_are_limited_at_the_start_and_on_joining() {
    let start = |count: usize| {
        let rules = pictionary().scope(Scope::TeamsTogether).check().unwrap();
        RotationSetup::with_teams(rules, (0..count).map(|it| (it, [it]))).start(at(0), &mut rng(0))
    };
    assert_limit(MAX_TEAMS, |count| start(count).is_ok());
    assert_limit(MAX_TEAMS - 1, |count| {
        start(count).unwrap().play(Command::JoinTeam(count, count), at(0), &mut rng(0)).is_ok()
    });
}

#[test]
fn a_loaded_clock_must_be_one_that_play_could_leave() {
    let loads = |paused: bool, clock: Value| {
        let table = Table::new(pictionary().trigger(Trigger::Time(Duration::from_mins(1))), "AB");
        let mut saved = json!(table.rotation);
        (saved["paused"], saved["clock"]) = (json!(paused), clock);
        serde_json::from_value::<Rotation<char, u8>>(saved).is_ok()
    };
    assert_limit(60_000, |millis| loads(true, json!({"stopped_with": millis})));
    assert!(!loads(false, json!({"stopped_with": 1})));

    let end_of_year_9999 = 253_402_300_799_999_u64;
    assert!(loads(false, json!({"running_until": end_of_year_9999})));
    assert!(!loads(false, json!({"running_until": end_of_year_9999 + 1})));
    assert!(!loads(true, json!({"running_until": 1})));
    assert!(!loads(false, Value::Null));
}

#[test]
fn a_description_is_read_from_the_config() {
    let rules = Rules::from_json(r#"{"roles": [{"name": "crowd", "description": "Cheers"}]}"#);
    assert_eq!(rules.unwrap().roles()[0].description(), Some("Cheers"));
}
