//! Leaving and rejoining, when the rules keep places.

use serde_json::json;
use showrunner_rotation::{Command, Length, Order, RulesSetup, Scope};

use crate::table::{Table, pictionary, seats};

const FAIR: [Order; 4] =
    [Order::Sequential, Order::Random, Order::LowestScore, Order::HighestScore];

fn kept() -> RulesSetup {
    pictionary().keep_places(true)
}

fn score_of(table: &Table, player: char) -> i64 {
    table.rotation.players().find(|it| *it.id == player).unwrap().score
}

/// D's turns in 12 rounds and final score, if D leaves and rejoins before each turn.
fn dodge(rules: RulesSetup) -> (usize, i64) {
    let mut table = Table::start(seats(rules, "ABCD").scores([('D', 5)]), 1);
    let mut holders = table.holders();
    for _ in 1..12 {
        if table.holders() != "D" {
            table.send_all([Command::Leave('D'), Command::Join('D')]);
        }
        holders += &table.play(1);
    }
    (holders.matches('D').count(), score_of(&table, 'D'))
}

#[test]
fn rejoining_before_each_turn_dodges_no_turn_and_loses_no_score() {
    assert_eq!(dodge(pictionary()), (0, 0), "by default a rejoiner starts afresh");
    for order in FAIR {
        assert_eq!(dodge(kept().order(order.clone())), (3, 5), "{order}");
    }
}

#[test]
fn a_turn_that_came_up_meanwhile_is_made_up_and_the_place_is_the_same() {
    let mut table = Table::new(kept(), "ABCD");
    table.send(Command::Leave('B'));
    assert_eq!(table.play(2), "C D");
    table.send(Command::Join('B'));
    assert_eq!(table.rotation.next_holders().unwrap()[0].player, 'B');
    assert_eq!(table.play(5), "B A B C D");
}

#[test]
fn staying_out_for_just_ones_own_turn_dodges_nothing() {
    for order in [Order::Sequential, Order::LowestScore, Order::HighestScore] {
        let rules = kept().order(order.clone()).length(Length::Laps(4));
        let mut table = Table::new(rules, "ABCD");
        let (mut holders, mut has_dodged) = (table.holders(), false);
        while !table.rotation.is_over() {
            let is_next = table.rotation.next_holders().is_some_and(|it| it[0].player == 'C');
            // Whoever is out when the game ends has left it, standings and all.
            let can_return = table.rotation.lap() < Some(4);
            has_dodged = is_next && can_return && !has_dodged && table.holders() != "C";
            table.send_all(has_dodged.then_some(Command::Leave('C')));
            holders += &table.play(1);
            table.send_all(has_dodged.then_some(Command::Join('C')));
        }
        assert_eq!(
            ['A', 'B', 'C', 'D'].map(|it| holders.matches(it).count()),
            [4; 4],
            "{order}: {holders}"
        );
    }
}

#[test]
fn a_turn_that_its_holder_walks_out_of_is_used() {
    let mut table = Table::new(kept(), "ABC");
    table.send_all([Command::Leave('A'), Command::Join('A')]);
    assert_eq!((table.holders(), table.play(3)), ("B".into(), "C A B".into()));
}

#[test]
fn a_place_is_kept_for_one_lap_and_then_nothing_is_stored() {
    for order in FAIR.into_iter().chain([Order::Fixed]) {
        for (rounds, score) in [(4, 5), (5, 0)] {
            let mut table = Table::new(kept().order(order.clone()), "ABCZ");
            table.send_all([Command::SetScore('Z', 5), Command::Leave('Z')]);
            table.play(rounds);
            assert_eq!(json!(table.rotation).to_string().contains('Z'), score > 0, "{order}");
            table.send(Command::Join('Z'));
            assert_eq!(score_of(&table, 'Z'), score, "{order}");
        }
    }
}

#[test]
fn a_rejoiner_has_their_team_and_a_change_of_team_dodges_nothing() {
    let mut table = Table::new(kept().scope(Scope::TeamsTogether), "ABCD/E");
    table.send(Command::SetScore('B', 3));
    let before = table.rotation.clone();
    table.send_all([Command::Leave('B'), Command::Join('B')]);
    table.send_all([Command::ChangeTeam('B', 1), Command::ChangeTeam('B', 0)]);
    assert_eq!(table.rotation.standings(), before.standings());
    assert_eq!(table.play(1), "BE");

    table.send_all([Command::SetScore('C', 2), Command::Leave('C'), Command::JoinTeam('C', 1)]);
    table.send_all([Command::Leave('C'), Command::Join('C')]);
    let c = table.rotation.players().find(|it| *it.id == 'C').unwrap();
    assert_eq!((c.team, c.score), (Some(&1), 2));
}

#[test]
fn forgetting_takes_a_members_score_and_all_of_a_leaver() {
    let mut table = Table::start(seats(kept(), "ABZ").scores([('B', 7), ('Z', 9)]), 1);
    table.send(Command::Leave('Z'));
    assert_eq!(
        ['A', 'B', 'Z', 'Z'].map(|it| table.rotation.forget(&it)),
        [false, true, true, false]
    );
    assert_eq!(score_of(&table, 'B'), 0);
    assert!(!json!(table.rotation).to_string().contains('Z'));
}
