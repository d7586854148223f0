#![doc = include_str!("../README.md")]

mod ceremony;
mod draft;
mod draw;
mod format_version;
mod plan;
mod problem;
#[cfg(feature = "proptest")]
pub mod properties;
mod swap;
mod verifiable;

pub use ceremony::{
    Ceremony, CeremonyError, CeremonySetup, Cue, DEFAULT_PACE, MAX_REASON_CHARS, Next, Outcome,
    Progress, RoleChange, Script, Skipped, Step, StepKey, ceremony_duration,
};
pub use draw::{
    Allocations, Balanced, Chance, Conflict, Count, DEFAULT_WORK_LIMIT, Draw, DrawError, DrawSetup,
    Estimate, EstimatedOdds, Fallback, Forced, MAX_CATEGORIES, MAX_EXTREMES, MAX_PLAYERS,
    MAX_RULES, MAX_STRENGTH, MAX_TRIBES, MAX_VALUES, OddPlayers, Odds, Rule, Sampler, Sizing,
    Strength,
};
pub use plan::{Method, Plan};
pub use problem::{SetupError, SetupProblem};

pub use draft::{
    Draft, DraftOrder, DraftSetup, DraftTurn, MAX_DRAFT_PLAYERS_WITH_RULES, PICK_TIME_LIMITS,
    ParsePickOrderError, PickError, PickOrder, WithdrawError,
};

pub use swap::{
    Castaway, Format, MAX_TEMPLATE_NAME_CHARS, OLD_TRIBE, Swap, SwapSetup, Template, TemplateSetup,
};

pub use verifiable::{
    Awaited, CommitmentError, Digest, DrandRound, MAX_CONTRIBUTION_CHARS, MAX_CONTRIBUTORS,
    MAX_LABEL_CHARS, OutcomeError, ParseDigestError, Randomness, RandomnessError, Receipt,
    ReceiptError, VerifiableDraw,
};
