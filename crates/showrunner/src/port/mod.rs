//! The traits through which the use cases reach the world.
//!
//! Their methods return `impl Future + Send`, because a trait's `async fn` does not promise `Send`,
//! which a runtime needs to spawn its caller. An implementation still writes `async fn`.

mod announcer;
mod clock;
mod erased;
mod error;
mod no_roster;
mod record;
mod roster;
mod store;

pub use announcer::{Announcement, Announcer, Audience};
pub use clock::{Clock, SystemClock};
pub use erased::AnyStore;
pub(crate) use erased::{DynAnnouncer, DynClock, DynRoster};
pub use error::{PortError, PortErrorKind};
pub use no_roster::{CastlistOnly, NoRole, NoRoster};
pub use record::{Commit, Due, Key, Record, Version, Write};
pub use roster::{GuildMember, GuildRole, Roster};
pub(crate) use store::GUILDS_PER_PAGE;
pub use store::Store;
