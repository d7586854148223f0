//! A game's length, points, restarts and secrets.

use std::time::Duration;

use showrunner_rotation::{
    Cause, Command, CommandError, Length, MAX_SECRET_BYTES, Order, Role, Rules, RulesSetup, Scope,
    Status, Timer, Trigger, Turn, TurnSecret,
};

use crate::table::{Table, at, changes, court, pictionary, seats};

/// The holders of this round and of every one to come.
fn play_out(table: &mut Table) -> String {
    let mut rounds = Vec::new();
    while !table.rotation.is_over() {
        rounds.push(table.holders());
        assert!(rounds.len() < 100 && table.advance().status.took_effect());
    }
    rounds.join(" ")
}

fn laps(rules: RulesSetup, laps: u32, players: &str) -> Table {
    Table::new(rules.length(Length::Laps(laps)), players)
}

#[test]
fn a_game_of_rounds_ends_with_its_standings_and_takes_no_more() {
    let mut table = Table::new(pictionary().length(Length::Rounds(2)), "ABCD");
    table.send(Command::Award(Turn::new(1), vec![('C', 2), ('A', 1), ('A', 1)]));
    assert_eq!((table.rotation.is_last_round(), table.rotation.next_holders()), (true, None));
    let last = table.send(Command::Award(Turn::new(2), vec![('B', -1)]));
    assert_eq!((last.status, changes(&last).as_str()), (Status::Ended, "B:drawer>guesser"));
    for late in [Command::Award(Turn::new(2), vec![('B', 9)]), Command::Join('E')] {
        assert_eq!(table.send(late).status, Status::Stale);
    }
    let lines = table.rotation.standings().into_iter().map(|it| (it.place, it.player, it.score));
    assert_eq!(lines.collect::<Vec<_>>(), [(1, 'A', 2), (1, 'C', 2), (3, 'D', 0), (4, 'B', -1)]);
}

#[test]
fn a_lap_gives_everyone_a_turn_under_every_scope_and_order() {
    let by_turns = || pictionary().role(Role::inactive("bench")).scope(Scope::OneTeamAtATime);
    assert_eq!(play_out(&mut laps(pictionary(), 2, "ABC")), "A B C A B C");
    assert_eq!(play_out(&mut laps(court(), 1, "ABC")), "AB BC CA");
    assert_eq!(laps(by_turns(), 1, "ABC/DE").rotation.rounds_per_lap(), 6);
    assert_eq!(play_out(&mut laps(by_turns(), 1, "AB/CD")), "A C B D");
    assert_eq!(play_out(&mut laps(by_turns(), 2, "A/CD")), "A C A D A C A D");
    assert_eq!(
        play_out(&mut laps(pictionary().scope(Scope::TeamsTogether), 1, "AB/CDE")),
        "AC BD AE"
    );
    for seed in 0..20 {
        let rules = pictionary().order(Order::Random).length(Length::Laps(3));
        let holders = play_out(&mut Table::start(seats(rules, "ABCD"), seed));
        assert_eq!(['A', 'B', 'C', 'D'].map(|it| holders.matches(it).count()), [3; 4]);
    }
}

#[test]
fn a_lap_ends_even_if_the_order_never_reaches_everyone() {
    let hog = pictionary().order(Order::LowestScore).allow_repeats(true).length(Length::Laps(2));
    assert_eq!(
        play_out(&mut Table::start(seats(hog, "ABC").scores([('B', -1)]), 1)),
        "B B B B B B"
    );
    assert_eq!(play_out(&mut laps(pictionary().order(Order::Fixed), 1, "AB")), "A A");
}

#[test]
fn a_lap_follows_those_who_come_and_go() {
    for (command, expected) in [
        (Command::Leave('B'), "A C A C"),
        (Command::GoAway('C'), "A B A B"),
        (Command::Join('D'), "A B C D A B C"),
    ] {
        let mut table = laps(pictionary(), 2, "ABC");
        table.send(command);
        assert_eq!(play_out(&mut table), expected);
    }
    let mut table = laps(pictionary(), 2, "ABC");
    table.play(2);
    table.send(Command::Leave('C'));
    assert_eq!((table.rotation.lap(), table.play(1).as_str()), (Some(2), "B"));
    assert_eq!(table.send(Command::Leave('B')).status, Status::Ended, "A has had both turns");
}

#[test]
fn points_count_once_and_only_if_the_turn_ends() {
    let mut table = Table::new(pictionary().order(Order::HighestScore), "ABC");
    let award = Command::Award(Turn::new(1), vec![('C', 3)]);
    table.send(Command::Pause);
    assert_eq!(table.send(award.clone()).status, Status::Paused);
    table.send(Command::Resume);
    let to_a_stranger = Command::Award(Turn::new(1), vec![('C', 3), ('Z', 1)]);
    assert_eq!(table.refusal(to_a_stranger), CommandError::NotSeated('Z'));
    assert_eq!(
        [award.clone(), award].map(|it| table.send(it).status),
        [Status::NewTurn, Status::Stale]
    );
    assert_eq!((table.holders().as_str(), table.rotation.standings()[0].score), ("C", 3));

    table.send(Command::Award(Turn::new(2), vec![('C', i64::MAX), ('C', i64::MAX)]));
    assert_eq!(table.rotation.standings()[0].score, i64::MAX);
}

