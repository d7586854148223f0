use std::{cell::RefCell, collections::BTreeSet};

use proptest::prelude::*;
use showrunner_avalon::{
    Deal, Game, MerlinMode, Oberon, Phase, Role, RoleConfig,
    properties::{self, Twins},
};

use crate::table::{cases, rng, seat_of, split_intel};

/// Tables that between them hold every role, with and without an Assassin card.
fn tables() -> [(usize, RoleConfig); 3] {
    let basic = RoleConfig::new().percival(true).lady_of_the_lake(true);
    [
        (10, basic.morgana(true).oberon(Some(Oberon::Standard))),
        (10, basic.mordred(true).lunatic(true).brute(true).oberon(Some(Oberon::Standard))),
        (7, basic.oberon(Some(Oberon::Chaos)).fifth_proposal_passes(true)),
    ]
}

#[test]
fn every_role_in_every_mode_and_the_spectator_learn_nothing_more() {
    use MerlinMode::{Decoy, OberonSplitIntel, SplitIntel, Standard};
    let (mut seed, mut covered) = (0, BTreeSet::new());
    let phases = RefCell::new(BTreeSet::new());
    let modes = [Standard, Decoy, SplitIntel, OberonSplitIntel].map(|mode| (mode, false));
    for (mode, ring) in modes.into_iter().chain([(SplitIntel, true)]) {
        for (players, config) in tables() {
            let config = config.merlin_mode(mode).evil_ring(ring);
            let Ok(lineup) = config.check(players) else { continue };
            for role in lineup.roles().iter().copied().map(Some).chain([None]) {
                if !covered.insert((mode.to_string(), ring, role)) {
                    continue;
                }
                seed += 1;
                let deal = Deal::new(0..players, config, &mut rng(seed)).unwrap();
                let viewer = role.and_then(|role| seat_of(&deal, role)).unwrap_or(players);
                let twins = Twins::new(deal, viewer, seed);
                assert_ne!(twins.deals()[0], twins.deals()[1], "nothing to compare: {twins:?}");
                properties::keeps_secrets(&twins).unwrap_or_else(|why| panic!("{why} {twins:?}"));
                properties::reveals_nothing(&twins, |game, _| {
                    let phase = format!("{:?}", game.phase());
                    phases.borrow_mut().extend(phase.split(' ').next().map(str::to_owned));
                    phase
                })
                .unwrap();
            }
        }
    }
    // Eleven roles and the spectator in five modes; two of the modes have no room for chaos Oberon.
    assert_eq!(covered.len(), 12 * 5 - 2);
    assert_eq!(phases.into_inner().len(), 5, "every phase of play is reached");
}

#[test]
fn planted_leaks_are_caught() {
    type Leak = fn(&Game<usize>) -> String;
    let leaks: [(&str, Option<Role>, Leak); 6] = [
        ("the evil half of the pair", Some(Role::Merlin), |game| {
            format!("{:?}", game.deal().secrets().columns.split_intel_mixed_evil_id)
        }),
        ("Merlin", Some(Role::Percival), |game| {
            format!("{:?}", seat_of(game.deal(), Role::Merlin))
        }),
        ("Oberon", Some(Role::Morgana), |game| {
            format!("{:?}", seat_of(game.deal(), Role::OberonStandard))
        }),
        ("a teammate's role", Some(Role::Minion), |game| {
            format!("{:?}", seat_of(game.deal(), Role::Morgana))
        }),
        ("whom the assassination waits for", None, |game| {
            let asked = (0..10).find(|player| game.prompt(player).is_some());
            format!("{:?}", asked.filter(|_| game.phase() == Phase::Assassination))
        }),
        ("votes before they are all in", None, |game| {
            let open = matches!(game.phase(), Phase::Vote { .. });
            let saved = serde_json::json!(game.secret_state());
            format!("{:?}", saved["steps"].as_array().unwrap().last().filter(|_| open))
        }),
    ];
    let (players, config) = tables()[0];
    for (what, role, leak) in leaks {
        let caught = (0..16).any(|seed| {
            let deal = Deal::new(0..players, split_intel(config), &mut rng(seed)).unwrap();
            let viewer = role.and_then(|role| seat_of(&deal, role)).unwrap_or(players);
            let verdict =
                properties::reveals_nothing(&Twins::new(deal, viewer, seed), |game, _| leak(game));
            verdict.is_err_and(|why| why.to_string().contains("look different"))
        });
        assert!(caught, "a leak of {what} went unnoticed");
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn random_twins_look_alike(twins in properties::twins()) {
        properties::keeps_secrets(&twins)?;
    }

    #[test]
    fn a_private_view_logs_only_its_public_part(game in properties::games()) {
        let logged = |player| {
            let view = game.seat_view(player).unwrap();
            format!("{view:?} {:?} {:?}", view.role, view.role.sight)
        };
        let distinct: BTreeSet<String> = game.deal().players().iter().map(logged).collect();
        prop_assert_eq!(distinct.len(), 1);
    }
}
