mod failure;
mod setup;

use std::fmt;
use std::path::{self, Path};
use std::sync::Arc;
use std::time::Duration;

use showrunner::{Commit, Due, GuildId, Key, PortError, Record, Store, UnixMillis, Version, Write};
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{QueryBuilder, Sqlite, SqliteConnection, SqlitePool};
use tokio::sync::Mutex;
use tokio::time::timeout;

use self::failure::Name;
use crate::OpenError;
use crate::schema::{self, Row};

/// How long a statement waits for another connection's lock.
const LOCK_WAIT: Duration = Duration::from_secs(5);

/// How long a call waits behind the other calls of this process.
const QUEUE_WAIT: Duration = Duration::from_secs(30);

/// A [`Store`] in a SQLite database. Clones share it.
///
/// Processes on one machine may share a file. Each finds the others' work at its next
/// [poll](showrunner::Builder::poll_interval).
///
/// ```
/// # #[tokio::main(flavor = "current_thread")] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let folder = tempfile::tempdir()?;
/// let store = showrunner_store::SqliteStore::open(folder.path().join("bot.db")).await?;
/// store.close().await;
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct SqliteStore {
    pool: SqlitePool,
    owns_pool: bool,
    name: Name,
    /// SQLite's writers wait for one another by sleeping, in no order. These take turns.
    writing: Arc<Mutex<()>>,
}

impl SqliteStore {
    /// Opens the file at `path`, and creates it if it is missing.
    ///
    /// The whole file is checked first. It then gets a write-ahead log, and every commit is synced
    /// to disk.
    ///
    /// # Errors
    /// If the file cannot be opened, or is read-only, damaged or newer. It is left as it was.
    pub async fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        // SQLite reads a meaning into some relative names, such as `file:…`.
        let path = path::absolute(path).map_err(|_| NO_FILE)?;
        Self::own(SqliteConnectOptions::new().filename(path)).await
    }

    pub(crate) async fn connect(url: &str) -> Result<Self, OpenError> {
        let reason = "write it as `sqlite:PATH`, with no parameters that sqlx does not know";
        Self::own(url.parse().map_err(|_| OpenError::BadAddress { reason })?).await
    }

    async fn own(options: SqliteConnectOptions) -> Result<Self, OpenError> {
        // Without a name, SQLite makes a temporary database and the bot would lose everything.
        if options.get_filename().as_os_str().is_empty() {
            return Err(NO_FILE);
        }
        let name = Name::new(options.get_filename());
        let options = options.busy_timeout(LOCK_WAIT);
        setup::check_file(&options, &name).await?;
        // One lasting connection: its cache stays warm, and a database in memory stays alive.
        // It also queues writers fairly, where SQLite's own would sleep and retry in no order.
        let pool = SqlitePoolOptions::new()
            .max_connections(1)
            .acquire_timeout(QUEUE_WAIT)
            .idle_timeout(None)
            .max_lifetime(None)
            .test_before_acquire(false)
            .connect_lazy_with(
                options.create_if_missing(true).synchronous(SqliteSynchronous::Full),
            );
        let mut connection = pool.acquire().await.map_err(|error| name.failed_to_open(error))?;
        setup::use_log(&mut connection, &name).await?;
        setup::migrate(&mut connection, &name).await?;
        Ok(Self { pool, owns_pool: true, name, writing: Arc::default() })
    }

    /// Keeps its tables in a bot's own database, with whatever durability the pool is set to.
    ///
    /// ```
    /// # #[tokio::main(flavor = "current_thread")] async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let pool = sqlx::SqlitePool::connect("sqlite::memory:").await?;
    /// let store = showrunner_store::SqliteStore::from_pool(pool.clone()).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the tables cannot be created, are damaged, or have a newer format.
    pub async fn from_pool(pool: SqlitePool) -> Result<Self, OpenError> {
        let name = Name::new(pool.connect_options().get_filename());
        let mut connection = pool.acquire().await.map_err(|error| name.failed_to_open(error))?;
        setup::check_tables(&mut connection, &name).await?;
        setup::migrate(&mut connection, &name).await?;
        Ok(Self { pool, owns_pool: false, name, writing: Arc::default() })
    }

    /// Folds the log into the file and closes it, for every clone. A bot's own pool stays open.
    ///
    /// Nothing is lost without this call, but only after it is the one file a whole copy.
    pub async fn close(&self) {
        if self.owns_pool {
            self.pool.close().await;
        }
    }

    /// Rewrites the whole database and empties its log, so that neither file still holds what was
    /// deleted or overwritten, such as the name of a forgotten player.
    ///
    /// Other writers wait meanwhile, and it needs free space of up to twice the file's size. On a
    /// bot's own pool it rewrites the bot's tables too.
    ///
    /// ```
    /// # #[tokio::main(flavor = "current_thread")] async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// # let folder = tempfile::tempdir()?;
    /// let store = showrunner_store::SqliteStore::open(folder.path().join("bot.db")).await?;
    /// store.compact().await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the disk is full, or another connection holds a lock or keeps reading. No record changes.
    pub async fn compact(&self) -> Result<(), PortError> {
        let failed = |error| self.name.failed(error);
        sqlx::query("VACUUM").execute(&self.pool).await.map_err(failed)?;
        let checkpoint = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)");
        let was_busy: bool = checkpoint.fetch_one(&self.pool).await.map_err(failed)?;
        if was_busy { Err(self.name.locked()) } else { Ok(()) }
    }

    /// Whether every condition held.
    async fn write_all(&self, writes: &[Write]) -> sqlx::Result<bool> {
        if let [write] = writes {
            return write_one(&mut *self.pool.acquire().await?, write).await;
        }
        let mut transaction = self.pool.begin_with("BEGIN IMMEDIATE").await?;
        for write in writes {
            if !write_one(&mut transaction, write).await? {
                transaction.rollback().await?;
                return Ok(false);
            }
        }
        transaction.commit().await?;
        Ok(true)
    }
}

