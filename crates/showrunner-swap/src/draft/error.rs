//! Why a draft refuses a command.

/// Why a pick was refused. The draft is unchanged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PickError<P> {
    /// Every pick has been made.
    #[error("the draft is complete, so there is nobody left to pick")]
    Complete,
    /// The pick answers a turn other than the current one.
    #[error("that was for pick {answered}, and the draft is at pick {current}; look at it again")]
    #[non_exhaustive]
    Stale {
        /// The turn that was answered.
        answered: usize,
        /// The turn that the draft is waiting for.
        current: usize,
    },
    /// This captain is to pick, and somebody else tried.
    #[error("it is {0}'s turn to pick; wait for yours")]
    OutOfTurn(P),
    /// The player is a captain, has been picked, or is not in the draft.
    #[error("player {0} is not there to be picked; choose somebody else")]
    Unavailable(P),
    /// The player is available but not [offered](super::Draft::offered). The rule is not named,
    /// since it may be private.
    #[error("picking {0} now would leave no way to obey the rules; choose somebody else")]
    NoValidEnding(P),
}

/// Why a player was not withdrawn. The draft is unchanged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WithdrawError<P> {
    /// Every pick has been made.
    #[error("the draft is complete, so nobody can be withdrawn from it")]
    Complete,
    /// The player never was in the draft, or has been withdrawn.
    #[error("player {0} is not in the draft; they may have been withdrawn already")]
    UnknownPlayer(P),
    /// A captain has nobody on their tribe to take over.
    #[error("captain {0} has nobody to take over; make a pick for them first, or cancel the draft")]
    LoneCaptain(P),
}
