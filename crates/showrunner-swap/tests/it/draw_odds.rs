//! Counts and odds that can be worked out on paper.

use showrunner_swap::{DrawSetup, Forced, OddPlayers, Rule, Sizing};

/// Players 0 to 3 are red, 4 to 6 blue, and 7 is the only green.
fn eight() -> DrawSetup<u32, char> {
    let colours = ["red", "red", "red", "red", "blue", "blue", "blue", "green"];
    DrawSetup::new(0..8, ['A', 'B']).category("old", (0..).zip(colours))
}

fn count(setup: DrawSetup<u32, char>) -> u128 {
    setup.check().unwrap().allocations().unwrap().count().to_u128().unwrap()
}

#[test]
fn each_rule_means_what_it_says() {
    assert_eq!(count(eight()), 70);
    // Two reds, and either two blues or a blue and the green.
    assert_eq!(count(eight().rule(Rule::spread("old"))), 6 * (3 + 3));
    // Anything but all the reds on one tribe.
    assert_eq!(count(eight().rule(Rule::spread_with_slack("old", 1))), 70 - 2);
    assert_eq!(count(eight().rule(Rule::bounds("old", "blue", 1..=4))), 70 - 2 * 5);
    // The blues cannot part, and only the green, who is exempt, can be their fourth.
    assert_eq!(count(eight().rule(Rule::nobody_alone("old"))), 2);
    assert_eq!(count(eight().rule(Rule::apart([0, 1]))), 2 * 20);
    assert_eq!(count(eight().rule(Rule::together([0, 1, 7]))), 2 * 5);
    assert_eq!(count(eight().rule(Rule::pin(0, 'B'))), 35);
}

#[test]
fn leftovers_are_on_no_tribe() {
    let two_wait = || eight().sizes([('A', 3), ('B', 3)]).odd_players(OddPlayers::LeftOver);
    let all = 28 * 20;
    let on_one_tribe = 2 * 6 * 10;
    assert_eq!(count(two_wait().rule(Rule::apart([0, 1]))), all - on_one_tribe);
    assert_eq!(count(two_wait().rule(Rule::together([0, 1]))), on_one_tribe + 20);
}

#[test]
fn what_the_rules_imply_is_listed() {
    let rules = [Rule::pin(0, 'A'), Rule::apart([0, 1]), Rule::together([2, 3])];
    let setup = DrawSetup::new(0..7, ['C', 'B', 'A']).odd_players(OddPlayers::LeftOver);
    let odds = setup.rules(rules).check().unwrap().allocations().unwrap().odds().unwrap();
    let forced: Vec<String> = odds.forced().map(|fact| fact.to_string()).collect();
    insta::assert_snapshot!(forced.join("\n"));

    assert_eq!(odds.on_tribe(&2, &'B').unwrap().to_string(), "50.0%");
    assert!(odds.together(&2, &3).unwrap().is_certain());
    assert!(odds.left_over(&0).unwrap().is_impossible());
    let sure = [odds.together(&2, &3), odds.left_over(&0)].map(|it| it.unwrap().to_string());
    assert_eq!(sure, ["100%", "0%"]);
    assert_eq!(odds.on_tribe(&9, &'A').or(odds.on_tribe(&0, &'Z')).or(odds.together(&0, &9)), None);
}

#[test]
fn a_player_who_fits_nowhere_is_always_left_over() {
    let rules = [Rule::pin(0, 'A'), Rule::apart([0, 1])];
    let setup = DrawSetup::new(0..3, ['A']).sizes([('A', 2)]).odd_players(OddPlayers::LeftOver);
    let odds = setup.rules(rules).check().unwrap().allocations().unwrap().odds().unwrap();
    assert!(odds.forced().any(|fact| fact.to_string() == "1 is always left over"));
}

#[test]
fn a_chance_is_never_rounded_to_a_certainty() {
    let draw = DrawSetup::new(0..2000, ['A', 'B']).sizes([('A', 1)]).check().unwrap();
    let odds = draw.allocations().unwrap().odds().unwrap();
    let shown = ['A', 'B'].map(|tribe| odds.on_tribe(&0, &tribe).unwrap().to_string());
    assert_eq!(shown, ["<0.1%", ">99.9%"]);
}

#[test]
fn a_chance_out_of_billions_converts_exactly() {
    let odds = DrawSetup::new(0..36, 0..2).check().unwrap().allocations().unwrap().odds().unwrap();
    let chance = odds.together(&0, &1).unwrap();
    assert_eq!(chance.total().to_u128(), Some(9_075_135_300));
    assert!((chance.to_f64() - 17.0 / 35.0).abs() < 1e-15);
}

#[test]
fn the_extra_seats_are_the_remainder() {
    let extra = |players| DrawSetup::new(0..players, 0..3).check().unwrap().extra_seats();
    assert_eq!([6, 7, 8].map(extra), [0, 1, 2]);
}

#[test]
fn sizes_may_seat_everyone_and_be_said_twice() {
    assert_eq!(count(eight().sizes([('A', 5), ('B', 3), ('A', 5)])), 56);
}

#[test]
fn level_splits_are_suggested_first() {
    let suggest = |players, sizes| -> Vec<String> {
        Sizing::suggest(players, sizes).iter().map(Sizing::to_string).collect()
    };
    assert_eq!(
        suggest(20, 5..=10),
        ["2 tribes of 10", "4 tribes of 5", "2 tribes of 7 and 1 of 6"]
    );
    assert_eq!(suggest(21, 10..=10), [""; 0]);
    assert_eq!(suggest(0, 0..=usize::MAX), [""; 0]);
}

#[test]
fn a_forced_fact_can_be_shown_with_names() {
    let named = |fact: Forced<usize, usize>| {
        fact.map(|&player| ["Ana", "Bo"][player], |&tribe| ["Ember", "Tide"][tribe])
    };
    assert_eq!(named(Forced::On(0, 1)), Forced::On("Ana", "Tide"));
    assert_eq!(named(Forced::NotOn(1, 0)), Forced::NotOn("Bo", "Ember"));
    assert_eq!(named(Forced::LeftOver(1)), Forced::LeftOver("Bo"));
    assert_eq!(named(Forced::Together(0, 1)), Forced::Together("Ana", "Bo"));
    assert_eq!(named(Forced::Apart(0, 1)), Forced::Apart("Ana", "Bo"));
}

#[test]
fn forced_facts_about_a_large_cast_are_found_without_trying_each_pair() {
    let rules = [Rule::apart([1, 9_000]), Rule::together([2, 3]), Rule::pin(4, 0), Rule::pin(5, 1)];
    let draw = DrawSetup::new(0..10_000, 0..2).rules(rules).check().unwrap();
    let facts: Vec<_> = draw.allocations().unwrap().odds().unwrap().forced().collect();
    let pairs = [Forced::Apart(1, 9_000), Forced::Together(2, 3), Forced::Apart(4, 5)];
    assert_eq!(facts, [&[Forced::On(4, 0), Forced::On(5, 1)][..], &pairs].concat());
}
