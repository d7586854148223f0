use proptest::prelude::*;
use serde_json::json;
use showrunner_avalon::{
    Deal, DealSetup, MerlinMode, Oberon, Role, RoleConfig, Side, Sight, SplitIntelGroups,
    properties,
};

use crate::table::{SEVEN, cases, everyone_seen, groups_seen, rng, setup, sight_of, split_intel};

fn sightings(deal: &Deal<usize>) -> Vec<Vec<usize>> {
    deal.secret_role_views().map(|(_, view)| everyone_seen(&view.sight)).collect()
}

#[test]
fn each_role_sees_whom_the_rules_say() {
    use Role::{Assassin, Merlin, Mordred, Morgana, OberonChaos, Percival, Servant};
    let deal = setup(&SEVEN, |rules| rules).check().unwrap();
    let expected: [&[usize]; 7] = [&[4, 5, 6], &[0, 5], &[], &[], &[5], &[4], &[]];
    assert_eq!(sightings(&deal), expected);

    let roles = [Morgana, Mordred, OberonChaos, Assassin, Percival, Merlin];
    let deal = setup(&[&roles[..], &[Servant; 4]].concat(), |rules| rules).check().unwrap();
    let expected: [&[usize]; 6] = [&[1, 3], &[0, 3], &[], &[0, 1], &[0, 5], &[0, 3]];
    assert_eq!(sightings(&deal)[..6], expected);
    assert!(matches!(
        sight_of(&deal, Merlin),
        Some(Sight::Evil { has_decoy: false, hidden_count: 2, .. })
    ));
}

#[test]
fn visibility_has_names_labels_and_no_order_by_side() {
    let groups =
        SplitIntelGroups { certain_evil_ids: vec![6, 4], mixed_evil_id: 5, mixed_good_id: 1 };
    assert_eq!(
        json!(groups),
        json!({"certainEvilIds": [6, 4], "mixedEvilId": 5, "mixedGoodId": 1})
    );
    let deal = setup(&SEVEN, split_intel).columns(groups).check().unwrap();
    assert_eq!(
        json!(groups_seen(&deal).visibility(|id| format!("P{id}"))),
        json!({
            "enabled": true,
            "certainEvil": [{"id": 4, "name": "P4"}, {"id": 6, "name": "P6"}],
            "mixedIntel": [{"id": 1, "name": "P1"}, {"id": 5, "name": "P5"}],
            "hiddenCount": 0,
            "evilNotShown": 0,
            "certainLabel": "🎯 Certain Evil - These players are definitely evil",
            "mixedLabel": "❓ Mixed Intel - One is evil, one is good",
        })
    );
}

#[test]
fn group_sizes_follow_the_visible_evil() {
    let basic = split_intel(RoleConfig::new());
    let both = basic.mordred(true).oberon(Some(Oberon::Chaos));
    // Certain, hidden, and not shown.
    for (players, config, expected) in [
        (7, both, (0, 2, 2)),
        (7, basic.mordred(true), (1, 1, 1)),
        (7, basic, (2, 0, 0)),
        (10, basic, (2, 0, 1)),
    ] {
        let seen = groups_seen(&Deal::new(0..players, config, &mut rng(1)).unwrap());
        assert_eq!((seen.certain_evil.len(), seen.hidden_count, seen.evil_not_shown), expected);
        assert_eq!(seen.mixed.len(), 2);
    }
}

#[test]
fn oberon_split_intel_pairs_oberon_and_names_all_other_evil() {
    let config =
        RoleConfig::new().oberon(Some(Oberon::Standard)).merlin_mode(MerlinMode::OberonSplitIntel);
    for seed in 0..20 {
        let deal = Deal::new(0..10, config, &mut rng(seed)).unwrap();
        let evil = deal.secrets().columns.split_intel_mixed_evil_id.unwrap();
        assert_eq!(deal.role_view(&evil).unwrap().role, Role::OberonStandard);
        let seen = groups_seen(&deal);
        assert_eq!((seen.certain_evil.len(), seen.evil_not_shown), (3, 0));
    }
}

#[test]
fn the_decoy_joins_merlins_list_and_is_not_told() {
    let decoy_mode = |rules: RoleConfig| rules.merlin_mode(MerlinMode::Decoy);
    let deal = setup(&SEVEN, decoy_mode).draw(&mut rng(3)).unwrap();
    let decoy = deal.secrets().columns.merlin_decoy_player_id.unwrap();
    assert_eq!(sightings(&deal)[0], [decoy, 4, 5, 6]);
    assert!(matches!(sight_of(&deal, Role::Merlin), Some(Sight::Evil { has_decoy: true, .. })));
    let plain = setup(&SEVEN, |rules| rules).check().unwrap();
    assert_eq!(deal.role_view(&decoy), plain.role_view(&decoy));
    let marked = deal.secrets().players.into_iter().filter(|player| player.was_decoy);
    assert_eq!(marked.map(|player| player.id).collect::<Vec<_>>(), [decoy]);
}

#[test]
fn in_the_ring_each_sees_only_the_next() {
    let mut roles = SEVEN;
    roles[6] = Role::Mordred;
    let deal = setup(&roles, |rules| rules.evil_ring(true)).ring([5, 4, 6]).check().unwrap();
    assert_eq!(sightings(&deal)[4..], [[6], [4], [5]]);
    assert_eq!(deal.secrets().ring, Some(vec![4, 6, 5]));
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn every_deal_passes_the_checks_on_a_given_one(deal in properties::deals()) {
        prop_assert_eq!(DealSetup::check(deal.secret_state()), Ok(deal));
    }

    #[test]
    fn the_pair_is_one_evil_and_one_good(deal in properties::deals()) {
        let secrets = deal.secrets();
        let pair = secrets.players.iter().filter(|player| player.was_mixed_group);
        let mut sides: Vec<Side> = pair.map(|player| player.revealed_role).collect();
        sides.sort();
        let splits = secrets.columns.groups().is_some();
        prop_assert_eq!(sides, if splits { vec![Side::Good, Side::Evil] } else { vec![] });
    }

    #[test]
    fn seating_order_changes_nobodys_role_or_intel(lineup in properties::lineups(), seed: u64) {
        let players = 0..lineup.roles().len();
        let forward = Deal::new(players.clone(), lineup.config(), &mut rng(seed))?;
        let backward = Deal::new(players.clone().rev(), lineup.config(), &mut rng(seed))?;
        for player in players {
            let [first, second] = [&forward, &backward].map(|deal| {
                let view = deal.role_view(&player).unwrap();
                let mut seen = everyone_seen(&view.sight);
                seen.sort_unstable();
                (view.role, view.is_assassin, seen)
            });
            prop_assert_eq!(first, second);
        }
    }
}
