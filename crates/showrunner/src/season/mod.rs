//! What happens to swaps before and after their ceremonies: the season plan, and undo.

mod alarm;
mod plannable;
mod planned;
mod undo;

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use alarm::Alarm;
pub use alarm::OVERDUE_AFTER;

/// Why a planned swap came due and was not started.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hold {
    /// It is this late, which is more than [`OVERDUE_AFTER`].
    Overdue(#[serde(with = "crate::time::duration_millis")] Duration),
    /// Starting it was refused, with this message.
    Refused(String),
    /// This many players [have lost their tribe's role](crate::Showrunner::disagreements), and may
    /// have been voted out.
    Doubtful(usize),
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overdue(late) => write!(f, "it is {} minutes late", late.as_secs() / 60),
            Self::Refused(reason) => f.write_str(reason),
            Self::Doubtful(count) => {
                write!(f, "the roles and the castlist disagree about {count} of its players")
            }
        }
    }
}
