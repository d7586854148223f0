//! Casts too large for brute force, and work limits too small for them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use showrunner_swap::properties::{plan_obeys_the_rules, rules};
use showrunner_swap::{
    DrawError, DrawSetup, Fallback, MAX_PLAYERS, MAX_TRIBES, Method, OddPlayers, Rule,
};

use crate::stage::rng;

/// The categories "a" and "b" have these numbers of values, and cut across each other.
fn cast(players: u32, tribes: u8, values: [u32; 2]) -> DrawSetup<u32, u8> {
    let scatter = |id: u32, by: u32| id.wrapping_mul(by).rotate_left(9).wrapping_mul(by) >> 8;
    let category =
        |by, values: u32| (0..players).map(move |id| (id, (scatter(id, by) % values).to_string()));
    DrawSetup::new(0..players, 0..tribes)
        .category("a", category(2_654_435_761, values[0]))
        .category("b", category(2_246_822_519, values[1]))
        .strengths((0..players).map(|id| (id, f64::from(scatter(id, 3_266_489_917) % 1000))))
}

/// No method counts this, and redrawing would never meet both spreads.
fn too_hard_to_count() -> DrawSetup<u32, u8> {
    let pairs = (0..20).map(|id| Rule::apart([id, id + 50]));
    let others = [Rule::together([1, 2, 3]), Rule::pin(4, 0), Rule::spread("a"), Rule::spread("b")];
    cast(203, 20, [6, 3]).rules(pairs).rules(others).work_limit(20_000_000)
}

#[test]
fn the_largest_cast_is_drawn() {
    let draw = DrawSetup::new(0..MAX_PLAYERS, 0..MAX_TRIBES).check().unwrap();
    plan_obeys_the_rules(&draw, &draw.draw(&mut rng(1)).unwrap()).unwrap();
}

#[test]
fn a_thousand_players_are_spread_uniformly() {
    let draw = cast(1003, 10, [4, 1]).rule(Rule::spread("a")).check().unwrap();
    let allocations = draw.allocations().unwrap();
    plan_obeys_the_rules(&draw, &allocations.draw(&mut rng(1))).unwrap();
    assert_eq!(allocations.count().to_u128(), None);
    let chance = allocations.odds().unwrap().on_tribe(&5, &2).unwrap();
    assert!((chance.to_f64() - 0.1).abs() < 1e-12);

    let draw = cast(1003, 10, [4, 1]).rules([Rule::spread("a"), Rule::apart([1, 2, 3])]);
    assert!(draw.check().unwrap().draw(&mut rng(1)).unwrap().is_uniform());
}

#[test]
fn counts_past_128_bits_are_exact() {
    let count = |setup: DrawSetup<u32, u8>| setup.check().unwrap().allocations().unwrap().count();
    let odds = cast(100, 10, [1, 1]).check().unwrap().allocations().unwrap().odds().unwrap();
    let together = count(cast(100, 10, [1, 1]).rule(Rule::together([0, 1])));
    assert_eq!(odds.together(&0, &1).unwrap().favourable(), &together);
    assert_eq!(
        odds.count().to_string(),
        "235707458939304389640931968316130209128979624196658578574141046497349714005349706689167360000"
    );
}

/// A chance is the share of the allocations that would obey one rule more.
#[test]
fn odds_past_128_bits_agree_with_counts() {
    let setup = cast(100, 4, [1, 1]).sizes([(0, 10)]);
    let setup = setup.rules([Rule::apart([0, 1, 2]), Rule::together([3, 4]), Rule::apart([4, 5])]);
    let count = |rule| setup.clone().rule(rule).check().unwrap().allocations().unwrap().count();
    let odds = setup.clone().check().unwrap().allocations().unwrap().odds().unwrap();
    assert_eq!(odds.count().to_u128(), None);
    for (one, other) in [(0, 3), (1, 5), (5, 99), (3, 50), (98, 99)] {
        let together = odds.together(&one, &other).unwrap();
        assert_eq!(together.favourable(), &count(Rule::together([one, other])), "{one} {other}");
        for tribe in [0, 2] {
            let seated = odds.on_tribe(&one, &tribe).unwrap();
            assert_eq!(seated.favourable(), &count(Rule::pin(one, tribe)), "{one} on {tribe}");
        }
    }
}

#[test]
fn past_the_limit_a_valid_plan_is_marked_as_not_uniform() {
    let draw = too_hard_to_count().check().unwrap();
    let sampler = draw.prepare().unwrap();
    let [one, other] = [1, 2].map(|seed| sampler.draw(&mut rng(seed)));
    assert_eq!(
        (one.method(), one.is_uniform(), sampler.is_uniform()),
        (Method::Search, false, false)
    );
    plan_obeys_the_rules(&draw, &one).unwrap();
    assert_ne!(
        one.allocation().find(|seat| *seat.0 == 100),
        other.allocation().find(|seat| *seat.0 == 100)
    );
    assert_eq!(draw.allocations().unwrap_err(), DrawError::OutOfWork);
}

