//! The assassin's kinds of attempt, and the Merlin quiz.

use showrunner_avalon::{
    Event, Move, MoveError, Phase, Prompt, PublicEvent,
    Role::{
        self, Assassin, Cleric, EvilLancelot, GoodLancelot, Guinevere, Hitberon, Isolde, Melron,
        Merlin, MerlinPure, Minion, Percival, Servant, Tristan,
    },
    RoleConfig, Step, Target, WinReason, properties,
};

use crate::table::{FIVE, Table, config};

const TEN: [Role; 10] = [
    Merlin,
    Tristan,
    Isolde,
    Guinevere,
    Cleric,
    Assassin,
    Hitberon,
    Minion,
    GoodLancelot,
    EvilLancelot,
];

fn won_quests(roles: &[Role], options: fn(RoleConfig) -> RoleConfig) -> Table {
    let mut table = Table::new(roles, options);
    table.quests(&[&[], &[], &[]]);
    table
}

fn quiz(config: RoleConfig) -> RoleConfig {
    config.merlin_quiz(true)
}

fn reason(table: &Table) -> Option<WinReason> {
    table.0.game_over_view().map(|view| view.outcome.reason)
}

#[test]
fn the_assassin_makes_one_attempt_and_a_miss_wins_for_good() {
    use WinReason::{
        GuinevereAssassinated, LoversAssassinated, MerlinAssassinated, ThreeSuccesses,
    };
    let table = won_quests(&TEN, |rules| rules);
    let Some(Prompt::Strike { targets, candidates, .. }) = table.0.prompt(&5) else { panic!() };
    assert_eq!(targets, [Target::Merlin, Target::Lovers, Target::Guinevere, Target::Cleric]);
    assert_eq!((candidates.len(), table.0.phase()), (9, Phase::Assassination));
    for (target, named, expected) in [
        (Target::Merlin, &[0][..], MerlinAssassinated),
        (Target::Merlin, &[3], ThreeSuccesses),
        (Target::Merlin, &[6], ThreeSuccesses),
        (Target::Lovers, &[1, 2], LoversAssassinated),
        (Target::Lovers, &[2, 1], LoversAssassinated),
        (Target::Lovers, &[1, 0], ThreeSuccesses),
        (Target::Guinevere, &[3], GuinevereAssassinated),
        (Target::Guinevere, &[0], ThreeSuccesses),
        (Target::Cleric, &[0], ThreeSuccesses),
    ] {
        let mut table = Table(table.0.clone());
        table.play(5, &Move::Strike(target, named.to_vec()));
        assert_eq!(reason(&table), Some(expected), "{target} {named:?}");
        properties::survives_saving(&table.0).unwrap();
    }
}

#[test]
fn an_attempt_that_does_not_fit_is_refused() {
    let table = won_quests(&[Tristan, Isolde, Servant, Assassin, Minion], |rules| rules);
    let strike = |player, named: &[usize]| {
        table.refusal(player, &Move::Strike(Target::Lovers, named.to_vec()))
    };
    assert_eq!(table.refusal(3, &Move::Assassinate(0)), MoveError::TargetNotInPlay(Target::Merlin));
    for named in [&[][..], &[0], &[0, 0], &[0, 1, 2]] {
        assert_eq!(strike(3, named), MoveError::WrongNumberNamed(Target::Lovers));
    }
    assert_eq!(
        [strike(3, &[0, 3]), strike(4, &[0, 1])],
        [MoveError::TargetIsSelf, MoveError::NotYourMove]
    );
    assert_eq!(
        strike(3, &[0]).to_string(),
        "an attempt on Tristan and Isolde names two different players"
    );
}

#[test]
fn any_target_brings_an_assassin() {
    for keys in ["tristan_isolde", "cleric", "lancelots guinevere", "merlin_pure"] {
        assert!(config(keys).merlin(false).check(5).unwrap().roles().contains(&Assassin), "{keys}");
    }
    assert!(!config("lancelots").merlin(false).check(5).unwrap().roles().contains(&Assassin));
}

#[test]
fn merlin_pure_is_the_merlin_target_and_melron_is_not() {
    let mut table = won_quests(&[MerlinPure, Servant, Servant, Assassin, Minion], |rules| rules);
    table.play(3, &Move::Assassinate(0));
    assert_eq!(reason(&table), Some(WinReason::MerlinAssassinated));
    let mut table = won_quests(&[Merlin, Melron, Servant, Assassin, Minion], |rules| rules);
    table.play(3, &Move::Assassinate(1));
    assert_eq!(reason(&table), Some(WinReason::ThreeSuccesses));
}

