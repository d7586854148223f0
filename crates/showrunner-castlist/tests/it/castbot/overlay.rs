//! The export that CastBot's importer takes, alone and over the host's earlier file.

use std::time::UNIX_EPOCH;

use serde_json::{Value, json};
use showrunner_castlist::{
    CastBotFileError, CastlistId, FinishedSwap, Remark, SwapEffect, SwapMethod, SwapNumber,
};

use super::export::assert_reads_back;
use super::players::import;
use super::{Guild, file_of, listed, role, user};

fn theirs() -> Value {
    json!({
        "serverName": "Pélican Cay",
        "players": {
            "@1": {"age": "30+", "vanityRoles": ["#9"], "safari": {"currency": 3}},
            "@8": {"age": "41"},
        },
        "tribes": {
            "#1": {"castlist": "default", "showPlayerEmojis": false},
            "#2": {"castlistIds": ["default"], "castlistId": "default", "isVanity": true},
            "#5": {"analyticsName": "Surprise"},
            "#6": {"castlist": "Jury"},
            "#7": null,
        },
        "castlistConfigs": {"default": {
            "name": "Cast", "seasonId": "s1", "createdBy": "system",
            "settings": {"sortStrategy": "placements", "maxDisplay": 25},
            "metadata": {"isDefault": true},
        }},
        "placements": {"s1": {
            "@3": {"placement": 3, "updatedBy": "@8"},
            "@4": {"placement": 4},
            "@8": {"placement": 5},
        }},
        "applicationConfigs": {
            "config_7": {"seasonId": "s1", "seasonName": "One", "questions": [{"id": "q"}], "draftTribes": {"#5": ["@1"]}},
        },
        "applications": {"77": {"userId": "@8", "score": 4.5}},
        "pronounRoleIDs": ["#8"],
        "timezones": {"#4": {"offset": -8, "dstObserved": true}},
    })
}

/// Their game, imported and played on: player 4 is back, and the tribes have merged into 3.
fn played_on() -> Guild {
    let mut guild = Guild::new();
    import(&mut guild, &theirs(), &[&[1], &[2], &[1], &[2]], &[]);
    guild.bring_back(user(4)).unwrap();
    let effect = SwapEffect::replace("Pre-Merge".parse().unwrap()).vanity(true);
    let merge =
        FinishedSwap::new(SwapNumber::new(1), user(9), UNIX_EPOCH, SwapMethod::Manual, effect);
    let seats = [1, 2, 4].map(|n| (user(n), role(3)));
    guild.apply_swap(merge.destinations([role(3)]).seats(seats)).unwrap();
    guild
}

