use std::time::Duration;

use proptest::prelude::*;
use serde_json::{Value, json};
use showrunner_castlist::{
    CancelledSwap, CastlistId, DEFAULT_UNDO_WINDOW, MAX_TRIBES, PlannedEpisode, PlannedSwap,
    Profile, SwapEffect, SwapMethod, SwapNumber, Tribe, Trigger, properties,
};

use crate::island::{Guild, HOST, active, archive_as, at, deal, guild, swap};
use crate::model::seeded;

const FIXTURE: &str = include_str!("../fixtures/castlists-1.json");

/// Two seasons with every kind of castlist and event, and a swap that can still be undone.
fn storied_guild() -> Result<Guild, Box<dyn std::error::Error>> {
    let mut guild = guild(&[2]);
    guild.eliminate([2])?;
    guild.start_season("All-Stars", &"Season 1".parse()?, HOST, at(0))?;
    let profile = Profile::new().name("Inês").pronouns("she/her").age(31).utc_offset_minutes(-180);
    let profile = profile.joined_at(at(1)).avatar("a.png").former_tribes(['A']);
    guild.set_profile(1, profile.category("gender", "F").strength(7))?;
    guild.set_tribe('B', Tribe::new().name("Reef").emoji("🐠").color(0x12_34_56))?;
    let winners = guild.create_castlist("Winners", HOST, at(2))?;
    guild.add_tribe(&winners, 'W')?;
    guild.set_members('W', [1])?;
    guild.set_order(&winners, [1])?;
    guild.set_placement(None, 1, Some(1))?;
    for tribe in ['B', 'C'] {
        guild.add_tribe(&CastlistId::active(), tribe)?;
    }
    guild.remove_tribe(&CastlistId::active(), 'C')?;
    (1..=4).try_for_each(|player| guild.place(player, 'B'))?;
    guild.add_player(5)?;
    guild.remove_player(5)?;
    guild.begin_episode(2)?;
    guild.unplace(2)?;
    guild.exile(3)?;
    guild.eliminate([4])?;
    guild.bring_back(4)?;
    let cancelled =
        CancelledSwap::new(SwapNumber::new(1), HOST, at(3), SwapMethod::Draft).started_by(98);
    guild
        .record_cancelled(cancelled.destinations(['X']).revealed(1).template("T").receipt("r1"))?;
    swap(&mut guild, 2, "X");
    guild.undo_swap(SwapNumber::new(2), HOST, DEFAULT_UNDO_WINDOW, at(4))?;
    guild.apply_swap(deal(&guild, 3, "ST", SwapEffect::Split))?;
    guild.end_split()?;
    let last =
        deal(&guild, 4, "XY", archive_as("First Tribes", true)).roles_before([(1, vec!['B'])]);
    guild.apply_swap(
        last.season(guild.season().id().clone()).template("Even split").receipt("r4"),
    )?;
    guild.plan_finale(4, 2)?;
    guild.plan_episode(3, PlannedEpisode::new(0).starts_at(at(500)))?;
    let merge =
        PlannedSwap::new(Trigger::Time(at(600)), HOST, ['M'], archive_as("Pre-Merge", false));
    guild.plan_swap(
        merge.channel("camp").pace(Duration::from_millis(1500)).remove_old_roles(true),
    )?;
    Ok(guild)
}

#[test]
fn the_format_is_pinned() {
    insta::assert_json_snapshot!(storied_guild().unwrap());
}

#[test]
fn the_fixture_of_format_1_loads_and_plays_on() {
    let mut guild: Guild = serde_json::from_str(FIXTURE).unwrap();
    assert_eq!(guild, storied_guild().unwrap());
    assert_eq!(active(&guild), "X[1, 3] Y[2, 4] (B)");
    guild.undo_swap(SwapNumber::new(4), HOST, DEFAULT_UNDO_WINDOW, at(9)).unwrap();
    assert_eq!(active(&guild), "B[1]");
}

