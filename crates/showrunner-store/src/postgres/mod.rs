mod failure;
mod listener;
mod opening;
mod route;
mod setup;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use showrunner::{Commit, Due, GuildId, Key, PortError, Record, Store, UnixMillis, Version, Write};
use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions, PgRow};
use sqlx::{Connection, FromRow, PgPool, Postgres};
use tokio::time::error::Elapsed;
use tokio::time::timeout;

use self::failure::{failed, no_answer};
use self::listener::Listener;
use self::opening::not_connected;
use self::route::{Query, Route};
use crate::{OpenError, schema};

/// A network that drops packets closes no connection, so every statement has this long.
const ANSWER_WAIT: Duration = Duration::from_secs(30);

/// How long a call waits for one of our own pool's connections.
const CONNECTION_WAIT: Duration = Duration::from_secs(10);

/// A connection that answered this recently is used without a ping, which saves a round trip.
const FRESH: Duration = Duration::from_millis(50);

/// A [`Store`] in a PostgreSQL database, for any number of processes. Clones share it.
///
/// Its tables are made in the first schema of the search path. A scheduler hears of other
/// processes' work through `LISTEN`, on one more connection that is not taken from the pool.
///
/// It finds out as it opens whether it is behind a pooler, such as PgBouncer in transaction mode.
/// There it keeps nothing in the server's sessions, and a scheduler polls.
///
/// ```no_run
/// # async fn run() -> Result<(), showrunner_store::OpenError> {
/// let store = showrunner_store::PostgresStore::connect("postgres://bot@localhost/games").await?;
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct PostgresStore {
    pool: PgPool,
    owns_pool: bool,
    route: Route,
    listener: Arc<Listener>,
}

impl PostgresStore {
    /// Connects to the database at `url`, which must exist, with a pool of up to 10 connections.
    ///
    /// Give a server on another machine `sslmode=verify-full`, which needs the `tls` feature. With
    /// no `sslmode`, a warning is logged if the connection to one is not encrypted.
    ///
    /// # Errors
    /// If the URL is not valid or needs TLS that this build lacks, the server is unreachable, refuses
    /// or has the wrong certificate, a pooler cannot serve the store, or the tables have a newer
    /// format.
    pub async fn connect(url: &str) -> Result<Self, OpenError> {
        let reason = "write it as `postgres://USER:PASSWORD@HOST:PORT/DATABASE`, with \
                      punctuation in the password percent-encoded";
        let options = Some(url)
            .filter(|url| url.starts_with("postgres://") || url.starts_with("postgresql://"))
            .and_then(|url| url.parse::<PgConnectOptions>().ok())
            .ok_or(OpenError::BadAddress { reason })?
            // PgBouncer refuses this setting, and we keep no floats.
            .extra_float_digits(None);
        // A pool would try again until its time was up, and then not say why it had failed.
        let first = async {
            let probe = opening::probe(&options).await;
            let mut probe = probe.map_err(|error| not_connected(error, &options))?;
            let is_direct = route::is_direct(&mut probe).await.map_err(failed)?;
            let route = opening::prepare(&mut probe, &options, is_direct).await?;
            probe.close().await.map_err(failed)?;
            Ok::<_, OpenError>(route)
        };
        let route = timeout(ANSWER_WAIT, first).await.map_err(|_| no_answer())??;
        let pool = PgPoolOptions::new()
            .acquire_timeout(CONNECTION_WAIT)
            .test_before_acquire(false)
            .before_acquire(|connection, about| {
                Box::pin(
                    async move { Ok(about.idle_for < FRESH || connection.ping().await.is_ok()) },
                )
            })
            .connect_lazy_with(options);
        Ok(Self { pool, owns_pool: true, route, listener: Arc::default() })
    }

