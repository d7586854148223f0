//! The stored forms of plans, ceremonies, drafts and templates.

use rand::RngExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use showrunner_swap::{
    Castaway, Ceremony, CeremonyError, CeremonySetup, Draft, DraftOrder, DraftSetup, Format,
    MAX_REASON_CHARS, Next, OLD_TRIBE, Outcome, Rule, SwapSetup, Template, TemplateSetup,
};

use crate::stage::{Driver, Id, Show, at, pairs, plan, rng, staged};

const CEREMONY: &str = include_str!("../fixtures/ceremony-1.json");
const CANCELLED: &str = include_str!("../fixtures/ceremony-cancelled-1.json");
const DRAFT: &str = include_str!("../fixtures/draft-1.json");
const TEMPLATE: &str = include_str!("../fixtures/template-1.json");

fn assert_pinned<V: Serialize + DeserializeOwned + PartialEq>(value: &V, fixture: &str) {
    let stored: Value = serde_json::from_str(fixture).unwrap();
    assert_eq!(serde_json::to_value(value).unwrap(), stored);
    assert!(serde_json::from_value::<V>(stored).unwrap() == *value);
}

/// Copies of a stored value, each with one number, string, flag or list changed.
pub(crate) fn mutations(value: &Value) -> Vec<Value> {
    let mut all = Vec::new();
    match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                for changed in mutations(field) {
                    all.push(value.clone());
                    all.last_mut().unwrap()[name] = changed;
                }
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let (before, after) = (&items[..index], &items[index + 1..]);
                let twice = vec![item.clone(), item.clone()];
                let changed = mutations(item).into_iter().map(|item| vec![item]);
                let middles = changed.chain([vec![], twice]);
                all.extend(middles.map(|middle| json!([before, &middle, after].concat())));
            }
        }
        Value::String(text) => {
            let flipped = if text.ends_with('0') { '1' } else { '0' };
            let mut edited = text.clone();
            edited.pop();
            edited.push(flipped);
            all.extend([json!(edited), json!(""), json!("a1"), json!(format!("{text}é"))]);
        }
        Value::Bool(flag) => all.push(json!(!flag)),
        Value::Number(_) | Value::Null => all.extend((0..25).chain([u64::MAX]).map(Value::from)),
    }
    all.retain(|changed| changed != value);
    all
}

/// The values that still load after one field is changed, or one byte.
fn survivors<V: DeserializeOwned>(fixture: &str) -> Vec<V> {
    let changed = mutations(&serde_json::from_str(fixture).unwrap());
    let total = changed.len();
    let mut loaded: Vec<V> =
        changed.into_iter().filter_map(|value| serde_json::from_value(value).ok()).collect();
    assert!((1..total).contains(&loaded.len()));
    let mut rng = rng(1);
    for _ in 0..300 {
        let mut bytes = fixture.as_bytes().to_vec();
        bytes[rng.random_range(0..fixture.len())] = rng.random();
        loaded.extend(serde_json::from_slice(&bytes).ok());
    }
    loaded
}

#[test]
fn a_ceremony_in_mid_play_is_pinned_and_plays_on() {
    let mut driver = Driver::new(staged().start());
    let key = driver.run_up_to("b1 +C");
    driver.ceremony.record(key, Outcome::MemberLeft, at(30)).unwrap();
    let key = driver.block_at("a2 +C");
    assert_pinned(&driver.ceremony, CEREMONY);

    driver.ceremony = serde_json::from_str(CEREMONY).unwrap();
    driver.ceremony.retry(key).unwrap();
    assert_eq!(driver.finish()[..3], ["45s a2 +C", "45s a2 -A", "60s left a3"]);
}

#[test]
fn a_cancellation_in_mid_play_is_pinned_and_plays_on() {
    let mut driver = Driver::new(staged().start());
    driver.block_at("a2 +C");
    driver.ceremony.cancel().unwrap();
    driver.run_up_to("b1 -C");
    assert_pinned(&driver.ceremony, CANCELLED);
    let mut driver = Driver::new(serde_json::from_str(CANCELLED).unwrap());
    assert_eq!(driver.finish(), ["0s b1 -C", "0s cancelled"]);
}

