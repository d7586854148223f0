//! The rules about strength, held against the manual's words with none of the library's code.

use rand::RngExt;
use showrunner_swap::properties::plan_obeys_the_rules;
use showrunner_swap::{
    Castaway, DrawError, DrawSetup, Format, OddPlayers, Rule, SetupProblem, SwapSetup,
    TemplateSetup,
};

use crate::stage::rng;

fn rated(strengths: &[i32], tribes: usize) -> DrawSetup<usize, usize> {
    let rows = strengths.iter().map(|&strength| f64::from(strength)).enumerate();
    DrawSetup::new(0..strengths.len(), 0..tribes).strengths(rows)
}

pub(crate) fn count(setup: DrawSetup<usize, usize>) -> usize {
    match setup.check().unwrap().allocations() {
        Ok(all) => all.count().to_u128().unwrap().try_into().unwrap(),
        Err(error) => {
            assert!(matches!(error, DrawError::Impossible(_)), "{error}");
            0
        }
    }
}

/// Every way to form level tribes, as the players of each.
pub(crate) fn level_tribes(players: usize, tribes: usize, odd: OddPlayers) -> Vec<Vec<Vec<usize>>> {
    let size = players / tribes;
    let (most, left_over) = if odd == OddPlayers::DrawnIn {
        (players.div_ceil(tribes), 0)
    } else {
        (size, players % tribes)
    };
    let mut ways = vec![vec![Vec::new(); tribes + 1]];
    for player in 0..players {
        let mut longer = Vec::new();
        for way in ways {
            let has_room = |&at: &usize| way[at].len() < if at < tribes { most } else { left_over };
            for place in (0..=tribes).filter(has_room) {
                let mut way = way.clone();
                way[place].push(player);
                longer.push(way);
            }
        }
        ways = longer;
    }
    for way in &mut ways {
        way.truncate(tribes);
    }
    ways.retain(|way| way.iter().all(|tribe| tribe.len() >= size));
    ways
}

fn small_casts() -> impl Iterator<Item = (Vec<i32>, usize, OddPlayers)> {
    let mut rng = rng(5);
    (0..1000).map(move |_| {
        let (players, range) = (rng.random_range(4..=8), [3, 6, 40][rng.random_range(0..3)]);
        let strengths = (0..players).map(|_| rng.random_range(-1..range)).collect();
        let odd = if rng.random_ratio(1, 4) { OddPlayers::LeftOver } else { OddPlayers::DrawnIn };
        (strengths, rng.random_range(2..=3), odd)
    })
}

#[test]
fn a_gap_allows_what_the_manual_says_and_an_impossible_one_names_the_least() {
    let mut impossible = 0;
    for (quarters, (strengths, tribes, odd)) in (0..7).cycle().zip(small_casts()) {
        // Twelve times a mean is whole, for tribes of up to four.
        let twelfths = |tribe: &Vec<usize>| {
            tribe.iter().map(|&p| 12 * strengths[p]).sum::<i32>()
                / i32::try_from(tribe.len()).unwrap()
        };
        let gap = |way: &Vec<Vec<usize>>| {
            way.iter().map(twelfths).max().unwrap() - way.iter().map(twelfths).min().unwrap()
        };
        let gaps: Vec<i32> = level_tribes(strengths.len(), tribes, odd).iter().map(gap).collect();
        let within = |gap| rated(&strengths, tribes).odd_players(odd).rule(Rule::mean_gap(gap));
        let asked = f64::from(quarters) / 4.0;
        let expected = gaps.iter().filter(|&&gap| gap <= 3 * quarters).count();
        assert_eq!(count(within(asked)), expected, "{strengths:?} {tribes} {odd:?} {asked}");

        if let Err(DrawError::Impossible(conflict)) = within(asked).check().unwrap().prepare() {
            let least = conflict.least_gap().unwrap().to_f64();
            let over = least - f64::from(*gaps.iter().min().unwrap()) / 12.0;
            assert!((0.0..1e-6).contains(&over) && count(within(least)) > 0, "{strengths:?}");
            impossible += 1;
        }
    }
    assert!(impossible > 100, "{impossible}");
}

#[test]
fn the_extremes_are_spread_if_some_way_to_break_ties_spreads_them() {
    for (each, (strengths, tribes, _)) in (1..=3).cycle().zip(small_casts()) {
        let players = strengths.len();
        let rounds = each.min((players / tribes / 2).max(1));
        // Taking each tribe's best `round` must leave nobody behind who is better than one of them.
        let is_spread = |way: &Vec<Vec<usize>>, round: usize, sign: i32| {
            let (mut taken, mut left) = (Vec::new(), Vec::new());
            for tribe in way {
                let mut own: Vec<i32> = tribe.iter().map(|&p| sign * strengths[p]).collect();
                own.sort_unstable();
                left.extend(own.split_off(round));
                taken.extend(own);
            }
            left.iter().all(|other| taken.iter().all(|own| own <= other))
        };
        let holds =
            |way: &&Vec<_>| (1..=rounds).all(|r| is_spread(way, r, 1) && is_spread(way, r, -1));
        let expected =
            level_tribes(players, tribes, OddPlayers::DrawnIn).iter().filter(holds).count();
        let setup = rated(&strengths, tribes).rule(Rule::spread_extremes(each));
        assert_eq!(count(setup), expected, "{strengths:?} {tribes} {each}");
    }
}

