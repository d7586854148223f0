//! Rotations with more than one holder at a time.

use std::collections::BTreeSet;

use showrunner_rotation::{Command, Order, Role, RulesSetup, Turn};

use crate::table::{Table, court, seats};

fn trio() -> RulesSetup {
    RulesSetup::new().role(Role::rotating("singer", 3))
}

#[test]
fn every_order_moves_a_window_round_a_ring_once_a_lap() {
    for order in [Order::Sequential, Order::Random, Order::LowestScore] {
        for (slots, players) in (2..=4).flat_map(|slots| (slots..=6).map(move |it| (slots, it))) {
            let rules =
                RulesSetup::new().role(Role::rotating("singer", slots)).order(order.clone());
            let mut table = Table::start(seats(rules, &"ABCDEF"[..players]), 3);
            let turns = format!("{} {}", table.holders(), table.play(4 * players - 1));
            for lap in turns.split(' ').collect::<Vec<_>>().chunks(players) {
                assert!(lap.windows(2).all(|pair| pair[0][1..] == pair[1][..slots - 1]), "{turns}");
                let filled = lap.iter().flat_map(|turn| turn.chars().enumerate());
                assert_eq!(filled.collect::<BTreeSet<_>>().len(), slots * players, "{turns}");
            }
        }
    }
}

#[test]
fn the_window_holds_while_others_come_and_go() {
    let mut table = Table::new(court(), "ABCDE");
    for command in [Command::GoAway('C'), Command::Leave('D'), Command::Join('F')] {
        table.send(command);
    }
    assert_eq!(table.play(1), "BE");
    table.send(Command::ComeBack('C'));
    assert_eq!(table.play(5), "EF FA AB BC CE");
}

#[test]
fn nobody_skips_a_role_when_the_clerk_drops_out() {
    let mut table = Table::new(court(), "ABCDEF");
    table.send(Command::Leave('B'));
    assert_eq!(table.holders(), "CD");
    assert_eq!(table.play(3), "DC EF FE");
}

#[test]
fn three_who_are_left_trade_slots_so_that_each_has_each_once() {
    let mut table = Table::new(trio(), "ABCD");
    table.send(Command::Leave('B'));
    assert_eq!(table.holders(), "CDA");
    assert_eq!(table.play(2), "ACD DAC");
}

#[test]
fn a_new_lap_is_laid_out_afresh_by_the_scores() {
    let scores = [('A', 1), ('B', 2), ('C', 3), ('D', 4)];
    let mut table =
        Table::start(seats(court().order(Order::LowestScore), "ABCD").scores(scores), 0);
    assert_eq!(table.play(3), "BC CD DA");
    table.send(Command::SetScore('C', 0));
    assert_eq!(table.play(4), "CB BA AD DC", "C opens, and A may not be clerk twice running");
}

#[test]
fn rejoining_does_not_win_back_a_turn_lost_while_away() {
    for back in [vec![Command::ComeBack('C')], vec![Command::Leave('C'), Command::Join('C')]] {
        let mut table = Table::new(court(), "ABCD");
        table.send(Command::GoAway('C'));
        assert_eq!(table.play(1), "BD");
        table.send_all(back);
        assert_eq!(table.play(4), "DA AB BC CD");
    }
}

#[test]
fn rejoining_does_not_wipe_out_a_turn_taken_early() {
    let mut table = Table::new(trio().order(Order::LowestScore), "ABC");
    table.send_all([Command::Join('D'), Command::Leave('C')]);
    assert_eq!(table.holders(), "BAD", "D stands in before their first lap");
    table.send_all([Command::Leave('D'), Command::Join('D')]);
    let third: String = table.play(3).split(' ').map(|turn| &turn[2..]).collect();
    assert_eq!(third, "BAD", "the others have the third slot before D has it again");
}

#[test]
fn rejoining_with_a_turn_owed_does_not_earn_a_second_as_judge() {
    let mut table = Table::new(court().order(Order::LowestScore), "ABCD");
    table.send_all([Command::Leave('A'), Command::GoAway('C')]);
    assert_eq!(table.play(1), "DB", "B is clerk for a second time in one lap");
    table.send_all([Command::Leave('B'), Command::Join('B')]);
    assert_eq!(table.play(4), "BD DB BD DB");
}

#[test]
fn a_window_opens_as_the_table_fills() {
    let mut table = Table::new(court(), "A");
    table.send(Command::Join('B'));
    table.send(Command::Join('C'));
    assert_eq!(table.holders(), "A");
    assert_eq!(table.play(3), "BC CA AB");
}

#[test]
fn an_appointee_trades_roles_for_one_turn() {
    let mut table = Table::new(court(), "ABCD");
    table.send(Command::Appoint(Turn::new(1), 'B', "judge".into()));
    assert_eq!(table.holders(), "BA");
    table.send(Command::Appoint(Turn::new(2), 'B', "judge".into()));
    table.send(Command::Appoint(Turn::new(3), 'D', "clerk".into()));
    assert_eq!(table.holders(), "BD");
    assert_eq!(table.play(2), "BC CD");
}

#[test]
fn appointing_a_holder_to_their_own_role_moves_nobody() {
    for player in ['A', 'B'] {
        let mut table = Table::new(RulesSetup::new().role(Role::rotating("singer", 2)), "ABCD");
        assert_eq!(table.send(Command::Appoint(Turn::new(1), player, "singer".into())).changes, []);
        assert_eq!((table.holders().as_str(), table.rotation.turn().get()), ("AB", 2));
        // The next appointee replaces whoever has the first slot, so a trade would show here.
        table.send(Command::Appoint(Turn::new(2), 'D', "singer".into()));
        assert_eq!(table.holders(), "DB");
    }
}
