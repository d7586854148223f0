//! What a rotation's commands and controls ask for.

use showrunner::rotation::Turn;

use crate::prelude::*;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum RotationAction<P> {
    Start,
    /// A button names its rotation, and a command means the channel's current one.
    Do(Option<u32>, TableAction<P>),
}

impl<P: Id> Action for RotationAction<P> {
    const AREA: &'static str = "rot";
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum TableAction<P> {
    Status,
    Join,
    Leave,
    Away,
    Back,
    /// A team, chosen in a select by its place among the sorted names.
    Team,
    /// Ends this turn. A command names none.
    Next(Option<Turn>),
    Pause,
    Resume,
    Appoint(P),
    Remove(P),
    Score(P, i64),
    End,
    /// Ends this turn with a point for each player who is chosen in a select.
    Winners(Turn),
    /// Ends the current turn with these points for one player.
    Award(P, i64),
    /// Starts this turn over. A command names none.
    Restart(Option<Turn>),
}
