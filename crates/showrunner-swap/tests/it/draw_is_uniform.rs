//! Every valid allocation comes up equally often, by each route that the engine can take.

use std::collections::BTreeMap;

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use showrunner_swap::properties::plan_obeys_the_rules;
use showrunner_swap::{DrawSetup, Fallback, OddPlayers, Plan, Rule};

use crate::stage::rng;

type Setup = DrawSetup<u32, u8>;

/// A chi-squared test, which a fair draw fails about once in 30,000 seeds.
fn assert_even<Outcome: Ord>(outcomes: u32, mut draw: impl FnMut(&mut StdRng) -> Outcome) {
    const EACH: u32 = 30;
    let (rng, mut seen) = (&mut rng(7), BTreeMap::<Outcome, f64>::new());
    for _ in 0..EACH * outcomes {
        *seen.entry(draw(rng)).or_default() += 1.0;
    }
    assert_eq!(seen.len(), outcomes as usize);
    let (expected, freedom) = (f64::from(EACH), f64::from(outcomes - 1));
    let statistic: f64 = seen.values().map(|seen| (seen - expected).powi(2) / expected).sum();
    assert!(statistic < freedom + 4.0 * (2.0 * freedom).sqrt() + 10.0, "{statistic} for {freedom}");
}

fn allocation(plan: &Plan<u32, u8>) -> BTreeMap<u32, u8> {
    plan.seats().map(|(&player, &tribe)| (player, tribe)).collect()
}

fn assert_uniform(setup: Setup, allocations: u32) {
    let draw = setup.check().unwrap();
    let sampler = draw.prepare().unwrap();
    assert!(sampler.is_uniform());
    assert_even(allocations, |rng| {
        let plan = sampler.draw(rng);
        plan_obeys_the_rules(&draw, &plan).unwrap();
        allocation(&plan)
    });
}

fn with_sides(setup: Setup, first_side: u32) -> Setup {
    let side = |player| (player, if player < first_side { "a" } else { "b" });
    setup.category("side", (0..20).map(side)).rule(Rule::spread("side"))
}

#[test]
fn the_extra_seats_are_drawn() {
    // 3 choices of the small tribe, and 5!/(2!·2!) ways to fill the seats.
    assert_uniform(DrawSetup::new(0..5, 0..3), 3 * 30);
}

#[test]
fn who_is_left_over_is_drawn() {
    assert_uniform(DrawSetup::new(0..5, 0..2).odd_players(OddPlayers::LeftOver), 5 * 6);
}

#[test]
fn an_extra_seat_is_likelier_where_the_rules_leave_more_ways_to_fill_it() {
    // Tribe 0 takes none of the other three players in one way, and one of them in three.
    assert_uniform(DrawSetup::new(0..5, 0..2).rules([Rule::pin(0, 0), Rule::pin(1, 0)]), 1 + 3);
}

#[test]
fn a_spread_over_unequal_tribes_is_uniform() {
    // The tribe of 3 takes one or two of the 4, and the rest from the 6.
    assert_uniform(with_sides(DrawSetup::new(0..10, 0..2).sizes([(0, 3)]), 4), 4 * 15 + 6 * 6);
    // Either tribe is the one of 4, which takes one or two of the 4 and the rest from the 5.
    assert_uniform(with_sides(DrawSetup::new(0..9, 0..2), 4), 2 * (4 * 10 + 6 * 10));
}

#[test]
fn redrawing_for_rules_that_were_not_counted_is_uniform() {
    let pairs = (0..12).map(|player| Rule::apart([player, player + 12]));
    let setup = DrawSetup::new(0..24, 0..6).rules(pairs).rule(Rule::together([0, 1]));
    let setup = setup.category("old", (0..24).map(|player| (player, (player % 5).to_string())));
    let setup = setup.rule(Rule::spread_with_slack("old", 1)).fallback(Fallback::Refuse);
    let draw = setup.work_limit(2_000_000).check().unwrap();
    assert!(draw.allocations().is_err(), "the limit must rule out a full count");

    let sampler = draw.prepare().unwrap();
    // The tribes are alike, so each pair of different ones is as likely as any other.
    assert_even(6 * 5, |rng| {
        let plan = sampler.draw(rng);
        plan_obeys_the_rules(&draw, &plan).unwrap();
        (allocation(&plan)[&1], allocation(&plan)[&12])
    });
}

#[test]
fn the_order_within_a_tribe_gives_away_no_pin_or_group() {
    let rules = [Rule::pin(0, 0), Rule::together([0, 1, 2, 3])];
    let draw = DrawSetup::new(0..8, 0..2).rules(rules).check().unwrap();
    let sampler = draw.prepare().unwrap();
    assert_even(24, |rng| {
        sampler.draw(rng).seats().step_by(2).map(|(&id, _)| id).collect::<Vec<_>>()
    });
}

#[test]
fn in_a_cast_of_hundreds_the_last_player_goes_anywhere() {
    let draw = DrawSetup::new(0..600, 0..6).rule(Rule::pin(0, 0)).check().unwrap();
    let sampler = draw.prepare().unwrap();
    let mut tribes_of_the_last = BTreeMap::new();
    for seed in 0..60 {
        *tribes_of_the_last.entry(allocation(&sampler.draw(&mut rng(seed)))[&599]).or_insert(0) +=
            1;
    }
    assert!(tribes_of_the_last.len() == 6 && tribes_of_the_last.values().all(|&times| times < 22));
}

#[test]
fn reveals_go_round_robin_in_the_hosts_order() {
    let draw = DrawSetup::new(0..7, ['z', 'a', 'm']).sizes([('z', 3), ('a', 1)]).check().unwrap();
    let plan = draw.draw(&mut rng(1)).unwrap();
    assert_eq!(plan.seats().map(|(_, tribe)| tribe).collect::<String>(), "zamzmzm");
}

#[test]
fn the_order_of_the_input_never_changes_a_seeded_draw() {
    let outcomes = |seed| {
        let jumble = &mut rng(seed);
        let (mut players, mut tribes, mut group) =
            ((0..17).collect::<Vec<u32>>(), [0, 1, 2], [3, 4, 5]);
        players.shuffle(jumble);
        tribes.shuffle(jumble);
        group.shuffle(jumble);
        let mut rules = [Rule::spread("old"), Rule::apart(group), Rule::pin(9, 1), Rule::pin(9, 1)];
        rules.shuffle(jumble);
        let plain = DrawSetup::new(players.clone(), tribes)
            .category("old", players.iter().map(|&id| (id, (id % 3).to_string())))
            .strengths(players.iter().map(|&id| (id, f64::from(id * id))));
        let strict = plain.clone().rules(rules).work_limit(20_000_000).check().unwrap();
        let plans = [
            plain.check().unwrap().draw(&mut rng(1)).unwrap(),
            strict.draw(&mut rng(1)).unwrap(),
            strict.balance(&mut rng(1)).unwrap().plan,
        ];
        plans.map(|plan| {
            let mut seats: Vec<(u32, u8)> = plan.seats().map(|(&p, &t)| (p, t)).collect();
            seats.sort_by_key(|&(_, tribe)| tribe);
            seats
        })
    };
    let first = outcomes(0);
    assert!((1..6).all(|seed| outcomes(seed) == first));
}
