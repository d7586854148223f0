use proptest::prelude::*;
use showrunner_avalon::{
    Card, Deal, Event, Game, Move, MoveError, Phase, PrivateEvent, Prompt, PublicEvent, Role,
    RoleConfig, Side, Vote, WinReason, properties,
};

use crate::table::{FIVE, SEVEN, Table, cases, rng, split_intel};

fn reason(table: &Table) -> Option<WinReason> {
    table.0.game_over_view().map(|view| view.outcome.reason)
}

#[test]
fn quests_follow_the_table_size() {
    for (players, sizes, fourth) in [
        (5, [2, 3, 2, 3, 3], 1),
        (6, [2, 3, 4, 3, 4], 1),
        (7, [2, 3, 3, 4, 4], 2),
        (8, [3, 4, 4, 5, 5], 2),
        (10, [3, 4, 4, 5, 5], 2),
    ] {
        let deal = Deal::new(0..players, RoleConfig::new(), &mut rng(0)).unwrap();
        let quests = Game::new(deal, &mut rng(0)).public_view().quests;
        assert_eq!(quests.iter().map(|quest| quest.team_size).collect::<Vec<_>>(), sizes);
        let fails: Vec<_> = quests.iter().map(|quest| quest.fails_needed).collect();
        assert_eq!(fails, [1, 1, 1, fourth, 1]);
    }
}

#[test]
fn a_tie_rejects_and_an_approval_clears_the_count() {
    let mut table = Table::new(&[&FIVE[..], &[Role::Servant]].concat(), |rules| rules);
    table.propose(&[0, 1]);
    table.vote(3);
    let view = table.0.public_view();
    assert_eq!((view.leader, view.rejections, view.quest), (1, 1, 1));
    table.propose(&[0, 1]);
    table.vote(4);
    assert!(matches!(table.0.phase(), Phase::Quest { .. }));
    assert_eq!(table.0.public_view().rejections, 0);
}

#[test]
fn one_fail_does_not_sink_the_fourth_quest_of_seven() {
    for (failing, expected) in [(&[4][..], None), (&[4, 5], Some(WinReason::ThreeFails))] {
        let mut table = Table::new(&SEVEN, |rules| rules);
        table.quests(&[&[4], &[], &[5], failing]);
        assert_eq!(reason(&table), expected);
    }
}

#[test]
fn the_record_shows_that_only_the_fourth_quest_of_seven_survives_a_fail() {
    let mut table = Table::new(&SEVEN, |rules| rules);
    table.quests(&[&[], &[4], &[5], &[4], &[5]]);
    let results = table.0.public_view().quests.into_iter().filter_map(|quest| quest.result);
    assert_eq!(
        results.map(|result| (result.fails, result.succeeded)).collect::<Vec<_>>(),
        [(0, true), (1, false), (1, false), (1, true), (1, false)]
    );
}

#[test]
fn the_assassin_decides_after_three_successes() {
    for (target, expected) in [(0, WinReason::MerlinAssassinated), (1, WinReason::ThreeSuccesses)] {
        let mut table = Table::new(&FIVE, |rules| rules);
        table.quests(&[&[], &[], &[]]);
        assert_eq!(table.0.prompt(&3), Some(Prompt::Assassinate(vec![0, 1, 2, 4])));
        assert_eq!(table.refusal(3, &Move::Assassinate(3)), MoveError::TargetIsSelf);
        assert_eq!(table.refusal(3, &Move::Assassinate(8)), MoveError::UnknownPlayer(8));
        table.play(3, &Move::Assassinate(target));
        assert_eq!(reason(&table), Some(expected));
    }
}

#[test]
fn without_merlin_good_wins_at_once() {
    let mut roles = FIVE;
    roles[0] = Role::Servant;
    let mut table = Table::new(&roles, |rules| rules);
    table.quests(&[&[], &[], &[]]);
    assert_eq!(reason(&table), Some(WinReason::ThreeSuccesses));
}

#[test]
fn the_house_rule_sends_the_fifth_proposal_unvoted() {
    let mut table = Table::new(&FIVE, |rules| rules.fifth_proposal_passes(true));
    table.reject(4);
    assert_eq!(table.propose(&[1, 2])[1], Event::Public(PublicEvent::PassedUnvoted));
    table.play(1, &Move::Quest(Card::Success));
    table.play(2, &Move::Quest(Card::Success));
    let view = table.0.public_view();
    assert_eq!((view.quest, view.rejections, view.leader), (2, 0, 0));
    assert_eq!(view.quests[0].proposals[4].ballot, None);
}

#[test]
fn the_lunatic_must_fail_and_the_brute_tires() {
    let mut roles = SEVEN;
    (roles[5], roles[6]) = (Role::Lunatic, Role::Brute);
    let mut table = Table::new(&roles, |rules| rules);
    table.quests(&[&[], &[], &[5, 6]]);
    table.send(&[0, 4, 5, 6]);
    assert_eq!(table.0.prompt(&4), Some(Prompt::Quest(&[Card::Success, Card::Fail])));
    assert_eq!(table.refusal(5, &Move::Quest(Card::Success)), MoveError::CardNotAllowed);
    assert_eq!(table.refusal(6, &Move::Quest(Card::Fail)), MoveError::CardNotAllowed);
}

