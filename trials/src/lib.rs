//! What the trials share: a journal that stands in for Discord, and the guilds that play.

mod audit;
mod avalon;
mod database;
mod guilds;
mod journal;

pub use audit::{Repeat, audit};
pub use avalon::{SEATS, deal, play, play_next};
pub use database::{Cluster, output_of, sqlite_url};
pub use guilds::{HOST, OLD_TRIBES, PLAYERS, begin, cast, castaway, has_begun, request};
pub use journal::{Entry, Journal, Step};

/// The use cases, with the ids that every trial uses.
pub type Show = showrunner::Showrunner<u64, u64>;

/// How those use cases fail.
pub type Error = showrunner::Error<u64, u64>;

/// A result whose error is only ever printed.
pub type Fallible<R = ()> = Result<R, Box<dyn std::error::Error + Send + Sync>>;
