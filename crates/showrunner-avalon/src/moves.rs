//! What a player may do, and why a move is refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::opaque_debug;

/// One question that the game puts: a proposal, a vote, a quest, the Lady or the assassination.
///
/// Everyone who answers at the same time shares the step, which moves on only with the last
/// answer. Put it in your buttons, and a click on an old message can do no harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Step(u32);

impl Step {
    /// The step with this number. A game starts at 0.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// This step's number.
    pub const fn get(self) -> u32 {
        self.0
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A vote on a proposed team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Vote {
    /// Send this team.
    Approve,
    /// Let the next leader try.
    Reject,
}

/// A quest card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Card {
    /// Help the quest.
    Success,
    /// Sabotage it.
    Fail,
}

/// A player's answer to a step. Its `Debug` output leaves out votes and cards.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move<P> {
    /// The leader names a team, in any order.
    Propose(Vec<P>),
    /// Any player votes on that team.
    Vote(Vote),
    /// A member of the team plays a card.
    Quest(Card),
    /// The Lady's holder learns this player's side.
    Inspect(P),
    /// The assassin names this player as Merlin.
    Assassinate(P),
}

impl<P: fmt::Debug> fmt::Debug for Move<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Propose(team) => f.debug_tuple("Propose").field(team).finish(),
            Self::Vote(_) => f.debug_tuple("Vote").finish_non_exhaustive(),
            Self::Quest(_) => f.debug_tuple("Quest").finish_non_exhaustive(),
            Self::Inspect(target) => f.debug_tuple("Inspect").field(target).finish(),
            Self::Assassinate(target) => f.debug_tuple("Assassinate").field(target).finish(),
        }
    }
}

/// What one player may do now. For their eyes only: the cards on offer follow from their role.
#[derive(Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Prompt<P> {
    /// [`Move::Propose`] this many different players.
    Propose(usize),
    /// [`Move::Vote`] either way.
    Vote,
    /// [`Move::Quest`] with one of these cards. A player with a single choice still has to play it,
    /// or the table would see whom the game does not wait for.
    Quest(&'static [Card]),
    /// [`Move::Inspect`] one of these players.
    Inspect(Vec<P>),
    /// [`Move::Assassinate`] one of these players: anybody else, teammates included.
    Assassinate(Vec<P>),
}
opaque_debug!(Prompt);

/// Why a move was refused. Nothing has changed.
///
/// It depends only on public facts and on the mover's own role, so show it to the mover alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MoveError<P> {
    /// The mover has no seat.
    #[error("you are not playing in this game")]
    NotSeated,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The move answers some step other than the current one.
    #[error("that answers step {given}, but the game is at step {current}: use the latest prompt")]
    #[non_exhaustive]
    Stale {
        /// The step that the move named.
        given: Step,
        /// The step that is open.
        current: Step,
    },
    /// The step asks for another kind of move.
    #[error("that kind of move is not what this step asks for")]
    WrongMove,
    /// The step asks somebody else.
    #[error("it is not your move")]
    NotYourMove,
    /// The mover has already answered this step.
    #[error("you have already answered, and your first answer stands")]
    AlreadyMoved,
    /// The team has the wrong size.
    #[error("this quest takes a team of {needed}, not {given}")]
    #[non_exhaustive]
    WrongTeamSize {
        /// The size that the quest takes.
        needed: usize,
        /// The size proposed.
        given: usize,
    },
    /// The team lists this player twice.
    #[error("{0} is on the team twice")]
    RepeatedPlayer(P),
    /// The move names this player, who has no seat.
    #[error("{0} is not playing in this game")]
    UnknownPlayer(P),
    /// The mover's role may not play that card now. Which card it was is left out.
    #[error("your role cannot play that card on this quest: play the other one")]
    CardNotAllowed,
    /// The mover named themselves.
    #[error("choose somebody other than yourself")]
    TargetIsSelf,
    /// This player has held the Lady, and so cannot be inspected.
    #[error("{0} has already held the Lady of the Lake: choose somebody else")]
    HeldTheLady(P),
}