#[test]
fn equal_means_do_not_stack_a_tribe_when_the_strong_are_split() {
    let setup = rated(&[90, 90, 10, 10, 50, 50, 50, 50], 2).rule(Rule::mean_gap(0));
    let together = |setup: DrawSetup<usize, usize>| {
        let odds = setup.check().unwrap().allocations().unwrap().odds().unwrap();
        odds.together(&0, &1).unwrap()
    };
    assert!(!together(setup.clone()).is_impossible());
    assert!(together(setup.rule(Rule::spread_extremes(1))).is_impossible());
}

#[test]
fn a_strong_player_can_still_be_left_over() {
    let setup = rated(&[5, 4, 3, 2, 1], 2).odd_players(OddPlayers::LeftOver);
    let draw = setup.rule(Rule::spread_extremes(1)).check().unwrap();
    let odds = draw.allocations().unwrap().odds().unwrap();
    assert!(!odds.left_over(&0).unwrap().is_impossible());
    assert!(odds.together(&0, &1).unwrap().is_impossible());
}

fn ratings(players: usize) -> Vec<i32> {
    let mut rng = rng(2);
    (0..players).map(|_| rng.random_range(800..2200)).collect()
}

#[test]
fn a_real_cast_is_balanced_and_still_uniform() {
    let rules = [Rule::mean_gap(25), Rule::spread_extremes(1), Rule::apart([0, 1])];
    let draw = rated(&ratings(30), 3).rules(rules).check().unwrap();
    let plan = draw.draw(&mut rng(1)).unwrap();
    assert!(plan.is_uniform());
    plan_obeys_the_rules(&draw, &plan).unwrap();
}

#[test]
fn a_gap_that_is_neither_met_nor_disproved_says_how_close_it_came() {
    let mut random = rng(3);
    let strengths: Vec<i32> = (0..60).map(|_| random.random_range(0..100_000_000)).collect();
    let within = |gap| rated(&strengths, 6).rule(Rule::mean_gap(gap)).work_limit(20_000_000);
    let error = within(1.0).check().unwrap().draw(&mut rng(1)).unwrap_err();
    let DrawError::GapNotReached { least, .. } = error else { panic!("{error}") };
    assert!(error.to_string().contains(&least.to_string()));

    let draw = within(least.to_f64()).check().unwrap();
    plan_obeys_the_rules(&draw, &draw.draw(&mut rng(1)).unwrap()).unwrap();
}

#[test]
fn an_impossible_gap_is_explained() {
    let draw = rated(&[9, 1, 1, 1, 1, 1], 2).rule(Rule::mean_gap(1.5)).check().unwrap();
    insta::assert_snapshot!(draw.prepare().unwrap_err(), @r"
    tribes of these sizes cannot obey this rule; remove it or change the sizes:
    - keep the tribes' mean strengths within 1.5
    the least gap that was found is 2.666667
    ");
}

#[test]
fn slips_are_named() {
    let problems = |setup: DrawSetup<usize, usize>| setup.check().unwrap_err().problems().to_vec();
    for gap in [-1.0, f64::NAN, f64::INFINITY, 1e9] {
        let rule = Rule::mean_gap(gap);
        assert_eq!(problems(rated(&[1, 2], 2).rule(rule.clone())), [SetupProblem::InvalidGap]);
        assert!(TemplateSetup::new("Close").rule(rule).check().is_err());
    }
    for each in [0, 51] {
        let setup = rated(&[1, 2], 2).rule(Rule::spread_extremes(each));
        assert_eq!(problems(setup), [SetupProblem::InvalidExtremes]);
    }
    let rule = Rule::mean_gap(1);
    let unrated = DrawSetup::new(0..2, 0..2).rule(rule.clone());
    assert_eq!(problems(unrated.clone()), [SetupProblem::RuleNeedsStrengths(rule.clone())]);
    assert_eq!(problems(unrated.strengths([(0, 1.0)])), [SetupProblem::MissingStrength(1)]);
    let huge = rated(&[1, 100_000_001], 2);
    assert!(huge.clone().check().is_ok());
    assert_eq!(problems(huge.rule(rule)), [SetupProblem::StrengthTooLarge(1)]);
}

#[test]
fn named_moves_are_held_to_the_gap() {
    let cast = (0..4).map(|id| Castaway::new(id).strength(id));
    let stacked = Format::Host(vec![(0, 'A'), (1, 'A'), (2, 'B'), (3, 'B')]);
    let setup = SwapSetup::new(['A', 'B']).players(cast).format(stacked);
    assert!(setup.clone().rule(Rule::mean_gap(2)).check().is_ok());
    let error = setup.rule(Rule::mean_gap(1.9)).check().unwrap_err();
    assert_eq!(error.problems(), [SetupProblem::BrokenRule(Rule::mean_gap(1.9))]);
}
