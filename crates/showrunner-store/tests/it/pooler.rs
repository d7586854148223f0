//! Behind PgBouncer in transaction mode.

use std::time::Duration;

use showrunner::{PortErrorKind, Store};
use showrunner_store::{OpenError, PostgresStore};
use showrunner_testkit::check_store;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, PgPool, Row};
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::{insert, record};

/// It has PgBouncer's default settings, no TLS, and three sessions a database.
pub(crate) const STRICT: &str = "SHOWRUNNER_PGBOUNCER_URL";
/// It has TLS, and ignores the start-up parameters that it does not know, as a provider's does.
pub(crate) const LENIENT: &str = "SHOWRUNNER_PGBOUNCER_LENIENT_URL";
/// The server behind both.
pub(crate) const SERVER: &str = "SHOWRUNNER_POSTGRES_TLS_URL";

pub(crate) fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("set {name}, as `.ci/postgres hosted` prints it"))
}

/// The URL of a database, through the server or pooler that a variable names.
fn url(through: &str, database: &str) -> String {
    format!("{}/{database}", variable(through).rsplit_once('/').unwrap().0)
}

/// The URL of an empty database that only this test uses. A pooler may not pass a schema on.
pub(crate) async fn database(through: &str, name: &str) -> String {
    // A pooler keeps its sessions open, so each run makes new databases.
    let name = format!("{name}_{}", std::process::id());
    let mut server = PgConnection::connect(&variable(SERVER)).await.unwrap();
    server.execute(AssertSqlSafe(format!("CREATE DATABASE {name}"))).await.unwrap();
    url(through, &name)
}

async fn pool_of_one(url: &str) -> PgPool {
    let options = url.parse::<PgConnectOptions>().unwrap().extra_float_digits(None);
    PgPoolOptions::new().max_connections(1).connect_with(options).await.unwrap()
}

async fn count(pool: &PgPool, query: &'static str) -> i64 {
    pool.fetch_one(query).await.unwrap().get(0)
}

#[track_caller]
pub(crate) fn assert_refused(opened: Result<PostgresStore, OpenError>, cause: &str) {
    let OpenError::Port(error) = opened.unwrap_err() else { panic!("not a port error") };
    assert!(error.to_string().contains(cause), "{error}");
    assert_eq!(error.kind(), PortErrorKind::Refused, "{error}");
}

#[tokio::test]
#[ignore = "needs `.ci/postgres hosted`"]
async fn it_conforms_from_a_url_and_on_a_bots_own_pool() {
    let url = database(STRICT, "conformance").await;
    let borrowed = PostgresStore::from_pool(pool_of_one(&url).await).await.unwrap();
    check_store(PostgresStore::connect(&url).await.unwrap(), borrowed).await.unwrap();

    let url = database(LENIENT, "default_pool").await;
    let open = async || PostgresStore::from_pool(PgPool::connect(&url).await.unwrap()).await;
    check_store(open().await.unwrap(), open().await.unwrap()).await.unwrap();
}

#[tokio::test]
#[ignore = "needs `.ci/postgres hosted`"]
async fn more_clients_than_sessions_migrate_at_once_and_each_gets_its_own_answers() {
    let url = database(STRICT, "crowd").await;
    let client = |id| {
        let url = url.clone();
        async move {
            let store = PostgresStore::connect(&url).await.unwrap();
            store.commit(&insert([id])).await.unwrap();
            for _ in 0..25 {
                assert_eq!(store.load(record(id).key()).await.unwrap(), Some(record(id)));
                assert_eq!(store.due(1).await.unwrap().len(), 1);
            }
        }
    };
    (0..8).map(client).collect::<JoinSet<_>>().join_all().await;
}

#[tokio::test]
#[ignore = "needs `.ci/postgres hosted`"]
async fn only_a_direct_connection_keeps_statements_or_listens() {
    for (through, name, is_direct) in [(SERVER, "direct", true), (STRICT, "pooled", false)] {
        let pool = pool_of_one(&database(through, name).await).await;
        let store = PostgresStore::from_pool(pool.clone()).await.unwrap();
        store.commit(&insert([1])).await.unwrap();
        store.due(1).await.unwrap();
        assert_eq!(pool.acquire().await.unwrap().cached_statements_size() > 0, is_direct);
        // A listener wakes its first waiter as soon as it listens.
        let patience = Duration::from_millis(if is_direct { 20_000 } else { 500 });
        assert_eq!(timeout(patience, store.wait_for_work()).await.is_ok(), is_direct);
        store.compact().await.unwrap();
    }
}

#[tokio::test]
#[ignore = "needs `.ci/postgres hosted`"]
async fn a_call_that_is_dropped_leaves_the_bots_connection_outside_any_transaction() {
    const OURS: &str = "SELECT count(*) FROM pg_settings
        WHERE name = 'idle_in_transaction_session_timeout' AND setting <> '0'";
    let pool = pool_of_one(&database(STRICT, "dropped").await).await;
    let store = PostgresStore::from_pool(pool.clone()).await.unwrap();
    // Each commit gets one wake-up further than the last, until one finishes.
    for polls in 1.. {
        let commit = insert([polls]);
        let (mut call, mut left) = (Box::pin(store.commit(&commit)), polls);
        let finished = std::future::poll_fn(|cx| {
            left -= 1;
            let step = call.as_mut().poll(cx).map(Some);
            if step.is_pending() && left == 0 { None.into() } else { step }
        })
        .await;
        drop(call);
        assert_eq!(count(&pool, OURS).await, 0, "after {polls} polls");
        if let Some(result) = finished {
            result.unwrap();
            assert_eq!(store.load(record(polls).key()).await.unwrap(), Some(record(polls)));
            break;
        }
    }
}

#[tokio::test]
#[ignore = "needs `.ci/postgres hosted`"]
async fn a_search_path_that_another_client_leaves_behind_does_no_harm() {
    let url = database(STRICT, "left_behind").await;
    let (store, other) = (PostgresStore::connect(&url).await.unwrap(), pool_of_one(&url).await);
    // As pg_dump does. The pooler takes its three sessions in turn.
    for _ in 0..6 {
        other.execute("SET search_path = ''").await.unwrap();
    }
    store.commit(&insert([1])).await.unwrap();
    assert_eq!(store.load(record(1).key()).await.unwrap(), Some(record(1)));
}

#[tokio::test]
#[ignore = "needs `.ci/postgres hosted`"]
async fn what_cannot_work_is_refused_at_once_with_the_cause() {
    let (strict, lenient) = (variable(STRICT), variable(LENIENT));
    for (url, cause) in [
        (url(STRICT, "by_statement"), "transaction or session mode"),
        (format!("{strict}?options[search_path]=games"), "ALTER ROLE"),
        (format!("{lenient}?options[search_path]=games"), "ignores the search_path"),
        (format!("{strict}?password=wrong"), "authentication failed"),
    ] {
        assert_refused(PostgresStore::connect(&url).await, cause);
    }
    let default_pool = PgPool::connect_lazy(&strict).unwrap();
    assert_refused(PostgresStore::from_pool(default_pool).await, "extra_float_digits(None)");
}
