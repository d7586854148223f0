//! Mistakes that other Avalon programs have made.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::json;
use showrunner_avalon::{
    Card, Deal, Move, MoveError, Oberon, Phase, Role, RoleConfig, SetupProblem, Side,
    SplitIntelGroups, Vote, properties,
};

use crate::table::{
    FIVE, SEVEN, Table, cases, everyone_seen, groups_seen, rng, setup, split_intel,
};

#[test]
fn no_view_says_which_of_the_pair_is_evil() {
    let game = |roles: [Role; 5], mixed_evil_id, mixed_good_id| {
        let groups = SplitIntelGroups { certain_evil_ids: vec![3], mixed_evil_id, mixed_good_id };
        let deal = setup(&roles, split_intel).columns(groups).check().unwrap();
        showrunner_avalon::Game::with_leader(deal, &0).unwrap()
    };
    let mut traded = FIVE;
    traded.swap(1, 4);
    let (first, second) = (game(FIVE, 4, 1), game(traded, 1, 4));
    assert_eq!(json!(first.public_view()), json!(second.public_view()));
    for merlin_or_servant in [0, 2] {
        let [first, second] = [&first, &second].map(|game| game.seat_view(&merlin_or_servant));
        assert_eq!(json!(first), json!(second));
    }
}

#[test]
fn merlin_does_not_reach_the_assassin_before_the_guess() {
    let mut traded = FIVE;
    traded.swap(0, 2);
    let [first, second] = [FIVE, traded].map(|roles| {
        let mut table = Table::new(&roles, |rules| rules);
        table.quests(&[&[], &[], &[]]);
        assert_eq!((table.0.phase(), table.0.game_over_view()), (Phase::Assassination, None));
        json!(table.0.seat_view(&3))
    });
    assert_eq!(first, second);
}

#[test]
fn no_target_is_refused_for_its_role() {
    let mut table = Table::new(&SEVEN, |rules| rules);
    table.quests(&[&[], &[], &[]]);
    for target in [0, 1, 2, 3, 5, 6] {
        assert_eq!(table.refusal(2, &Move::Assassinate(target)), MoveError::NotYourMove);
        assert_eq!(table.refusal(target, &Move::Assassinate(2)), MoveError::NotYourMove);
        Table(table.0.clone()).play(4, &Move::Assassinate(target));
    }
}

#[test]
fn the_pair_is_the_same_at_every_look_and_in_seating_order() {
    let mut first_of_pair = BTreeSet::new();
    for seed in 0..20 {
        let deal = Deal::new(0..7, split_intel(RoleConfig::new()), &mut rng(seed)).unwrap();
        let pair = groups_seen(&deal).mixed;
        assert_eq!(pair, groups_seen(&deal).mixed);
        assert!(pair.is_sorted());
        first_of_pair.insert(deal.role_view(&pair[0]).unwrap().role.side());
    }
    assert_eq!(first_of_pair, BTreeSet::from([Side::Good, Side::Evil]));
}

#[test]
fn the_lunatic_and_the_brute_see_their_teammates() {
    let mut roles = SEVEN;
    (roles[5], roles[6]) = (Role::Lunatic, Role::Brute);
    let deal = setup(&roles, |rules| rules).check().unwrap();
    let seen = [0, 5, 6].map(|seat| everyone_seen(&deal.role_view(&seat).unwrap().sight));
    assert_eq!(seen, [vec![4, 5, 6], vec![4, 6], vec![4, 5]]);
}

#[test]
fn an_overfull_configuration_is_not_dealt() {
    let config = RoleConfig::new().morgana(true).mordred(true).oberon(Some(Oberon::Standard));
    assert!(matches!(
        Deal::new(0..6, config, &mut rng(0)).unwrap_err().problems(),
        [SetupProblem::TooManyEvilRoles { chosen: 3, seats: 2, .. }]
    ));
}

#[test]
fn play_stops_at_the_fifth_rejection() {
    let mut table = Table::new(&FIVE, |rules| rules);
    table.reject(5);
    assert!(matches!(table.0.phase(), Phase::Over(outcome) if outcome.winner == Side::Evil));
    for player in 0..5 {
        assert_eq!(table.0.prompt(&player), None);
        assert_eq!(table.refusal(player, &Move::Propose(vec![0, 1])), MoveError::GameOver);
    }
}

#[test]
fn the_lady_cannot_be_used_on_an_earlier_holder() {
    let mut table = Table::new(&SEVEN, |rules| rules.lady_of_the_lake(true));
    table.quests(&[&[], &[4]]);
    assert_eq!(table.refusal(6, &Move::Inspect(6)), MoveError::TargetIsSelf);
    table.play(6, &Move::Inspect(2));
    table.quest(&[]);
    assert_eq!(table.refusal(2, &Move::Inspect(6)), MoveError::HeldTheLady(6));
}

#[test]
fn a_good_players_fail_is_not_counted() {
    let mut table = Table::new(&SEVEN, |rules| rules);
    table.quest(&[]);
    table.send(&[0, 1, 2]);
    for good in 0..3 {
        assert_eq!(table.refusal(good, &Move::Quest(Card::Fail)), MoveError::CardNotAllowed);
    }
}

#[test]
fn a_second_vote_does_not_count() {
    let mut table = Table::new(&FIVE, |rules| rules);
    table.propose(&[0, 1]);
    table.play(2, &Move::Vote(Vote::Approve));
    for vote in [Vote::Approve, Vote::Reject] {
        assert_eq!(table.refusal(2, &Move::Vote(vote)), MoveError::AlreadyMoved);
    }
}

#[test]
fn a_doubled_last_vote_moves_the_leader_once() {
    let mut table = Table::new(&FIVE, |rules| rules);
    table.propose(&[0, 1]);
    let step = table.0.step();
    table.vote(0);
    table.propose(&[0, 1]);
    let late = table.0.play(&4, step, &Move::Vote(Vote::Reject));
    assert!(matches!(late, Err(MoveError::Stale { given, .. }) if given == step));
    assert_eq!(table.0.public_view().leader, 1);
    assert!(table.0.prompt(&4).is_some());
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_summary_agrees_with_the_deal(lineup in properties::lineups(), seed: u64) {
        let players = lineup.roles().len();
        let deal = Deal::new(0..players, lineup.config(), &mut rng(seed))?;
        let mut dealt: Vec<Role> = deal.secret_role_views().map(|(_, view)| view.role).collect();
        dealt.sort();
        prop_assert_eq!(&dealt, lineup.roles());
        let evil = dealt.iter().filter(|role| role.side() == Side::Evil).count();
        prop_assert_eq!(evil, [2, 2, 3, 3, 3, 4][players - 5]);
    }
}
