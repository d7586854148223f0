//! What a tester does by hand with a new game.

use showrunner_rotation::{Command, Role, RulesSetup, Status};

use crate::table::{Table, changes, pictionary};

#[test]
fn sequential_mode() {
    let mut table = Table::new(pictionary(), "ABC");
    let roles = ['A', 'B', 'C'].map(|player| table.rotation.role_of(&player).unwrap());
    assert_eq!((table.rotation.round(), roles), (1, ["drawer", "guesser", "guesser"]));
    assert_eq!(changes(&table.advance()), "A:drawer>guesser B:guesser>drawer");
    assert_eq!(changes(&table.send(Command::RestartRound)), "");
    assert_eq!(table.play(3), "C A B");
}

#[test]
fn single_role() {
    let mut table = Table::new(RulesSetup::new().role(Role::rest("racer")), "ABC");
    for round in 2..6 {
        assert_eq!(changes(&table.advance()), "");
        assert_eq!(table.rotation.round(), round);
        assert_eq!(table.rotation.players().filter(|it| it.role == "racer").count(), 3);
    }
}

#[test]
fn reconnection() {
    let mut table = Table::new(pictionary(), "ABC");
    table.advance();
    let before = table.rotation.clone();
    table.send(Command::GoAway('B'));
    table.send(Command::ComeBack('B'));
    assert_eq!(table.send(Command::RestartRound).status, Status::Unchanged);
    assert_eq!(table.rotation, before);
    assert_eq!(table.play(1), "C");
}