    /// Keeps its tables in a bot's own database. A pool of one connection is enough.
    ///
    /// ```no_run
    /// # async fn run(pool: sqlx::PgPool) -> Result<(), showrunner_store::OpenError> {
    /// let store = showrunner_store::PostgresStore::from_pool(pool.clone()).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// As for [`connect`](Self::connect).
    pub async fn from_pool(pool: PgPool) -> Result<Self, OpenError> {
        let options = pool.connect_options();
        let mut connection =
            pool.acquire().await.map_err(|error| not_connected(error, &options))?;
        let probe = async {
            let mut probe = opening::probe(&options).await?;
            let is_direct = route::is_direct(&mut probe).await?;
            probe.close().await.map(|()| is_direct)
        };
        // The server may allow no connection beside the pool's. The pooled route works anywhere.
        let is_direct = matches!(timeout(CONNECTION_WAIT, probe).await, Ok(Ok(true)));
        let prepared = timeout(ANSWER_WAIT, opening::prepare(&mut connection, &options, is_direct));
        let route = prepared.await.map_err(|_| no_answer())??;
        Ok(Self { pool, owns_pool: false, route, listener: Arc::default() })
    }

    /// Closes the connections, for every clone. A bot's own pool stays open.
    pub async fn close(&self) {
        if self.owns_pool {
            self.pool.close().await;
        }
    }

    /// Rewrites the table of records, so that its files no longer hold what was deleted or
    /// overwritten, such as the name of a forgotten player. The server's write-ahead log holds that
    /// until it is reused, and so do rows that an open transaction can still see.
    ///
    /// Every other call waits meanwhile. Only the table's owner can do it: for anyone else the
    /// server logs a warning and does nothing.
    ///
    /// ```no_run
    /// # async fn run(store: showrunner_store::PostgresStore) -> Result<(), showrunner::PortError> {
    /// store.compact().await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the server is unreachable or its disk is full. No record changes.
    pub async fn compact(&self) -> Result<(), PortError> {
        // ANALYZE replaces the planner's samples of the bodies.
        let vacuum = sqlx::raw_sql("VACUUM (FULL, ANALYZE) showrunner_records");
        vacuum.execute(&self.pool).await.map(drop).map_err(failed)
    }

    async fn rows<R>(&self, query: Query<'_, R>) -> Result<Vec<R>, PortError>
    where
        R: for<'r> FromRow<'r, PgRow> + Send + Unpin,
    {
        let mut connection = self.pool.acquire().await.map_err(failed)?;
        let rows = timeout(ANSWER_WAIT, self.route.rows(&mut connection, query)).await;
        answered(connection, rows)
    }

    /// Returns whether it saved.
    async fn save(&self, commit: &Commit) -> Result<bool, PortError> {
        const CALL: &str = "SELECT showrunner_commit($1, $2, $3, $4, $5, $6, $7, $8)";
        const DECLARE: &str = "DECLARE saving NO SCROLL CURSOR FOR
            SELECT showrunner_commit($1, $2, $3, $4, $5, $6, $7, $8)";
        let query = match (&self.route, commit.writes()) {
            (Route::Direct, [Write::Update { record, expected }]) if !commit.adds_work() => {
                update(record, *expected)
            }
            (Route::Direct, _) => write_all(CALL, commit),
            (Route::Pooled { .. }, _) => {
                let mut connection = self.pool.acquire().await.map_err(failed)?;
                let saving = self.route.save_by_cursor(&mut connection, write_all(DECLARE, commit));
                let saved = timeout(ANSWER_WAIT, saving).await;
                return answered(connection, saved);
            }
        };
        Ok(self.rows(query).await? == [(true,)])
    }
}

fn answered<V>(
    connection: PoolConnection<Postgres>,
    answer: Result<sqlx::Result<V>, Elapsed>,
) -> Result<V, PortError> {
    let Ok(answer) = answer else {
        // Given back, it would keep its place in the pool while it waited for that answer.
        drop(connection.detach());
        return Err(no_answer());
    };
    answer.map_err(failed)
}

/// One value of each write, as the array that `showrunner_commit` takes.
fn column<'a, V>(commit: &'a Commit, value: impl Fn(&'a Write) -> V) -> Vec<V> {
    commit.writes().iter().map(value).collect()
}

/// A statement that gives one row with `true` if it saved.
type Saving<'a> = Query<'a, (bool,)>;

fn write_all<'a>(statement: &'static str, commit: &'a Commit) -> Saving<'a> {
    sqlx::query_as(statement)
        .bind(column(commit, |write| write.key().guild().as_str()))
        .bind(column(commit, |write| write.key().kind()))
        .bind(column(commit, |write| write.key().id()))
        .bind(column(commit, |write| write.expected().map(Version::get)))
        .bind(column(commit, |write| write.record().map(|record| record.version().get())))
        .bind(column(commit, |write| write.record()?.due().map(UnixMillis::get)))
        .bind(column(commit, |write| write.record().map(Record::body)))
        .bind(commit.adds_work())
}

/// Nearly every commit of a scheduler is one of these, which is cheaper without the function.
fn update(record: &Record, expected: Version) -> Saving<'_> {
    const UPDATE: &str = "UPDATE showrunner_records SET version = $5, due = $6, body = $7
        WHERE guild = $1 AND kind = $2 AND id = $3 AND version = $4 RETURNING true";
    let key = record.key();
    sqlx::query_as(UPDATE)
        .bind(key.guild().as_str())
        .bind(key.kind())
        .bind(key.id())
        .bind(expected.get())
        .bind(record.version().get())
        .bind(record.due().map(UnixMillis::get))
        .bind(record.body())
}