fn over(guild: &Guild, earlier: impl AsRef<[u8]>) -> String {
    guild.export_castbot_over("1", Some(earlier.as_ref())).unwrap().json
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

/// The paths of the values in `before` that `after` lacks or has otherwise, with short ids.
fn changed(before: &Value, after: &Value) -> Vec<String> {
    let Value::Object(entries) = before else {
        return if before == after { vec![] } else { vec![String::new()] };
    };
    let within = |(key, value): (&String, _)| {
        let short = key.parse::<u64>().map_or_else(|_| key.clone(), |id| (id % 100).to_string());
        changed(value, &after[key]).into_iter().map(move |path| format!("/{short}{path}"))
    };
    entries.iter().flat_map(within).collect()
}

/// The tribes that CastBot would show as active, by any of its three fields.
fn active(export: &str) -> Vec<u64> {
    let export = parsed(export);
    let tribes = export["data"]["tribes"].as_object().unwrap().iter();
    let on_default = tribes.filter(|(_, tribe)| tribe.to_string().contains("\"default\""));
    on_default.map(|(id, _)| id.parse::<u64>().unwrap() % 100).collect()
}

#[test]
fn alone_it_has_the_envelope_and_warns_of_what_castbot_will_drop() {
    let guild = played_on();
    let export = guild.export_castbot_over("1", None).unwrap();
    assert_eq!(export.notes[0].remark(), &Remark::NoEarlierFile);
    assert_eq!(active(&export.json), [3]);
    assert_reads_back(&guild, &export.json);
    insta::assert_snapshot!(export.json);
}

#[test]
fn over_their_file_only_what_was_played_here_changes() {
    let (guild, earlier) = (played_on(), file_of(&theirs()));
    let json = over(&guild, &earlier);
    let export = parsed(&json);
    assert_eq!(
        changed(&parsed(&earlier)["1"], &export["data"]),
        [
            "/placements/s1/4/placement",
            "/players/1/vanityRoles",
            "/tribes/1/castlist",
            "/tribes/2/castlistId",
            "/tribes/2/castlistIds",
            "/tribes/6/castlist",
        ]
    );
    let former = &export["data"]["players"][user(1).to_string()]["vanityRoles"];
    assert_eq!(*former, json!([9, 1].map(|n| role(n).to_string())));
    assert_eq!(export["data"]["applicationConfigs"].as_object().unwrap().len(), 1);
    assert_eq!((&export["guildName"], active(&json)), (&json!("Pélican Cay"), vec![3]));
    assert_reads_back(&guild, &json);
    assert_eq!(parsed(&over(&guild, &json)), export, "a second export changes nothing");
}

#[test]
fn a_file_that_was_never_imported_keeps_its_cast_on_another_castlist() {
    let earlier = file_of(&theirs());
    let untouched = parsed(&over(&Guild::new(), &earlier));
    assert_eq!(changed(&parsed(&earlier)["1"], &untouched["data"]), [""; 0]);

    let mut guild = Guild::new();
    for tribe in [6, 3] {
        guild.add_tribe(&CastlistId::active(), role(tribe)).unwrap();
    }
    let export = guild.export_castbot_over("1", Some(earlier.as_bytes())).unwrap();
    let moved = export.notes.iter().filter(|note| *note.remark() == Remark::NoLongerActive);
    assert_eq!((moved.count(), active(&export.json)), (2, vec![3, 6]));
    let mut copy = Guild::new();
    super::import(&mut copy, &export.json);
    assert_eq!(listed(&copy), ["Active Castlist: 6 3", "Jury: 6", "Earlier Castlist: 1 2"]);
    assert_eq!(copy.castlists().last().unwrap().season(), Some(&"s1".into()));
}

#[test]
fn their_order_and_their_exact_values_stay() {
    let exact = r#"{"z": 123456789012345678901234567890, "a": "cut \ud83d", "m": 1.10}"#;
    let tribes = [4, 2, 9, 1].map(|n| format!(r#""{}": {{}}"#, role(n))).join(",");
    let earlier = format!(r#"{{"1": {{"odd": {exact}, "tribes": {{{tribes}}}}}}}"#);
    let mut guild = Guild::new();
    for tribe in [1, 3, 2] {
        guild.add_tribe(&CastlistId::active(), role(tribe)).unwrap();
    }
    let json = over(&guild, earlier);
    assert!(json.contains(exact));
    let positions = [4, 1, 9, 3, 2].map(|n| json.find(&format!("\"{}\":", role(n))).unwrap());
    assert!(positions.is_sorted(), "{json}");
}

#[test]
fn their_file_is_read_however_it_was_saved() {
    let (guild, data) = (played_on(), parsed(&file_of(&theirs()))["1"].take());
    let whole = json!({"1": data, "2": {"serverName": "Not theirs"}, "environmentConfig": {}});
    let whole = serde_json::to_string_pretty(&whole).unwrap();
    let export = json!({
        "data": data, "dataType": "playerData", "guildId": 1, "guildName": "Pélican Cay",
        "exportDate": "2024-01-01T00:00:00.000Z",
    });
    let marked = format!("\u{feff}{}", whole.replace('\n', "\r\n"));
    let expected = parsed(&over(&guild, file_of(&theirs())));
    for saved in [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
        export.to_string().into_bytes(),
    ] {
        assert_eq!(parsed(&over(&guild, saved)), expected);
    }
    for empty in [r#"{"1": null}"#, r#"{"1": {"players": [], "tribes": null}}"#] {
        assert_reads_back(&guild, &over(&guild, empty));
    }
}

#[test]
fn a_file_that_is_not_this_guilds_or_cannot_be_kept_whole_is_refused() {
    let refusal = |file: &[u8]| Guild::new().export_castbot_over("1", Some(file)).unwrap_err();
    assert_eq!(refusal(br#"{"2": {}}"#), CastBotFileError::OtherGuild);
    let other = br#"{"dataType": "playerData", "guildId": "2", "data": {}}"#;
    assert_eq!(refusal(other), CastBotFileError::OtherGuild);
    assert!(matches!(refusal(br#"{"1": {"#), CastBotFileError::CutOff { .. }));
    assert!(refusal(b"").to_string().contains("empty"));
    let in_latin_1 = refusal(b"{\"1\": {\"serverName\": \"P\xe9lican\"}}");
    assert!(in_latin_1.to_string().contains("not UTF-8"), "{in_latin_1}");
}

#[test]
fn a_former_tribe_leaves_castbots_active_castlist_and_those_in_play_stay() {
    let mut guild = Guild::new();
    import(&mut guild, &theirs(), &[&[1], &[2], &[1], &[2]], &[]);
    let effect = SwapEffect::replace("Old".parse().unwrap()).vanity(true);
    let swap = FinishedSwap::new(SwapNumber::new(1), user(9), UNIX_EPOCH, SwapMethod::Host, effect);
    guild.apply_swap(swap.destinations([role(2), role(3)])).unwrap();

    let tribes = &parsed(&guild.export_castbot_over("1", None).unwrap().json)["data"]["tribes"];
    let is_active = |n| tribes[role(n).to_string()].to_string().contains("\"default\"");
    assert_eq!([1, 2, 3].map(is_active), [false, true, true]);
}
