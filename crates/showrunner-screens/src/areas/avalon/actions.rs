//! What Avalon's commands and controls ask for.

use showrunner::avalon::{Card as QuestCard, Step, Vote};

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
}

impl<P: Id> Action for Play<P> {
    const AREA: &'static str = "avp";
}