#[test]
fn damage_and_newer_formats_are_refused_by_name() {
    let damages = [
        ("/format", json!(99)),
        ("/seasons", json!([])),
        ("/seasons/0/id", json!("season_2")),
        ("/seasons/0/name", json!(" ")),
        ("/seasons/1/episode", json!(1)),
        ("/seasons/0/history/0/episode", json!(0)),
        ("/seasons/0/history/1/event", json!({"placed": [1, "Z"]})),
        ("/seasons/0/history/1/event", json!({"undone": {"number": 1, "by": 1, "at": 0}})),
        ("/castlists", json!([])),
        ("/castlists/0/season", json!("season_1")),
        ("/castlists/1/id", json!("default")),
        ("/castlists/1/season", json!("season_9")),
        ("/castlists/2/contents", json!("active")),
        ("/castlists/2/contents", json!({"custom": ["W", "W"]})),
        ("/castlists/3/id", json!("other")),
        ("/placements", json!([[1, 1], [1, 2]])),
        ("/placements", json!([[1, 0]])),
        ("/profiles/0/1/utc_offset_minutes", json!(2000)),
        ("/profiles/0/1/joined_at", json!(u64::MAX)),
        ("/tribes/0/1/tribe/color", json!(u32::MAX)),
        ("/plan/swaps/0/1/0/destinations", json!([])),
    ];
    let errors = damages.map(|(path, damage)| {
        let mut stored: Value = serde_json::from_str(FIXTURE).unwrap();
        *stored.pointer_mut(path).unwrap() = damage;
        format!("{path}: {}", serde_json::from_value::<Guild>(stored).unwrap_err())
    });
    insta::assert_snapshot!(errors.join("\n"));
}

/// The JSON pointer of every value inside `value`.
fn pointers(value: &Value, here: &str, all: &mut Vec<String>) {
    all.push(here.to_owned());
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(i, item)| pointers(item, &format!("{here}/{i}"), all));
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, item)| pointers(item, &format!("{here}/{key}"), all));
        }
        _ => {}
    }
}

#[test]
fn a_mutated_file_is_refused_or_loads_as_a_sound_guild() {
    let fixture: Value = serde_json::from_str(FIXTURE).unwrap();
    let mut all = Vec::new();
    pointers(&fixture, "", &mut all);
    let found = all.iter().filter_map(|path| fixture.pointer(path).cloned());
    let values: Vec<Value> =
        found.chain([json!(0), json!(u32::MAX), json!(u64::MAX), json!(-1)]).collect();
    let loaded = std::cell::Cell::new(0);

    let mutation = (0..all.len(), 0..values.len());
    seeded(1500)
        .run(&mutation, |(path, first)| {
            let mut stored = fixture.clone();
            let slot = stored.pointer_mut(&all[path]).unwrap();
            // A value of the same shape gets past the parser, to the checks behind it.
            let is_alike =
                |value: &&Value| std::mem::discriminant(*value) == std::mem::discriminant(slot);
            *slot = values[first..].iter().chain(&values).find(is_alike).unwrap().clone();
            if let Ok(mut guild) = serde_json::from_value::<Guild>(stored) {
                loaded.set(loaded.get() + 1);
                guild.project(at(0));
                let _ = guild.undo_swap(SwapNumber::new(4), HOST, Duration::MAX, at(0));
                properties::nobody_is_lost_or_doubled(&guild)?;
                properties::history_explains_the_lineup(&guild)?;
                let saved = serde_json::to_string(&guild).unwrap();
                prop_assert_eq!(serde_json::from_str::<Guild>(&saved).unwrap(), guild);
            }
            Ok(())
        })
        .unwrap();
    assert!((200..1300).contains(&loaded.get()), "{} of the files loaded", loaded.get());
}

#[test]
fn there_is_no_format_0() {
    let error = serde_json::from_str::<Guild>(r#"{"format": 0}"#).unwrap_err();
    assert!(error.to_string().starts_with("there is no castlist format 0"));
}

#[test]
fn a_time_in_the_far_future_still_loads() {
    let mut guild = Guild::new();
    guild.set_profile(1, Profile::new().joined_at(at(300_000_000_000))).unwrap();
    assert_eq!(serde_json::from_value::<Guild>(json!(guild)).unwrap(), guild);
}

#[test]
fn a_history_is_refused_at_the_first_event_that_no_edit_would_have_allowed() {
    // Three entries, after which X is in play and A is shown as history.
    let mut guild = guild(&[1]);
    swap(&mut guild, 1, "X");
    let shown = |tribe| json!({"former_tribe_shown": tribe});
    let undone = |number| json!({"undone": {"number": number, "by": HOST, "at": 0}});
    let cases = [
        vec![shown('X')],
        vec![shown('A')],
        ('\u{100}'..).take(MAX_TRIBES).map(shown).collect(),
        vec![undone(2)],
        vec![json!({"placed": [2, "X"]}), undone(1)],
    ];
    for events in cases {
        let mut stored = json!(guild);
        let history = stored["seasons"][0]["history"].as_array_mut().unwrap();
        history.extend(events.iter().map(|event| json!({"episode": 1, "event": event})));
        let last = format!("impossible entry {} in", history.len());
        let error = serde_json::from_value::<Guild>(stored).unwrap_err().to_string();
        assert!(error.contains(&last), "{error}");
    }
}
