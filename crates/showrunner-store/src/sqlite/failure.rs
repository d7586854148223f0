//! Says what SQLite's errors mean for a bot.

use std::path::Path;

use showrunner::PortError;

use crate::OpenError;

/// A database as messages name it.
#[derive(Debug, Clone)]
pub(super) struct Name(String);

/// SQLite's primary result codes, as far as they call for different advice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Locked,
    ReadOnly,
    Io,
    Damaged,
    Full,
    CannotOpen,
    Other,
}

impl Cause {
    pub(super) fn of(error: &sqlx::Error) -> Self {
        let code = error.as_database_error().and_then(|error| error.code()?.parse::<u32>().ok());
        match code.map(|extended| extended & 0xff) {
            Some(5 | 6 | 15) => Self::Locked,
            Some(3 | 8) => Self::ReadOnly,
            Some(7 | 10) => Self::Io,
            Some(11 | 26) => Self::Damaged,
            Some(13) => Self::Full,
            Some(14) => Self::CannotOpen,
            _ if matches!(error, sqlx::Error::PoolTimedOut) => Self::Locked,
            _ => Self::Other,
        }
    }
}

fn text(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().into())
}

impl Name {
    pub(super) fn new(path: &Path) -> Self {
        Self(format!("the SQLite database {}", path.display()))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn locked(&self) -> PortError {
        PortError::retry(format!("{} is locked; end the transaction that holds it", self.0))
    }

    pub(super) fn read_only(&self) -> PortError {
        PortError::refused(format!(
            "{} is read-only; let the bot write to it, to any -wal or -shm file beside it, and to \
             its folder",
            self.0
        ))
    }

    pub(super) fn damaged(&self, reason: impl Into<String>) -> OpenError {
        OpenError::Damaged { database: self.0.clone(), reason: reason.into() }
    }

    pub(super) fn failed(&self, error: sqlx::Error) -> PortError {
        let (name, text) = (&self.0, text(&error));
        let failure = match Cause::of(&error) {
            Cause::Locked => self.locked(),
            Cause::Full => PortError::retry(format!("the disk of {name} is full; free some space")),
            Cause::Io => PortError::retry(format!(
                "{name} cannot be read or written ({text}); check the disk and its free space"
            )),
            Cause::ReadOnly => self.read_only(),
            Cause::CannotOpen => PortError::refused(format!(
                "{name} cannot be opened; check that its folder exists, and that the bot may write there"
            )),
            Cause::Damaged => PortError::refused(self.damaged(text).to_string()),
            Cause::Other => PortError::refused(format!("{name} cannot be used: {text}")),
        };
        failure.caused_by(error)
    }

    pub(super) fn failed_to_open(&self, error: sqlx::Error) -> OpenError {
        match Cause::of(&error) {
            Cause::Damaged => self.damaged(text(&error)),
            _ => self.failed(error).into(),
        }
    }
}
