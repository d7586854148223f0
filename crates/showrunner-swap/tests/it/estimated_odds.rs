//! Estimated odds and their margins, held against exact ones.

use showrunner_swap::{Chance, Draw, DrawError, DrawSetup, Estimate, OddPlayers, Rule};

use crate::stage::rng;

fn cast(players: u32, tribes: u8) -> DrawSetup<u32, u8> {
    let category = |of: fn(u32) -> u32| (0..players).map(move |id| (id, of(id).to_string()));
    DrawSetup::new(0..players, 0..tribes)
        .category("a", category(|id| id % 5))
        .category("b", category(|id| id * id % 7 % 3))
        .rules([Rule::spread("a"), Rule::spread("b"), Rule::together([0, 1]), Rule::pin(2, 0)])
        .rules((3..9).map(|id| Rule::apart([id, id + 7])))
}

/// About 19 in 20 exact chances must be within the margins, which must not be idly wide.
fn assert_honest(draw: &Draw<u32, u8>, exact: &Draw<u32, u8>, widest: f64) {
    let estimated = draw.estimate_odds(&mut rng(1)).unwrap();
    let exact = exact.allocations().unwrap().odds().unwrap();
    let mut pairs: Vec<(Option<Estimate>, Option<Chance>)> = Vec::new();
    for one in draw.players() {
        pairs.extend((0..*one).map(|it| (estimated.together(one, &it), exact.together(one, &it))));
        pairs.push((estimated.on_tribe(one, &1), exact.on_tribe(one, &1)));
        pairs.push((estimated.left_over(one), exact.left_over(one)));
    }
    let mut misses = 0;
    for (estimate, chance) in &pairs {
        let (estimate, chance) = (estimate.unwrap(), chance.as_ref().unwrap().to_f64());
        assert!(estimate.margin() > 0.0 && estimate.margin() < widest, "{estimate:?}");
        misses += usize::from((estimate.to_f64() - chance).abs() > estimate.margin());
    }
    assert!(misses * 10 < pairs.len(), "{misses} of {}", pairs.len());
}

#[test]
fn estimates_from_exact_draws_are_within_their_margins() {
    let draw = cast(19, 3).odd_players(OddPlayers::LeftOver).check().unwrap();
    assert_honest(&draw, &draw, 0.035);
}

#[test]
fn estimates_from_a_walk_are_within_their_margins() {
    let hard = cast(28, 4).work_limit(1_500_000).check().unwrap();
    assert_eq!(hard.allocations().err(), Some(DrawError::OutOfWork));
    assert_honest(&hard, &cast(28, 4).check().unwrap(), 0.3);
}

#[test]
fn an_estimate_says_that_it_is_one() {
    let odds = cast(19, 3).check().unwrap().estimate_odds(&mut rng(1)).unwrap();
    assert_eq!(odds.together(&0, &1).unwrap().to_string(), "about 100% ± 1");
    assert_eq!((odds.draws(), odds.together(&0, &99), odds.on_tribe(&0, &9)), (4096, None, None));
}

#[test]
fn impossible_rules_have_no_estimate() {
    let draw = cast(19, 3).rule(Rule::apart([0, 1])).check().unwrap();
    assert!(matches!(draw.estimate_odds(&mut rng(1)), Err(DrawError::Impossible(_))));
}
