//! What Avalon's commands and controls ask for.

use showrunner::avalon::{Card as QuestCard, Role, Step, StepKind, Target, Vote};
use showrunner::{EndVote, SeatOffer};

use crate::prelude::*;

/// A number is that of a game. The channel always comes from the front end.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Lobby {
    Open,
    Status,
    Role,
    AskToCancel,
    Join(u32),
    Leave(u32),
    Choose(u32, Menu),
    Start(u32),
    Cancel(u32),
    /// Explains the roles and options of the lobby or game.
    Guide(u32),
    /// Goes back to the lobby from one of its pages.
    Show(u32),
    Timers(u32),
    Time(u32, TimerSelect),
    AskToRemove(u32),
    Remove(u32),
    #[serde(skip)]
    Pause,
    #[serde(skip)]
    Resume,
    #[serde(skip)]
    Substitute,
    #[serde(skip)]
    End,
    #[serde(skip)]
    Rematch,
    #[serde(skip)]
    Records,
}

impl Action for Lobby {
    const AREA: &'static str = "avl";
}

/// One of the lobby's selects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Menu {
    Roles,
    Intel,
    Rules,
    Sets,
    Good,
    Evil,
    Cards,
}

/// One of the selects on the lobby's page of timers.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum TimerSelect {
    Pace,
    Reminder,
    Step(StepKind),
}

/// What is asked of a game beside its moves. The number is the game's.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Table {
    Pause(u32),
    Resume(u32),
    /// A newcomer has picked the player whose seat they would take.
    Offer(u32),
    Agree(u32, SeatOffer),
    Refuse(u32, SeatOffer),
    End(u32, EndVote),
    Rematch(u32),
}

impl Action for Table {
    const AREA: &'static str = "avt";
}

/// A game's number, and the step that is answered.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct At(pub(super) u32, pub(super) Step);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Play<P> {
    Role(u32),
    /// Opens the private list of players to choose from.
    Choose(At),
    Propose(At),
    Vote(At, Vote),
    Quest(At, QuestCard),
    Inspect(At),
    /// The assassin has picked a player, and is asked to confirm.
    Aim(At),
    Strike(At, P),
    /// The assassin has picked players for one of several targets, and is asked to confirm.
    AimAt(At, Target),
    /// It names seats, from 0, since two ids would not fit in a token.
    Attempt(At, Target, Vec<usize>),
    /// The assassin has picked a player for this role, and is asked to confirm.
    Suspect(At, Role),
    Unmask(At, Role, usize),
    /// Excalibur goes to the player picked.
    Give(At),
    /// Excalibur turns over the card of the player picked.
    Turn(At),
    /// Excalibur is not used.
    Pass(At),
    Guess(At),
    Skip(At),
}

impl<P: Id> Action for Play<P> {
    const AREA: &'static str = "avp";
}
