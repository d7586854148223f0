//! What an import makes of the players, with the member list.

use std::time::UNIX_EPOCH;

use serde_json::{Value, json};
use showrunner_castlist::{
    CastBotFile, CastlistId, ImportReport, MAX_LABELS, Member, NoteKind, Tribe, ViewOptions,
};

use super::{Guild, file_of, imported, role, subjects, user};

/// Users 1, 2, 3… hold these roles, and each has a name.
pub(super) fn import(
    guild: &mut Guild,
    data: &Value,
    held: &[&[u64]],
    roles: &[(u64, Tribe)],
) -> ImportReport {
    let member = |(n, held): (u64, &&[u64])| {
        Member::new(user(n), held.iter().copied().map(role)).name("Name").avatar("a.png")
    };
    let roster: Vec<_> = (1..).zip(held).map(member).collect();
    let file = CastBotFile::parse(file_of(data).as_bytes()).unwrap();
    guild.import_castbot(&file.guilds()[0], Some(&roster), roles).unwrap()
}

fn members(guild: &Guild, castlist: &str) -> Option<Vec<u64>> {
    let tribe = guild.tribes_on(guild.castlist(&castlist.into()).unwrap()).remove(0);
    Some(tribe.members?.into_iter().map(|id| id % 100).collect())
}

#[test]
fn everyone_placed_below_first_is_out_and_the_winner_is_not() {
    let data = json!({
        "tribes": {"#1": {"castlist": "default"}},
        "placements": {"global": {"@1": {"placement": 1}, "@2": {"placement": 2}, "@3": {"placement": 3}}},
    });
    let mut guild = Guild::new();
    let report = import(&mut guild, &data, &[&[1], &[1], &[1]], &[]);
    assert_eq!((subjects(&report, NoteKind::Inferred), report.notes.len()), (vec!["02", "03"], 2));
    assert!(guild.lineup().members(&role(1)).eq([&user(1)]));
    assert!(guild.season().placements().into_values().eq([1, 2, 3]));
}

#[test]
fn nobody_is_seated_on_a_tribe_that_the_file_does_not_have() {
    let mut guild = Guild::new();
    guild.add_tribe(&CastlistId::active(), role(2)).unwrap();
    import(&mut guild, &json!({"tribes": {"#1": {"castlist": "default"}}}), &[&[2]], &[]);
    assert_eq!(guild.lineup().players().len(), 0);
}

#[test]
fn a_tribe_both_archived_and_in_play_is_pointed_out() {
    let data = json!({
        "tribes": {"#1": {"castlistIds": ["default", "castlist_archive_1"]}},
        "castlistConfigs": {"castlist_archive_1": {}},
    });
    let mut guild = Guild::new();
    let report = import(&mut guild, &data, &[&[1], &[]], &[]);
    assert_eq!(subjects(&report, NoteKind::Ambiguous), ["01"]);
    import(&mut guild, &data, &[&[], &[1]], &[]);
    assert_eq!(members(&guild, "castlist_archive_1"), Some(vec![1]), "an archive is frozen once");
}

#[test]
fn only_the_cast_get_profiles() {
    let data = json!({
        "players": {"@1": {"age": 30}},
        "tribes": {"#1": {"castlist": "Old", "rankings": {"@2": {"placement": 5}}}},
    });
    let mut guild = Guild::new();
    import(&mut guild, &data, &[&[], &[], &[1], &[9]], &[]);
    let pictured = guild.profiles().filter(|(_, profile)| profile.avatar.is_some());
    assert!(pictured.map(|(id, _)| id % 100).eq([1, 2, 3]));
    assert_eq!(members(&guild, "virtual_T2xk"), Some(vec![3]));
}

#[test]
fn pronouns_are_missing_without_the_names_of_the_roles() {
    let roles = [(role(1), Tribe::new().name("she/her"))];
    for (ids, roles, notes) in [(&["#1"][..], &[][..], 1), (&["#1"], &roles, 0), (&[], &[], 0)] {
        let report = import(&mut Guild::new(), &json!({"pronounRoleIDs": ids}), &[], roles);
        assert_eq!(report.notes.len(), notes);
    }
}

#[test]
fn a_timezone_is_less_than_a_day_from_utc() {
    for (hours, minutes) in [(-23.5, Some(-1410)), (24.0, None), (25.0, None)] {
        let data = json!({"players": {"@1": {"age": 30}}, "timezones": {"#1": {"offset": hours}}});
        let mut guild = Guild::new();
        import(&mut guild, &data, &[&[1]], &[]);
        assert_eq!(guild.profile(&user(1)).unwrap().utc_offset_minutes, minutes);
    }
}

#[test]
fn vanity_roles_past_the_limit_are_dropped_with_a_note() {
    for (count, notes) in [(MAX_LABELS, 0), (MAX_LABELS + 1, 1)] {
        let roles: Vec<_> = (1..).take(count).map(role).collect();
        let (guild, report) = imported(&json!({"players": {"@1": {"vanityRoles": roles}}}));
        assert_eq!(guild.profile(&user(1)).unwrap().former_tribes, roles[..MAX_LABELS]);
        assert_eq!(report.notes.len(), notes);
    }
}

#[test]
fn a_vanity_roles_long_name_is_cut() {
    let (mut guild, data) = (Guild::new(), json!({"players": {"@1": {"vanityRoles": ["#1"]}}}));
    import(&mut guild, &data, &[], &[(role(1), Tribe::new().name("x".repeat(101)).color(7))]);
    assert_eq!(guild.tribe(&role(1)), Some(&Tribe::new().name("x".repeat(100)).color(7)));
}

#[test]
fn an_old_ranking_shows_on_a_seasons_castlist_but_not_on_the_tribes_in_play() {
    let data = json!({
        "tribes": {"#1": {"castlistIds": ["default", "old"], "rankings": {"@1": {"placement": 5}}}},
        "castlistConfigs": {"old": {"seasonId": "s1"}},
    });
    let mut guild = Guild::new();
    import(&mut guild, &data, &[&[1]], &[]);
    let shown = ["default", "old"].map(|id| {
        guild.view(&id.into(), &ViewOptions::new(UNIX_EPOCH)).unwrap().sections[0].cards[0]
            .placement
    });
    assert_eq!(shown, [None, Some(5)]);
}
