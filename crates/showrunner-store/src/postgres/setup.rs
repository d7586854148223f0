//! Creates the tables, once, however many processes start together.
//!
//! No statement here has arguments, so sqlx prepares none, and a pooler can pass each one on.

use sqlx::{Executor, FromRow, PgConnection, Row};

use super::failure::failed;
use super::route::Route;
use crate::OpenError;
use crate::schema::{READ_FORMAT, Tables};

/// The key is "showrunr" in ASCII.
const LOCK: &str = "SELECT pg_advisory_xact_lock(x'73686f7772756e72'::bigint)";

async fn tables(connection: &mut PgConnection) -> Result<Tables, OpenError> {
    // `to_regclass` would answer from a cache, and miss tables made while we waited for the lock.
    const FIND: &str = "SELECT
        EXISTS (SELECT FROM pg_class WHERE relname = 'showrunner_format' AND pg_table_is_visible(oid)),
        EXISTS (SELECT FROM pg_class WHERE relname = 'showrunner_records' AND pg_table_is_visible(oid))";
    let found = connection.fetch_one(FIND).await.map_err(failed)?;
    let (has_format, has_records): (bool, bool) = FromRow::from_row(&found).map_err(failed)?;
    let formats = if has_format {
        let rows = connection.fetch_all(READ_FORMAT).await.map_err(failed)?;
        let formats: sqlx::Result<Vec<i64>> = rows.iter().map(|row| row.try_get(0)).collect();
        Some(formats.map_err(failed)?)
    } else {
        None
    };
    Tables::judge("the PostgreSQL database", formats.as_deref(), has_records)
}

pub(super) async fn migrate(connection: &mut PgConnection, route: &Route) -> Result<(), OpenError> {
    let mut transaction = route.begin(connection).await.map_err(failed)?;
    // Looking first lets a user without the right to create tables use those that exist.
    if tables(&mut transaction).await? == Tables::Absent {
        transaction.execute(LOCK).await.map_err(failed)?;
        if tables(&mut transaction).await? == Tables::Absent {
            transaction.execute(include_str!("schema.sql")).await.map_err(failed)?;
        }
    }
    Ok(transaction.commit().await.map_err(failed)?)
}
