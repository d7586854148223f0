//! Avalon in a channel: a lobby, then a game, each change saved together with its messages.

mod end_vote;
mod error;
mod event;
mod lobby;
mod news;
mod opening;
mod play;
mod records;
mod stored;
mod substitutes;
mod table;
mod timekeeping;
mod timers;
mod transaction;
mod watch;

pub use crate::id::AvalonId;
pub use error::AvalonError;
pub use event::{AvalonClosure, AvalonEvent, AvalonLeaving, EndVote, SeatOffer};
pub(crate) use records::Counted;
pub use records::{AvalonRecord, AvalonTally, AvalonTotals, MerlinRecord};
pub(crate) use stored::Stored;
pub use table::{AvalonName, AvalonRequest, AvalonState, AvalonTable};
pub use timers::{AVALON_QUIZ_TIME, AvalonTimers};