#[test]
fn a_draft_and_a_template_are_pinned() {
    let players = ["a1", "a2", "b1", "b2"].map(Id::from);
    let setup = DraftSetup::new(players, pairs(&[("b1", "C"), ("a1", "D")]));
    let mut draft = setup.order(DraftOrder::Snake).check().unwrap();
    draft.pick(1, &"b1".into(), &"a2".into()).unwrap();
    assert_pinned(&draft, DRAFT);

    let template = TemplateSetup::<Id, Id>::new("Two each").format(Format::DrawnTrade(2));
    assert_pinned(&template.rule(Rule::nobody_alone(OLD_TRIBE)).check().unwrap(), TEMPLATE);
}

#[test]
fn damage_is_named() {
    let damaged = |pointer: &str, value: Value| {
        let mut stored: Value = serde_json::from_str(CEREMONY).unwrap();
        *stored.pointer_mut(pointer).unwrap() = value;
        serde_json::from_value::<Show>(stored).unwrap_err().to_string()
    };
    let errors = [
        damaged("/format", json!(2)),
        damaged("/script/plan/tribes", json!([])),
        damaged("/script/plan/tribes/1", json!("A")),
        damaged("/script/plan/leftovers/0", json!("a1")),
        damaged("/script/plan/seats/0/1", json!(2)),
        damaged("/script/plan/method", json!("manual")),
        damaged("/script/roles/0/grant/1", json!("A")),
        damaged("/progress/at", json!(12)),
        damaged("/progress/skipped/0/0", json!(2)),
    ];
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn whatever_mutated_input_loads_plays_to_its_end() {
    for mut ceremony in [CEREMONY, CANCELLED].into_iter().flat_map(survivors::<Show>) {
        if let Next::Blocked { key, .. } = ceremony.next(at(0)) {
            ceremony.retry(key).unwrap();
        }
        let mut driver = Driver::new(ceremony);
        if driver.ceremony.resume().is_ok() {
            driver.finish();
        }
        assert!(driver.ceremony.progress().is_over());
        assert!(driver.ceremony.role_changes().count() <= 4);
    }
    for draft in survivors::<Draft<Id, Id>>(DRAFT) {
        assert_ne!(draft.turn().is_some(), draft.plan().is_some());
    }
    for template in survivors::<Template<Id, Id>>(TEMPLATE) {
        assert!(!template.name().is_empty());
    }
}

#[test]
fn progress_fits_only_a_script_of_its_length() {
    let other = CeremonySetup::new(plan()).remove_old_roles(true);
    let other = other.held_roles(pairs(&[("a1", "A")])).start();
    let joined = Ceremony::from_parts(other.script().clone(), staged().start().progress().clone());
    assert_eq!(joined, Err(CeremonyError::ForeignProgress));
}

#[test]
fn progress_stays_small_with_ten_thousand_players() {
    let swap = SwapSetup::new(0..100).players((0..10_000).map(Castaway::new)).check().unwrap();
    let mut ceremony = CeremonySetup::new(swap.draw(&mut rng(0)).unwrap()).start();
    let mut steps = 0;
    while let Next::Do(key, _) = ceremony.next(at(steps * 15)) {
        ceremony.record(key, Outcome::Done, at(steps * 15)).unwrap();
        ceremony =
            Ceremony::from_parts(ceremony.script().clone(), ceremony.progress().clone()).unwrap();
        steps += 1;
    }
    assert_eq!(steps, 20_003);
    assert!(serde_json::to_string(ceremony.progress()).unwrap().len() < 200);
}

#[test]
fn progress_that_no_ceremony_could_reach_does_not_load() {
    let mut finished = Driver::new(staged().start());
    finished.finish();
    let finished = serde_json::to_string(&finished.ceremony).unwrap();
    let lines = serde_json::from_str::<Value>(&finished).unwrap()["progress"]["lines"].clone();
    let summary = lines.as_u64().unwrap() - 1;
    let skipped = &serde_json::from_str::<Value>(CEREMONY).unwrap()["progress"]["skipped"][0];
    let changes = [
        (
            "cancelled once applied",
            CANCELLED,
            json!({"cancelled_at": summary, "at": 2 * summary + 2}),
        ),
        ("blocked once over", &finished, json!({"blocked": "denied"})),
        ("blocked at great length", CEREMONY, json!({"blocked": "x".repeat(MAX_REASON_CHARS + 1)})),
        ("skipped twice", CEREMONY, json!({"skipped": [skipped, skipped]})),
    ];
    for (name, fixture, change) in changes {
        let mut stored: Value = serde_json::from_str(fixture).unwrap();
        stored["progress"].as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        assert!(serde_json::from_value::<Show>(stored).is_err(), "{name}");
    }
}
