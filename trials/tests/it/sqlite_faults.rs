use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use showrunner::PortErrorKind::{Refused, Retry};
use showrunner_store::SqliteStore;
use showrunner_trials::{output_of, sqlite_url};
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions};
use sqlx::{ConnectOptions, Executor, SqlitePool};

use crate::bot::PROGRAM;
use crate::outage::Outage;

const NOBODY: u32 = 65_534;

/// The pool has one connection, so that a pragma holds for every statement.
async fn under_way(folder: &Path) -> (SqlitePool, Outage) {
    let file = SqliteConnectOptions::new().filename(folder.join("bot.db")).create_if_missing(true);
    let file = file.busy_timeout(Duration::from_millis(10));
    let pool = SqlitePoolOptions::new().max_connections(1).connect_with(file).await.unwrap();
    let store = SqliteStore::from_pool(pool.clone()).await.unwrap();
    (pool, Outage::before(store, 2).await)
}

#[tokio::test]
async fn a_full_database_says_so_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (pool, mut outage) = under_way(folder.path()).await;
    pool.execute("PRAGMA max_page_count = 1").await.unwrap();
    outage.expect_failure(Retry, "bot.db is full; free some space").await;
    pool.execute("PRAGMA max_page_count = 100000").await.unwrap();
    outage.expect_recovery().await;
}

#[tokio::test]
async fn a_locked_file_says_so_and_loses_nothing() {
    for lock in ["BEGIN IMMEDIATE", "BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM showrunner_format"] {
        let folder = tempfile::tempdir().unwrap();
        let (pool, mut outage) = under_way(folder.path()).await;
        let mut other = pool.connect_options().connect().await.unwrap();
        other.execute(lock).await.unwrap();
        outage.expect_failure(Retry, "bot.db is locked").await;
        other.execute("ROLLBACK").await.unwrap();
        outage.expect_recovery().await;
    }
}

#[tokio::test]
async fn a_connection_that_turns_read_only_says_so_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (pool, mut outage) = under_way(folder.path()).await;
    pool.execute("PRAGMA query_only = true").await.unwrap();
    outage.expect_failure(Refused, "bot.db is read-only").await;
    pool.execute("PRAGMA query_only = false").await.unwrap();
    outage.expect_recovery().await;
}

/// Runs the bot in `folder` after a line of shell, as a user whom file permissions bind.
fn run(folder: &Path, prelude: &str, job: &str) -> Result<String, String> {
    let program = folder.join("bot");
    if !program.exists() {
        // Not copied by this process, whose other tests' children would inherit the open file.
        output_of(Command::new("cp").arg(PROGRAM).arg(&program)).unwrap();
    }
    let mut command = Command::new("bash");
    command.arg("-c").arg(format!("{prelude}\nexec ./bot \"$0\" journal {job}"));
    command.arg(sqlite_url(&folder.join("bot.db"))).current_dir(folder);
    if fs::metadata(&program).unwrap().uid() == 0 {
        chown(folder, Some(NOBODY), None).unwrap();
        command.uid(NOBODY);
    }
    output_of(&mut command).map_err(|error| error.to_string())
}

#[test]
fn a_read_only_file_says_so_and_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("bot.db"));
    run(folder, "", "host 1").unwrap();
    let before = fs::read(&file).unwrap();

    fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
    let error = run(folder, "", "host 2").unwrap_err();
    assert!(error.contains("bot.db is read-only"), "{error}");
    assert!(fs::read(&file).unwrap() == before);

    fs::set_permissions(&file, Permissions::from_mode(0o644)).unwrap();
    run(folder, "", "host 2").unwrap();
    assert_eq!(run(folder, "", "audit 2").unwrap().trim(), "0");
}

#[test]
fn a_file_that_cannot_grow_says_so_and_loses_nothing() {
    // Each limit cuts another write short.
    for kilobytes in [45, 101, 150, 222, 301] {
        let folder = tempfile::tempdir().unwrap();
        let limit = format!("trap '' XFSZ; ulimit -f {kilobytes}");
        let error = run(folder.path(), &limit, "host 3").unwrap_err();
        assert!(error.contains("check the disk and its free space"), "{error}");

        run(folder.path(), "", "host 3").unwrap();
        let repeats = run(folder.path(), "", "audit 3").unwrap();
        assert!(repeats.trim().parse::<u32>().unwrap() <= 1, "{repeats} repeats");
    }
}
