//! Three files in the forms that CastBot has written over the years.

use std::time::UNIX_EPOCH;

use showrunner_castlist::{
    CastBotFile, CastBotGuild, CastlistKind, ImportReport, Member, NoteKind, ViewOptions,
};

use super::export::{assert_reads_back, assert_round_trip};
use super::{Guild, listed, subjects};

const ROLE: u64 = 200_000_000_000_000_000;
const USER: u64 = 300_000_000_000_000_000;

#[expect(clippy::disallowed_methods, reason = "the files are outside the repository")]
fn shared(path: &str) -> Vec<u8> {
    let shared = std::env::var("SHOWRUNNER_SHARED").expect("SHOWRUNNER_SHARED is not set");
    std::fs::read(format!("{shared}/data/{path}")).unwrap()
}

fn read(name: &str, roster: Option<&[Member<u64, u64>]>) -> Vec<(Guild, ImportReport)> {
    let bytes = shared(&format!("castbot/{name}"));
    let file = CastBotFile::parse(&bytes).unwrap();
    let import = |from: &CastBotGuild| {
        let mut guild = Guild::new();
        let report = guild.import_castbot(from, roster, &[]).unwrap();
        assert!(!guild.import_castbot(from, roster, &[]).unwrap().changed);
        assert_round_trip(&guild);
        assert_reads_back(
            &guild,
            &guild.export_castbot_over(from.id(), Some(&bytes)).unwrap().json,
        );
        (guild, report)
    };
    file.guilds().iter().map(import).collect()
}

fn placements(guild: &Guild, castlist: usize) -> Vec<(u64, Option<u32>)> {
    let id = guild.castlists().nth(castlist).unwrap().id();
    let view = guild.view(id, &ViewOptions::new(UNIX_EPOCH)).unwrap();
    view.sections[0].cards.iter().map(|card| (card.player - USER, card.placement)).collect()
}

#[test]
#[ignore = "needs SHOWRUNNER_SHARED"]
fn the_legacy_file() {
    let guilds = read("01-legacy-full.json", None);
    let [(first, report), (second, _), (third, _)] = &guilds[..] else {
        panic!("not three guilds")
    };
    assert_eq!(listed(first), ["Active Castlist: 1 2", "Saison Été ???: 3", "Jury: 4", "jury: 5"]);
    assert_eq!([listed(second), listed(third)], [["Active Castlist:"]; 2]);
    assert_eq!(subjects(report, NoteKind::Skipped), ["04"]);
    assert_eq!(subjects(report, NoteKind::Recovered), ["03"]);
    assert_eq!(placements(first, 1), [(1, Some(1)), (2, Some(2))]);
    assert_eq!(
        [1, 2].map(|n| first.tribe(&(ROLE + n)).unwrap().color),
        [Some(0xe7_4c_3c), Some(3_447_003)]
    );

    let roster = [1, 2].map(|n| Member::new(USER + n, [ROLE + 1, ROLE + 80 + n]));
    let (first, _) = &read("01-legacy-full.json", Some(&roster))[0];
    let profiles = [1, 2].map(|n| first.profile(&(USER + n)).unwrap());
    assert_eq!(
        profiles.map(|p| (p.age, p.utc_offset_minutes)),
        [(Some(24), Some(-300)), (Some(31), Some(330))]
    );
}

#[test]
#[ignore = "needs SHOWRUNNER_SHARED"]
fn the_modern_export() {
    let (guild, report) =
        &read("02-modern-export.json", Some(&[Member::new(USER + 4, [ROLE + 11])]))[0];
    assert_eq!(
        listed(guild),
        ["Active Castlist: 15", "First Tribes: 11 12", "Swap Tribes: 13 14", "Hall of Fame: 11"]
    );
    assert_eq!(guild.archives().count(), 2);
    assert_eq!(
        (placements(guild, 1), placements(guild, 3)),
        (vec![(4, Some(4))], vec![(4, Some(1))])
    );
    assert_eq!(subjects(report, NoteKind::Skipped), [""; 0]);
    assert!(!format!("{guild:?}{report:?}").contains(&(ROLE + 16).to_string()));
}

#[test]
#[ignore = "needs SHOWRUNNER_SHARED"]
fn the_messy_file() {
    let (guild, report) = &read("03-messy.json", None)[0];
    assert_eq!(
        listed(guild),
        [
            "Active Castlist: 28 29 (25)",
            "OG Tribes: 21 23",
            "OG Tribes: 22 23 28",
            "Lost Archive: 25",
            "Ghosts: 26"
        ]
    );
    assert_eq!(guild.castlists().nth(3).unwrap().kind(), CastlistKind::Archive);
    assert_eq!(subjects(report, NoteKind::Skipped), ["not-a-role", "21", "24", "27"]);
    assert_eq!(subjects(report, NoteKind::Ambiguous), ["23", "28", "season_00000000000000ff"]);
    assert_eq!(
        subjects(report, NoteKind::Recovered),
        ["castlist_archive_1700000003000", "virtual_R2hvc3Rz"]
    );
    assert_eq!([1, 2, 3].map(|n| guild.placement(None, &(USER + n))), [Some(7), Some(7), None]);
}

#[test]
#[ignore = "needs SHOWRUNNER_SHARED"]
fn a_reused_tribe_and_an_old_placement_leave_everyone_seated() {
    for (case, inferred) in [("reused_tribe", &["01", "02"][..]), ("old_placement", &["01"])] {
        let file = CastBotFile::parse(&shared(&format!("cases/castbot_{case}.json"))).unwrap();
        let from = &file.guilds()[0];
        let members = shared(&format!("cases/castbot_{case}.members.json"));
        let members: serde_json::Value = serde_json::from_slice(&members).unwrap();
        let id = |id: &serde_json::Value| id.as_str().unwrap().parse().unwrap();
        let members = members[from.id()].as_array().unwrap().iter();
        let roster: Vec<_> = members
            .map(|it| Member::new(id(&it["id"]), it["roles"].as_array().unwrap().iter().map(id)))
            .collect();
        let mut guild = Guild::new();
        let report = guild.import_castbot(from, Some(&roster), &[]).unwrap();
        assert_eq!([1, 2].map(|n| guild.lineup().members(&(ROLE + n)).count()), [2, 2], "{case}");
        assert_eq!(subjects(&report, NoteKind::Inferred), inferred);
    }
}
