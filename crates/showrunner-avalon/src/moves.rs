//! What a player may do, and why a move is refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Role, Target, Token, opaque_debug};

/// One question that the game puts: a proposal, a vote, a quest, a token, and so on.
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

/// A player's answer to a step. Its `Debug` output leaves out votes, cards and guesses.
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
    /// A token's holder chooses this player.
    Inspect(P),
    /// The assassin names this player as Merlin.
    Assassinate(P),
    /// The assassin names [as many players](Target::players) as the target has, in any order.
    Strike(Target, Vec<P>),
    /// After naming the Cleric, the assassin says that this player has this role.
    Unmask(P, Role),
    /// The leader gives Excalibur to another member of the team.
    GiveExcalibur(P),
    /// Excalibur's holder turns over this teammate's card, or passes.
    UseExcalibur(Option<P>),
    /// In the quiz, a player names another as Merlin, or skips.
    Guess(Option<P>),
}

impl<P: fmt::Debug> fmt::Debug for Move<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Propose(team) => f.debug_tuple("Propose").field(team).finish(),
            Self::Vote(_) => f.debug_tuple("Vote").finish_non_exhaustive(),
            Self::Quest(_) => f.debug_tuple("Quest").finish_non_exhaustive(),
            Self::Inspect(target) => f.debug_tuple("Inspect").field(target).finish(),
            Self::Assassinate(target) => f.debug_tuple("Assassinate").field(target).finish(),
            Self::Strike(target, named) => {
                f.debug_tuple("Strike").field(target).field(named).finish()
            }
            Self::Unmask(player, role) => {
                f.debug_tuple("Unmask").field(player).field(role).finish()
            }
            Self::GiveExcalibur(holder) => f.debug_tuple("GiveExcalibur").field(holder).finish(),
            Self::UseExcalibur(target) => f.debug_tuple("UseExcalibur").field(target).finish(),
            Self::Guess(_) => f.debug_tuple("Guess").finish_non_exhaustive(),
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
    /// [`Move::Strike`]. It takes the place of `Assassinate` when Merlin is not the only target.
    #[non_exhaustive]
    Strike {
        /// The attempts to choose from.
        targets: Vec<Target>,
        /// Anybody else, teammates included.
        candidates: Vec<P>,
    },
    /// [`Move::Unmask`] one of these players as one of these roles.
    #[non_exhaustive]
    Unmask {
        /// Anybody else.
        candidates: Vec<P>,
        /// The roles on offer.
        roles: Vec<Role>,
    },
    /// [`Move::GiveExcalibur`] to one of these players.
    GiveExcalibur(Vec<P>),
    /// [`Move::UseExcalibur`] on one of these players, or on nobody.
    UseExcalibur(Vec<P>),
    /// [`Move::Guess`] one of these players, or nobody.
    Guess(Vec<P>),
}
opaque_debug!(Prompt);

/// Why a move was refused. Nothing has changed.
///
/// It depends only on public facts and on the role that the mover believes they have, so show it
/// to the mover alone.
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
    /// This player has held this token, which is not the Lady of the Lake.
    #[error("{0} has already held the {1}: choose somebody else")]
    HeldTheToken(P, Token),
    /// Excalibur is given to, or used on, this player, who is not on the team.
    #[error("{0} is not on the team: choose somebody who is")]
    NotOnTheTeam(P),
    /// The assassin chose a target that was not dealt.
    #[error("this game is without {0}: choose another target")]
    TargetNotInPlay(Target),
    /// The assassin named too many or too few different players for this target.
    #[error("an attempt on {} names {}", .0, if .0.players() == 1 { "one player" } else { "two different players" })]
    WrongNumberNamed(Target),
    /// The second step against the Cleric named a role that it does not offer.
    #[error("{0} is not among the roles on offer")]
    RoleNotOnOffer(Role),
    /// This player is to be a substitute, but is in the game.
    #[error("{0} already has a seat in this game")]
    AlreadySeated(P),
}
