//! What the file does not say outright, and the report that owns up to each conclusion.

use serde_json::{Value, json};
use showrunner_castlist::{CastBotFile, ImportReport, Member, Note, Remark, Status};

use super::players::import;
use super::{Guild, file_of, listed, role, user};

fn remarks(report: &ImportReport) -> Vec<Remark> {
    report.notes.iter().map(Note::remark).cloned().collect()
}

#[test]
fn a_flagged_tribe_is_in_play_if_it_was_put_back_on_the_active_castlist() {
    let both = ["castlist_archive_1", "default"];
    let cases = [
        (json!({"castlistIds": both, "castlistId": "default", "castlist": "default"}), true),
        (json!({"castlistId": "default"}), true),
        (json!({"castlistIds": both, "castlist": "default"}), true),
        (json!({"castlistIds": both, "castlistId": "castlist_archive_1"}), false),
        (json!({"castlistIds": both}), false),
    ];
    for (mut tribe, is_in_play) in cases {
        tribe["isVanity"] = true.into();
        let data = json!({"tribes": {"#1": tribe}, "castlistConfigs": {"castlist_archive_1": {}}});
        let mut guild = Guild::new();
        let said = remarks(&import(&mut guild, &data, &[&[1]], &[]));
        assert_eq!(guild.lineup().tribe_of(&user(1)).is_some(), is_in_play, "{data}");
        let remark = if is_in_play { Remark::ReusedTribe } else { Remark::FormerTribe };
        assert!(said.contains(&remark), "{data}: {said:?}");
    }
}

#[test]
fn a_finish_puts_a_player_out_only_if_it_is_the_active_casts() {
    let sorted = |by: &str| json!({"settings": {"sortStrategy": by}});
    let in_season = json!({"seasonId": "s1", "settings": {"sortStrategy": "placements"}});
    let (out, still_in) = (Some(Remark::Eliminated(2)), Some(Remark::OtherFinish(2)));
    // The active castlist, another one, and where the finish is kept.
    let cases = [
        (sorted("placements"), sorted("placements"), "global", &out),
        (sorted("placements_alpha"), Value::Null, "global", &out),
        (sorted("alphabetical"), sorted("placements"), "global", &still_in),
        (sorted("vanity_role"), Value::Null, "global", &still_in),
        (Value::Null, sorted("placements"), "global", &still_in),
        (Value::Null, sorted("alphabetical"), "global", &out),
        (Value::Null, in_season.clone(), "global", &out),
        (
            json!({"seasonId": "s1", "settings": {"sortStrategy": "alphabetical"}}),
            Value::Null,
            "s1",
            &out,
        ),
        (in_season, Value::Null, "global", &None),
    ];
    for (active, other, key, remark) in cases {
        let data = json!({
            "tribes": {"#1": {"castlist": "default"}},
            "castlistConfigs": {"default": active, "other": other},
            "applicationConfigs": {"1": {"seasonId": "s1"}},
            "placements": {key: {"@1": {"placement": 2}}},
        });
        let mut guild = Guild::new();
        let report = import(&mut guild, &data, &[&[1], &[1], &[1]], &[]);
        assert_eq!(remarks(&report), remark.as_slice(), "{data}");
        assert_eq!(guild.lineup().status(&user(1)) == Some(Status::Eliminated), *remark == out);
        assert_eq!(guild.season().placement(&user(1)).is_some(), *remark == out);
    }
}

#[test]
fn a_finish_entered_for_an_old_alumni_list_leaves_a_returning_player_in() {
    let data = json!({
        "tribes": {"#1": {"castlist": "default"}, "#2": {"castlist": "S1", "type": "alumni_placements"}},
        "placements": {"global": {"@1": {"placement": 9}}},
    });
    let mut guild = Guild::new();
    assert_eq!(remarks(&import(&mut guild, &data, &[&[1, 2]], &[])), [Remark::OtherFinish(9)]);
    assert_eq!(guild.placement(None, &user(1)), Some(9));
}

#[test]
fn what_is_taken_from_todays_roles_is_counted_once() {
    let data = json!({
        "tribes": {"#1": {"castlist": "default"}, "#2": {"castlistId": "castlist_archive_1"}},
        "castlistConfigs": {"castlist_archive_1": {}},
        "timezones": {"#3": {"offset": 1}, "#4": {"offset": 2}},
    });
    let roster =
        [Member::new(user(1), [1, 3, 4].map(role)), Member::new(user(2), [role(1)]).host(true)];
    let (mut guild, file) = (Guild::new(), CastBotFile::parse(file_of(&data).as_bytes()).unwrap());
    let mut import =
        || remarks(&guild.import_castbot(&file.guilds()[0], Some(&roster), &[]).unwrap());
    assert_eq!(
        import(),
        [Remark::SeveralTimezones(1), Remark::HostsLeftOut(1), Remark::ArchivesFromRoles(1)]
    );
    assert_eq!(import(), []);
}

/// Release 0.1.0 wrote the file, and read it as this expects. Tribe 1 has no archive, so its
/// `castlistId` is `default`, like a reused tribe's.
#[test]
fn an_export_of_the_first_release_reads_as_it_did() {
    let json = include_str!("../../fixtures/castbot-export-1.json");
    let file = CastBotFile::parse(json.as_bytes()).unwrap();
    let roster: Vec<_> = (1..=3).map(|n| Member::new(user(n), [1, 2, 3].map(role))).collect();
    let mut guild = Guild::new();
    guild.import_castbot(&file.guilds()[0], Some(&roster), &[]).unwrap();
    assert_eq!(listed(&guild), ["Active Castlist: 3 (1) (2)", "Second Tribes: 2"]);
    assert!(guild.lineup().members(&role(3)).eq([&user(1), &user(2)]));
    assert_eq!(guild.season().placement(&user(3)), Some(3));
    assert_eq!(guild.export_castbot("800000000000000001").json, json.trim_end());
}