impl Store for PostgresStore {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        const LOAD: &str = "SELECT kind, id, version, due, body FROM showrunner_records
            WHERE guild = $1 AND kind = $2 AND id = $3";
        let query = sqlx::query_as(LOAD).bind(key.guild().as_str()).bind(key.kind()).bind(key.id());
        Ok(self.rows(query).await?.pop().map(|row| schema::record(key.guild(), row)))
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        const ALL: &str =
            "SELECT kind, id, version, due, body FROM showrunner_records WHERE guild = $1";
        const OF_KIND: &str = "SELECT kind, id, version, due, body FROM showrunner_records
            WHERE guild = $1 AND kind = $2";
        let query = match kind {
            None => sqlx::query_as(ALL).bind(guild.as_str()),
            Some(kind) => sqlx::query_as(OF_KIND).bind(guild.as_str()).bind(kind),
        };
        Ok(self.rows(query).await?.into_iter().map(|row| schema::record(guild, row)).collect())
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        if self.save(commit).await? { Ok(()) } else { Err(PortError::conflict()) }
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        const DUE: &str = "SELECT guild, kind, id, due FROM showrunner_records
            WHERE due IS NOT NULL ORDER BY due LIMIT $1";
        let query = sqlx::query_as(DUE).bind(i64::try_from(limit).unwrap_or(i64::MAX));
        Ok(self.rows(query).await?.into_iter().map(schema::due).collect())
    }

    async fn guilds(
        &self,
        after: Option<&GuildId>,
        limit: usize,
    ) -> Result<Vec<GuildId>, PortError> {
        const FIRST: &str = "SELECT DISTINCT guild FROM showrunner_records ORDER BY guild LIMIT $1";
        const NEXT: &str = "SELECT DISTINCT guild FROM showrunner_records
            WHERE guild > $2 ORDER BY guild LIMIT $1";
        let limit = i64::try_from(limit).unwrap_or(i64::MAX);
        let query = match after {
            None => sqlx::query_as(FIRST).bind(limit),
            Some(after) => sqlx::query_as(NEXT).bind(limit).bind(after.as_str()),
        };
        let rows: Vec<(String,)> = self.rows(query).await?;
        Ok(rows.into_iter().map(|(id,)| GuildId::new(id)).collect())
    }

    async fn search(&self, kinds: &[&str], text: &str) -> Result<Vec<Record>, PortError> {
        // The CASE keeps the server from unpacking the bodies of other kinds.
        const SEARCH: &str = "SELECT guild, kind, id, version, due, body FROM showrunner_records
            WHERE CASE WHEN kind = ANY($1) THEN strpos(body, $2) > 0 END";
        let rows = self.rows(sqlx::query_as(SEARCH).bind(kinds).bind(text)).await?.into_iter();
        Ok(rows.map(schema::with_guild).map(|(guild, row)| schema::record(&guild, row)).collect())
    }

    async fn wait_for_work(&self) {
        match self.route {
            Route::Direct => self.listener.wait(&self.pool).await,
            // A `LISTEN` would stay with the pooler's session, and its news go to other clients.
            Route::Pooled { .. } => std::future::pending().await,
        }
    }
}

/// Leaves the pool out, whose `Debug` shows the password.
impl fmt::Debug for PostgresStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PostgresStore").finish_non_exhaustive()
    }
}
