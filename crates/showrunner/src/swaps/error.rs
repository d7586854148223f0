use showrunner_castlist::{ArchiveNameError, SwapNumber};
use showrunner_swap::{
    CeremonyError, CommitmentError, DrawError, PickError, RandomnessError, SetupError,
    WithdrawError,
};

use super::{Activity, MAX_TEMPLATES};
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
        number: SwapNumber,
        /// What it is at.
        activity: Activity,
    },
    /// Roles from an undo or a placement have yet to be changed.
    #[error("{0} earlier role changes are still to be made; wait, or retry or skip a blocked one")]
    RolesPending(usize),
    /// The request was for this swap, and another has been started since.
    #[error("swap {0} has already been started; preview again to start another")]
    Stale(SwapNumber),
    /// The guild has no ceremony with this number.
    #[error("there is no ceremony of swap {0}; it may have been pruned")]
    UnknownCeremony(SwapNumber),
    /// A planned swap does not say where its ceremony is held.
    #[error("the planned swap has no channel; plan it again with one")]
    NoChannel,
    /// A swap with fixed sizes, or that leaves players out, cannot be planned.
    #[error(
        "a planned swap takes whoever is in the game by then; drop its sizes and leave nobody out"
    )]
    UnplannableCast,
    /// A swap with a format or rules of its own cannot be planned.
    #[error("a planned swap takes its format and rules from a template; save them as one first")]
    UnplannableRules,
    /// The tribes are in a temporary split.
    #[error("the tribes are split into temporary groups; end the split first")]
    StillSplit,
    /// A temporary split needs roles of its own.
    #[error("tribe {0} is in play, so it cannot be a temporary group; choose another role")]
    GroupInPlay(T),
    /// There is no such template, or none of the guild's own to delete.
    #[error("no template called {0:?} has been saved; choose one from the list")]
    UnknownTemplate(String),
    /// The guild has [`MAX_TEMPLATES`] templates.
    #[error("a server can save {MAX_TEMPLATES} templates; delete one first")]
    TooManyTemplates,
    /// A draft was asked for with sizes, or a format that decides who goes where.
    #[error("in a draft the captains decide, so it takes no sizes or other format; remove them")]
    NotDraftable,
    /// A draft needs one captain for each destination.
    #[error("{tribes} tribes need {tribes} captains, not {captains}; choose one for each")]
    #[non_exhaustive]
    CaptainCount {
        /// How many captains were named.
        captains: usize,
        /// How many destinations there are.
        tribes: usize,
    },
    /// The swap with this number is not an open draft.
    #[error("swap {0} has no open draft; it may be complete or cancelled")]
    UnknownDraft(SwapNumber),
    /// The draft refused the pick.
    #[error(transparent)]
    Pick(PickError<P>),
    /// The season in which this swap was started is over.
    #[error("the season has ended since swap {0} was started; cancel it")]
    SeasonEnded(SwapNumber),
    /// The swap cannot be a verifiable draw.
    #[error(transparent)]
    Commitment(CommitmentError),
    /// A drand round was asked for, and there is no [`Builder::beacon`](crate::Builder::beacon).
    #[error("this bot cannot fetch drand rounds; use contributions, or give it a beacon")]
    NoBeacon,
    /// The swap with this number is not a verifiable draw.
    #[error("swap {0} is not a verifiable draw, so it has no commitment")]
    UnknownCommitment(SwapNumber),
    /// This verifiable draw is already drawn or cancelled.
    #[error("the verifiable draw of swap {0} is already drawn or cancelled")]
    CommitmentClosed(SwapNumber),
    /// The verifiable draw refused a seal or a contribution.
    #[error(transparent)]
    Randomness(RandomnessError<P>),
    /// The draft refused the withdrawal.
    // As an argument, so that the released impls gain no bound.
    #[error("{}", .0)]
    Withdraw(WithdrawError<P>),
    /// A marooning was asked for in a season that is past it.
    #[error(
        "the players have had tribes this season, so it is too late for a marooning; swap instead"
    )]
    AlreadyMarooned,
    /// These players have lost their tribe's role, and the request neither
    /// [vouches for them](crate::SwapRequest::vouch_for) nor leaves them out.
    #[error(
        "the roles and the castlist disagree about {}; preview again, and deal them in or leave them out",
        .0.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    )]
    Doubtful(Vec<P>),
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
    Pick(PickError<P>),
    Commitment(CommitmentError),
    Randomness(RandomnessError<P>),
}
