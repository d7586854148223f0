//! Reading a game's JSON config.

use std::{fs, path::Path, time::Duration};

use showrunner_rotation::{Order, RotationType, Rules, RulesSetup, Scope, SetupProblem, Trigger};

use crate::table::{Table, pictionary};

const ROLES: &str =
    r#""roles": [{"name": "drawer", "count": 1}, {"name": "guesser", "count": -1}]"#;

#[test]
fn a_system_reads_the_same_bare_wrapped_or_in_a_game() {
    let system = r#"{"enabled": true, "roles": [
        {"name": "drawer", "count": 1, "rotate_on_round_start": true},
        {"name": "guesser", "count": "*"}]}"#;
    let game = format!(r#"{{"type": "party", "modules": {{"roles_system": {system}}}}}"#);
    let windows = format!("\u{feff}{}", game.replace('\n', "\r\n"));
    for config in [system, &format!(r#"{{"roles_system": {system}}}"#), &game, &windows] {
        assert_eq!(Rules::from_json(config), pictionary().check());
    }
    let with_minimum = game.replacen('{', r#"{"minPlayers": 3.0,"#, 1);
    assert_eq!(Rules::from_json(&with_minimum), pictionary().min_players(3).check());
}

#[test]
fn each_type_can_be_named_and_its_rules_reopened() {
    use RotationType::{Custom, Fixed, Random, Sequential, SkillBased, TeamBased, TimeBased};
    let timer = Trigger::Time(Duration::from_secs(90));
    let cases = [
        (r#""type": "sequential""#, Sequential, pictionary()),
        (r#""rotation_type": "random""#, Random, pictionary().order(Order::Random)),
        (r#""type": "team-based""#, TeamBased, pictionary().scope(Scope::TeamsTogether)),
        (r#""type": "skill_based""#, SkillBased, pictionary().order(Order::LowestScore)),
        (r#""type": "time_based", "turn_seconds": 90"#, TimeBased, pictionary().trigger(timer)),
        (r#""turn_seconds": 90"#, TimeBased, pictionary().trigger(timer)),
        (r#""teams": "together""#, TeamBased, pictionary().scope(Scope::TeamsTogether)),
        (r#""order": "custom:mine""#, Custom, pictionary().order(Order::Custom("mine".into()))),
        (r#""type": "random", "enabled": false"#, Fixed, pictionary().order(Order::Fixed)),
        (
            r#""order": "highest_score", "allow_repeats": true, "teams": "together",
               "turn_seconds": 90, "min_players": 4"#,
            TimeBased,
            (pictionary().order(Order::HighestScore).allow_repeats(true))
                .scope(Scope::TeamsTogether)
                .trigger(timer)
                .min_players(4),
        ),
    ];
    for (keys, expected, built) in cases {
        let rules = Rules::from_json(&format!("{{{keys}, {ROLES}}}")).unwrap();
        assert_eq!(RulesSetup::from(rules.clone()).check().as_ref(), Ok(&rules), "{keys}");
        assert_eq!((rules.rotation_type(), Ok(rules)), (expected, built.check()), "{keys}");
    }
}

#[test]
fn the_crowd_of_a_team_game_may_be_global() {
    let config = r#"{"roles": [
        {"name": "drawer", "count": 1, "rotate_on_round_start": true, "scope": "team"},
        {"name": "guesser", "count": -1, "scope": "global"}]}"#;
    assert_eq!(Rules::from_json(config), pictionary().scope(Scope::TeamsTogether).check());
}

#[test]
fn a_lone_role_is_everyones_unless_a_way_to_rotate_is_named() {
    let read = |keys| {
        let role = r#"{"name": "racer", "count": 1, "rotate_on_round_start": true}"#;
        Rules::from_json(&format!(r#"{{{keys} "roles": [{role}]}}"#)).unwrap().rotation_type()
    };
    let types = ["", r#""type": "single","#, r#""type": "random","#].map(read);
    assert_eq!(types, [RotationType::Single, RotationType::Single, RotationType::Random]);
}

#[test]
fn no_roles_means_everyone_is_a_player() {
    for config in ["{}", r#"{"roles": []}"#, r#"{"modules": {"roles_system": null}}"#] {
        let table = Table::new(Rules::from_json(config).unwrap().into(), "AB");
        assert_eq!(table.rotation.role_of(&'A'), Some("player"));
        assert_eq!(table.rotation.rules().rotation_type(), RotationType::Single);
    }
}

#[test]
#[ignore = "needs the reference data in SHOWRUNNER_SHARED"]
#[expect(clippy::disallowed_methods, reason = "the test reads files; the crate does not")]
fn the_reference_configs_read_as_expected() {
    use RotationType::{Fixed, Sequential, Single, TeamBased};
    let folder = Path::new(&std::env::var("SHOWRUNNER_SHARED").unwrap()).join("data/rotation");
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    assert_eq!(paths.len(), 16);
    let read = |number: usize| Rules::from_json(&fs::read_to_string(&paths[number - 1]).unwrap());
    let table = |number, players| Table::new(RulesSetup::from(read(number).unwrap()), players);

    let readings: [(&[usize], _, _); 5] = [
        (&[1, 3, 4, 13], Sequential, "B C D"),
        (&[2, 5, 10, 11], Single, "  "),
        (&[8, 12], Fixed, "A A A"),
        (&[9], TeamBased, "C B D"),
        (&[14, 15], Sequential, "BC CD DA"),
    ];
    for (numbers, expected, holders) in readings {
        for &number in numbers {
            assert_eq!(read(number).unwrap().rotation_type(), expected, "{number}");
            assert_eq!(table(number, "AB/CD").play(3), holders, "{number}");
        }
    }
    assert_eq!(table(1, "A").play(2), "A A");
    assert_eq!(table(9, "AB/CD").rotation.role_of(&'C'), Some("bench"));
    for number in [10, 11] {
        assert_eq!(table(number, "A").rotation.role_of(&'A'), Some("player"));
    }
    for number in [6, 7] {
        let error = read(number).unwrap_err();
        assert!(error.problems().iter().all(|it| matches!(it, SetupProblem::MissingCount { .. })));
    }
    assert!(matches!(read(16).unwrap_err().problems(), [SetupProblem::SecondRestRole { .. }]));
}
