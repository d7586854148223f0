//! The secrecy kit finds planted leaks, and finds none in the roles and cards of format 2.

use std::{cell::RefCell, collections::BTreeSet};

use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use serde_json::{Value, json};
use showrunner_avalon::{
    Deal, Event, Game, Phase, PrivateEvent, Role, RoleConfig, Token,
    properties::{self, Twins},
};

use crate::table::{config, rng};

type Played = Game<usize>;

enum Leak {
    /// What is shown to anybody.
    Public(fn(&Played) -> Value),
    /// What is shown to a spectator.
    Outside(fn(&Played) -> Value),
    /// What is shown to a player who believes that they have this role.
    To(Role, fn(&Played, usize) -> Value),
    /// What is announced to anybody.
    Announced(fn(&Played, &[Event<usize>]) -> Value),
}

fn holder(game: &Played, role: Role) -> Value {
    let players = game.deal().secrets().players;
    json!(players.iter().position(|player| player.revealed_special_role == role))
}

fn true_role(game: &Played, seat: usize) -> Value {
    json!(game.deal().secrets().players[seat].revealed_special_role)
}

/// The last stored step, while `is_open` says that it should be hidden.
fn last_step(game: &Played, is_open: bool) -> Value {
    let last = || json!(game.secret_state())["steps"].as_array().unwrap().last().cloned();
    json!(is_open.then(last))
}

fn private(events: &[Event<usize>], wanted: fn(&PrivateEvent<usize>) -> bool) -> Value {
    let private =
        events.iter().filter(|it| matches!(it, Event::Private { event, .. } if wanted(event)));
    json!(private.collect::<Vec<_>>())
}

fn leaks() -> Vec<(&'static str, Leak)> {
    use Leak::{Announced, Outside, Public, To};
    use Role::{
        Assassin, Cleric, EvilLancelot, GoodLancelot, Guinevere, Hitberon, Isolde, Merlin,
        MerlinPure, Minion, Mordred, MordredAssassin, Morgana, OberonStandard, Percival, Revealer,
        Trickster, Tristan, Troublemaker,
    };
    vec![
        (
            "the pair's evil half",
            To(Merlin, |game, _| json!(game.deal().secrets().columns.split_intel_mixed_evil_id)),
        ),
        (
            "the decoy",
            To(Merlin, |game, _| json!(game.deal().secrets().columns.merlin_decoy_player_id)),
        ),
        ("Mordred, to Merlin", To(Merlin, |game, _| holder(game, Mordred))),
        ("Mordred, to Merlin Pure", To(MerlinPure, |game, _| holder(game, Mordred))),
        ("Merlin, to Percival", To(Percival, |game, _| holder(game, Merlin))),
        ("Oberon", To(Morgana, |game, _| holder(game, OberonStandard))),
        ("a teammate's role", To(Minion, |game, _| holder(game, Morgana))),
        ("the whole ring", To(Assassin, |game, _| json!(game.deal().secrets().ring))),
        ("that he is Melron", To(Merlin, true_role)),
        ("that she is Moregano", To(Morgana, true_role)),
        ("which Lancelot is evil", To(Guinevere, |game, _| holder(game, EvilLancelot))),
        ("the other Lancelot", To(GoodLancelot, |game, _| holder(game, EvilLancelot))),
        (
            "the assassin, to the Evil Lancelot",
            To(EvilLancelot, |game, _| json!(game.deal().secrets().assassin)),
        ),
        (
            "the assassin, to Hitberon",
            To(Hitberon, |game, _| json!(game.deal().secrets().assassin)),
        ),
        ("Merlin, to Tristan", To(Tristan, |game, _| holder(game, Merlin))),
        ("Merlin, to Isolde", To(Isolde, |game, _| holder(game, Merlin))),
        ("Merlin, to the Mordred-Assassin", To(MordredAssassin, |game, _| holder(game, Merlin))),
        ("Merlin, to the Troublemaker", To(Troublemaker, |game, _| holder(game, Merlin))),
        ("Merlin, to the Trickster", To(Trickster, |game, _| holder(game, Merlin))),
        (
            "the leader's role, to the Cleric",
            To(Cleric, |game, _| true_role(game, game.public_view().leader)),
        ),
        ("the Revealer, too early", Public(|game| holder(game, Revealer))),
        ("the loyalty deck", Public(|game| json!(game.deal().secrets().draws.loyalty_deck))),
        (
            "whom the assassination waits for",
            Outside(|game| {
                json!(
                    (game.phase() == Phase::Assassination).then(|| game.deal().secrets().assassin)
                )
            }),
        ),
        ("open votes", Outside(|game| last_step(game, matches!(game.phase(), Phase::Vote { .. })))),
        (
            "open cards",
            Public(|game| last_step(game, matches!(game.phase(), Phase::UseExcalibur { .. }))),
        ),
        (
            "the winner, during the quiz",
            Public(|game| {
                let mut game = game.clone();
                json!(game.close_quiz(game.step()).ok().map(|_| game.phase()))
            }),
        ),
        (
            "the Lady's finding",
            Announced(|_, events| private(events, |it| matches!(it, PrivateEvent::LadyShowed(_)))),
        ),
        (
            "another check",
            Announced(|_, events| private(events, |it| matches!(it, PrivateEvent::Checked(_)))),
        ),
        (
            "a turned card",
            Announced(|_, events| private(events, |it| matches!(it, PrivateEvent::CardTurned(_)))),
        ),
        (
            "roles after a switch",
            Announced(|_, events| private(events, |it| matches!(it, PrivateEvent::RoleNow(_)))),
        ),
    ]
}

