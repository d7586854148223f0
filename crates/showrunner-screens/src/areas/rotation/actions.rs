//! What a rotation's commands and controls ask for.

use showrunner::rotation::Turn;

use crate::prelude::*;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Turns<P> {
    Start,
    /// A button names its rotation, and a command means the channel's current one.
    Do(Option<u32>, Deed<P>),
}

impl<P: Id> Action for Turns<P> {
    const AREA: &'static str = "rot";
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Deed<P> {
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
}
