use proptest::prelude::*;
use rand::{RngExt, seq::IndexedRandom};
use serde_json::{Value, json};
use showrunner_avalon::{
    Deal, Game, GamePlayer, Move, Phase, Role, RoleFlags, SavedGame, SetupProblem, Step, Vote,
    properties,
};

use crate::table::{FIVE, SEVEN, Table, cases, rng, split_intel};

const FIXTURE: &str = include_str!("../fixtures/game-1.json");

/// Split Intel, the ring and the Lady, with a vote half taken.
fn in_mid_play() -> Game<usize> {
    let mut roles = SEVEN;
    roles[6] = Role::Minion;
    let mut table =
        Table::new(&roles, |rules| split_intel(rules).evil_ring(true).lady_of_the_lake(true));
    table.reject(1);
    table.quests(&[&[], &[5]]);
    table.play(6, &Move::Inspect(1));
    table.propose(&[0, 2, 4]);
    table.play(3, &Move::Vote(Vote::Reject));
    table.play(0, &Move::Vote(Vote::Approve));
    table.0
}

fn problems_after(change: impl FnOnce(&mut Value)) -> Vec<SetupProblem> {
    let mut saved: Value = serde_json::from_str(FIXTURE).unwrap();
    change(&mut saved);
    assert!(serde_json::from_value::<Game<usize>>(saved.clone()).is_err());
    let saved: SavedGame<usize> = serde_json::from_value(saved).unwrap();
    saved.check().unwrap_err().problems().to_vec()
}

#[test]
fn the_first_format_loads_is_written_back_and_plays_on() {
    let game: Game<usize> = serde_json::from_str(FIXTURE).unwrap();
    assert_eq!(serde_json::to_string(&game.secret_state()).unwrap(), FIXTURE.trim_end());
    assert_eq!(game.public_view(), in_mid_play().public_view());
    properties::ends_with_the_right_winner(&game, 1).unwrap();
}

/// Every kind of step and draw that format 2 adds, in a game whose quiz is half taken.
#[test]
fn the_second_format_loads_is_written_back_and_plays_on() {
    let fixture = include_str!("../fixtures/game-2.json");
    let game: Game<usize> = serde_json::from_str(fixture).unwrap();
    assert_eq!(serde_json::to_string(&game.secret_state()).unwrap(), fixture.trim_end());
    assert!(fixture.starts_with(r#"{"format":2,"deal":{"format":2,"#));
    assert!(matches!(game.phase(), Phase::Quiz { waiting_for, .. } if waiting_for.len() == 8));
    properties::ends_with_the_right_winner(&game, 1).unwrap();

    let saved: Value = serde_json::from_str(fixture).unwrap();
    let last = saved["steps"].as_array().unwrap().len() - 1;
    let everyone: Vec<_> = (0..10).map(|seat| json!([seat, null])).collect();
    for guesses in
        [json!([]), json!([[0, 0]]), json!([[0, 1], [0, 2]]), json!([[0, 99]]), json!(everyone)]
    {
        let mut saved = saved.clone();
        saved["steps"][last]["quiz"]["guesses"] = guesses;
        let error = serde_json::from_value::<SavedGame<usize>>(saved).unwrap().check().unwrap_err();
        assert_eq!(error.problems(), [SetupProblem::IllegalHistory(game.step())]);
    }
}

#[test]
fn a_deal_is_stored_alone_too() {
    let deal = in_mid_play().deal().clone();
    assert_eq!(serde_json::from_value::<Deal<usize>>(json!(deal.secret_state())).unwrap(), deal);
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let error = serde_json::from_str::<Game<usize>>(r#"{"format": 99, "deal": 0}"#).unwrap_err();
    assert!(error.to_string().starts_with("this is Avalon format 99"), "{error}");
}

#[test]
fn stored_groups_that_contradict_the_roles_are_refused() {
    let problems = problems_after(|saved| {
        saved["deal"]["intel"]["split_intel_mixed_good_id"] = json!(0);
    });
    assert_eq!(problems, [SetupProblem::InvalidMixedGood]);
}

#[test]
fn a_history_that_breaks_the_rules_is_refused_at_its_step() {
    for (step, entry) in [
        (0, json!({"proposal": [0, 1, 2]})),
        (0, json!({"proposal": [0, 99]})),
        (1, json!({"vote": {"approve": [0], "reject": [0, 1, 2, 3, 4, 5, 6]}})),
        (1, json!({"vote": {"approve": [0], "reject": []}})),
        (4, json!({"quest": {"success": [0], "fail": [1]}})),
        (8, json!({"lady": 6})),
        (9, json!({"assassination": 0})),
        (10, json!({"vote": {"approve": [], "reject": []}})),
    ] {
        let problems = problems_after(|saved| saved["steps"][step as usize] = entry);
        assert_eq!(problems, [SetupProblem::IllegalHistory(Step::new(step))]);
    }
}

#[test]
fn records_without_the_intel_fields_load() {
    let game = Table::new(&FIVE, |rules| rules).0;
    let mut saved = json!(game.secret_state());
    saved["deal"].as_object_mut().unwrap().retain(|key, _| !matches!(&**key, "intel" | "ring"));
    saved["deal"]["config"] = json!({});
    assert_eq!(serde_json::from_value::<Game<usize>>(saved).unwrap(), game);

    let player: GamePlayer<u8> = serde_json::from_value(json!({
        "id": 1, "nickname": "Bo", "seat_position": 0, "is_leader": false, "is_connected": true,
        "revealed_role": "evil", "revealed_special_role": "oberon",
    }))
    .unwrap();
    assert!(!player.was_mixed_group && !player.was_decoy);
}

#[test]
fn mutated_input_is_refused_or_playable() {
    let words = [
        "0",
        "5",
        "10",
        "16",
        "18446744073709551615",
        "-1",
        "null",
        "true",
        "false",
        "[]",
        "{}",
        "\"merlin\"",
        "\"minion\"",
        "\"chaos\"",
        "[0,0,0,0,0,0,0,0,0,0,0,0]",
        "",
    ];
    let tokens: Vec<&str> = FIXTURE.split_inclusive([',', ':', '[', ']', '{', '}']).collect();
    let (mut rng, mut loaded) = (rng(9), 0);
    for seed in 0..1500 {
        let mut text: Vec<String> = tokens.iter().map(|&token| token.to_owned()).collect();
        for _ in 0..rng.random_range(1..3) {
            let token = &mut text[rng.random_range(0..tokens.len())];
            let end = token.pop().unwrap_or(',');
            *token = format!("{}{end}", words.choose(&mut rng).unwrap());
        }
        let text = text.concat();
        if let Ok(game) = serde_json::from_str::<Game<usize>>(&text) {
            loaded += 1;
            properties::ends_with_the_right_winner(&game, seed).unwrap();
        }
        if let Ok(value) = serde_json::from_str::<Value>(&text)
            && let Ok(flags) = serde_json::from_value::<RoleFlags>(value["deal"]["config"].clone())
        {
            assert!(flags.check(usize::MAX).is_err());
        }
    }
    assert!((10..1000).contains(&loaded), "{loaded} loaded");
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_game_saves_and_loads_at_any_point(game in properties::games()) {
        properties::survives_saving(&game)?;
    }
}