#[test]
fn the_lady_comes_after_quests_two_to_four_and_tells_only_her_holder() {
    let mut roles = SEVEN;
    roles[5] = Role::Mordred;
    let mut table = Table::new(&roles, |rules| rules.lady_of_the_lake(true));
    table.quest(&[]);
    for (failing, holder, target, side) in
        [(&[4][..], 6, 5, Side::Evil), (&[], 5, 0, Side::Good), (&[4, 5], 0, 4, Side::Evil)]
    {
        table.quest(failing);
        assert_eq!(table.refusal(1, &Move::Inspect(2)), MoveError::NotYourMove);
        let events = table.play(holder, &Move::Inspect(target));
        let finding = table.0.seat_view(&holder).unwrap().finding.unwrap();
        assert_eq!((finding.target, finding.side), (target, side));
        let Event::Private { to, event, .. } = &events[1] else { panic!("it is not private") };
        assert_eq!((*to, event), (holder, &PrivateEvent::LadyShowed(finding)));
        assert!(events[1].is_visible_to(&holder) && !events[1].is_visible_to(&target));
        assert_eq!(table.0.public_view().lady_holder, Some(target));
        assert_eq!(table.0.seat_view(&target).unwrap().finding, None);
    }
    table.quest(&[]);
    assert_eq!(table.0.phase(), Phase::Assassination);
}

#[test]
fn the_lady_is_skipped_once_the_quests_are_decided() {
    let mut table = Table::new(&SEVEN, |rules| rules.lady_of_the_lake(true));
    table.quests(&[&[], &[]]);
    table.play(6, &Move::Inspect(0));
    table.quest(&[]);
    assert_eq!(table.0.phase(), Phase::Assassination);
}

#[test]
fn moves_out_of_turn_get_their_own_errors() {
    let mut table = Table::new(&FIVE, |rules| rules);
    let propose = |team: &[usize]| Move::Propose(team.to_vec());
    assert_eq!(table.refusal(7, &propose(&[0, 1])), MoveError::NotSeated);
    assert_eq!(table.refusal(1, &propose(&[0, 1])), MoveError::NotYourMove);
    assert_eq!(table.refusal(0, &Move::Vote(Vote::Approve)), MoveError::WrongMove);
    assert_eq!(table.refusal(0, &propose(&[1, 1])), MoveError::RepeatedPlayer(1));
    assert_eq!(table.refusal(0, &propose(&[1, 7])), MoveError::UnknownPlayer(7));
    assert!(matches!(
        table.refusal(0, &propose(&[0; 1000])),
        MoveError::WrongTeamSize { needed: 2, given: 1000, .. }
    ));
    table.send(&[0, 1]);
    assert_eq!(table.refusal(4, &Move::Quest(Card::Fail)), MoveError::NotYourMove);
    table.play(1, &Move::Quest(Card::Success));
    assert_eq!(table.refusal(1, &Move::Quest(Card::Success)), MoveError::AlreadyMoved);
}

#[test]
fn ten_votes_that_name_one_step_all_count() {
    let deal = Deal::new(0..10, RoleConfig::new(), &mut rng(0)).unwrap();
    let mut table = Table(Game::with_leader(deal, &0).unwrap());
    table.propose(&[0, 1, 2]);
    let step = table.0.step();
    for player in (0..10).rev() {
        table.0.play(&player, step, &Move::Vote(Vote::Approve)).unwrap();
    }
    let ballot = table.0.public_view().quests[0].proposals[0].ballot.clone().unwrap();
    assert_eq!(ballot.approved_by, (0..10).collect::<Vec<_>>());
}

#[test]
fn views_and_events_keep_their_shape() {
    let mut table = Table::new(&FIVE, |rules| split_intel(rules).lady_of_the_lake(true));
    table.quests(&[&[], &[]]);
    let events = table.play(4, &Move::Inspect(0));
    let seat = table.0.seat_view(&0);
    table.quest(&[]);
    table.play(3, &Move::Assassinate(2));
    insta::assert_snapshot!(format!(
        "{}\n\n{}\n\n{}",
        serde_json::to_string(&events).unwrap(),
        serde_json::to_string(&seat).unwrap(),
        serde_json::to_string(&table.0.game_over_view()).unwrap(),
    ));
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn random_play_ends_with_the_right_winner(game in properties::games(), seed: u64) {
        properties::ends_with_the_right_winner(&game, seed)?;
    }

    #[test]
    fn refused_and_repeated_commands_change_nothing(
        (game, commands) in properties::games().prop_flat_map(|game| {
            let commands = proptest::collection::vec(properties::commands(game.step()), 16);
            (Just(game), commands)
        })
    ) {
        for command in &commands {
            properties::refusal_changes_nothing(&game, command)?;
        }
    }
}
