//! The draw against brute force, on thousands of small problems with every kind of rule.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use showrunner_swap::DrawError;
use showrunner_swap::properties::{
    balance_matches_brute_force, conflict_is_minimal, odds_match_brute_force, plan_obeys_the_rules,
    ranks_give_each_allocation_once, small_draws, small_swap_draws,
};

use crate::stage::rng;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn counts_and_odds_equal_brute_force(draw in small_draws()) {
        odds_match_brute_force(&draw)?;
    }

}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn counts_and_odds_of_every_format_equal_brute_force(draw in small_swap_draws()) {
        odds_match_brute_force(&draw)?;
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn unranking_gives_each_valid_allocation_once(draw in small_draws()) {
        ranks_give_each_allocation_once(&draw)?;
    }

    #[test]
    fn a_conflict_needs_every_rule_that_it_names(draw in small_draws()) {
        conflict_is_minimal(&draw)?;
    }

    #[test]
    fn every_format_is_ranked_drawn_and_explained(draw in small_swap_draws(), seed: u64) {
        ranks_give_each_allocation_once(&draw)?;
        conflict_is_minimal(&draw)?;
        if let Ok(plan) = draw.draw(&mut rng(seed)) {
            prop_assert!(plan.is_uniform());
            plan_obeys_the_rules(&draw, &plan)?;
        }
    }

    #[test]
    fn balance_finds_the_narrowest_gap(draw in small_draws(), seed: u64) {
        balance_matches_brute_force(&draw, &mut rng(seed))?;
    }

    #[test]
    fn a_solvable_draw_never_fails_by_luck(draw in small_draws(), seed: u64) {
        match draw.draw(&mut rng(seed)) {
            Ok(plan) => {
                prop_assert!(plan.is_uniform());
                plan_obeys_the_rules(&draw, &plan)?;
            }
            Err(error) => {
                prop_assert!(matches!(error, DrawError::Impossible(_)));
                prop_assert!(draw.allocations().is_err());
            }
        }
    }
}
