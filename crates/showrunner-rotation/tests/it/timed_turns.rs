//! Turns that a timer ends.

use std::time::{Duration, SystemTime};

use showrunner_rotation::{Command, Status, Trigger, Turn};

use crate::table::{Table, at, pictionary};

fn timed(players: &str) -> Table {
    Table::new(pictionary().min_players(2).trigger(Trigger::Time(Duration::from_mins(1))), players)
}

fn send_at(table: &mut Table, seconds: u64, command: Command<char, u8>) -> Status {
    table.now = at(seconds);
    table.send(command).status
}

#[test]
fn a_late_tick_advances_once_and_grants_a_whole_period() {
    let mut table = timed("ABC");
    assert_eq!(send_at(&mut table, 59, Command::Tick(Turn::new(1))), Status::NotDue);
    assert_eq!(send_at(&mut table, 9000, Command::Tick(Turn::new(1))), Status::NewTurn);
    assert_eq!(table.send(Command::Tick(Turn::new(2))).status, Status::NotDue);
    assert_eq!((table.holders().as_str(), table.rotation.deadline()), ("B", Some(at(9060))));
}

#[test]
fn pausing_keeps_the_remainder() {
    let mut table = timed("ABC");
    send_at(&mut table, 20, Command::Pause);
    assert_eq!(send_at(&mut table, 500, Command::Tick(Turn::new(1))), Status::Paused);
    assert_eq!(table.rotation.deadline(), None);
    table.send(Command::Resume);
    assert_eq!(table.rotation.deadline(), Some(at(540)));
}

#[test]
fn the_clock_stops_while_the_table_waits() {
    let mut table = timed("AB");
    send_at(&mut table, 45, Command::GoAway('B'));
    assert_eq!(table.rotation.deadline(), None);
    send_at(&mut table, 300, Command::ComeBack('B'));
    assert_eq!(table.rotation.deadline(), Some(at(315)));
}

#[test]
fn a_successor_gets_a_whole_period() {
    let mut table = timed("ABC");
    send_at(&mut table, 59, Command::Leave('A'));
    assert_eq!(send_at(&mut table, 60, Command::Tick(Turn::new(1))), Status::Stale);
    assert_eq!(table.rotation.deadline(), Some(at(119)));
}

#[test]
fn an_empty_table_is_due_as_soon_as_enough_have_joined() {
    let mut table = timed("");
    send_at(&mut table, 10, Command::Join('A'));
    assert_eq!(table.rotation.deadline(), None);
    send_at(&mut table, 25, Command::Join('B'));
    assert_eq!(table.rotation.deadline(), Some(at(25)));
    assert_eq!(table.send(Command::Tick(Turn::new(0))).status, Status::NewTurn);
}

#[test]
fn absurd_times_do_not_panic() {
    let mut table = timed("AB");
    let ages = Duration::from_secs(1 << 38);
    for now in [SystemTime::UNIX_EPOCH + ages, SystemTime::UNIX_EPOCH - Duration::from_secs(9)] {
        table.now = now;
        table.send(Command::Pause);
        table.send(Command::Resume);
        assert_eq!(table.advance().status, Status::NewTurn);
    }
}
