use serde_json::json;
use showrunner_avalon::{
    DealSetup, Game, IntelColumns, MerlinMode,
    Role::{
        self, Assassin, Merlin, Minion, Mordred, Morgana, OberonChaos, OberonStandard, Servant,
    },
    RoleConfig, SetupProblem as Problem, SplitIntelGroups,
};

use crate::table::{FIVE, SEVEN, rng, setup, split_intel};

fn problems(setup: DealSetup<usize>) -> Vec<Problem> {
    setup.check().err().map(|error| error.problems().to_vec()).unwrap_or_default()
}

fn plain(roles: &[Role]) -> DealSetup<usize> {
    setup(roles, |rules| rules)
}

fn groups(certain: &[usize], evil: usize, good: usize) -> SplitIntelGroups<usize> {
    SplitIntelGroups {
        certain_evil_ids: certain.to_vec(),
        mixed_evil_id: evil,
        mixed_good_id: good,
    }
}

#[test]
fn an_illegal_table_is_refused() {
    assert_eq!(problems(plain(&FIVE[..4])), [Problem::TooFewPlayers(4)]);
    assert_eq!(problems(DealSetup::new((0..).map(|id| (id, Servant)))), [Problem::TooManyPlayers]);
    assert_eq!(
        problems(DealSetup::new([1, 2, 3, 4, 1].into_iter().zip(FIVE))),
        [Problem::RepeatedPlayer(0, 4)]
    );
    assert!(matches!(
        problems(plain(&[Merlin, Merlin, Merlin, Servant, Assassin]))[..],
        [Problem::WrongEvilCount { needed: 2, given: 1, .. }, Problem::RepeatedRole(Merlin)]
    ));
    assert_eq!(
        problems(plain(&[Servant, Servant, Servant, OberonChaos, OberonStandard])),
        [Problem::RepeatedRole(OberonStandard)]
    );
    assert_eq!(
        problems(plain(&FIVE).config(RoleConfig::new().mordred(true))),
        [Problem::RolesContradictConfig]
    );
}

#[test]
fn the_duty_goes_to_the_card_or_to_evil_other_than_oberon() {
    let full = plain(&[Merlin, Servant, Servant, Morgana, OberonStandard]);
    assert_eq!(problems(full.clone().assassin(3)), []);
    assert_eq!(problems(plain(&FIVE).assassin(3)), []);
    for refused in [
        full.clone(),
        full.clone().assassin(4),
        full.clone().assassin(1),
        full.clone().assassin(9),
        plain(&FIVE).assassin(4),
        plain(&[Servant, Servant, Servant, Minion, Minion]).assassin(4),
    ] {
        assert_eq!(problems(refused), [Problem::InvalidAssassin]);
    }
    assert_eq!(full.draw(&mut rng(0)).unwrap().secrets().assassin, Some(3));
}

#[test]
fn groups_that_contradict_the_roles_are_refused() {
    let mut roles = SEVEN;
    roles[6] = Mordred;
    let check = |groups| problems(setup(&roles, split_intel).columns(groups));
    assert_eq!(check(groups(&[4], 5, 1)), []);
    for certain in [&[][..], &[2], &[6], &[5], &[4, 4], &[4, 5], &[9]] {
        assert_eq!(check(groups(certain, 5, 1)), [Problem::InvalidCertainGroup], "{certain:?}");
    }
    for evil in [2, 6, 9] {
        assert_eq!(check(groups(&[4], evil, 1)), [Problem::InvalidMixedEvil]);
    }
    for good in [0, 6, 9] {
        assert_eq!(check(groups(&[4], 5, good)), [Problem::InvalidMixedGood]);
    }
    let repeated = setup(&SEVEN, split_intel).columns(groups(&[4, 4], 5, 1));
    assert_eq!(problems(repeated), [Problem::InvalidCertainGroup]);

    let oberon = setup(&SEVEN, |rules| rules.merlin_mode(MerlinMode::OberonSplitIntel));
    assert_eq!(problems(oberon.clone().columns(groups(&[4, 5], 6, 2))), []);
    assert_eq!(problems(oberon.columns(groups(&[4, 6], 5, 2))), [Problem::InvalidMixedEvil]);
}

#[test]
fn columns_must_match_the_mode() {
    let decoy = |id| {
        let mut columns = IntelColumns::default();
        columns.merlin_decoy_player_id = Some(id);
        columns
    };
    let decoy_mode = setup(&FIVE, |rules| rules.merlin_mode(MerlinMode::Decoy));
    assert_eq!(problems(decoy_mode.clone().columns(decoy(1))), []);
    assert_eq!(problems(decoy_mode.clone().columns(decoy(0))), [Problem::InvalidDecoy]);
    assert_eq!(problems(decoy_mode), [Problem::IntelMissing(MerlinMode::Decoy)]);
    for columns in [decoy(1), groups(&[3], 4, 1).into()] {
        let unexpected = Problem::IntelUnexpected(MerlinMode::Standard);
        assert_eq!(problems(plain(&FIVE).columns(columns)), [unexpected]);
    }

    let mut partial = IntelColumns::from(groups(&[3], 4, 1));
    partial.split_intel_mixed_good_id = None;
    let error = setup(&FIVE, split_intel).columns(partial).draw(&mut rng(0)).unwrap_err();
    assert_eq!(error.problems(), [Problem::IntelMissing(MerlinMode::SplitIntel)]);
}

#[test]
fn one_stray_group_column_is_neither_ignored_nor_drawn_over() {
    for row in [
        json!({"split_intel_certain_evil_ids": [3]}),
        json!({"split_intel_mixed_evil_id": 4}),
        json!({"split_intel_mixed_good_id": 1}),
    ] {
        let columns: IntelColumns<usize> = serde_json::from_value(row.clone()).unwrap();
        let unexpected = Problem::IntelUnexpected(MerlinMode::Standard);
        assert_eq!(problems(plain(&FIVE).columns(columns.clone())), [unexpected], "{row}");
        let error = setup(&FIVE, split_intel).columns(columns).draw(&mut rng(0)).unwrap_err();
        assert_eq!(error.problems(), [Problem::IntelMissing(MerlinMode::SplitIntel)], "{row}");
    }
}

#[test]
fn groups_do_not_stand_in_for_a_decoy() {
    let mode = MerlinMode::Decoy;
    let given = setup(&FIVE, |rules| rules.merlin_mode(mode)).columns(groups(&[3], 4, 1));
    assert_eq!(problems(given), [Problem::IntelUnexpected(mode), Problem::IntelMissing(mode)]);
}

#[test]
fn a_ring_lists_each_member_once() {
    let mut roles = SEVEN;
    roles[6] = Minion;
    let on = setup(&roles, |rules| rules.evil_ring(true));
    for refused in [
        on.clone(),
        on.clone().ring([4, 5]),
        on.clone().ring([4, 5, 5]),
        on.clone().ring([4, 5, 1]),
        on.ring(0..),
        plain(&roles).ring([4, 5, 6]),
    ] {
        assert_eq!(problems(refused), [Problem::InvalidRing]);
    }
}

#[test]
fn drawing_keeps_what_was_given() {
    let given = setup(&SEVEN, split_intel).columns(groups(&[4, 6], 5, 3));
    for seed in 0..8 {
        assert_eq!(given.clone().draw(&mut rng(seed)), given.clone().check());
    }
}

#[test]
fn the_first_leader_must_have_a_seat() {
    let error = Game::with_leader(plain(&FIVE).check().unwrap(), &5).unwrap_err();
    assert_eq!(error.problems(), [Problem::LeaderNotSeated]);
}
