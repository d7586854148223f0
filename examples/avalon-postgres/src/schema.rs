//! Connecting, and the migrations.

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::{Site, SiteError};

/// Any number that no other program on the server locks.
const MIGRATION_LOCK: i64 = 0x0061_7661_6c6f_6e00;

/// A change to the tables. Each can run any number of times.
#[derive(Debug, Clone, Copy)]
pub enum Migration {
    /// The tables as they were before Split Intel.
    Site,
    /// The three columns, their foreign keys and their partial indexes.
    SplitIntel,
    /// One JSON column, which only games with false sights, Lancelots or a disguise use.
    Draws,
}

impl Site {
    /// Connects, and creates `schema` if it is missing. Nothing outside it is touched.
    ///
    /// # Errors
    /// If the name is not plain, or the server cannot be reached.
    pub async fn connect(url: &str, schema: &str) -> Result<Self, SiteError> {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
        if !(1..=63).contains(&schema.len()) || !schema.chars().all(is_plain) {
            return Err(SiteError::BadSchemaName);
        }
        let options = url.parse::<PgConnectOptions>()?.options([("search_path", schema)]);
        // A pool would try a dead server again until it timed out, and then not say why.
        let mut first = PgConnection::connect_with(&options).await?;
        run_alone(&mut first, format!("CREATE SCHEMA IF NOT EXISTS \"{schema}\"")).await?;
        first.close().await?;
        Ok(Self { pool: PgPoolOptions::new().max_connections(4).connect_lazy_with(options) })
    }

    /// Runs a migration.
    ///
    /// # Errors
    /// If PostgreSQL fails, which undoes all of it.
    pub async fn migrate(&self, migration: Migration) -> Result<(), SiteError> {
        let sql = match migration {
            Migration::Site => include_str!("../sql/1_site.sql"),
            Migration::SplitIntel => include_str!("../sql/2_split_intel.sql"),
            Migration::Draws => include_str!("../sql/3_draws.sql"),
        };
        Ok(run_alone(&mut *self.pool.acquire().await?, sql.to_owned()).await?)
    }
}

/// `IF NOT EXISTS` does not settle a race between two servers that start together; a lock does.
async fn run_alone(connection: &mut PgConnection, sql: String) -> sqlx::Result<()> {
    let mut tx = connection.begin().await?;
    sqlx::query("SELECT pg_advisory_xact_lock($1)").bind(MIGRATION_LOCK).execute(&mut *tx).await?;
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut *tx).await?;
    tx.commit().await
}
