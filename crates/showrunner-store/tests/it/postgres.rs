use std::time::Duration;

use showrunner::{PortErrorKind, Store};
use showrunner_store::{OpenError, PostgresStore};
use sqlx::postgres::PgPoolOptions;
use sqlx::{AssertSqlSafe, Executor, PgPool};
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::{insert, record};

/// The URL of an empty schema that only this test uses, and a pool of one connection to it.
pub(crate) async fn schema(name: &str) -> (String, PgPool) {
    let server = std::env::var("SHOWRUNNER_POSTGRES_URL").expect("set SHOWRUNNER_POSTGRES_URL");
    let join = if server.contains('?') { '&' } else { '?' };
    let url = format!("{server}{join}options[search_path]=store_{name}&application_name={name}");
    let pool = PgPoolOptions::new().max_connections(1).connect(&url).await.unwrap();
    let reset = format!("DROP SCHEMA IF EXISTS store_{name} CASCADE; CREATE SCHEMA store_{name}");
    pool.execute(AssertSqlSafe(reset)).await.unwrap();
    (url, pool)
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn many_may_migrate_at_once_at_any_isolation_level() {
    for level in ["read%5C%20committed", "serializable"] {
        let (url, _) = schema("migrate").await;
        let start = |_| {
            let url = format!("{url}&options=-c%20default_transaction_isolation%3D{level}");
            async move { PostgresStore::connect(&url).await.unwrap() }
        };
        let stores = (0..8).map(start).collect::<JoinSet<_>>().join_all().await;
        stores[0].commit(&insert([1])).await.unwrap();
        assert_eq!(stores[7].load(record(1).key()).await.unwrap(), Some(record(1)));
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn a_newer_format_is_refused() {
    let (url, pool) = schema("newer").await;
    PostgresStore::connect(&url).await.unwrap();
    pool.execute("UPDATE showrunner_format SET format = 2").await.unwrap();
    let error = showrunner_store::open(&url).await.unwrap_err();
    assert!(matches!(error, OpenError::NewerFormat { format: 2, .. }), "{error}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn listening_leaves_a_pool_of_one_free_and_survives_a_lost_connection() {
    let (url, pool) = schema("listen").await;
    let store = PostgresStore::from_pool(pool.clone()).await.unwrap();
    let other = PostgresStore::connect(&url).await.unwrap();
    let woken = || timeout(Duration::from_secs(20), store.wait_for_work());
    let count = "SELECT count(*) FROM pg_stat_activity
        WHERE application_name = 'listen' AND query LIKE 'LISTEN%' AND state = 'idle'";
    let hang_up = "SELECT count(pg_terminate_backend(pid, 20000)) FROM pg_stat_activity
        WHERE application_name = 'listen' AND query LIKE 'LISTEN%'";

    woken().await.expect("woken once it listens");
    for id in 0..2 {
        let _ = timeout(Duration::ZERO, store.wait_for_work()).await;
        other.commit(&insert([id])).await.unwrap();
        woken().await.expect("woken by the commit");
        assert_eq!(store.due(10).await.unwrap().len(), id + 1);

        assert_eq!(sqlx::query_scalar::<_, i64>(hang_up).fetch_one(&pool).await.unwrap(), 1);
        while sqlx::query_scalar::<_, i64>(count).fetch_one(&pool).await.unwrap() == 0 {
            woken().await.expect("woken once it listens again");
        }
    }
    store.close().await;
    assert!(!pool.is_closed());
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn no_error_or_debug_shows_a_password_or_a_body() {
    let (url, pool) = schema("secrets").await;
    let store = PostgresStore::from_pool(pool.clone()).await.unwrap();
    assert_eq!(format!("{store:?}"), "PostgresStore { .. }");

    let stranger = format!("{url}&user=nobody_at_all&password=hunter2");
    let error = PostgresStore::connect(&stranger).await.unwrap_err();
    assert!(matches!(&error, OpenError::Port(port) if port.kind() == PortErrorKind::Refused));
    assert!(!format!("{error} {error:?}").contains("hunter2"), "{error:?}");

    // The details of this error quote the row.
    pool.execute("ALTER TABLE showrunner_records ADD CHECK (due = 0)").await.unwrap();
    let error = store.commit(&insert([1])).await.unwrap_err();
    assert!(!format!("{error} {error:?}").contains("text text"), "{error:?}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn a_call_that_gets_no_answer_gives_up_and_frees_its_place_in_the_pool() {
    let (url, other) = schema("silent").await;
    let pool = PgPoolOptions::new().max_connections(1).test_before_acquire(false);
    let pool = pool.connect(&url).await.unwrap();
    let store = PostgresStore::from_pool(pool.clone()).await.unwrap();
    let mut blocker = other.begin().await.unwrap();
    blocker.execute("LOCK showrunner_records").await.unwrap();
    while pool.num_idle() == 0 {
        tokio::task::yield_now().await;
    }

    tokio::time::pause();
    let error = store.due(1).await.unwrap_err();
    tokio::time::resume();
    assert_eq!(error.kind(), PortErrorKind::Retry);
    assert!(error.to_string().contains("did not answer in time"), "{error}");
    pool.execute("SELECT 1").await.unwrap();

    blocker.rollback().await.unwrap();
    assert_eq!(store.due(1).await.unwrap(), []);
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn a_read_only_server_can_be_read_and_says_why_it_saves_nothing() {
    let (url, _) = schema("read_only").await;
    PostgresStore::connect(&url).await.unwrap().commit(&insert([1])).await.unwrap();
    let url = format!("{url}&options[default_transaction_read_only]=on");
    let store = PostgresStore::connect(&url).await.unwrap();
    let error = store.commit(&insert([2])).await.unwrap_err();
    assert!(error.to_string().starts_with("PostgreSQL is read-only"), "{error}");
    assert_eq!(store.list(record(1).key().guild(), None).await.unwrap(), [record(1)]);
}
