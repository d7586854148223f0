//! What happened in a season. A season's lineup is these events, replayed.

use std::collections::BTreeSet;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::{CancelledSwap, CastlistId, FinishedSwap, SwapNumber, millis};

/// One line of a season's [history](crate::Season::history).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry<P, T> {
    /// The episode that it happened in.
    pub episode: u32,
    /// What happened.
    pub event: Event<P, T>,
}

/// Something that happened in a season.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event<P, T> {
    /// A tribe came into play, empty.
    TribeAdded(T),
    /// A tribe left the active castlist, and its members were left on no tribe.
    TribeRemoved(T),
    /// A tribe from before the history began was shown on the active castlist as a former one.
    FormerTribeShown(T),
    /// A player joined the season, on no tribe.
    Joined(P),
    /// A player was put on a tribe, and joined the season if they were new to it.
    Placed(P, T),
    /// A player was taken off their tribe.
    Unplaced(P),
    /// A player was sent to exile.
    Exiled(P),
    /// Players went out of the game together, and so share a placement.
    Eliminated(Vec<P>),
    /// An eliminated player came back.
    Returned(P),
    /// A player was struck from the season, with no placement.
    Removed(P),
    /// A swap, a merge, a temporary split or a marooning took effect.
    #[non_exhaustive]
    Swapped {
        /// The swap, as it was drawn.
        swap: Box<FinishedSwap<P, T>>,
        /// The archive that it made. An undo withdraws that archive.
        archive: Option<CastlistId>,
    },
    /// A temporary split ended.
    SplitEnded,
    /// A ceremony was cancelled, and changed nothing.
    Cancelled(Box<CancelledSwap<P, T>>),
    /// A swap was undone.
    #[non_exhaustive]
    Undone {
        /// The swap's number.
        number: SwapNumber,
        /// Who undid it.
        by: P,
        /// When.
        #[serde(with = "millis")]
        at: SystemTime,
    },
    /// An eliminated player was put on the jury, or for `false` taken off it.
    Juror(P, bool),
    /// The finalists were ranked, the winners first. Those in one rank tie.
    Finale(Vec<Vec<P>>),
    /// Earlier entries were [slips](crate::Castlists::retract). It is in no story.
    #[non_exhaustive]
    Retracted {
        /// The position of the first in the history.
        from: usize,
        /// The position after the last.
        to: usize,
    },
    /// The season [went back](crate::Castlists::correct_episode) to this entry's episode. It is in
    /// no story.
    Renumbered,
}

impl<P, T> Event<P, T> {
    /// The lowest format that can hold it.
    pub(crate) fn stored_format(&self) -> u32 {
        match self {
            Self::Juror(..) | Self::Finale(_) | Self::Retracted { .. } | Self::Renumbered => 2,
            Self::Swapped { swap, .. } => swap.effect.stored_format(),
            Self::Cancelled(cancelled) if cancelled.number.is_marooning() => 2,
            _ => 1,
        }
    }

    /// The number of the ceremony that this event closes.
    pub(crate) fn ceremony(&self) -> Option<SwapNumber> {
        match self {
            Self::Swapped { swap, .. } => Some(swap.number),
            Self::Cancelled(cancelled) => Some(cancelled.number),
            _ => None,
        }
    }
}

/// The numbers of the swaps that were undone.
pub(crate) fn undone_in<P, T>(history: &[Entry<P, T>]) -> BTreeSet<SwapNumber> {
    let number = |entry: &Entry<P, T>| match entry.event {
        Event::Undone { number, .. } => Some(number),
        _ => None,
    };
    history.iter().filter_map(number).collect()
}
