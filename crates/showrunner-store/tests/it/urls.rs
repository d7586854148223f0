use std::net::TcpListener;

use showrunner::{PortErrorKind, Store};
use showrunner_store::{OpenError, open};

use crate::{insert, record};

#[tokio::test]
async fn a_sqlite_url_opens_a_file_or_memory() {
    let folder = tempfile::tempdir().unwrap();
    let file = format!("sqlite://{}/bot.db", folder.path().display());
    for (url, lasts) in [(file.as_str(), true), ("sqlite::memory:", false)] {
        let store = open(url).await.unwrap();
        store.commit(&insert([1])).await.unwrap();
        assert_eq!(store.load(record(1).key()).await.unwrap(), Some(record(1)));
        let again = open(url).await.unwrap();
        assert_eq!(again.load(record(1).key()).await.unwrap().is_some(), lasts, "{url}");
    }
}

#[tokio::test]
async fn a_bad_url_is_refused_without_being_quoted() {
    for url in [
        "",
        "hunter2",
        "host=127.0.0.1 password=hunter2",
        "mysql://bot:hunter2@127.0.0.1/games",
        "postgres:bot:hunter2",
        "postgres://bot:hunter2/x@127.0.0.1/games",
        "postgres://bot:x@127.0.0.1/games?sslmode=hunter2",
        "sqlite:",
        "sqlite:bot.db?hunter2=1",
    ] {
        let error = open(url).await.unwrap_err();
        assert!(matches!(error, OpenError::BadAddress { .. }), "{url}: {error}");
        assert!(!format!("{error} {error:?}").contains("hunter2"), "{error:?}");
    }
}

#[tokio::test]
async fn a_server_that_hangs_up_is_worth_a_retry() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://bot:hunter2@{}/games", server.local_addr().unwrap());
    std::thread::spawn(move || drop(server.accept()));
    let OpenError::Port(error) = open(&url).await.unwrap_err() else { panic!("not a port error") };
    assert_eq!(error.kind(), PortErrorKind::Retry);
    assert!(error.to_string().starts_with("the connection to PostgreSQL failed"), "{error}");
    assert!(!format!("{error:?}").contains("hunter2"));
}

/// The bots turn `tls` on for the whole workspace, so this runs only with `-p showrunner-store`.
#[cfg(not(feature = "tls"))]
#[tokio::test]
async fn without_tls_the_error_names_the_feature() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    for mode in ["require", "verify-ca", "verify-full"] {
        let url = format!("postgres://bot@{}/games?sslmode={mode}", server.local_addr().unwrap());
        let pool = sqlx::PgPool::connect_lazy(&url).unwrap();
        let borrowed = showrunner_store::PostgresStore::from_pool(pool).await.unwrap_err();
        for error in [open(&url).await.unwrap_err(), borrowed] {
            assert!(matches!(error, OpenError::FeatureOff { feature: "tls", .. }), "{error}");
        }
    }
}