const NO_FILE: OpenError = OpenError::BadAddress { reason: "it names no file" };

async fn write_one(connection: &mut SqliteConnection, write: &Write) -> sqlx::Result<bool> {
    let statement = match write {
        Write::Insert(_) => {
            "INSERT INTO showrunner_records (guild, kind, id, version, due, body)
             VALUES (?1, ?2, ?3, ?5, ?6, ?7) ON CONFLICT DO NOTHING"
        }
        Write::Update { .. } => {
            "UPDATE showrunner_records SET version = ?5, due = ?6, body = ?7
             WHERE guild = ?1 AND kind = ?2 AND id = ?3 AND version = ?4"
        }
        Write::Delete { .. } => {
            "DELETE FROM showrunner_records
             WHERE guild = ?1 AND kind = ?2 AND id = ?3 AND version = ?4"
        }
    };
    let key = write.key();
    let mut query = sqlx::query(statement)
        .bind(key.guild().as_str())
        .bind(key.kind())
        .bind(key.id())
        .bind(write.expected().map(Version::get));
    if let Some(record) = write.record() {
        let due = record.due().map(UnixMillis::get);
        query = query.bind(record.version().get()).bind(due).bind(record.body());
    }
    Ok(query.execute(connection).await?.rows_affected() == 1)
}

/// Reads a row whose body may have rotted. Bytes that are not UTF-8 become a character that no
/// JSON may hold, so that the record is reported as unreadable and can still be listed and deleted.
fn record(guild: &GuildId, (kind, id, version, due, body): Row<Vec<u8>>) -> Record {
    let body = String::from_utf8(body).unwrap_or_else(|error| {
        String::from_utf8_lossy(error.as_bytes()).replace(char::REPLACEMENT_CHARACTER, "\u{1a}")
    });
    schema::record(guild, (kind, id, version, due, body))
}

