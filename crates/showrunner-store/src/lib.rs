#![doc = include_str!("../README.md")]

mod error;
#[cfg(feature = "postgres")]
mod postgres;
#[cfg(any(feature = "postgres", feature = "sqlite"))]
mod schema;
#[cfg(feature = "sqlite")]
mod sqlite;
mod url;

pub use error::OpenError;
#[cfg(feature = "postgres")]
pub use postgres::PostgresStore;
#[cfg(feature = "sqlite")]
pub use sqlite::SqliteStore;
pub use url::open;

/// Compiles the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/failures.md")]
#[doc = include_str!("../../../docs/upkeep.md")]
struct Manual;
