//! How a verifiable draw fails.

use super::{DrandRound, MAX_CONTRIBUTION_CHARS, MAX_CONTRIBUTORS, MAX_LABEL_CHARS};
use crate::DrawError;

/// Why a swap cannot be committed to.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommitmentError {
    /// Only a format with [`Swap::as_draw`](crate::Swap::as_draw) can be verified.
    #[error(
        "only a format that draws can be verified, not a balanced swap or moves that were named"
    )]
    NotADraw,
    /// The rules are impossible, or an exactly uniform draw is past the work limit. The ids are
    /// as they print.
    #[error(transparent)]
    Draw(#[from] DrawError<String, String>),
    /// Two players, or two tribes, print the same.
    #[error("two players or two tribes print the same id; a receipt could not tell them apart")]
    AmbiguousIds,
    /// The label is past [`MAX_LABEL_CHARS`].
    #[error("the label of a draw has at most {MAX_LABEL_CHARS} characters; shorten it")]
    LongLabel,
    /// There are no contributors or too many, or one is named twice.
    #[error("name 1 to {MAX_CONTRIBUTORS} contributors, each of them once")]
    InvalidContributors,
    /// The round is already public, so the host could try secrets until they like the result.
    #[error("drand round {0} is already public; choose one in the future")]
    PastRound(DrandRound),
    /// The `drand` feature is off.
    #[error("this build cannot check drand's signatures; switch the `drand` feature on")]
    DrandDisabled,
}

/// Why a verifiable draw refused some randomness. It is unchanged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RandomnessError<P> {
    /// The draw does not take this kind of input, or not at this stage.
    #[error("the draw is not waiting for that; look at what it needs now")]
    NotAwaited,
    /// The commitment does not name this person.
    #[error("{0} is not one of this draw's contributors")]
    NotAContributor(P),
    /// This person has given theirs, and it cannot be changed.
    #[error("{0} has already given theirs, and it cannot be changed")]
    AlreadyGiven(P),
    /// The text is blank, too long or not one line.
    #[error("a contribution is one line of 1 to {MAX_CONTRIBUTION_CHARS} characters")]
    InvalidText,
    /// The text is not the one that this person sealed.
    #[error("that text does not match the seal that {0} gave; send exactly what was sealed")]
    BrokenSeal(P),
    /// The signature is not drand's for this round.
    #[error("that is not the signature of drand round {0}; fetch it again, from another relay")]
    ForgedRound(DrandRound),
    /// The `drand` feature is off.
    #[error("this build cannot check drand's signatures; switch the `drand` feature on")]
    DrandDisabled,
}

/// Why a verifiable draw gave no outcome.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OutcomeError {
    /// Some randomness is missing.
    #[error("the draw is still waiting for its randomness")]
    Waiting,
    /// This randomness gave no valid allocation within the work limit, and never will.
    #[error("the draw ran out of work before it found an allocation; cancel it and loosen a rule")]
    OutOfWork,
}

/// Why a receipt does not prove its draw.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReceiptError {
    /// It was made with an algorithm from a later release.
    #[error("the receipt uses algorithm {0}, which this release does not know; upgrade it")]
    UnknownAlgorithm(u64),
    /// It is for some other commitment than the one published.
    #[error("the receipt is not for the commitment that was published")]
    OtherCommitment,
    /// Its manifest does not hash to the commitment.
    #[error("the players, tribes or rules in the receipt are not the ones that were committed to")]
    ManifestChanged,
    /// Its manifest is not a valid draw in canonical form.
    #[error("what was committed to is not a valid draw")]
    InvalidManifest,
    /// Its secret does not have the hash in the manifest.
    #[error("the host's secret in the receipt is not the one that was committed to")]
    SecretChanged,
    /// The signature is not drand's for the round that was committed to.
    #[error("the signature in the receipt is not that of drand round {0}")]
    ForgedRound(DrandRound),
    /// Its randomness is incomplete, or does not give its seed.
    #[error("the seed in the receipt does not follow from its randomness")]
    SeedChanged,
    /// The draw gives other tribes, or another order of reveals.
    #[error("the result in the receipt is not what the draw gives")]
    ResultChanged,
    /// The `drand` feature is off, so the receipt is neither proved nor disproved.
    #[error("this build cannot check drand's signatures; switch the `drand` feature on")]
    DrandDisabled,
}