impl Store for SqliteStore {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        const LOAD: &str = "SELECT kind, id, version, due, body FROM showrunner_records
            WHERE guild = ? AND kind = ? AND id = ?";
        let query = sqlx::query_as(LOAD).bind(key.guild().as_str()).bind(key.kind()).bind(key.id());
        let row = query.fetch_optional(&self.pool).await.map_err(|e| self.name.failed(e))?;
        Ok(row.map(|row| record(key.guild(), row)))
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        const ALL: &str =
            "SELECT kind, id, version, due, body FROM showrunner_records WHERE guild = ?";
        const OF_KIND: &str = "SELECT kind, id, version, due, body FROM showrunner_records
            WHERE guild = ? AND kind = ?";
        let query = match kind {
            None => sqlx::query_as(ALL).bind(guild.as_str()),
            Some(kind) => sqlx::query_as(OF_KIND).bind(guild.as_str()).bind(kind),
        };
        let rows = query.fetch_all(&self.pool).await.map_err(|error| self.name.failed(error))?;
        Ok(rows.into_iter().map(|row| record(guild, row)).collect())
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        let _turn =
            timeout(QUEUE_WAIT, self.writing.lock()).await.map_err(|_| self.name.locked())?;
        let held = self.write_all(commit.writes()).await.map_err(|e| self.name.failed(e))?;
        if held { Ok(()) } else { Err(PortError::conflict()) }
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        const DUE: &str = "SELECT guild, kind, id, due FROM showrunner_records
            WHERE due IS NOT NULL ORDER BY due LIMIT ?";
        let query = sqlx::query_as(DUE).bind(i64::try_from(limit).unwrap_or(i64::MAX));
        let rows: Vec<(String, String, String, i64)> =
            query.fetch_all(&self.pool).await.map_err(|error| self.name.failed(error))?;
        Ok(rows.into_iter().map(schema::due).collect())
    }

    async fn guilds(
        &self,
        after: Option<&GuildId>,
        limit: usize,
    ) -> Result<Vec<GuildId>, PortError> {
        const FIRST: &str = "SELECT DISTINCT guild FROM showrunner_records ORDER BY guild LIMIT ?";
        const NEXT: &str =
            "SELECT DISTINCT guild FROM showrunner_records WHERE guild > ? ORDER BY guild LIMIT ?";
        let query = match after {
            None => sqlx::query_scalar(FIRST),
            Some(after) => sqlx::query_scalar(NEXT).bind(after.as_str()),
        };
        let query = query.bind(i64::try_from(limit).unwrap_or(i64::MAX));
        let ids: Vec<String> =
            query.fetch_all(&self.pool).await.map_err(|error| self.name.failed(error))?;
        Ok(ids.into_iter().map(GuildId::new).collect())
    }

    async fn search(&self, kinds: &[&str], text: &str) -> Result<Vec<Record>, PortError> {
        let mut query = QueryBuilder::<Sqlite>::new(
            "SELECT guild, kind, id, version, due, body FROM showrunner_records WHERE kind IN (",
        );
        let mut list = query.separated(", ");
        for &kind in kinds {
            list.push_bind(kind);
        }
        // The order has SQLite walk the key's index, and so read no row of another kind.
        query.push(") AND instr(body, ").push_bind(text).push(") ORDER BY guild, kind, id");
        let rows = query.build_query_as().fetch_all(&self.pool).await;
        let rows = rows.map_err(|error| self.name.failed(error))?.into_iter();
        Ok(rows.map(schema::with_guild).map(|(guild, row)| record(&guild, row)).collect())
    }
}

impl fmt::Debug for SqliteStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = self.pool.connect_options();
        f.debug_struct("SqliteStore").field("path", &options.get_filename()).finish_non_exhaustive()
    }
}
