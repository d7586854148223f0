//! Creates the tables, once, however many processes start together.

use sqlx::{Connection, Executor, PgConnection};

use super::failure::failed;
use crate::OpenError;
use crate::schema::{READ_FORMAT, Tables};

/// The key is "showrunr" in ASCII. The timeout frees the lock if its holder freezes.
const LOCK: &str = "SET LOCAL idle_in_transaction_session_timeout = '20s';
    SELECT pg_advisory_xact_lock(x'73686f7772756e72'::bigint)";

async fn tables(connection: &mut PgConnection) -> Result<Tables, OpenError> {
    // `to_regclass` would answer from a cache, and miss tables made while we waited for the lock.
    const FIND: &str = "SELECT
        EXISTS (SELECT FROM pg_class WHERE relname = 'showrunner_format' AND pg_table_is_visible(oid)),
        EXISTS (SELECT FROM pg_class WHERE relname = 'showrunner_records' AND pg_table_is_visible(oid))";
    let (has_format, has_records): (bool, bool) =
        sqlx::query_as(FIND).fetch_one(&mut *connection).await.map_err(failed)?;
    let formats = if has_format {
        Some(sqlx::query_scalar(READ_FORMAT).fetch_all(connection).await.map_err(failed)?)
    } else {
        None
    };
    Tables::judge("the PostgreSQL database", formats.as_deref(), has_records)
}

pub(super) async fn migrate(connection: &mut PgConnection) -> Result<(), OpenError> {
    // Looking first lets a user without the right to create tables use those that exist.
    if tables(connection).await? == Tables::Present {
        return Ok(());
    }
    let begin = connection.begin_with("BEGIN ISOLATION LEVEL READ COMMITTED");
    let mut transaction = begin.await.map_err(failed)?;
    transaction.execute(LOCK).await.map_err(failed)?;
    if tables(&mut transaction).await? == Tables::Absent {
        transaction.execute(include_str!("schema.sql")).await.map_err(failed)?;
    }
    Ok(transaction.commit().await.map_err(failed)?)
}
