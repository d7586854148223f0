use std::fmt;

use serde::{Deserialize, Serialize};

/// Names one turn of a rotation, so that a late click or timer cannot end the next.
///
/// It is no round number: a round has several turns if a holder leaves or someone is appointed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Turn(u64);

impl Turn {
    /// The turn with this number, as a button or a timer carried it.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// Its number. The first turn is 1, and each is one more than the last.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
