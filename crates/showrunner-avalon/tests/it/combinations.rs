//! The options of format 2 together: each set is refused, or plays to an end and saves throughout.

use proptest::prelude::*;
use serde_json::json;
use showrunner_avalon::{Deal, DealSetup, Game, MerlinMode, Role, RoleConfig, properties};

use crate::table::{cases, config, everyone_seen, rng};

const KEYS: [&str; 17] = [
    "tristan_isolde",
    "mordred_assassin",
    "hitberon",
    "melron",
    "moregano",
    "merlin_pure",
    "lancelots",
    "guinevere",
    "troublemaker",
    "trickster",
    "cleric",
    "revealer",
    "ref_of_the_rain",
    "sire_of_the_sea",
    "lady_of_the_sea",
    "excalibur",
    "merlin_quiz",
];

/// Plays on from the loaded copy at each step, so that whatever saving loses would show.
fn play_through_saves(deal: Deal<usize>, seed: u64) {
    let rng = &mut rng(seed);
    let mut game = Game::new(deal, rng);
    while let Some(command) = properties::legal_move(&game, rng) {
        game.play(&command.player, command.step, &command.action).unwrap();
        if game.step() != command.step {
            let saved = serde_json::to_string(&game.secret_state()).unwrap();
            let loaded = serde_json::from_str(&saved).unwrap();
            assert_eq!(game, loaded);
            game = loaded;
        }
    }
    properties::ends_with_the_right_winner(&game, seed).unwrap();
}

/// The options with the roles that they need.
fn completed(config: RoleConfig) -> RoleConfig {
    let lancelots = config.has_role(Role::Guinevere) || config.has_role(Role::GoodLancelot);
    config.morgana(config.has_role(Role::Moregano)).role(Role::GoodLancelot, lancelots)
}

#[test]
fn each_key_is_off_unless_given_and_raises_the_format() {
    assert_eq!(RoleConfig::new().stored_format(), 1);
    for key in KEYS {
        assert_eq!(json!(RoleConfig::new()).get(key), None);
        let written = json!(config(key));
        assert_eq!((&written[key], written.as_object().unwrap().len()), (&json!(true), 8));
        assert_eq!(config(key).stored_format(), 2, "{key}");
    }
}

#[test]
fn each_pair_of_options_is_refused_or_plays_to_an_end() {
    let (mut seed, mut unplayable) = (0, Vec::new());
    for (index, first) in KEYS.iter().enumerate() {
        for second in &KEYS[index..] {
            let config = completed(config(&format!("{first} {second}")));
            let deals: Vec<_> = (5..=10)
                .filter_map(|size| Deal::new(0..size, config, &mut rng(seed)).ok())
                .collect();
            // The smallest table is the tightest fit.
            for deal in deals.first().into_iter().chain(deals.last()) {
                seed += 1;
                play_through_saves(deal.clone(), seed);
            }
            unplayable.extend(deals.is_empty().then_some((*first, *second)));
        }
    }
    assert_eq!(unplayable, [("melron", "merlin_pure")]);
}

#[test]
fn each_option_plays_with_each_of_merlins_modes_except_merlin_pure() {
    for (seed, key) in (0..).zip(KEYS) {
        for mode in [MerlinMode::Decoy, MerlinMode::SplitIntel, MerlinMode::OberonSplitIntel] {
            let config = completed(config(key)).role(Role::OberonStandard, true).merlin_mode(mode);
            match Deal::new(0..7, config, &mut rng(seed)) {
                Ok(deal) => play_through_saves(deal, seed),
                Err(error) => assert!(key == "merlin_pure", "{key}: {error}"),
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn larger_sets_play_to_an_end(deal in properties::all_deals(), seed: u64) {
        play_through_saves(deal, seed);
    }
}

proptest! {
    #![proptest_config(cases(250))]

    #[test]
    fn any_set_is_refused_or_deals_what_its_summary_says(
        config in properties::all_configs(), players in 4..12_usize, seed: u64,
    ) {
        prop_assert_eq!(serde_json::from_value::<RoleConfig>(json!(config))?, config);
        let (dealt, checked) = (Deal::new(0..players, config, &mut rng(seed)), config.check(players));
        prop_assert_eq!(dealt.as_ref().err(), checked.as_ref().err());
        if let (Ok(deal), Ok(lineup)) = (dealt, checked) {
            prop_assert_eq!(DealSetup::check(deal.secret_state())?, deal.clone());
            prop_assert_eq!(Game::with_leader(deal, &0)?.public_view().roles, lineup.roles());
        }
    }

    #[test]
    fn seating_order_changes_no_draw(deal in properties::all_deals(), seed: u64) {
        let players = deal.players().to_vec();
        let forward = Deal::new(players.clone(), deal.config(), &mut rng(seed))?;
        let backward = Deal::new(players.iter().copied().rev(), deal.config(), &mut rng(seed))?;
        for player in &players {
            let [first, second] = [&forward, &backward].map(|deal| {
                let view = deal.role_view(player).unwrap();
                let mut seen = everyone_seen(&view.sight);
                seen.sort_unstable();
                (view.role, view.is_assassin, seen, deal.secrets().draws.disguise)
            });
            prop_assert_eq!(first, second);
        }
    }

    #[test]
    fn any_game_saves_in_mid_step_and_is_unchanged_by_refusals(
        (game, commands) in properties::all_games().prop_flat_map(|game| {
            let commands = proptest::collection::vec(properties::commands(game.step()), 24);
            (Just(game), commands)
        })
    ) {
        properties::survives_saving(&game)?;
        for command in &commands {
            properties::refusal_changes_nothing(&game, command)?;
        }
    }
}
