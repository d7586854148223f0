//! The samplers that count nothing in full, held against the exact count where that can run too.

use std::collections::BTreeMap;

use rand::{Rng, RngExt};
use showrunner_swap_engine::parts::{Tribewise, Walker, fixed_noise};
use showrunner_swap_engine::{Audit, Budget, Dice, Strategy};

use crate::{Castaway, Draw, DrawSetup, Format, OddPlayers, Rule, SwapSetup};

type Problem = Draw<u32, u8>;

fn cast(players: u32, tribes: u8) -> DrawSetup<u32, u8> {
    let category = |of: fn(u32) -> u32| (0..players).map(move |id| (id, of(id).to_string()));
    DrawSetup::new(0..players, 0..tribes)
        .category("a", category(|id| id % 3))
        .category("b", category(|id| id / 2 % 2))
        .category("row", category(|id| id / 4))
        .category("column", category(|id| id % 4))
        .strengths((0..players).map(|id| (id, f64::from(id * id % 23))))
}

/// Pairs to keep apart that some allocation does keep apart.
fn rivals(players: u32, tribes: u32, count: usize) -> Vec<Rule<u32, u8>> {
    let mut noise = fixed_noise();
    let pairs = std::iter::repeat_with(|| [(); 2].map(|()| noise.random_range(0..players)));
    pairs.filter(|[a, b]| a / 3 % tribes != b / 3 % tribes).take(count).map(Rule::apart).collect()
}

/// Few enough in their allocations for each to come up many times.
fn small() -> Vec<(&'static str, Problem)> {
    let groups = [Rule::together([0, 1, 2]), Rule::together([3, 4]), Rule::apart([5, 6])];
    let homes = (0..7).map(|id| Castaway::new(id).tribe(u8::from(id < 3)));
    let swap = |tribes, format| {
        let swap = SwapSetup::new(0..tribes).players(homes.clone()).format(format);
        swap.rule(Rule::apart([0, 6])).check().unwrap().as_draw().unwrap().clone()
    };
    let setups = [
        ("groups and an extra seat", cast(9, 2).rules(groups.clone())),
        ("groups and a leftover", cast(10, 3).rules(groups).odd_players(OddPlayers::LeftOver)),
        ("a pin", cast(8, 3).rules([Rule::pin(0, 1), Rule::spread("a"), Rule::apart([1, 2])])),
        ("nobody alone", cast(9, 2).rule(Rule::nobody_alone("b"))),
        ("a gap", cast(9, 2).rules([Rule::mean_gap(1.5), Rule::spread_extremes(1)])),
    ];
    let draws = setups.map(|(name, setup)| (name, setup.check().unwrap()));
    let transfers =
        [("expansion", swap(3, Format::Expansion)), ("trade", swap(2, Format::DrawnTrade(2)))];
    draws.into_iter().chain(transfers).collect()
}

fn tight() -> [(&'static str, Problem); 4] {
    let spreads = || ["a", "b"].map(Rule::spread);
    [
        (
            "a few pairs",
            cast(16, 3).rules(spreads()).rules(rivals(16, 3, 4)).rule(Rule::together([0, 1])),
        ),
        ("many pairs", cast(18, 3).rule(Rule::spread("a")).rules(rivals(18, 3, 26))),
        (
            "Latin squares",
            cast(16, 4).rules(["row", "column"].map(Rule::spread)).rule(Rule::apart([0, 5])),
        ),
        ("a narrow gap", cast(12, 3).rules([Rule::mean_gap(0.75), Rule::spread("b")])),
    ]
    .map(|(name, setup)| (name, setup.check().unwrap()))
}

/// With the least work that a walk is ever given.
fn walk(draw: &Problem) -> Strategy {
    Strategy::Walk(Box::new(Walker::new(&draw.model, 0, &mut Budget::new(2_000_000)).unwrap()))
}

fn tribewise(draw: &Problem) -> Strategy {
    Strategy::Tribewise(Box::new(
        Tribewise::new(&draw.model, &mut Budget::new(10_000_000)).unwrap(),
    ))
}

fn draws(draw: &Problem, strategy: &Strategy, times: u32) -> Vec<Vec<usize>> {
    let mut noise = fixed_noise();
    noise.next_u64();
    let mut fill = |bytes: &mut [u8]| noise.fill_bytes(bytes);
    let dice = &mut Dice::new(&mut fill);
    let draws: Vec<_> = (0..times).map(|_| strategy.draw(&draw.model, dice)).collect();
    for places in &draws {
        let mut audit = Audit::new(&draw.model, places);
        assert!((0..draw.rules().len()).all(|rule| audit.holds(rule)), "{places:?}");
    }
    draws
}

/// Pearson's statistic over the allocations is within four deviations of its mean.
fn assert_uniform(name: &str, draw: &Problem, strategy: &Strategy, times: u32) {
    let count = u32::try_from(draw.allocations().unwrap().count().to_u128().unwrap()).unwrap();
    let mut seen = BTreeMap::<_, f64>::new();
    for places in draws(draw, strategy, times) {
        *seen.entry(places).or_default() += 1.0;
    }
    assert!(seen.len() <= count as usize, "{name}");
    let (count, times) = (f64::from(count), f64::from(times));
    let pearson = seen.values().map(|seen| seen * seen * count / times).sum::<f64>() - times;
    assert!(pearson < count + 4.0 * (2.0 * count).sqrt(), "{name}: {pearson} over {count}");
}

/// No pair's share of the draws is more than four standard errors from its exact chance.
fn assert_pair_odds(name: &str, draw: &Problem, strategy: &Strategy, times: u32) {
    let (odds, draws) = (draw.allocations().unwrap().odds().unwrap(), draws(draw, strategy, times));
    for (a, one) in draw.players().iter().enumerate() {
        for (b, other) in draw.players()[..a].iter().enumerate() {
            let exact = odds.together(one, other).unwrap().to_f64();
            let hits: f64 = draws.iter().map(|places| f64::from(places[a] == places[b])).sum();
            let error = (exact * (1.0 - exact) / f64::from(times)).sqrt();
            let off = (hits / f64::from(times) - exact).abs();
            assert!(off <= 4.0 * error, "{name}: {one} and {other} are {off} from {exact}");
        }
    }
}

#[test]
fn dealing_by_tribe_gives_every_allocation_the_same_chance() {
    for (name, draw) in &small() {
        assert_uniform(name, draw, &tribewise(draw), 5000);
    }
    for (name, draw) in &tight() {
        assert_pair_odds(name, draw, &tribewise(draw), 2000);
    }
}

/// These are rare enough among plain deals that it counts several groups, and rounds their ways.
#[test]
fn dealing_by_tribe_has_the_exact_pair_odds_when_it_counts_many_groups() {
    let rules = ["a", "b", "column"].map(Rule::spread);
    let others = [Rule::together([0, 1]), Rule::pin(2, 1), Rule::apart([3, 4])];
    for (name, setup) in [("extra seats", cast(26, 4)), ("unequal", cast(27, 3).sizes([(0, 5)]))] {
        let draw = setup.rules(rules.clone()).rules(others.clone()).check().unwrap();
        assert_pair_odds(name, &draw, &tribewise(&draw), 2000);
    }
}

#[test]
fn a_walk_gives_every_allocation_the_same_chance_within_noise() {
    for (name, draw) in &small() {
        assert_uniform(name, draw, &walk(draw), 800);
    }
}

#[test]
fn a_walk_has_the_exact_pair_odds_within_noise_under_tight_rules() {
    for (name, draw) in &tight() {
        assert_pair_odds(name, draw, &walk(draw), 250);
    }
}
