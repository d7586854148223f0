//! The many ways in which CastBot's versions have written the same thing.

use std::time::UNIX_EPOCH;

use serde_json::json;
use showrunner_castlist::{CastBotFile, Castlist, Note, NoteKind, Season, Tribe};

use super::{Guild, file_of, import, imported, listed, role, subjects, user};

#[test]
fn a_tribe_names_its_castlists_in_any_of_three_ways() {
    // The tribe, the ids of the castlists that it lands on, and the kinds of the notes.
    let cases = [
        (json!({"castlistIds": ["a", "b"]}), "a b", "[]"),
        (json!({"castlistIds": ["a", "gone"]}), "a", "[Skipped]"),
        (json!({"castlistIds": ["a"], "castlistId": "a", "castlist": "Alumni"}), "a", "[]"),
        (json!({"castlistIds": ["a"], "castlistId": "b"}), "a", "[Skipped]"),
        (json!({"castlistIds": ["a"], "castlist": "Old"}), "a", "[Skipped]"),
        (json!({"castlistIds": [], "castlist": "default"}), "", "[Skipped]"),
        (json!({"castlistId": "a", "castlist": "Old"}), "a", "[]"),
        (json!({"castlistId": "", "castlist": "Alumni"}), "a", "[]"),
        (json!({"castlist": "b"}), "b", "[]"),
        (json!({"castlist": "Jury"}), "b c", "[Ambiguous]"),
        (json!({"castlist": "Old"}), "virtual_T2xk", "[]"),
        (json!({"castlistId": "virtual_T2xk"}), "virtual_T2xk", "[Recovered]"),
        (json!({"castlistId": "virtual_"}), "", "[Skipped]"),
    ];
    let saved = json!({"a": {"name": "Alumni"}, "b": {"name": "Jury"}, "c": {"name": "Jury"}});
    for (tribe, ids, kinds) in cases {
        let (guild, report) = imported(&json!({"tribes": {"#1": tribe}, "castlistConfigs": saved}));
        let on = guild.castlists().filter(|castlist| !guild.tribes_on(castlist).is_empty());
        assert_eq!(on.map(|it| it.id().as_str()).collect::<Vec<_>>().join(" "), ids, "{tribe}");
        assert_eq!(guild.castlists().count(), 4 + usize::from(ids.starts_with("virtual")));
        let noted: Vec<_> = report.notes[1..].iter().map(Note::kind).collect();
        assert_eq!(format!("{noted:?}"), kinds, "{tribe}");
    }
    let (guild, _) = imported(&json!({"tribes": {"#1": {"castlistId": "virtual_Pz8/Pg=="}}}));
    assert_eq!(listed(&guild)[1], "???>: 1");
}

#[test]
fn a_colour_is_hex_or_a_number_and_anything_else_is_noted() {
    let cases = [
        (json!("#FFFFFF"), Some(0xff_ff_ff), 0),
        (json!("0x00ff00"), Some(0xff_00), 0),
        (json!(255), Some(255), 0),
        (json!(255.0), Some(255), 0),
        (json!(""), None, 0),
        (json!(null), None, 0),
        (json!("#fff"), None, 1),
        (json!(0x0100_0000), None, 1),
        (json!(["red"]), None, 1),
    ];
    for (color, read, notes) in cases {
        let (guild, report) = imported(&json!({"tribes": {"#1": {"color": color}}}));
        let found = (guild.tribe(&role(1)).unwrap().color, subjects(&report, NoteKind::Skipped));
        assert_eq!((found.0, found.1.len()), (read, notes), "{color}");
    }
}

#[test]
fn a_tribe_with_no_colour_takes_its_roles() {
    let file = file_of(&json!({"tribes": {"#1": {}, "#2": {}}}));
    let roles = [(1, 0xff_ff_ff), (2, u32::MAX)].map(|(n, rgb)| (role(n), Tribe::new().color(rgb)));
    let (mut guild, file) = (Guild::new(), CastBotFile::parse(file.as_bytes()).unwrap());
    guild.import_castbot(&file.guilds()[0], None, &roles).unwrap();
    assert_eq!([1, 2].map(|n| guild.tribe(&role(n)).unwrap().color), [Some(0xff_ff_ff), None]);
}

