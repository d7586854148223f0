//! Players with several values in one category, or none.

use rand::RngExt;
use showrunner_swap::{DrawSetup, MAX_CATEGORIES, MAX_VALUES, OddPlayers, Rule, SetupProblem};

use crate::stage::rng;
use crate::strength_rules::{count, level_tribes};

#[test]
fn each_value_is_counted_on_its_own() {
    let mut rng = rng(9);
    for case in 0..1500 {
        let (players, tribes) = (rng.random_range(4..=8), rng.random_range(2..=3));
        let mut roles: Vec<Vec<&str>> = (0..players)
            .map(|_| ["a", "b", "c"].into_iter().filter(|_| rng.random()).collect())
            .collect();
        roles[0].push("a");
        let among =
            |role, group: &[usize]| group.iter().filter(|&&p| roles[p].contains(&role)).count();
        let everyone: Vec<usize> = (0..players).collect();
        let allows = |role, tribe: &Vec<usize>| {
            let (here, all) = (among(role, tribe), among(role, &everyone));
            match case % 3 {
                0 => (here * players).abs_diff(all * tribe.len()) < players,
                1 => here != 1 || all == 1,
                _ => role != "a" || (1..=2).contains(&here),
            }
        };
        let rule = [Rule::spread("r"), Rule::nobody_alone("r"), Rule::bounds("r", "a", 1..=2)];
        let odd = if case % 4 == 0 { OddPlayers::LeftOver } else { OddPlayers::DrawnIn };
        let mut ways = level_tribes(players, tribes, odd);
        ways.retain(|way| way.iter().all(|tribe| ["a", "b", "c"].iter().all(|r| allows(r, tribe))));

        let setup = DrawSetup::new(0..players, 0..tribes).odd_players(odd);
        let setup =
            setup.several("r", roles.iter().cloned().enumerate()).rule(rule[case % 3].clone());
        assert_eq!(count(setup), ways.len(), "{roles:?} {tribes} {case}");
    }
}

/// A large cast with one spread has a shortcut, which must not be taken here.
#[test]
fn a_large_cast_is_counted_as_two_categories_would_be() {
    let has = |id: usize, role: usize| id.is_multiple_of(role);
    let roles = (0..30)
        .map(|id| (id, [2, 3].into_iter().filter(move |&r| has(id, r)).map(|r| r.to_string())));
    let flag = |role| (0..30).map(move |id| (id, has(id, role).to_string()));
    let cast = DrawSetup::new(0..30, 0..2);
    let apart = cast.clone().category("2", flag(2)).category("3", flag(3));
    assert_eq!(
        count(cast.several("r", roles).rule(Rule::spread("r"))),
        count(apart.rules(["2", "3"].map(Rule::spread)))
    );
}

#[test]
fn rows_add_up_and_slips_are_named() {
    let cast = DrawSetup::new(0..4, 0..2).rule(Rule::bounds("r", "tank", 0..=1));
    let some = cast.category("r", [(0, "tank"), (1, "healer")]).several("r", [(1, ["tank", " "])]);
    assert_eq!(count(some.clone().several("r", [(2, [""]), (3, [""])])), 4);

    let crowd = some.several("r", [(2, (0..=MAX_VALUES).map(|value| value.to_string()))]);
    assert!(matches!(
        crowd.check().unwrap_err().problems(),
        [
            SetupProblem::TooManyValues { player: 2, .. },
            SetupProblem::MissingValue { player: 3, .. }
        ]
    ));
}

#[test]
fn a_category_counts_once_towards_the_limit_however_its_values_were_given() {
    let names = (1..MAX_CATEGORIES).map(|number| number.to_string());
    let cast =
        names.fold(DrawSetup::new(0..2, 0..2), |it, name| it.category(name, [(0, "a"), (1, "b")]));
    let full = cast.several("1", [(0, ["c"])]).several("role", [(0, ["a"]), (1, ["b"])]);
    assert!(full.clone().check().is_ok());
    let error = full.several("more", [(0, ["a"])]).check().unwrap_err();
    assert_eq!(error.problems(), [SetupProblem::TooManyCategories(MAX_CATEGORIES + 1)]);
}
