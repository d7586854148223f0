//! Each order, with one slot.

use std::collections::BTreeMap;

use showrunner_rotation::{Command, Order, Role, RulesSetup, Status, Turn};

use crate::table::{Table, changes, pictionary, seats};

fn sorted(text: &str) -> String {
    let mut letters: Vec<char> = text.chars().filter(|&c| c != ' ').collect();
    letters.sort_unstable();
    letters.into_iter().collect()
}

#[test]
fn an_empty_table_waits_until_someone_joins() {
    let mut table = Table::new(pictionary(), "");
    assert_eq!((table.advance().status, table.rotation.round()), (Status::Waiting, 0));
    table.send(Command::Join('A'));
    assert_eq!(table.holders(), "");
    assert_eq!((table.play(1).as_str(), table.rotation.round()), ("A", 1));
    assert_eq!(table.play(2), "A A");
}

#[test]
fn an_appointment_can_open_the_first_round() {
    let mut table = Table::new(pictionary(), "");
    for command in [
        Command::Join('A'),
        Command::Join('B'),
        Command::Appoint(Turn::new(0), 'B', "drawer".into()),
    ] {
        table.send(command);
    }
    assert_eq!((table.holders().as_str(), table.rotation.round()), ("B", 1));
    assert_eq!(table.play(2), "A B");
}

#[test]
fn an_away_player_loses_a_turn_and_keeps_the_seat() {
    let mut table = Table::new(pictionary(), "ABCD");
    table.send(Command::GoAway('B'));
    assert_eq!(table.play(1), "C");
    table.send(Command::ComeBack('B'));
    assert_eq!(table.play(4), "D A B C");
}

#[test]
fn the_last_holder_cannot_rejoin_an_emptied_table_ahead_of_others() {
    for order in [Order::Sequential, Order::Random, Order::LowestScore] {
        let mut table = Table::new(pictionary().order(order), "A");
        for command in [Command::Leave('A'), Command::Join('A'), Command::Join('B')] {
            table.send(command);
        }
        assert_eq!(table.play(2), "B A");
    }
}

#[test]
fn another_start_can_be_asked_for() {
    assert_eq!(Table::start(seats(pictionary(), "ABC").first('C'), 0).play(3), "A B C");
    let start = |seed| Table::start(seats(pictionary(), "ABC").random_first(), seed).holders();
    let starts: String = (0..30).map(start).collect();
    assert!("ABC".chars().all(|player| starts.contains(player)));
}

#[test]
fn a_random_start_at_an_empty_table_falls_to_the_first_joiner() {
    let mut table = Table::start(seats(pictionary(), "").random_first(), 0);
    table.send_all([Command::Join('B'), Command::Join('A')]);
    assert_eq!(table.play(2), "B A");
}

#[test]
fn a_random_lap_has_everyone_once_and_joiners_wait_for_the_next() {
    for seed in 0..20 {
        let mut table = Table::start(seats(pictionary().order(Order::Random), "ABCD"), seed);
        let first = table.holders();
        table.send(Command::Join('E'));
        assert_eq!(table.rotation.next_holders(), None);
        let middle = table.play(2);
        let last = table.rotation.next_holders().unwrap()[0].player;
        assert_eq!(table.play(1), last.to_string());
        assert_eq!(sorted(&format!("{first}{middle}{last}")), "ABCD");
        assert_eq!(sorted(&table.play(5)), "ABCDE");
    }
}

#[test]
fn a_seeded_draw_does_not_depend_on_how_players_were_listed() {
    let play = |players| Table::new(pictionary().order(Order::Random), players).play(20);
    assert_eq!(play("ABCDE"), play("DBEAC"));
}

#[test]
fn an_independent_draw_gives_every_pair_of_turns_the_same_chance() {
    let mut table = Table::new(pictionary().order(Order::Random).allow_repeats(true), "ABC");
    let mut pairs = BTreeMap::new();
    for _ in 0..1800 {
        *pairs.entry(table.play(2)).or_insert(0) += 1;
        assert_eq!(table.rotation.next_holders(), None);
    }
    assert_eq!(pairs.len(), 9);
    assert!(pairs.values().all(|count| (150..250).contains(count)), "{pairs:?}");
}

#[test]
fn scores_order_a_lap_and_ties_go_to_the_longest_wait() {
    let scored = |rules| Table::start(seats(rules, "ABCD").scores([('A', 5), ('C', -1)]), 0);
    assert_eq!(scored(pictionary().order(Order::LowestScore)).play(5), "B D A C B");

    let mut table = scored(pictionary().order(Order::HighestScore));
    assert_eq!(table.play(3), "B D C");
    table.send(Command::SetScore('A', 0));
    table.send(Command::SetScore('C', 9));
    assert_eq!(table.play(4), "A C B D", "C leads, but may not go twice running");
}

#[test]
fn the_literal_lowest_scorer_can_hold_the_role_for_ever() {
    let rules = pictionary().order(Order::LowestScore).allow_repeats(true);
    assert_eq!(Table::start(seats(rules, "ABC").scores([('B', -1)]), 0).play(3), "B B B");
}

#[test]
fn a_fixed_role_stays_until_its_holder_leaves() {
    let mut table = Table::new(pictionary().role(Role::fixed("host", 1)), "ABCD");
    assert_eq!(table.play(3), "CB DB AB");
    assert_eq!(changes(&table.send(Command::Leave('B'))), "B:host> C:guesser>host");
    assert_eq!(table.play(2), "DC AC");
}

#[test]
fn a_fixed_role_can_be_dealt_at_random() {
    let rules = RulesSetup::new().role(Role::fixed("spy", 1)).order(Order::Random);
    let spy = |seed| {
        let mut table = Table::start(seats(rules.clone(), "ABC"), seed);
        assert_eq!(table.holders(), table.play(1));
        table.holders()
    };
    let spies: String = (0..30).map(spy).collect();
    assert!("ABC".chars().all(|player| spies.contains(player)));
}

#[test]
fn debug_output_names_no_holder() {
    let table = Table::new(pictionary(), "§¶");
    assert!(!format!("{:?}", table.rotation).contains(['§', '¶']));
}

#[test]
fn a_log_shows_the_round_and_the_turn() {
    let mut table = Table::new(pictionary(), "ABC");
    table.send(Command::Leave('A'));
    let logged = format!("{:?}", table.rotation);
    assert!(logged.contains("round: 1, turn: 2, paused: false"), "{logged}");
    assert_eq!(table.rotation.turn().to_string(), "2");
}
