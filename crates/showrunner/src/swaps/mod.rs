//! Swaps and merges: from a host's request, through the ceremony, into the castlists.

mod beacon;
mod control;
mod draft;
mod drive;
mod error;
mod event;
mod mend;
mod odds;
mod pending;
mod placing;
mod plan_cache;
mod raise;
mod record;
mod request;
mod start;
mod survey;
mod swap_lock;
mod templates;
mod touched;
mod verifiable;

pub(crate) use beacon::DynBeacon;
pub use beacon::{Beacon, MemoryBeacon};
pub use control::{CeremonyState, CeremonyStatus};
pub(crate) use draft::Drafting;
pub use draft::{DraftEvent, DraftStatus, DraftWithdrawal, DuePick};
pub use error::SwapError;
pub use event::{CeremonyEvent, Portrait, SkippedRole, SwapSummary};
pub(crate) use plan_cache::PlanCache;
pub(crate) use record::{Running, Staged};
pub use request::SwapRequest;
pub(crate) use start::Prepared;
pub use start::SwapPreview;
pub(crate) use swap_lock::SwapLock;
pub use swap_lock::{Activity, CurrentSwap};
pub use templates::MAX_TEMPLATES;
pub(crate) use templates::Saved;
pub use touched::RoleAction;
pub(crate) use touched::roles_in;
pub(crate) use verifiable::Committed;
pub use verifiable::{CommitmentEvent, CommitmentState, CommitmentStatus};

/// Begins every log line about a swap, so that one `grep` finds them all.
pub(crate) const MARKER: &str = "🔀 [TRIBE SWAP]";
