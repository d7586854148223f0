use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use showrunner::{GuildId, Store};
use showrunner_store::{OpenError, SqliteStore};
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions};
use sqlx::{ConnectOptions, Connection, Executor};
use tempfile::TempDir;
use tokio::task::JoinSet;

use crate::{insert, record};

const PAGE: usize = 4096;

/// A closed file with a hundred records.
async fn filled() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.db");
    let store = SqliteStore::open(&path).await.unwrap();
    store.commit(&insert(0..100)).await.unwrap();
    store.close().await;
    (folder, path)
}

async fn execute(path: &Path, sql: &'static str) {
    let mut connection = SqliteConnectOptions::new().filename(path).connect().await.unwrap();
    connection.execute(sql).await.unwrap();
    connection.close().await.unwrap();
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

/// The error of opening `path`, having checked that nothing in its folder changed.
async fn refusal(path: &Path) -> OpenError {
    let before = files(path.parent().unwrap());
    let error = SqliteStore::open(path).await.unwrap_err();
    assert!(before == files(path.parent().unwrap()), "the folder changed: {error}");
    assert!(error.to_string().contains("bot.db"), "{error}");
    error
}

#[tokio::test]
async fn a_damaged_file_is_refused_and_left_as_it_was() {
    let (_folder, path) = filled().await;
    let whole = fs::read(&path).unwrap();
    let mut damaged = vec![
        b"\n".to_vec(),
        b"not a database\n".repeat(100),
        whole[..100].to_vec(),
        whole[..whole.len() / 2].to_vec(),
    ];
    for page in 0..whole.len() / PAGE {
        let mut bytes = whole.clone();
        bytes[page * PAGE..][..PAGE].fill(0xa5);
        damaged.push(bytes);
    }
    for bytes in damaged {
        fs::write(&path, bytes).unwrap();
        let error = refusal(&path).await;
        assert!(matches!(error, OpenError::Damaged { .. }), "{error}");
    }
}

#[tokio::test]
async fn a_mutated_file_opens_or_is_left_as_it_was() {
    let (_folder, path) = filled().await;
    let whole = fs::read(&path).unwrap();
    let mut refused = 0;
    for at in (0..100).step_by(3).chain((100..whole.len()).step_by(997)) {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x91;
        fs::write(&path, &bytes).unwrap();
        if let Ok(store) = SqliteStore::open(&path).await {
            assert_eq!(store.list(&GuildId::new("guild"), None).await.unwrap().len(), 100);
            store.close().await;
        } else {
            refused += 1;
            assert!(fs::read(&path).unwrap() == bytes, "changed after a flip at {at}");
        }
    }
    assert!(refused > 5, "only {refused} were refused");
}

#[tokio::test]
async fn a_missing_table_is_damage() {
    for sql in [
        "DROP TABLE showrunner_records",
        "DROP TABLE showrunner_format",
        "DELETE FROM showrunner_format",
    ] {
        let (_folder, path) = filled().await;
        execute(&path, sql).await;
        assert!(matches!(refusal(&path).await, OpenError::Damaged { .. }), "{sql}");
    }
}

#[tokio::test]
async fn a_newer_file_is_refused_and_left_as_it_was() {
    for mode in ["PRAGMA journal_mode = WAL", "PRAGMA journal_mode = DELETE"] {
        let (_folder, path) = filled().await;
        execute(&path, mode).await;
        execute(&path, "UPDATE showrunner_format SET format = 2").await;
        assert!(matches!(refusal(&path).await, OpenError::NewerFormat { format: 2, .. }));
    }
}

#[tokio::test]
async fn the_log_of_a_newer_release_that_crashed_is_left_as_it_was() {
    let (folder, path) = filled().await;
    let mut newer = SqliteConnectOptions::new().filename(&path).connect().await.unwrap();
    newer.execute("UPDATE showrunner_format SET format = 2").await.unwrap();
    let crashed = tempfile::tempdir().unwrap();
    let left = ["bot.db", "bot.db-wal"].map(|name| {
        fs::copy(folder.path().join(name), crashed.path().join(name)).unwrap();
        (crashed.path().join(name), fs::read(crashed.path().join(name)).unwrap())
    });

    let error = SqliteStore::open(&left[0].0).await.unwrap_err();
    assert!(matches!(error, OpenError::NewerFormat { format: 2, .. }), "{error}");
    assert!(left.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
}

#[tokio::test]
async fn a_read_only_file_is_refused_with_nothing_left_beside_it() {
    let (_folder, path) = filled().await;
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(refusal(&path).await.to_string().contains("is read-only"));
}

#[tokio::test]
async fn a_path_that_cannot_be_a_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().to_owned(), folder.path().join("missing/bot.db")] {
        let error = SqliteStore::open(&path).await.unwrap_err();
        assert!(error.to_string().contains("cannot be opened"), "{error}");
    }
    assert!(matches!(SqliteStore::open("").await, Err(OpenError::BadAddress { .. })));
    assert!(files(folder.path()).is_empty());
}

#[tokio::test]
async fn many_may_open_a_new_file_at_once() {
    for _ in 0..5 {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.db");
        let start = |id| {
            let path = path.clone();
            async move { SqliteStore::open(path).await.unwrap().commit(&insert([id])).await.unwrap() }
        };
        (0..8).map(start).collect::<JoinSet<_>>().join_all().await;
        let store = SqliteStore::open(&path).await.unwrap();
        assert_eq!(store.due(100).await.unwrap().len(), 8);
    }
}

#[tokio::test]
async fn a_borrowed_pool_keeps_its_settings_and_tables() {
    let folder = tempfile::tempdir().unwrap();
    let file = SqliteConnectOptions::new().filename(folder.path().join("bot.db"));
    let pool = SqlitePoolOptions::new().max_connections(1);
    let pool = pool.connect_with(file.create_if_missing(true)).await.unwrap();
    pool.execute("PRAGMA user_version = 7; CREATE TABLE records (x)").await.unwrap();

    let store = SqliteStore::from_pool(pool.clone()).await.unwrap();
    store.commit(&insert([1, 2])).await.unwrap();
    store.close().await;

    let seen: (i64, String, String) = sqlx::query_as(
        "SELECT user_version, journal_mode, group_concat(DISTINCT tbl_name)
         FROM pragma_user_version, pragma_journal_mode, sqlite_master
         WHERE tbl_name NOT LIKE 'showrunner%'",
    )
    .fetch_one(&pool)
    .await
    .unwrap();
    assert_eq!(seen, (7, "delete".into(), "records".into()));
    let again = SqliteStore::from_pool(pool).await.unwrap();
    assert_eq!(again.load(record(2).key()).await.unwrap(), Some(record(2)));
}

#[tokio::test]
async fn a_body_that_is_not_text_loads_as_something_that_is_not_json() {
    let (_folder, path) = filled().await;
    execute(&path, "UPDATE showrunner_records SET body = CAST(x'22ff22' AS TEXT)").await;
    let store = SqliteStore::open(&path).await.unwrap();
    assert_eq!(store.load(record(1).key()).await.unwrap().unwrap().body(), "\"\u{1a}\"");
}
