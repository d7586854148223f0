use showrunner::PortError;

/// Why a store did not open. The database is as it was, and no message holds a password.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The URL or path cannot be understood. It is not quoted, as it may hold a password.
    #[error("the database's address is not valid: {reason}")]
    #[non_exhaustive]
    BadAddress {
        /// What was expected.
        reason: &'static str,
    },
    /// The URL names a database, or asks for TLS, that this build leaves out.
    #[error("this build cannot open that database; turn on showrunner-store's `{feature}` feature")]
    #[non_exhaustive]
    FeatureOff {
        /// The Cargo feature that it needs.
        feature: &'static str,
    },
    /// The database is damaged, or the file is not one.
    #[error("{database} is damaged ({reason}) and was left as it is; restore it from a backup")]
    #[non_exhaustive]
    Damaged {
        /// Which database.
        database: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A later release has changed the tables.
    #[error(
        "{database} has format {format}, which is newer than this release reads, and was left as \
         it is; upgrade showrunner-store"
    )]
    #[non_exhaustive]
    NewerFormat {
        /// Which database.
        database: String,
        /// The format it has.
        format: i64,
    },
    /// The database cannot be reached or written. The error's kind says whether to try again.
    #[error(transparent)]
    Port(#[from] PortError),
}
