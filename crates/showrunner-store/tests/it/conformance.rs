use showrunner_store::{PostgresStore, SqliteStore};
use showrunner_testkit::check_store;
use sqlx::SqlitePool;

use crate::postgres::schema;

#[tokio::test]
async fn sqlite_conforms_on_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let open = async || SqliteStore::open(folder.path().join("bot.db")).await.unwrap();
    check_store(open().await, open().await).await.unwrap();
}

#[tokio::test]
async fn sqlite_conforms_in_memory() {
    let store = showrunner_store::open("sqlite::memory:").await.unwrap();
    check_store(store.clone(), store).await.unwrap();
}

#[tokio::test]
async fn sqlite_conforms_on_a_pool_with_default_settings() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite:{}/bot.db?mode=rwc", folder.path().display());
    let open = async || SqliteStore::from_pool(SqlitePool::connect(&url).await.unwrap()).await;
    check_store(open().await.unwrap(), open().await.unwrap()).await.unwrap();
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn postgres_conforms_from_a_url_and_on_a_pool_of_one() {
    let (url, pool) = schema("conformance").await;
    let own = PostgresStore::connect(&url).await.unwrap();
    check_store(own, PostgresStore::from_pool(pool).await.unwrap()).await.unwrap();
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn postgres_conforms_where_everything_is_serialisable() {
    let (url, _) = schema("serialisable").await;
    let url = format!("{url}&options[default_transaction_isolation]=serializable");
    let open = async || PostgresStore::connect(&url).await.unwrap();
    check_store(open().await, open().await).await.unwrap();
}
