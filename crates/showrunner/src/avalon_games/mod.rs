//! Avalon in a channel: a lobby, then a game, each change saved together with its messages.

mod error;
mod lobby;
mod play;
mod quiz;
mod stored;
mod table;

pub use crate::id::AvalonId;
pub use error::AvalonError;
pub use quiz::AVALON_QUIZ_TIME;
pub(crate) use stored::Stored;
pub use table::{AvalonEvent, AvalonRequest, AvalonState, AvalonTable};
