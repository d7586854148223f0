//! What makes a rotation a whole game: its length, its progress, and what began each turn.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How long a game lasts: from 1 to [`MAX_LENGTH`](crate::MAX_LENGTH) of either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Length {
    /// This many rounds, whoever gets them.
    Rounds(u32),
    /// This many laps. A lap ends when everyone who was there at its start, and still is, has had
    /// a turn.
    Laps(u32),
}

/// What began a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// It is the game's first.
    Start,
    /// Someone ended the last one.
    Advance,
    /// The last one ran out of time.
    Timer,
    /// A holder left, or changed team.
    HolderLeft,
    /// Someone was appointed.
    Appointment,
    /// The round started over, with the same holders.
    Restart,
}

/// What becomes of a timed turn's clock when its round [starts over](crate::Command::Restart).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Timer {
    /// The deadline stays.
    RunsOn,
    /// The holder gets a whole period again.
    Restarts,
}

/// A game's own state for one turn, such as the word to draw. `Debug` leaves it out.
///
/// It is text of up to [`MAX_SECRET_BYTES`](crate::MAX_SECRET_BYTES), so anything richer goes in
/// as JSON.
#[derive(Clone, PartialEq, Eq)]
pub struct TurnSecret(pub(crate) String);

impl TurnSecret {
    /// Wraps `text` for [`Command::SetSecret`](crate::Command::SetSecret).
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }
}

impl fmt::Debug for TurnSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TurnSecret").finish_non_exhaustive()
    }
}

/// The rules that make a rotation a whole game. All are off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a choice of its own")]
pub(crate) struct GameOptions {
    pub(crate) length: Option<Length>,
    pub(crate) keep_places: bool,
    pub(crate) pause_when_idle: bool,
    pub(crate) wait_for_first_turn: bool,
    pub(crate) explain_turns: bool,
}

/// How far a game has come. Each field stays at its default unless a rule or a command uses it.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// Counted only if the length is in laps. 0 until the order has dealt a turn.
    pub(crate) lap: u64,
    /// The round in which that lap began.
    pub(crate) lap_began: u64,
    /// How many turns the timer has begun since the last sign of life.
    pub(crate) quiet_turns: u64,
    /// Whether the pause is the table's own.
    pub(crate) is_idle: bool,
    pub(crate) is_over: bool,
    pub(crate) cause: Option<Cause>,
    pub(crate) secret: Option<String>,
}

pub(crate) fn is_default<V: Default + PartialEq>(value: &V) -> bool {
    *value == V::default()
}
