//! The words for the library's errors and warnings, and for the values that they name.
//!
//! An error stays typed until a screen shows it. The library's enums may grow, so each match here
//! ends in [`unworded`], and `tests/it/errors` fails for any variant that gets there.

// It names any variant that the library has and a match here leaves to its last arm.
#![warn(clippy::wildcard_enum_match_arm)]

#[cfg(feature = "avalon")]
pub(crate) mod avalon;
#[cfg(feature = "castlist")]
mod field;
#[cfg(feature = "castlist")]
mod names;
#[cfg(feature = "castlist")]
mod note;
#[cfg(feature = "rotation")]
mod rotation;
#[cfg(feature = "swap")]
mod rule;
#[cfg(feature = "castlist")]
mod season;
#[cfg(feature = "swap")]
mod setup;
#[cfg(feature = "swap")]
mod swap;
mod trouble;

use showrunner::{
    BackupError, Error, Id, Key, MAX_BACKUP_BYTES, MAX_ID_BYTES, PortError, PortErrorKind,
    RecordError,
};

use crate::text::{Text, ToText, md, msg, unworded};

#[cfg(feature = "swap")]
pub(crate) use rule::rule;
#[cfg(feature = "castlist")]
pub(crate) use {
    names::{castlist_description, castlist_name, season_name, template_name},
    season::left_out,
};

/// The words of a parser or of the system, inside one of our sentences.
fn quoted(reason: &str) -> Text {
    Text::typed(reason, 300)
}

fn record(key: &Key) -> Text {
    quoted(&key.to_string())
}

impl<P: Id, T: Id> ToText for Error<P, T> {
    fn to_text(&self) -> Text {
        match self {
            Self::Port(error) => error.to_text(),
            Self::Record(error @ RecordError::Unreadable { .. }) => {
                md!("{} {}", error, msg!("backlog-hint"))
            }
            Self::Record(error) => error.to_text(),
            Self::Backup(error) => error.to_text(),
            Self::StaleBacklog => msg!("error-stale-backlog"),
            Self::BadLocale => msg!("error-bad-locale"),
            #[cfg(feature = "castlist")]
            Self::StaleSeason => msg!("error-stale-season"),
            #[cfg(feature = "castlist")]
            Self::StaleEdit => msg!("error-stale-edit"),
            #[cfg(feature = "swap")]
            Self::Swap(error) => error.to_text(),
            #[cfg(feature = "castlist")]
            Self::Castlist(error) => error.to_text(),
            #[cfg(feature = "castlist")]
            Self::Import { reason, .. } => msg!("error-import", reason = reason),
            #[cfg(feature = "castlist")]
            Self::CastBotFile(error) => error.to_text(),
            #[cfg(feature = "castlist")]
            Self::Undo(error) => error.to_text(),
            #[cfg(feature = "avalon")]
            Self::Avalon(error) => error.to_text(),
            #[cfg(feature = "rotation")]
            Self::Rotation(error) => error.to_text(),
            _ => unworded(),
        }
    }
}

/// A port words its own failures, but for the two whose words are the library's.
impl ToText for PortError {
    fn to_text(&self) -> Text {
        match self.kind() {
            PortErrorKind::Conflict => msg!("error-port-conflict"),
            PortErrorKind::MemberLeft => msg!("error-port-member-left"),
            PortErrorKind::Retry | PortErrorKind::Refused => Text::reason(&self.to_string()),
            _ => unworded(),
        }
    }
}

impl ToText for RecordError {
    fn to_text(&self) -> Text {
        match self {
            Self::BadId => msg!("error-record-bad-id", limit = MAX_ID_BYTES),
            Self::Unreadable { key, reason, .. } => {
                msg!("error-record-unreadable", key = record(key), reason = quoted(reason))
            }
            Self::NewerFormat { key, format, .. } => {
                msg!("error-record-newer-format", key = record(key), format = format)
            }
            Self::NotDamaged { key, .. } => msg!("error-record-not-damaged", key = record(key)),
            Self::Unwritable { key, reason, .. } => {
                msg!("error-record-unwritable", key = record(key), reason = quoted(reason))
            }
            _ => unworded(),
        }
    }
}

impl ToText for BackupError {
    fn to_text(&self) -> Text {
        match self {
            Self::TooLarge => msg!("error-backup-too-large", limit = MAX_BACKUP_BYTES >> 20),
            Self::Malformed { line, column, .. } => {
                msg!("error-backup-malformed", line = line, column = column)
            }
            Self::NewerFormat(format) => msg!("error-backup-newer-format", format = format),
            Self::Repeated(key) => msg!("error-backup-repeated", key = record(key)),
            Self::Io(reason) => msg!("error-backup-io", reason = quoted(reason)),
            Self::LeftOut(reason) => msg!("error-backup-left-out", reason = quoted(reason)),
            Self::GuildNotEmpty => msg!("error-backup-guild-not-empty"),
            _ => unworded(),
        }
    }
}
