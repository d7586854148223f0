use showrunner::AnyStore;

use crate::OpenError;

/// Opens the store that `url` names, for a bot that reads it from its settings.
///
/// `sqlite:bot.db` and `sqlite::memory:` are SQLite, and `postgres://…` or `postgresql://…` is
/// PostgreSQL. The parameters are sqlx's. A missing SQLite file and missing tables are created.
///
/// ```
/// # #[tokio::main(flavor = "current_thread")] async fn main() {
/// assert!(showrunner_store::open("sqlite::memory:").await.is_ok());
/// assert!(showrunner_store::open("mysql://localhost/games").await.is_err());
/// # }
/// ```
///
/// # Errors
/// If the URL is neither, its feature is off, or the database is unreachable, damaged or newer.
pub async fn open(url: &str) -> Result<AnyStore, OpenError> {
    // Boxed, or every caller's future would hold both drivers' handshakes.
    match url.split_once(':').map(|(scheme, _)| scheme) {
        #[cfg(feature = "sqlite")]
        Some("sqlite") => Box::pin(crate::SqliteStore::connect(url)).await.map(AnyStore::new),
        #[cfg(not(feature = "sqlite"))]
        Some("sqlite") => Err(OpenError::FeatureOff { feature: "sqlite" }),
        #[cfg(feature = "postgres")]
        Some("postgres" | "postgresql") => {
            Box::pin(crate::PostgresStore::connect(url)).await.map(AnyStore::new)
        }
        #[cfg(not(feature = "postgres"))]
        Some("postgres" | "postgresql") => Err(OpenError::FeatureOff { feature: "postgres" }),
        _ => Err(OpenError::BadAddress { reason: "begin it with `sqlite:` or `postgres://`" }),
    }
}
