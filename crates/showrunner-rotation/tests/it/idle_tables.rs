//! Timed tables at which nobody has begun, or nobody is left.

use std::time::Duration;

use showrunner_rotation::{Command, Length, RulesSetup, Status, Trigger, Turn, TurnSecret};

use crate::table::{Table, at, pictionary};

const MINUTE: Duration = Duration::from_mins(1);

fn timed() -> RulesSetup {
    pictionary().trigger(Trigger::Time(MINUTE)).pause_when_idle(true)
}

/// Lets the timer run for up to 20 turns, and gives their holders. `bot` acts in each.
fn abandon(table: &mut Table, bot: impl Fn(Turn) -> Option<Command<char, u8>>) -> String {
    let mut holders = String::new();
    while let Some(deadline) = table.rotation.deadline().filter(|_| holders.len() < 20) {
        table.now = deadline;
        if table.send(Command::Tick(table.rotation.turn())).status == Status::NewTurn {
            holders += &table.holders();
            table.send_all(bot(table.rotation.turn()));
        }
    }
    holders
}

#[test]
fn it_pauses_after_a_silent_lap_and_resumes_with_a_whole_turn() {
    let mut table = Table::new(timed(), "ABC");
    assert_eq!(abandon(&mut table, |_| None), "BCA");
    assert!(table.rotation.is_idle() && table.rotation.is_paused());
    table.now = at(9000);
    table.send(Command::Resume);
    assert_eq!((table.rotation.is_idle(), table.rotation.deadline()), (false, Some(at(9060))));
    assert_eq!(abandon(&mut table, |_| None), "BCA");
}

#[test]
fn a_sign_of_life_puts_the_pause_off_and_a_bots_own_commands_do_not() {
    let turns = |bot: fn(Turn) -> Option<Command<char, u8>>| {
        abandon(&mut Table::new(timed(), "ABC"), bot).len()
    };
    assert_eq!(turns(|turn| (turn.get() == 4).then_some(Command::SignOfLife)), 6);
    assert_eq!(turns(|turn| (turn.get() == 3).then_some(Command::Join('D'))), 6);
    assert_eq!(turns(|_| Some(Command::SignOfLife)), 20);
    assert_eq!(turns(|turn| Some(Command::SetSecret(turn, TurnSecret::new("otter")))), 3);
    assert_eq!(turns(|turn| Some(Command::SetScore('A', turn.get().cast_signed()))), 3);
    assert_eq!(turns(|turn| (turn.get() == 2).then_some(Command::Depart('A'))), 2);
}

#[test]
fn a_game_in_its_last_round_ends_and_does_not_pause() {
    let mut table = Table::new(timed().length(Length::Rounds(4)), "ABC");
    assert_eq!(abandon(&mut table, |_| None), "BCA");
    assert!(table.rotation.is_over() && !table.rotation.is_paused());
}

#[test]
fn a_table_can_wait_for_its_first_turn() {
    for players in ["", "A"] {
        let mut table = Table::new(timed().wait_for_first_turn(true), players);
        table.send_all([Command::Join('B'), Command::Join('C')]);
        assert_eq!((table.rotation.round(), table.rotation.deadline()), (0, None));
        table.now = at(9000);
        assert_eq!(table.send(Command::Tick(Turn::new(0))).status, Status::NotDue);
        assert_eq!(table.play(1), if players.is_empty() { "B" } else { "A" });
        assert_eq!((table.rotation.round(), table.rotation.deadline()), (1, Some(at(9060))));
    }
}