#[test]
fn the_caller_can_forbid_the_fallback() {
    let draw = too_hard_to_count().fallback(Fallback::Refuse).check().unwrap();
    assert_eq!(draw.draw(&mut rng(1)), Err(DrawError::OutOfWork));
}

#[test]
fn running_out_of_work_is_never_called_impossible() {
    for limit in [0, 1, 1000, 100_000] {
        let draw = too_hard_to_count().work_limit(limit).check().unwrap();
        assert_eq!(draw.draw(&mut rng(1)), Err(DrawError::OutOfWork));
        assert_eq!(draw.balance(&mut rng(1)), Err(DrawError::OutOfWork));
    }
}

#[test]
fn a_small_conflict_is_found_in_a_draw_too_hard_to_count() {
    let culprits =
        [Rule::apart([100, 102]), Rule::together([100, 101]), Rule::together([101, 102])];
    let draw = too_hard_to_count().rules(culprits.clone()).work_limit(200_000_000).check().unwrap();
    let Err(DrawError::Impossible(conflict)) = draw.prepare() else { panic!("it is impossible") };
    assert_eq!((conflict.rules(), conflict.is_minimal()), (&culprits[..], true));
}

#[test]
fn balancing_a_large_cast_comes_close_to_a_tie() {
    let draw = too_hard_to_count().work_limit(100_000_000).check().unwrap();
    let balanced = draw.balance(&mut rng(1)).unwrap();
    plan_obeys_the_rules(&draw, &balanced.plan).unwrap();
    // A draw that ignores strength leaves a gap of about 300.
    assert!(balanced.gap < 10.0 && !balanced.is_optimal, "{balanced:?}");
}

#[test]
fn strengths_at_the_ends_of_the_range_are_balanced() {
    for scale in [f64::MAX, f64::MIN_POSITIVE, 0.0] {
        let strengths = (0..).zip([scale, scale, -scale, -scale]);
        let draw = DrawSetup::new(0..4, 0..2).strengths(strengths).check().unwrap();
        assert_eq!(draw.balance(&mut rng(1)).unwrap().gap.to_bits(), 0);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::with_cases(60)
    })]

    /// A lone spread has a method of its own. A second rule that changes nothing turns that off.
    #[test]
    fn both_ways_to_count_a_spread_agree(
        players in 24..44_u32, tribes in 2..5_u8, values in 2..4_u32, first_size in 0..12_usize, wait: bool,
    ) {
        let setup = cast(players, tribes, [values, 1])
            .sizes((first_size > 3).then_some((0, first_size)))
            .odd_players(if wait { OddPlayers::LeftOver } else { OddPlayers::DrawnIn })
            .rule(Rule::spread("a"));
        let [alone, doubled] = [setup.clone(), setup.rule(Rule::spread("b"))].map(|setup| {
            setup.check().unwrap().allocations().unwrap().odds().unwrap()
        });
        prop_assert_eq!(alone.count(), doubled.count());
        for player in 0..players {
            prop_assert_eq!(alone.left_over(&player), doubled.left_over(&player));
            prop_assert_eq!(alone.on_tribe(&player, &1), doubled.on_tribe(&player, &1));
            prop_assert_eq!(alone.together(&player, &0), doubled.together(&player, &0));
        }
    }

    /// Searching, redrawing and balancing all take part at these sizes and limits.
    #[test]
    fn whatever_the_limit_a_plan_obeys_the_rules(
        players in 30..50_u32, rules in proptest::collection::vec(rules(30, 6), 1..10),
        limit in 300_000..5_000_000_u64, wait: bool, seed: u64,
    ) {
        let odd_players = if wait { OddPlayers::LeftOver } else { OddPlayers::DrawnIn };
        let setup = cast(players, 6, [6, 3]).odd_players(odd_players).rules(rules);
        let draw = setup.work_limit(limit).check()?;
        let outcomes = [draw.draw(&mut rng(seed)), draw.balance(&mut rng(seed)).map(|b| b.plan)];
        for plan in outcomes.iter().flatten() {
            plan_obeys_the_rules(&draw, plan)?;
            prop_assert!(!outcomes.iter().any(|other| matches!(other, Err(DrawError::Impossible(_)))));
        }
    }
}

#[test]
fn a_conflict_says_when_the_work_ran_out_before_it_was_minimal() {
    let rules = (2..500).map(|id| Rule::apart([id, id + 500]));
    let clash = [Rule::pin(0, 0), Rule::pin(1, 1), Rule::together([0, 1])];
    let conflict = |limit| {
        let draw = DrawSetup::new(0..1000, 0..2).rules(rules.clone()).rules(clash.clone());
        match draw.work_limit(limit).check().unwrap().prepare() {
            Err(DrawError::Impossible(conflict)) => (conflict.rules().len(), conflict.is_minimal()),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(conflict(200_000_000), (3, true));
    assert!(matches!(conflict(2_000_000), (4.., false)), "{:?}", conflict(2_000_000));
}
