//! A site that keeps Avalon in its own tables, and takes only the deal and the intel from the
//! library. Each method of [`Site`] stands for one endpoint.

mod games;
mod schema;

use showrunner_avalon::SetupError;
use sqlx::PgPool;

pub use games::RoleReveal;
pub use schema::Migration;

/// The site's database.
#[derive(Debug, Clone)]
pub struct Site {
    /// Its connections, which look for tables in the site's own schema.
    pub pool: PgPool,
}

/// Why a request failed.
#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    /// The schema's name is not a plain identifier.
    #[error("a schema's name takes 1 to 63 of a-z, 0-9 and _")]
    BadSchemaName,
    /// PostgreSQL failed or refused.
    #[error("PostgreSQL: {0}")]
    Database(#[from] sqlx::Error),
    /// There is no such room or game.
    #[error("there is no such room or game")]
    NotFound,
    /// A stored configuration cannot be read.
    #[error("role_config is not valid: {0}")]
    Config(#[from] serde_json::Error),
    /// A stored role is not one. Its text is left out, since it may be nearly one.
    #[error("a seat holds an unknown role")]
    UnknownRole,
    /// The room's options cannot be dealt, or a stored game contradicts itself.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The player has no seat in the game.
    #[error("you are not playing in this game")]
    NotSeated,
    /// The roles were asked for too early.
    #[error("the roles are revealed when the game is over")]
    NotOver,
}
