use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use showrunner_castlist::{Castlists, properties};

use super::{Guild, import, import_with_members, listed, role, user};

#[test]
fn an_export_has_castbots_shapes_and_says_what_it_cannot_hold() {
    let mut guild = Guild::new();
    import_with_members(&mut guild);
    let export = guild.export_castbot("800000000000000001");
    assert!(export.notes.iter().any(|note| note.to_string().contains("frozen members")));
    insta::assert_snapshot!(export.json);
    assert_round_trip(&guild);

    let mut short_ids = Guild::new();
    short_ids.add_tribe(&"default".into(), 7).unwrap();
    assert!(short_ids.export_castbot("1").notes[1].to_string().contains("not Discord's"));
}

pub(super) fn assert_round_trip(guild: &Guild) {
    assert_reads_back(guild, &guild.export_castbot("800000000000000001").json);
    assert_reads_back(guild, &guild.export_castbot_over("800000000000000001", None).unwrap().json);
}

pub(super) fn assert_reads_back(guild: &Guild, json: &str) {
    let mut copy = Guild::new();
    import(&mut copy, json);
    let summary = |guild: &Guild| {
        let castlists = guild
            .castlists()
            .map(|c| format!("{:?}", (c.id(), c.kind(), c.season(), c.sort(), c.order())));
        let seasons = guild.seasons().map(|s| format!("{:?}", (s.id(), s.name(), s.placements())));
        let mut lines: Vec<_> =
            castlists.zip(listed(guild)).map(|(a, b)| a + &b).chain(seasons).collect();
        lines.sort();
        let stored = serde_json::to_value(guild).unwrap();
        (lines, stored["placements"].clone())
    };
    assert_eq!(summary(&copy), summary(guild));
}

/// Exports a guild, gives its ids the length of Discord's, and imports that.
fn with_long_ids(guild: &Castlists<u8, u8>, in_envelope: bool) -> Guild {
    let export = if in_envelope {
        guild.export_castbot_over("1000", None).unwrap()
    } else {
        guild.export_castbot("1")
    };
    let export: Value = serde_json::from_str(&export.json).unwrap();
    let mut text = export.to_string();
    for id in 0..=u8::MAX {
        text = text.replace(&format!("\"{id}\""), &format!("\"{}\"", role(id.into())));
    }
    let mut long = Guild::new();
    import(&mut long, &text);
    long
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn import_after_export_gives_the_same_castlists(guild in properties::castlists(), in_envelope: bool) {
        let copy = with_long_ids(&guild, in_envelope);
        prop_assert_eq!(copy.castlists().count(), guild.castlists().count());
        for castlist in guild.castlists() {
            let copied = copy.castlist(castlist.id()).unwrap();
            prop_assert_eq!((copied.name(), copied.kind(), copied.season()), (castlist.name(), castlist.kind(), castlist.season()));
            let tribes = guild.tribes_on(castlist).into_iter().map(|tribe| (role((*tribe.id).into()), tribe.is_former));
            prop_assert!(tribes.eq(copy.tribes_on(copied).into_iter().map(|tribe| (*tribe.id, tribe.is_former))));
        }
        for season in guild.seasons() {
            let placements = season.placements().into_iter().map(|(&player, place)| (role(player.into()), place));
            let copied = copy.find_season(season.id()).unwrap();
            prop_assert_eq!(copied.name(), season.name());
            prop_assert!(placements.eq(copied.placements().into_iter().map(|(&player, place)| (player, place))));
        }
    }
}

#[test]
fn an_age_or_a_pinned_tribe_alone_is_exported() {
    let (mut guild, mut copy) = (Guild::new(), Guild::new());
    guild.edit_profile(user(1), |profile| profile.age(30)).unwrap();
    guild.edit_profile(user(2), |profile| profile.former_tribes([role(1)])).unwrap();
    import(&mut copy, &guild.export_castbot("1").json);
    assert!(copy.profiles().eq(guild.profiles()));
}
