//! Faults that have been reported in games that rotate by hand.

use std::time::Duration;

use showrunner_rotation::{Command, Role, RulesSetup, Status, Trigger, Turn};

use crate::table::{Table, at, changes, court, pictionary};

#[test]
fn quitting_on_your_turn_does_not_skip_the_next_player() {
    let mut table = Table::new(pictionary(), "ABC");
    table.advance();
    let timer = table.rotation.turn();
    assert_eq!(changes(&table.send(Command::Leave('B'))), "B:drawer> C:guesser>drawer");
    assert_eq!(table.send(Command::Advance(timer)).status, Status::Stale);
    assert_eq!(table.holders(), "C");
}

#[test]
fn a_join_does_not_give_the_holder_another_turn() {
    let mut table = Table::new(pictionary(), "AB");
    assert_eq!(changes(&table.send(Command::Join('C'))), "C:>guesser");
    assert_eq!(table.play(3), "B C A");
}

#[test]
fn removing_the_new_holder_leaves_the_role_with_the_successor() {
    let mut table = Table::new(pictionary(), "ABC");
    assert_eq!(table.play(2), "B C");
    assert_eq!(table.send(Command::Leave('C')).status, Status::NewTurn);
    assert_eq!(table.holders(), "A");
}

#[test]
fn quitting_and_rejoining_on_your_turn_does_not_skip_the_fourth() {
    let mut table = Table::new(pictionary(), "ABCD");
    table.play(2);
    table.send(Command::Leave('C'));
    table.send(Command::Join('C'));
    assert_eq!(table.holders(), "D");
    assert_eq!(table.play(4), "A B C D");
}

#[test]
fn a_table_whose_guessers_disconnect_waits() {
    let mut table = Table::new(pictionary().min_players(2), "ABC");
    table.send(Command::GoAway('B'));
    table.send(Command::GoAway('C'));
    for _ in 0..3 {
        assert_eq!(table.advance().status, Status::Waiting);
    }
    assert_eq!((table.rotation.round(), table.rotation.next_holders()), (1, None));
    table.send(Command::ComeBack('B'));
    assert_eq!(table.play(1), "B");
}

#[test]
fn a_timer_and_a_click_end_one_turn() {
    for commands in [
        [Command::Tick(Turn::new(1)), Command::Advance(Turn::new(1))],
        [Command::Advance(Turn::new(1)), Command::Tick(Turn::new(1))],
    ] {
        let mut table =
            Table::new(pictionary().trigger(Trigger::Time(Duration::from_mins(1))), "ABC");
        table.now = at(60);
        assert_eq!(commands.map(|it| table.send(it).status), [Status::NewTurn, Status::Stale]);
        assert_eq!((table.rotation.round(), table.holders().as_str()), (2, "B"));
    }
}

#[test]
fn the_order_resumes_after_the_caller_of_a_special_election() {
    let mut table = Table::new(pictionary(), "ABCDE");
    assert_eq!(table.play(2), "B C");
    let outcome = table.send(Command::Appoint(Turn::new(3), 'A', "drawer".into()));
    assert_eq!(changes(&outcome), "A:guesser>drawer C:drawer>guesser");
    assert_eq!(table.play(5), "D E A B C");
}

#[test]
fn a_refresh_changes_nothing() {
    let mut table = Table::new(pictionary(), "ABC");
    let before = table.rotation.clone();
    table.send(Command::RestartRound);
    assert_eq!(table.rotation, before);
    assert_eq!(table.holders(), "A");
}

#[test]
fn several_holders_do_not_collapse_into_one() {
    let duet = RulesSetup::new().role(Role::rotating("singer", 2));
    for rules in [duet, court()] {
        assert_eq!(Table::new(rules, "ABC").play(4), "BC CA AB BC");
    }
}

#[test]
fn a_stream_of_joiners_starves_nobody() {
    let mut table = Table::new(pictionary(), "AB");
    let round = |joiner| {
        table.send(Command::Join(joiner));
        table.play(1)
    };
    assert_eq!(('a'..='e').map(round).collect::<String>(), "BaAbB");
}
