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
use crate::{Game, GameOverView, Move, Prompt, Role, Side, Target, Vote, WinReason};

/// No game takes more: 25 proposals, each with Excalibur and 10 votes; 22 cards and 5 uses of
/// Excalibur; 8 uses of tokens; the assassin's 2 steps; and 10 guesses.
const LONGEST_GAME: usize = 25 * 12 + 22 + 5 + 8 + 2 + 10;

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
        Prompt::Strike { targets, candidates } => {
            let target = *targets.choose(rng)?;
            Move::Strike(target, candidates.sample(rng, target.players()).cloned().collect())
        }
        Prompt::Unmask { candidates, roles } => {
            Move::Unmask(candidates.choose(rng)?.clone(), *roles.choose(rng)?)
        }
        Prompt::GiveExcalibur(members) => Move::GiveExcalibur(members.choose(rng)?.clone()),
        Prompt::UseExcalibur(members) => {
            Move::UseExcalibur(members.choose(rng).filter(|_| rng.random()).cloned())
        }
        Prompt::Guess(others) => {
            Move::Guess(others.choose(rng).filter(|_| rng.random_bool(0.8)).cloned())
        }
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
    let targets = [Role::Merlin, Role::MerlinPure, Role::Tristan, Role::Guinevere, Role::Cleric];
    let has_target = view.roles.iter().any(|role| targets.contains(role));
    let attempted = ending.target.is_some() || ending.strike.is_some();
    prop_assert_eq!(attempted, successes == 3 && has_target);
    let expected = match (stuck, failures) {
        (true, _) => (Side::Evil, WinReason::FiveRejections),
        (_, 3) => (Side::Evil, WinReason::ThreeFails),
        _ => hit(&ending).map_or((Side::Good, WinReason::ThreeSuccesses), |hit| (Side::Evil, hit)),
    };
    prop_assert!(stuck || failures == 3 || successes == 3, "it ended early");
    prop_assert_eq!((ending.outcome.winner, ending.outcome.reason), expected);
    Ok(())
}

/// How the assassin won, if they did.
fn hit<P: PartialEq>(ending: &GameOverView<P>) -> Option<WinReason> {
    let is = |id: &P, roles: &[Role]| {
        let mut players = ending.revealed.players.iter();
        players.any(|player| player.id == *id && roles.contains(&player.revealed_special_role))
    };
    if let Some(named) = &ending.target {
        return is(named, &[Role::Merlin, Role::MerlinPure])
            .then_some(WinReason::MerlinAssassinated);
    }
    let strike = ending.strike.as_ref()?;
    let all_are = |roles: &[Role]| strike.players.iter().all(|id| is(id, roles));
    match strike.target {
        Target::Merlin => None,
        Target::Lovers => {
            all_are(&[Role::Tristan, Role::Isolde]).then_some(WinReason::LoversAssassinated)
        }
        Target::Guinevere => {
            all_are(&[Role::Guinevere]).then_some(WinReason::GuinevereAssassinated)
        }
        Target::Cleric => {
            let said = ending.unmasked.as_ref()?;
            (all_are(&[Role::Cleric]) && is(&said.player, &[said.role]))
                .then_some(WinReason::ClericAssassinated)
        }
    }
}