#[test]
fn a_long_name_is_cut_with_a_note() {
    for (length, notes) in [(100, 0), (101, 1)] {
        let tribe = json!({"analyticsName": "é".repeat(length)});
        let (guild, report) = imported(&json!({"tribes": {"#1": tribe}}));
        assert_eq!(guild.tribe(&role(1)).unwrap().name, Some("é".repeat(100)));
        assert_eq!(subjects(&report, NoteKind::Skipped).len(), notes);
    }
}

#[test]
fn the_export_of_one_guild_reads_like_the_whole_file() {
    let data = json!({"tribes": {role(1).to_string(): {"castlist": "default"}}, "players": []});
    let export = json!({"data": data, "dataType": "playerData", "guildId": "7"});
    for file in [export, json!({"": {}, "6": null, "7": data})] {
        let (mut guild, file) = (Guild::new(), CastBotFile::parse(file.to_string().as_bytes()));
        let file = file.unwrap();
        guild.import_castbot(file.guild("7").unwrap(), None, &[]).unwrap();
        assert_eq!(listed(&guild), ["Active Castlist: 1"]);
        assert_eq!(file.guilds().last().unwrap().id(), "7");
        assert!(file.guild("8").is_none() && file.guild("").is_none());
        assert!(format!("{file:?}").contains(r#"id: "7""#));
    }
}

#[test]
fn a_file_with_no_tribes_gives_its_settings_only_to_a_new_guild() {
    let file = file_of(&json!({"castlistConfigs": {"default": {"name": "Theirs"}}}));
    let edits: [fn(&mut Guild); 4] = [
        |_| {},
        |guild| guild.add_player(1).unwrap(),
        |guild| guild.rename_castlist(&"default".into(), "Ours").unwrap(),
        |guild| _ = import(guild, &file_of(&json!({"placements": {"old": {}}}))),
    ];
    let names = edits.map(|edit| {
        let mut guild = Guild::new();
        edit(&mut guild);
        assert_eq!(import(&mut guild, &file).added, []);
        listed(&guild).concat()
    });
    assert_eq!(names, ["Theirs:", "Active Castlist:", "Ours:", "Active Castlist:"]);
}

#[test]
fn the_first_season_takes_castbots_id_and_its_castlists_follow() {
    let mut guild = Guild::new();
    let [jury, _] =
        ["Jury", "Fans"].map(|name| guild.create_castlist(name, 1, UNIX_EPOCH).unwrap());
    guild.set_season(&jury, Some(&"season_1".into())).unwrap();
    import(&mut guild, super::FILE);
    let seasons: Vec<_> = guild.castlists().rev().take(2).map(Castlist::season).collect();
    assert_eq!(seasons, [None, Some(&"pelican".into())]);
}

#[test]
fn seasons_keep_their_names_and_placements_and_a_new_one_gets_a_free_id() {
    let (mut guild, report) = imported(&json!({
        "applicationConfigs": {"1": {"seasonId": "season_4", "buttonText": "Apply!"}},
        "placements": {
            "global": {"@1": {"placement": 3}, "@2": {"placement": 0}},
            "season_5": {"@1": {"placement": 1}},
        },
    }));
    assert!(guild.seasons().map(Season::name).eq(["Apply!", "season_5", "Season 1"]));
    assert_eq!(subjects(&report, NoteKind::Ambiguous), ["season_5"]);
    assert_eq!([1, 2].map(|n| guild.placement(None, &user(n))), [Some(3), None]);
    assert_eq!(guild.placement(Some(&"season_5".into()), &user(1)), Some(1));

    let next = guild.start_season("Next", &"End".parse().unwrap(), 1, UNIX_EPOCH);
    assert_eq!(next.unwrap().as_str(), "season_6");
}
