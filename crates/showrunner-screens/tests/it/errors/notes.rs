use serde_json::{Value, json};
use showrunner::castlist::{CastBotFile, CastlistId, Castlists, Member, Note};

use super::translated;
use crate::variants::{assert_covers, variant};

fn id(number: u64) -> u64 {
    10_u64.pow(17) + number
}

fn key(number: u64) -> String {
    id(number).to_string()
}

fn import(
    into: &mut Castlists<u64, u64>,
    guild: &Value,
    roster: Option<&[Member<u64, u64>]>,
) -> Vec<Note> {
    let file = CastBotFile::parse(json!({ "1": guild }).to_string().as_bytes()).unwrap();
    into.import_castbot(&file.guilds()[0], roster, &[]).unwrap().notes
}

fn inferred(sort: &str) -> Vec<Note> {
    let guild = json!({
        "castlistConfigs": { "default": { "settings": { "sortStrategy": sort } }, "castlist_archive_1": {} },
        "tribes": {
            key(10): { "castlistId": "default", "isVanity": true },
            key(11): { "castlistIds": ["castlist_archive_1", "default"], "isVanity": true },
        },
        "placements": { "global": { key(1): { "placement": 2 } } },
        "timezones": { key(3): { "offset": 1 }, key(4): { "offset": 2 } },
    });
    let host = Member::new(id(2), [id(10)]).host(true);
    import(&mut Castlists::new(), &guild, Some(&[Member::new(id(1), [10, 3, 4].map(id)), host]))
}

#[test]
fn every_note_of_an_import_or_an_export() {
    let mut guild = json!({
        "players": {
            "nobody": {},
            key(1): 5,
            key(2): { "age": "old", "vanityRoles": (100..400).map(key).collect::<Vec<_>>() },
        },
        "timezones": { key(3): { "offset": "east" } },
        "pronounRoleIDs": [key(4)],
        "placements": { "global": { "nobody": {} }, "lost": { key(2): { "placement": 2 } } },
        "castlists": { "castlist_archive_1": { "name": "Old" } },
        "applicationConfigs": { "next": { "draftTribes": { key(9): [] } } },
        "tribes": {
            key(10): {
                "castlistIds": ["default", "castlist_archive_1", "gone"],
                "castlist": "Stale",
                "analyticsName": "a".repeat(101),
                "rankings": { key(2): { "placement": 1 } },
            },
            key(11): { "castlist": "default" },
            key(12): { "castlist": "Default" },
            key(13): { "castlistId": "virtual_SnVyeQ" },
            key(14): { "castlistId": "castlist_archive_1", "castlist": "Default" },
        },
    });
    let mut notes = import(&mut Castlists::new(), &guild, None);

    let mut castlists = Castlists::new();
    notes.extend(import(&mut castlists, &guild, Some(&[Member::new(id(5), [id(10), id(11)])])));
    guild["tribes"][key(15)] = json!({ "castlist": "default" });
    notes.extend(import(&mut castlists, &guild, None));
    castlists.add_tribe(&CastlistId::active(), 7).unwrap();
    notes.extend(castlists.export_castbot("1").notes);

    let mut other = Castlists::new();
    other.add_tribe(&CastlistId::active(), id(20)).unwrap();
    notes.extend(import(&mut other, &guild, None));

    let earlier = json!({ "1": guild }).to_string();
    let mut apart = Castlists::<u64, u64>::new();
    apart.add_tribe(&CastlistId::active(), id(20)).unwrap();
    for earlier in [None, Some(earlier.as_bytes())] {
        notes.extend(apart.export_castbot_over("1", earlier).unwrap().notes);
    }
    notes.extend(["placements", "alphabetical"].into_iter().flat_map(inferred));

    for note in &notes {
        translated(note);
    }
    assert_covers("showrunner-castlist::Remark", notes.iter().map(|note| variant(note.remark())));
    let topics = notes.iter().filter_map(Note::topic);
    assert_covers("showrunner-castlist::NoteTopic", topics.map(|topic| variant(&topic)));
}
