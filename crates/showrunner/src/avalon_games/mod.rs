//! Avalon in a channel: a lobby, then a game, each change saved together with its messages.

mod error;
mod lobby;
mod play;
mod stored;
mod table;

pub use crate::id::AvalonId;
pub use error::AvalonError;
pub(crate) use stored::Stored;
pub use table::{AvalonEvent, AvalonRequest, AvalonState, AvalonTable};
