//! Swaps and merges: from a host's request, through the ceremony, into the castlists.

mod control;
mod desk;
mod drive;
mod error;
mod event;
mod placing;
mod record;
mod request;
mod start;
mod survey;

pub use control::{CeremonyState, CeremonyStatus};
pub use desk::Activity;
pub(crate) use desk::Desk;
pub use error::SwapError;
pub use event::{CeremonyEvent, Portrait, SkippedRole, SwapSummary};
pub(crate) use record::{Running, Staged};
pub use request::SwapRequest;
pub use start::SwapPreview;

/// Begins every log line about a swap, so that one `grep` finds them all.
pub(crate) const MARKER: &str = "🔀 [TRIBE SWAP]";
