//! Rotation within teams.

use showrunner_rotation::{
    Command, CommandError, MAX_TEAMS, Order, Role, RulesSetup, Scope, Status,
};

use crate::table::{Table, changes, pictionary};

fn together() -> RulesSetup {
    pictionary().scope(Scope::TeamsTogether)
}

fn in_turn() -> RulesSetup {
    pictionary().role(Role::inactive("bench")).scope(Scope::OneTeamAtATime)
}

#[test]
fn teams_advance_together_each_in_its_own_order() {
    assert_eq!(Table::new(together(), "AB/CDE").play(4), "BD AE BC AD");
}

#[test]
fn one_team_plays_while_the_others_sit_out() {
    let mut table = Table::new(in_turn(), "AB/CD/E");
    let moved = "A:drawer>bench B:guesser>bench C:bench>drawer D:bench>guesser";
    assert_eq!(changes(&table.advance()), moved);
    assert_eq!(table.rotation.playing_team(), Some(&1));
    assert_eq!(table.play(5), "E B D E A");
}

#[test]
fn a_team_with_nobody_present_loses_its_turn() {
    let mut table = Table::new(in_turn(), "A/B/C");
    table.send(Command::GoAway('B'));
    assert_eq!(table.play(2), "C A");
}

#[test]
fn a_holder_who_leaves_hands_over_within_the_team_if_it_can() {
    let mut table = Table::new(together(), "AB/CD");
    assert_eq!(changes(&table.send(Command::Leave('A'))), "A:drawer> B:guesser>drawer");

    let mut table = Table::new(in_turn(), "AB/CD");
    table.send(Command::Leave('A'));
    assert_eq!(table.holders(), "B");
    table.send(Command::Leave('B'));
    assert_eq!(table.holders(), "C");
}

#[test]
fn changing_team_goes_to_the_back_of_the_new_queue() {
    let mut table = Table::new(together(), "AB/CD");
    table.send(Command::SetScore('A', 7));
    assert_eq!(table.send(Command::ChangeTeam('A', 0)).status, Status::Unchanged);
    assert_eq!(
        changes(&table.send(Command::ChangeTeam('A', 1))),
        "A:drawer>guesser B:guesser>drawer"
    );
    let moved = table.rotation.players().find(|member| *member.id == 'A').unwrap();
    assert_eq!((moved.team, moved.score), (Some(&1), 7));
    assert_eq!(table.play(3), "BD BA BC");
}

#[test]
fn a_player_who_is_away_is_still_away_in_their_new_team() {
    let mut table = Table::new(together(), "AB/C");
    table.send_all([Command::GoAway('B'), Command::ChangeTeam('B', 1)]);
    assert_eq!(table.play(2), "AC AC");
    table.send(Command::ComeBack('B'));
    assert_eq!(table.play(1), "AB");
}

#[test]
fn teams_are_listed_in_the_order_they_will_play_empty_ones_too() {
    let mut table = Table::new(in_turn(), "A/B/");
    table.advance();
    assert_eq!(table.rotation.teams().collect::<Vec<_>>(), [&1, &2, &0]);
    assert_eq!(Table::new(pictionary(), "A/B").rotation.teams().count(), 0);
}

#[test]
fn a_joiner_without_a_team_enters_the_smallest() {
    let mut table = Table::new(in_turn(), "AB/C");
    assert_eq!(changes(&table.send(Command::Join('D'))), "D:>bench");
    assert_eq!(table.play(3), "C B D");
}

#[test]
fn rules_without_teams_ignore_them() {
    let mut table = Table::new(pictionary(), "AB/CD");
    assert_eq!(table.send(Command::ChangeTeam('A', 1)).status, Status::Unchanged);
    assert_eq!(table.play(4), "B C D A");
}

#[test]
fn a_fixed_order_keeps_one_team_playing() {
    assert_eq!(Table::new(in_turn().order(Order::Fixed), "AB/CD").play(2), "A A");
}

#[test]
fn a_new_team_past_the_limit_takes_an_empty_teams_place() {
    let players: Vec<String> = ('一'..).take(MAX_TEAMS).map(String::from).collect();
    let mut table = Table::new(in_turn(), &players.join("/"));
    assert_eq!(table.refusal(Command::JoinTeam('A', 200)), CommandError::TooManyTeams);
    assert_eq!(table.refusal(Command::ChangeTeam('一', 200)), CommandError::TooManyTeams);
    table.send(Command::Leave('丁'));
    assert_eq!(table.send(Command::JoinTeam('A', 200)).status, Status::Applied);
}
