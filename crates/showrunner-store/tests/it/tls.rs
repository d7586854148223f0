//! Against a server whose certificate is for `localhost`, from an authority of its own.

use std::io::{Read, Seek};
use std::sync::Arc;

use showrunner::Store;
use showrunner_store::PostgresStore;
use sqlx::{Connection, PgConnection, PgPool};
use tracing::instrument::WithSubscriber;

use crate::pooler::{LENIENT, SERVER, STRICT, assert_refused, database, variable};
use crate::{insert, record};

/// The URL under another host's name. No name is looked up: the address stays loopback.
fn named(url: &str, host: &str) -> String {
    format!("{url}?host={host}&hostaddr=127.0.0.1")
}

fn verified(url: &str, host: &str, authority: &str) -> String {
    format!("{}&sslmode=verify-full&sslrootcert={authority}", named(url, host))
}

#[tokio::test]
#[ignore = "needs `.ci/postgres hosted`"]
async fn require_and_verify_full_encrypt_every_connection() {
    const ENCRYPTED: &str =
        "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
        WHERE application_name = 'encrypted'";
    let (url, authority) = (database(SERVER, "tls").await, variable("SHOWRUNNER_POSTGRES_CA"));
    let mut server = PgConnection::connect(&url).await.unwrap();
    let urls = [format!("{url}?sslmode=require"), verified(&url, "localhost", &authority)];
    for (id, url) in urls.iter().enumerate() {
        let store = showrunner_store::open(&format!("{url}&application_name=encrypted")).await;
        let store = store.unwrap();
        store.wait_for_work().await;
        store.commit(&insert([id])).await.unwrap();
        assert_eq!(store.load(record(id).key()).await.unwrap(), Some(record(id)));
        assert!(sqlx::query_scalar::<_, bool>(ENCRYPTED).fetch_one(&mut server).await.unwrap());
    }

    let pooled = verified(&database(LENIENT, "tls_pooled").await, "localhost", &authority);
    let store = PostgresStore::connect(&pooled).await.unwrap();
    store.commit(&insert([1])).await.unwrap();
    assert_eq!(store.load(record(1).key()).await.unwrap(), Some(record(1)));
}

#[tokio::test]
#[ignore = "needs `.ci/postgres hosted`"]
async fn a_server_that_cannot_prove_its_name_is_refused() {
    let (url, authority) = (variable(SERVER), variable("SHOWRUNNER_POSTGRES_CA"));
    for (url, cause) in [
        (verified(&url, "db.test", &authority), "not valid for name"),
        (verified(&url, "localhost", &variable("SHOWRUNNER_POSTGRES_OTHER_CA")), "UnknownIssuer"),
        (format!("{}&sslmode=verify-full", named(&url, "localhost")), "sslrootcert"),
        (verified(&url, "localhost", &format!("{authority}.gone")), "is missing"),
        (format!("{}?sslmode=require", variable(STRICT)), "does not support TLS"),
    ] {
        assert_refused(PostgresStore::connect(&url).await, cause);
        assert_refused(PostgresStore::from_pool(PgPool::connect_lazy(&url).unwrap()).await, cause);
    }
}

async fn warnings(opening: impl Future<Output = PostgresStore>) -> String {
    let log = Arc::new(tempfile::tempfile().unwrap());
    let logger = tracing_subscriber::fmt().with_writer(log.clone()).finish();
    opening.with_subscriber(logger).await;
    let mut text = String::new();
    (&*log).rewind().and_then(|()| (&*log).read_to_string(&mut text)).unwrap();
    text
}

#[tokio::test]
#[ignore = "needs `.ci/postgres hosted`"]
async fn plain_text_to_another_host_is_warned_of_unless_it_was_asked_for() {
    let (plain, secure) = (database(STRICT, "plain").await, database(LENIENT, "secure").await);
    let allowed = format!("{}&sslmode=allow", named(&secure, "db.test"));
    for (url, warns) in [
        (named(&plain, "db.test"), true),
        (allowed.clone(), true),
        (named(&secure, "db.test"), false),
        (format!("{}&sslmode=disable", named(&plain, "db.test")), false),
        (named(&plain, "localhost"), false),
        (plain, false),
    ] {
        let said = warnings(async { PostgresStore::connect(&url).await.unwrap() }).await;
        assert_eq!(said.contains("plain text"), warns, "{url}: {said}");
    }
    let pool = PgPool::connect_lazy(&allowed).unwrap();
    let said = warnings(async { PostgresStore::from_pool(pool).await.unwrap() }).await;
    assert!(said.contains("plain text") && said.contains("db.test"), "{said}");
}
