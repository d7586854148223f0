use showrunner_castlist::ArchiveNameError;
use showrunner_swap::{CeremonyError, DrawError, SetupError};

use super::Activity;
use crate::{Error, Id};

/// Why a swap was not started, or a command to its ceremony was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SwapError<P: Id, T: Id> {
    /// The players, destinations, format and rules do not make a swap.
    #[error(transparent)]
    Setup(SetupError<P, T>),
    /// The archive's name is blank or too long.
    #[error(transparent)]
    ArchiveName(ArchiveNameError),
    /// The rules gave no allocation.
    #[error(transparent)]
    Draw(DrawError<P, T>),
    /// The ceremony refused the command.
    #[error(transparent)]
    Ceremony(CeremonyError),
    /// A guild has one swap at a time.
    #[error("swap {number} is still {activity}; wait for it to end, or cancel it")]
    #[non_exhaustive]
    Busy {
        /// The swap that is under way.
        number: u64,
        /// What it is at.
        activity: Activity,
    },
    /// Roles from an undo or a placement have yet to be changed.
    #[error("{0} earlier role changes are still to be made; wait, or retry or skip a blocked one")]
    RolesPending(usize),
    /// The request was for this swap, and another has been started since.
    #[error("swap {0} has already been started; preview again to start another")]
    Stale(u64),
    /// The guild has no ceremony with this number.
    #[error("there is no ceremony {0}; it may have been pruned")]
    UnknownCeremony(u64),
    /// A planned swap does not say where its ceremony is held.
    #[error("the planned swap has no channel; plan it again with one")]
    NoChannel,
    /// Neither the guild nor the library has a template with this name.
    #[error("there is no template named {0:?}; save one, or choose another")]
    UnknownTemplate(String),
    /// The tribes are in a temporary split.
    #[error("the tribes are split into temporary groups; end the split first")]
    Split,
    /// A temporary split needs roles of its own.
    #[error("tribe {0} is in play, so it cannot be a temporary group; choose another role")]
    GroupInPlay(T),
}

macro_rules! swap_errors {
    ($($variant:ident($source:ty),)*) => {$(
        impl<P: Id, T: Id> From<$source> for Error<P, T> {
            fn from(error: $source) -> Self {
                Self::Swap(SwapError::$variant(error))
            }
        }
    )*};
}

swap_errors! {
    Setup(SetupError<P, T>),
    ArchiveName(ArchiveNameError),
    Draw(DrawError<P, T>),
    Ceremony(CeremonyError),
}