impl Leak {
    fn check(&self, twins: &Twins) -> Result<(), TestCaseError> {
        if let Self::Announced(leak) = self {
            return properties::announcements_reveal_nothing(twins, |game, events, _| {
                leak(game, events).to_string()
            });
        }
        properties::reveals_nothing(twins, |game, viewer| {
            let role = game.deal().role_view(&viewer).map(|view| view.role);
            match *self {
                Self::Public(leak) => leak(game).to_string(),
                Self::Outside(leak) if role.is_none() => leak(game).to_string(),
                Self::To(wanted, leak) if role == Some(wanted) => leak(game, viewer).to_string(),
                _ => String::new(),
            }
        })
    }
}

/// Each leak must be caught in 99% of these runs of 16 cases. `SHOWRUNNER_LEAK_RUNS` asks for more.
#[test]
#[expect(clippy::disallowed_methods, reason = "the library is pure, but this test has a setting")]
fn each_planted_leak_is_caught_within_sixteen_cases() {
    let runs = std::env::var("SHOWRUNNER_LEAK_RUNS").map_or(5, |runs| runs.parse::<u64>().unwrap());
    let mut often_missed = Vec::new();
    for (what, leak) in leaks() {
        let cases = std::cell::Cell::new(0);
        let missed = (0..runs).filter(|&seed| {
            let config = Config { rng_seed: RngSeed::Fixed(seed), ..crate::table::cases(16) };
            let verdict = TestRunner::new(config).run(&properties::twins(), |twins| {
                cases.set(cases.get() + 1);
                leak.check(&twins)
            });
            let is_difference =
                |why: &str| why.contains("look different") || why.contains("announcements differ");
            !matches!(verdict, Err(TestError::Fail(why, _)) if is_difference(why.message()))
        });
        let missed = missed.count() as u64;
        println!("{what}: missed in {missed} of {runs} runs, which took {} cases", cases.get());
        often_missed.extend((missed * 100 > runs).then_some(what));
    }
    assert_eq!(often_missed, [""; 0]);
}

#[test]
fn every_new_role_learns_nothing_more_with_every_card_in_play() {
    let cards = |config: RoleConfig, lady| {
        let tokens = [lady, Token::RefOfTheRain, Token::SireOfTheSea];
        tokens
            .into_iter()
            .fold(config.excalibur(true).merlin_quiz(true), |it, token| it.token(token, true))
    };
    let (mut covered, phases) = (BTreeSet::new(), RefCell::new(BTreeSet::new()));
    for (keys, lady) in [
        (
            "melron moregano morgana lancelots cleric hitberon merlin_split_intel_enabled",
            Token::LadyOfTheSea,
        ),
        (
            "melron moregano morgana troublemaker trickster revealer evil_ring_visibility_enabled merlin_decoy_enabled",
            Token::LadyOfTheSea,
        ),
        (
            "merlin_pure tristan_isolde lancelots guinevere cleric mordred_assassin",
            Token::LadyOfTheLake,
        ),
    ] {
        for viewer in 0..=10 {
            let deal = Deal::new(0..10, cards(config(keys), lady), &mut rng(1)).unwrap();
            covered.extend(deal.secrets().players.get(viewer).map(|it| it.revealed_special_role));
            let twins = Twins::new(deal, viewer, viewer as u64);
            properties::keeps_secrets(&twins).unwrap();
            properties::reveals_nothing(&twins, |game, _| {
                let phase = format!("{:?}", game.phase());
                phases.borrow_mut().extend(phase.split(' ').next().map(str::to_owned));
                phase
            })
            .unwrap();
        }
    }
    assert!(
        Role::all().iter().filter(|&&role| role > Role::Minion).all(|role| covered.contains(role))
    );
    assert_eq!(phases.into_inner().len(), 9, "every phase of play is reached");
}

#[test]
fn a_twin_makes_the_misled_player_the_real_one_and_the_reverse() {
    let config = config("melron moregano morgana hitberon merlin_split_intel_enabled");
    let deal = Deal::new(0..8, config, &mut rng(2)).unwrap();
    for pair in [[Role::Melron, Role::Merlin], [Role::Moregano, Role::Morgana]] {
        for role in pair {
            let players = deal.secrets().players;
            let viewer = players.iter().position(|it| it.revealed_special_role == role).unwrap();
            let in_twin = (0..12).map(|seed| {
                let twins = Twins::new(deal.clone(), viewer, seed);
                assert_eq!(twins.deals()[1].role_view(&viewer), deal.role_view(&viewer));
                twins.deals()[1].secrets().players[viewer].revealed_special_role
            });
            assert_eq!(in_twin.collect::<BTreeSet<_>>(), pair.into());
        }
    }
}