#[test]
fn teams_stand_by_their_totals() {
    let setup = seats(pictionary().scope(Scope::TeamsTogether), "AB/CD");
    let table = Table::start(setup.scores([('A', 3), ('C', 2), ('D', 2)]), 1);
    let lines = table.rotation.team_standings().into_iter().map(|it| (it.place, it.team, it.score));
    assert_eq!(lines.collect::<Vec<_>>(), [(1, 1, 4), (2, 0, 3)]);
}

#[test]
fn a_restart_rotates_nothing_and_may_restart_the_clock() {
    let mut table = Table::new(pictionary().trigger(Trigger::Time(Duration::from_mins(1))), "AB");
    table.now = at(40);
    for (turn, timer, deadline) in [(1, Timer::RunsOn, 60), (2, Timer::Restarts, 100)] {
        let clicks = [(); 2].map(|()| table.send(Command::Restart(Turn::new(turn), timer)).status);
        assert_eq!(clicks, [Status::NewTurn, Status::Stale]);
        assert_eq!(table.rotation.deadline(), Some(at(deadline)));
        assert_eq!((table.rotation.round(), table.holders().as_str()), (1, "A"));
    }
}

#[test]
fn a_turn_says_what_began_it() {
    let rules = pictionary().trigger(Trigger::Time(Duration::from_mins(1)));
    assert_eq!(Table::new(rules.clone(), "AB").rotation.cause(), None);
    let mut table = Table::new(rules.explain_turns(true), "ABCD");
    table.now = at(60);
    for (command, cause) in [
        (Command::Join('E'), Cause::Start),
        (Command::Tick(Turn::new(1)), Cause::Timer),
        (Command::Advance(Turn::new(2)), Cause::Advance),
        (Command::Leave('C'), Cause::HolderLeft),
        (Command::Appoint(Turn::new(4), 'A', "drawer".into()), Cause::Appointment),
        (Command::Restart(Turn::new(5), Timer::RunsOn), Cause::Restart),
    ] {
        table.send(command);
        assert_eq!(table.rotation.cause(), Some(cause));
    }
}

#[test]
fn a_secret_is_for_one_role_and_one_turn() {
    let rules = RulesSetup::new().role(Role::fixed("host", 1)).role(Role::rotating("hinter", 1));
    let mut table = Table::new(rules.role(Role::rotating("guesser", 1)), "ABCD");
    let keep = Command::SetSecret(Turn::new(1), TurnSecret::new("otter"));
    let outcome = table.send(keep.clone());
    let seen = ['A', 'B', 'C', 'D', 'Z'].map(|it| table.rotation.secret_for(&it));
    assert_eq!(seen, [None, Some("otter"), None, None, None]);
    assert!(!format!("{keep:?} {outcome:?} {:#?}", table.rotation).contains("otter"));

    table.send(Command::Restart(Turn::new(1), Timer::RunsOn));
    assert_eq!(table.rotation.turn_secret(), Some("otter"));
    table.send(Command::Leave('B'));
    assert_eq!((table.send(keep).status, table.rotation.turn_secret()), (Status::Stale, None));

    let of_size = |bytes| Command::SetSecret(Turn::new(3), TurnSecret::new("x".repeat(bytes)));
    assert_eq!(table.refusal(of_size(MAX_SECRET_BYTES + 1)), CommandError::SecretTooLarge);
    assert_eq!(table.send(of_size(MAX_SECRET_BYTES)).status, Status::Applied);
}

#[test]
fn a_config_can_say_all_of_it() {
    let read = |keys: &str| Rules::from_json(&format!(r#"{{"roles": ["racer"], {keys}}}"#));
    let all = r#""game_laps": 2, "keep_places": true, "pause_when_idle": true,
        "wait_for_first_turn": true, "explain_turns": true"#;
    let built = RulesSetup::new().role(Role::rest("racer")).length(Length::Laps(2));
    let built = built.keep_places(true).pause_when_idle(true).wait_for_first_turn(true);
    assert_eq!(read(all), built.explain_turns(true).check());
    for (keys, expected) in [
        (r#""game_rounds": 0"#, "`game_rounds` is 0; it must be a whole number from 1 to 10000"),
        (r#""game_laps": 10001"#, "`game_laps` is 10001"),
        (r#""game_laps": -1"#, "`game_laps` is -1"),
        (r#""game_rounds": 3, "game_laps": 1"#, "since `game_rounds` gives the length"),
        (r#""keep_places": "yes""#, "it must be true or false"),
    ] {
        let error = read(keys).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn an_award_longer_than_any_table_is_refused() {
    let mut table = Table::new(pictionary(), "AB");
    let points = |count| Command::Award(Turn::new(1), vec![('A', 1); count]);
    let refused = table.refusal(points(showrunner_rotation::MAX_PLAYERS + 1));
    assert_eq!(refused, CommandError::TooManyPlayers);
    assert!(table.send(points(showrunner_rotation::MAX_PLAYERS)).status.took_effect());
}