#[test]
fn the_cleric_is_shown_and_then_a_second_role_must_be_named() {
    let mut table = won_quests(&TEN, |rules| rules);
    table.play(5, &Move::Strike(Target::Cleric, vec![4]));
    let shown = &table.0.public_view().shown[0];
    assert_eq!((shown.player, shown.role), (4, Cleric));
    assert_eq!(table.refusal(5, &Move::Unmask(0, Merlin)), MoveError::RoleNotOnOffer(Merlin));
    assert_eq!(table.refusal(7, &Move::Unmask(1, Tristan)), MoveError::NotYourMove);
    for (role, expected) in
        [(Tristan, WinReason::ClericAssassinated), (Isolde, WinReason::ThreeSuccesses)]
    {
        let mut table = Table(table.0.clone());
        table.play(5, &Move::Unmask(1, role));
        assert_eq!(reason(&table), Some(expected));
        properties::survives_saving(&table.0).unwrap();
    }
}

#[test]
fn the_second_step_offers_targets_only_when_nothing_else_is_left() {
    for (roles, offered) in [
        (&[Cleric, Merlin, Percival, Servant, Assassin, Minion][..], &[Percival, Servant][..]),
        (
            &[Cleric, Merlin, Guinevere, Minion, Assassin, GoodLancelot, EvilLancelot],
            &[Merlin, Guinevere],
        ),
    ] {
        let mut table = won_quests(roles, |rules| rules);
        table.play(4, &Move::Strike(Target::Cleric, vec![0]));
        assert!(matches!(table.0.phase(), Phase::Unmasking { roles, .. } if roles == offered));
    }
}

#[test]
fn the_quiz_follows_every_ending_and_never_changes_the_winner() {
    let mut rejected = Table::new(&FIVE, quiz);
    rejected.reject(5);
    let mut failed = Table::new(&FIVE, quiz);
    failed.quests(&[&[3], &[3], &[3]]);
    let mut missed = won_quests(&FIVE, quiz);
    missed.play(3, &Move::Assassinate(1));
    for (mut table, expected) in [
        (rejected, WinReason::FiveRejections),
        (failed, WinReason::ThreeFails),
        (missed, WinReason::ThreeSuccesses),
    ] {
        assert_eq!(table.refusal(0, &Move::Guess(Some(0))), MoveError::TargetIsSelf);
        for (player, guess) in (0..).zip([Some(1), Some(0), None, Some(0), Some(1)]) {
            assert_eq!(reason(&table), None);
            table.play(player, &Move::Guess(guess));
            let again = table.refusal(player, &Move::Guess(None));
            assert_eq!(
                again,
                if player < 4 { MoveError::AlreadyMoved } else { MoveError::GameOver }
            );
        }
        assert_eq!(reason(&table), Some(expected));
        let result = table.0.game_over_view().unwrap().quiz.unwrap();
        assert_eq!(result.votes, [(0, 2), (1, 2), (2, 0), (3, 0), (4, 0)]);
        assert_eq!(
            (result.most_named, result.merlin, result.skips, result.unanswered),
            (vec![0, 1], 0, 1, 0)
        );
    }
}

#[test]
fn the_attempt_is_kept_back_until_the_quiz_is_closed() {
    let [mut hit, missed] = [0, 1].map(|target| {
        let mut table = won_quests(&FIVE, quiz);
        let events = table.play(3, &Move::Assassinate(target));
        assert!(matches!(events[..], [Event::Public(PublicEvent::StepBegan { .. })]));
        table.0
    });
    assert!((0..5).all(|seat| hit.seat_view(&seat) == missed.seat_view(&seat)));

    assert!(matches!(hit.close_quiz(Step::new(0)), Err(MoveError::Stale { .. })));
    let step = hit.step();
    let events = hit.close_quiz(step).unwrap();
    assert!(matches!(
        events[1],
        Event::Public(PublicEvent::Assassinated { assassin: 3, target: 0, .. })
    ));
    assert_eq!(hit.close_quiz(step), Err(MoveError::GameOver));
    let ending = hit.game_over_view().unwrap();
    let result = ending.quiz.unwrap();
    assert_eq!(ending.outcome.reason, WinReason::MerlinAssassinated);
    assert_eq!((result.most_named.len(), result.skips, result.unanswered), (0, 0, 5));
    properties::survives_saving(&hit).unwrap();
}

#[test]
fn with_the_quiz_the_second_step_comes_whether_or_not_the_cleric_was_found() {
    for (named, expected) in [(4, WinReason::ClericAssassinated), (0, WinReason::ThreeSuccesses)] {
        let mut table = won_quests(&TEN, quiz);
        assert_eq!(table.play(5, &Move::Strike(Target::Cleric, vec![named])).len(), 1);
        assert_eq!(table.play(5, &Move::Unmask(1, Tristan)).len(), 1);
        assert_eq!(table.0.public_view().shown, []);
        table.0.close_quiz(table.0.step()).unwrap();
        assert_eq!(reason(&table), Some(expected));
    }
}
