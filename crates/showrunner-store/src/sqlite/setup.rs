//! Checks a database before anything is written to it, and creates the tables.

use std::fs;
use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, Executor, SqliteConnection};
use tokio::time::{Instant, sleep};

use super::LOCK_WAIT;
use super::failure::{Cause, Name};
use crate::OpenError;
use crate::schema::{READ_FORMAT, Tables};

/// SQLite would take a one-byte file for an empty database, and overwrite it.
const SMALLEST_PAGE: u64 = 512;

fn size(path: impl AsRef<Path>) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

/// Refuses a file that is read-only, damaged or newer, and changes no byte of it.
pub(super) async fn check_file(
    options: &SqliteConnectOptions,
    name: &Name,
) -> Result<(), OpenError> {
    let path = options.get_filename();
    // Even reading it would leave a log with the same permissions, to outlast their repair.
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(name.read_only().into());
    }
    match size(path) {
        0 => return Ok(()),
        1..SMALLEST_PAGE if path.is_file() => return Err(name.damaged("file is too short")),
        _ => {}
    }
    // A writer folds the log that a crash left into the file as it closes. A reader does not, but
    // where there was no log it leaves an empty one behind.
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    let options = if size(log) > 0 { options.clone().read_only(true) } else { options.clone() };
    let mut connection = options.connect().await.map_err(|error| name.failed_to_open(error))?;
    let verdict = match tables(&mut connection, name).await {
        Ok(_) => check_pages(&mut connection, name, "PRAGMA integrity_check(1)").await,
        Err(error) => Err(error),
    };
    connection.close().await.map_err(|error| name.failed_to_open(error))?;
    verdict
}

/// Refuses a bot's own database if our part of it is damaged or newer.
pub(super) async fn check_tables(
    connection: &mut SqliteConnection,
    name: &Name,
) -> Result<(), OpenError> {
    if tables(connection, name).await? == Tables::Absent {
        return Ok(());
    }
    check_pages(connection, name, "PRAGMA integrity_check(showrunner_records)").await
}

async fn check_pages(
    connection: &mut SqliteConnection,
    name: &Name,
    pragma: &'static str,
) -> Result<(), OpenError> {
    let report = sqlx::query_scalar::<_, Vec<u8>>(pragma).fetch_one(connection).await;
    let report = report.map_err(|error| name.failed_to_open(error))?;
    match String::from_utf8_lossy(&report).lines().last().unwrap_or_default() {
        "ok" => Ok(()),
        problem => Err(name.damaged(problem.escape_debug().to_string())),
    }
}

async fn tables(connection: &mut SqliteConnection, name: &Name) -> Result<Tables, OpenError> {
    const FIND: &str = "SELECT
        EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'showrunner_format'),
        EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'showrunner_records')";
    let failed = |error| name.failed_to_open(error);
    let (has_format, has_records): (bool, bool) =
        sqlx::query_as(FIND).fetch_one(&mut *connection).await.map_err(failed)?;
    let formats = if has_format {
        Some(sqlx::query_scalar(READ_FORMAT).fetch_all(connection).await.map_err(failed)?)
    } else {
        None
    };
    Tables::judge(name.as_str(), formats.as_deref(), has_records)
}

/// Creates the tables, unless another process is faster.
pub(super) async fn migrate(
    connection: &mut SqliteConnection,
    name: &Name,
) -> Result<(), OpenError> {
    if tables(connection, name).await? == Tables::Present {
        return Ok(());
    }
    let failed = |error| name.failed_to_open(error);
    let mut transaction = connection.begin_with("BEGIN IMMEDIATE").await.map_err(failed)?;
    if tables(&mut transaction, name).await? == Tables::Absent {
        transaction.execute(include_str!("schema.sql")).await.map_err(failed)?;
    }
    transaction.commit().await.map_err(failed)
}

/// Switches the file to a write-ahead log, which takes one sync a commit.
pub(super) async fn use_log(
    connection: &mut SqliteConnection,
    name: &Name,
) -> Result<(), OpenError> {
    // The switch does not wait for a lock as other statements do.
    let deadline = Instant::now() + LOCK_WAIT;
    loop {
        let Err(error) = connection.execute("PRAGMA journal_mode = WAL").await else {
            return Ok(());
        };
        match Cause::of(&error) {
            Cause::Locked if Instant::now() < deadline => sleep(Duration::from_millis(10)).await,
            Cause::ReadOnly => return Ok(()),
            _ => return Err(name.failed_to_open(error)),
        }
    }
}
