//! Invariants of play.

use std::fmt::Debug;

use proptest::{prop_assert, prop_assert_eq, test_runner::TestCaseError};
use rand::{
    Rng, RngExt, SeedableRng,
    rngs::SmallRng,
    seq::{IndexedRandom, IteratorRandom},
};
use serde::{Serialize, de::DeserializeOwned};

use super::Command;
use crate::{Game, Move, Prompt, Role, Side, Vote, WinReason};

/// No game takes more: 25 proposals with 10 votes each, 22 cards, the Lady and the assassin.
const LONGEST_GAME: usize = 25 * 11 + 22 + 3 + 1;

/// A random legal move by somebody whom the game is waiting for, or `None` once it is over.
pub fn legal_move<P: Clone + Ord>(
    game: &Game<P>,
    rng: &mut (impl Rng + ?Sized),
) -> Option<Command<P>> {
    let players = game.deal().players();
    let prompts = players.iter().filter_map(|player| Some((player, game.prompt(player)?)));
    let (player, prompt) = prompts.choose(rng)?;
    let action = match prompt {
        Prompt::Propose(size) => Move::Propose(players.sample(rng, size).cloned().collect()),
        // With even odds, a third of all games would end in rejections.
        Prompt::Vote => Move::Vote(if rng.random_bool(0.6) { Vote::Approve } else { Vote::Reject }),
        Prompt::Quest(cards) => Move::Quest(*cards.choose(rng)?),
        Prompt::Inspect(candidates) => Move::Inspect(candidates.choose(rng)?.clone()),
        Prompt::Assassinate(candidates) => Move::Assassinate(candidates.choose(rng)?.clone()),
    };
    Some(Command { player: player.clone(), step: game.step(), action })
}

/// A refused command leaves the game as it was, and an accepted one is refused if repeated.
///
/// # Errors
///
/// If it does not hold.
pub fn refusal_changes_nothing<P: Clone + Ord + Debug>(
    game: &Game<P>,
    command: &Command<P>,
) -> Result<(), TestCaseError> {
    let play = |game: &mut Game<P>| game.play(&command.player, command.step, &command.action);
    let mut once = game.clone();
    let accepted = play(&mut once).is_ok();
    prop_assert_eq!(accepted, once != *game);
    prop_assert!(!accepted || game.prompt(&command.player).is_some(), "moved without a prompt");
    let mut twice = once.clone();
    prop_assert!(play(&mut twice).is_err(), "a repeat was accepted");
    prop_assert_eq!(twice, once);
    Ok(())
}

/// The game's secret state loads as an equal game.
///
/// # Errors
///
/// If it does not hold.
pub fn survives_saving<P>(game: &Game<P>) -> Result<(), TestCaseError>
where
    P: Clone + Ord + Debug + Serialize + DeserializeOwned,
{
    let json = serde_json::to_string(&game.secret_state())?;
    prop_assert_eq!(&serde_json::from_str::<Game<P>>(&json)?, game);
    Ok(())
}

/// Random legal play from here is accepted and ends, with the winner that the public record and
/// the revealed roles call for.
///
/// # Errors
///
/// If it does not hold.
pub fn ends_with_the_right_winner<P: Clone + Ord + Debug>(
    game: &Game<P>,
    seed: u64,
) -> Result<(), TestCaseError> {
    let (mut game, mut rng) = (game.clone(), SmallRng::seed_from_u64(seed));
    for _ in 0..LONGEST_GAME {
        let Some(Command { player, step, action }) = legal_move(&game, &mut rng) else { break };
        prop_assert!(game.game_over_view().is_none(), "roles were revealed during play");
        prop_assert!(game.play(&player, step, &action).is_ok(), "a legal move was refused");
    }
    let ending = game.game_over_view().ok_or_else(|| TestCaseError::fail("it did not end"))?;
    let view = game.public_view();

    let (mut successes, mut failures, mut stuck) = (0, 0, false);
    for quest in view.quests.iter().filter(|quest| !quest.proposals.is_empty()) {
        prop_assert!(successes < 3 && failures < 3 && !stuck, "play went on after the end");
        let ballots = quest.proposals.iter().filter_map(|proposal| proposal.ballot.as_ref());
        let rejected = ballots.filter(|ballot| 2 * ballot.approved_by.len() <= view.players.len());
        stuck = rejected.count() == 5;
        match quest.result {
            Some(result) if result.fails < quest.fails_needed => successes += 1,
            Some(_) => failures += 1,
            None => prop_assert!(stuck, "a quest was left unplayed"),
        }
    }
    let mut players = ending.revealed.players.iter();
    let merlin = players.find(|player| player.revealed_special_role == Role::Merlin);
    prop_assert_eq!(ending.target.is_some(), successes == 3 && merlin.is_some());
    let expected = match (stuck, failures) {
        (true, _) => (Side::Evil, WinReason::FiveRejections),
        (_, 3) => (Side::Evil, WinReason::ThreeFails),
        _ if merlin.is_some_and(|merlin| Some(&merlin.id) == ending.target.as_ref()) => {
            (Side::Evil, WinReason::MerlinAssassinated)
        }
        _ => (Side::Good, WinReason::ThreeSuccesses),
    };
    prop_assert!(stuck || failures == 3 || successes == 3, "it ended early");
    prop_assert_eq!((ending.outcome.winner, ending.outcome.reason), expected);
    Ok(())
}
