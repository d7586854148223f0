//! Running a statement on a connection that may lead to a pooler, such as PgBouncer.
//!
//! A pooler lends a client one of the server's sessions for a transaction at a time. sqlx prepares
//! a statement in one exchange and runs it in the next, an unnamed one too, so outside a transaction
//! the two can reach different sessions, and the second may run another client's statement. Behind
//! a pooler every statement is therefore unnamed and inside a transaction, and nothing is left in
//! the session. A direct connection keeps its prepared statements and its one round trip.

use std::sync::Arc;

use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::QueryAs;
use sqlx::{
    AssertSqlSafe, Connection, Executor, FromRow, PgConnection, Postgres, Row, Transaction,
};

pub(super) type Query<'a, R> = QueryAs<'a, Postgres, R, PgArguments>;

/// The timeout frees what a frozen process holds: a pooler's session, or the migration's lock.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '10s'";

/// The `application_name` of the connection that finds the route.
pub(super) const PROBE: &str = "showrunner-probe";

#[derive(Clone)]
pub(super) enum Route {
    /// Each connection has a session of the server's to itself.
    Direct,
    Pooled {
        /// Begins a transaction, with the search path that the store was opened with. The session's
        /// own is whatever its last client left.
        begin: Arc<str>,
    },
}

/// Whether a connection that was opened as [`PROBE`] has a session to itself.
///
/// A setting's `reset_val` is what the session began with. A pooler begins sessions with settings
/// of its own and passes a client's on with `SET`, so only on a direct connection is it ours.
pub(super) async fn is_direct(probe: &mut PgConnection) -> sqlx::Result<bool> {
    const NAME: &str = "SELECT reset_val FROM pg_settings WHERE name = 'application_name'";
    Ok(probe.fetch_one(NAME).await?.try_get::<Option<&str>, _>(0)? == Some(PROBE))
}

impl Route {
    /// The route through a pooler, and the search path that it keeps to.
    pub(super) async fn pooled(connection: &mut PgConnection) -> sqlx::Result<(Self, String)> {
        const PATH: &str = "SELECT path, quote_literal(path)
            FROM current_setting('search_path') AS path";
        let (path, quoted): (String, String) =
            FromRow::from_row(&connection.fetch_one(PATH).await?)?;
        let begin = format!("{BEGIN}; SELECT set_config('search_path', {quoted}, true)").into();
        Ok((Self::Pooled { begin }, path))
    }

    /// Dropping the transaction rolls it back as the connection returns to its pool.
    pub(super) async fn begin<'c>(
        &self,
        connection: &'c mut PgConnection,
    ) -> sqlx::Result<Transaction<'c, Postgres>> {
        match self {
            Self::Direct => connection.begin_with(BEGIN).await,
            Self::Pooled { begin } => connection.begin_with(AssertSqlSafe(begin.clone())).await,
        }
    }

    /// The rows of a query. Behind a pooler, whatever it wrote is rolled back.
    pub(super) async fn rows<R>(
        &self,
        connection: &mut PgConnection,
        query: Query<'_, R>,
    ) -> sqlx::Result<Vec<R>>
    where
        R: for<'r> FromRow<'r, PgRow> + Send + Unpin,
    {
        match self {
            Self::Direct => query.fetch_all(connection).await,
            Self::Pooled { .. } => {
                let mut transaction = self.begin(connection).await?;
                query.persistent(false).fetch_all(&mut *transaction).await
            }
        }
    }

    /// Runs the cursor `saving` that `declare` makes, commits, and gives the cursor's one value.
    ///
    /// If a process froze between a write and its `COMMIT`, it would keep the rows locked. But a
    /// cursor takes its arguments without running, and one message then runs and commits it.
    pub(super) async fn save_by_cursor(
        &self,
        connection: &mut PgConnection,
        declare: Query<'_, (bool,)>,
    ) -> sqlx::Result<bool> {
        let mut transaction = self.begin(connection).await?;
        declare.persistent(false).fetch_all(&mut *transaction).await?;
        // The chained transaction is an empty one, for `transaction` to roll back.
        let rows = transaction.fetch_all("FETCH saving; COMMIT AND CHAIN").await?;
        rows.first().ok_or(sqlx::Error::RowNotFound)?.try_get(0)
    }
}
