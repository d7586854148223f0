//! Why an edit was refused.

use crate::{CastlistId, PlannedSwapId, SeasonId};

/// Why an edit was refused. A refused edit changes nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CastlistError<P, T> {
    /// The player is not in the current season.
    #[error("player {0} is not in this season; add them first")]
    UnknownPlayer(P),
    /// The player is in the current season already.
    #[error("player {0} is already in this season")]
    AlreadyInSeason(P),
    /// The player is out of the game.
    #[error("player {0} has been eliminated; bring them back first")]
    Eliminated(P),
    /// The player cannot return, because they never left.
    #[error("player {0} is still in the game; only an eliminated player can return")]
    NotEliminated(P),
    /// A list names a player twice.
    #[error("player {0} is listed twice; list each player once")]
    RepeatedPlayer(P),
    /// A list names a tribe twice, or the castlist has the tribe already.
    #[error("tribe {0} would be on the castlist twice; list each tribe once")]
    RepeatedTribe(T),
    /// The castlist, or the swap, does not have the tribe.
    #[error("tribe {0} is not on the castlist; add it first")]
    UnknownTribe(T),
    /// The members of an active tribe cannot be replaced as a list.
    #[error("tribe {0} is in play; place its players one by one, or sync with the roster")]
    TribeInPlay(T),
    /// No castlist has the id.
    #[error("there is no castlist with the id {0}; it may have been deleted")]
    UnknownCastlist(CastlistId),
    /// No season has the id.
    #[error("there is no season with the id {0}")]
    UnknownSeason(SeasonId),
    /// The castlist is an archive.
    #[error("castlist {0} is an archive, which never changes; create another castlist instead")]
    Archived(CastlistId),
    /// The active castlist cannot be deleted, or moved to another season.
    #[error("the active castlist always shows the current season; start a new season instead")]
    ActiveCastlist,
    /// A swap has no tribe to go to.
    #[error("a swap needs at least one destination tribe")]
    NoDestination,
    /// There is no temporary split to end.
    #[error("the tribes are not split, so there is no split to end")]
    NotSplit,
    /// The season plan has no swap with the id.
    #[error("there is no planned swap {0}; it may have been dropped")]
    UnknownPlannedSwap(PlannedSwapId),
    /// The planned swap with the id has begun.
    #[error("planned swap {0} has started already; plan another instead")]
    AlreadyStarted(PlannedSwapId),
    /// There is no edit to take back, or something that still counts came after it.
    #[error("there is no edit to undo; one can be undone only until something else happens")]
    NothingToRetract,
    /// Episodes only go forward.
    #[error("the season is already at episode {current}, and cannot go back to episode {episode}")]
    #[non_exhaustive]
    EpisodePassed {
        /// The episode that was asked for.
        episode: u32,
        /// The episode that the season is at.
        current: u32,
    },
    /// A name shows nothing.
    #[error("the {what} is blank; give at least one visible character")]
    #[non_exhaustive]
    Blank {
        /// What was being named, in words for the host.
        what: &'static str,
    },
    /// A text is past its limit.
    #[error("the {what} is too long; use at most {limit} characters")]
    #[non_exhaustive]
    TooLong {
        /// Which text, in words for the host.
        what: &'static str,
        /// The most characters allowed.
        limit: usize,
    },
    /// A list is past its limit.
    #[error("there are too many {what}; the limit is {limit}")]
    #[non_exhaustive]
    TooMany {
        /// What the list holds, in words for the host.
        what: &'static str,
        /// The most that are allowed.
        limit: usize,
    },
    /// A number makes no sense for what it measures.
    #[error("the {what} is out of range; use {range}")]
    #[non_exhaustive]
    OutOfRange {
        /// Which number, in words for the host.
        what: &'static str,
        /// What is allowed, in words for the host.
        range: &'static str,
    },
}
