//! Configs, tables and commands that are refused.

use std::fmt::Write;

use showrunner_rotation::{
    Command, CommandError, MAX_CONFIG_BYTES, MAX_PLAYERS, Order, Role, RotationSetup, Rules, Scope,
    SetupProblem, Turn,
};

use crate::table::{Table, at, pictionary, rng, seats};

#[test]
fn a_bad_config_names_the_key_and_what_is_allowed() {
    let pair = r#""roles": [{"name": "a", "count": 1}, {"name": "b", "count": -1}]"#;
    let with_pair = [
        r#""type": "spiral""#,
        r#""type": "single""#,
        r#""type": "time_based""#,
        r#""type": "random", "order": "sequential""#,
        r#""order": "custom:""#,
        r#""order": "sequential", "allow_repeats": true"#,
        r#""teams": "one_at_a_time", "turn_seconds": 0.5"#,
        r#""teams": 2, "turn_seconds": -1, "min_players": 0, "enabled": "yes""#,
    ];
    let whole = [
        "",
        "[1]",
        r#"{"modules": {"roles_system": {"roles": "a"}}, "minPlayers": 2.5}"#,
        r#"{"roles": ["a", "b"]}"#,
        r#"{"roles": [{"name": "a", "count": -1}, {"name": "a", "count": "*"}]}"#,
        r#"{"roles": [{"name": "a", "count": -2}, {"name": "b", "count": 1.5}, {"name": "c", "count": 0}]}"#,
        r#"{"roles": [{"name": "a", "count": 99999999999}, {"name": "\u001b[2J", "count": -1}, 7]}"#,
        r#"{"roles": [{"name": "a", "count": 20}, {"name": "player", "count": 20}]}"#,
        r#"{"teams": "together", "roles": [{"name": "a", "count": 1, "scope": "global"}, {"name": "b", "count": -1, "scope": "all"}]}"#,
        r#"{"turn_seconds": 60, "roles": ["a"]}"#,
    ];
    let mut report = String::new();
    for config in
        with_pair.map(|keys| format!("{{{keys}, {pair}}}")).iter().map(String::as_str).chain(whole)
    {
        writeln!(report, "{config}\n{}\n", Rules::from_json(config).unwrap_err()).unwrap();
    }
    insta::assert_snapshot!(report);
}

#[test]
fn input_past_a_limit_is_refused() {
    let huge = Rules::from_json(&" ".repeat(MAX_CONFIG_BYTES + 1)).unwrap_err();
    assert_eq!(huge.problems(), [SetupProblem::ConfigTooLarge]);
    assert!(Rules::from_json(&"[".repeat(100_000)).is_err());
    let many = format!(r#"{{"roles": [{}"a"]}}"#, r#""a","#.repeat(10_000));
    assert_eq!(Rules::from_json(&many).unwrap_err().problems().len(), 1);

    let start = |players| RotationSetup::new(pictionary().check().unwrap()).players(players);
    let endless = start(0..usize::MAX).start(at(0), &mut rng(0)).unwrap_err();
    assert_eq!(endless.problems(), [SetupProblem::TooManyPlayers]);
    let mut full = start(0..MAX_PLAYERS).start(at(0), &mut rng(0)).unwrap();
    let refused = full.play(Command::Join(MAX_PLAYERS), at(0), &mut rng(0));
    assert_eq!(refused, Err(CommandError::TooManyPlayers));
}

#[test]
fn a_bad_table_reports_every_problem() {
    let rules = pictionary().scope(Scope::TeamsTogether).order(Order::Random);
    let setup = seats(rules, "AB/BB").players(['C']).scores([('Y', 1)]).first('Z');
    insta::assert_snapshot!(setup.start(at(0), &mut rng(0)).unwrap_err());
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut table = Table::new(pictionary().role(Role::fixed("host", 1)), "ABC");
    table.send(Command::GoAway('C'));
    let appoint = |player, role: &str| Command::Appoint(Turn::new(1), player, role.into());
    let refusals = [
        (Command::Join('A'), CommandError::AlreadySeated('A')),
        (Command::Leave('Z'), CommandError::NotSeated('Z')),
        (Command::GoAway('Z'), CommandError::NotSeated('Z')),
        (Command::SetScore('Z', 1), CommandError::NotSeated('Z')),
        (appoint('B', "drawer"), CommandError::CannotBeAppointed('B')),
        (appoint('C', "drawer"), CommandError::CannotBeAppointed('C')),
        (appoint('A', "host"), CommandError::NotARotatingRole("host".into())),
    ];
    for (command, expected) in refusals {
        assert_eq!(table.refusal(command), expected);
    }

    let teamless = RotationSetup::new(pictionary().scope(Scope::TeamsTogether).check().unwrap());
    let joined =
        teamless.start(at(0), &mut rng(0)).unwrap().play(Command::Join(1), at(0), &mut rng(0));
    assert_eq!(joined, Err(CommandError::NoTeam(1)));
}
