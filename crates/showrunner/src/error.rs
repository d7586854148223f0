//! How a use case fails.

use std::convert::Infallible;
use std::marker::PhantomData;

use crate::{Id, Key, MAX_ID_BYTES, PortError};

/// Why a use case did not do what was asked.
///
/// Nothing has changed, with one exception: after a [`Port`](Self::Port) error of kind
/// [`Retry`](crate::PortErrorKind::Retry), the store may have saved the change and lost its reply.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error<P: Id, T: Id> {
    /// The store, the roster or the announcer failed.
    #[error(transparent)]
    Port(#[from] PortError),

    /// Something cannot be stored, or read back.
    #[error(transparent)]
    Record(#[from] RecordError),

    /// A backup cannot be restored.
    #[error(transparent)]
    Backup(#[from] crate::BackupError),

    /// A backlog is not blocked at the step that a retry or a skip named.
    #[error("that step is no longer held up; look at the backlog again")]
    StaleBacklog,

    /// A guild's locale is not shaped like a language tag.
    #[error("that is not a language tag; give one such as en, es or pt-BR")]
    BadLocale,

    /// The season that was to be ended is not the current one.
    #[cfg(feature = "castlist")]
    #[error("that season has already ended; look at the castlists again")]
    StaleSeason,

    /// Something happened in the season after the edit was previewed.
    #[cfg(feature = "castlist")]
    #[error("the season has changed since that was shown, so nothing was done; look at it again")]
    StaleEdit,

    /// A swap was not started, or its ceremony refused a command.
    #[cfg(all(feature = "castlist", feature = "swap"))]
    #[error(transparent)]
    Swap(#[from] crate::SwapError<P, T>),

    /// An edit of the castlists was refused.
    #[cfg(feature = "castlist")]
    #[error(transparent)]
    Castlist(#[from] showrunner_castlist::CastlistError<P, T>),

    /// One guild of an import was refused, and so none was imported.
    #[cfg(feature = "castlist")]
    #[error("nothing was imported, because of guild {guild}: {reason}")]
    #[non_exhaustive]
    Import {
        /// Which guild.
        guild: crate::GuildId,
        /// Why.
        reason: showrunner_castlist::CastlistError<P, T>,
    },

    /// The file that an export was to be laid over cannot be used.
    #[cfg(feature = "castlist")]
    #[error(transparent)]
    CastBotFile(#[from] showrunner_castlist::CastBotFileError),

    /// A swap was not undone.
    #[cfg(feature = "castlist")]
    #[error(transparent)]
    Undo(#[from] showrunner_castlist::UndoError<P, T>),

    /// An Avalon lobby or game refused a command.
    #[cfg(feature = "avalon")]
    #[error(transparent)]
    Avalon(#[from] crate::AvalonError<P>),

    /// A rotation was not opened, or refused a command.
    #[cfg(feature = "rotation")]
    #[error(transparent)]
    Rotation(#[from] crate::RotationError<P>),

    // Keeps both parameters in use whichever features are on. It cannot be made.
    #[doc(hidden)]
    #[error("{0}")]
    Never(Infallible, PhantomData<(P, T)>),
}

/// Why a record cannot be stored, or read back.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// A guild's or a game's id cannot be part of a key.
    #[error("an id may have at most {MAX_ID_BYTES} bytes and no NUL character; use a shorter one")]
    BadId,
    /// The record is damaged, or was saved with other id types.
    #[error("the record {key} cannot be read ({reason}); restore it from a backup")]
    #[non_exhaustive]
    Unreadable {
        /// Which record.
        key: Key,
        /// What is wrong with it.
        reason: String,
    },
    /// The record was saved by a later release.
    #[error("the record {key} has format {format}, which is newer than this; upgrade showrunner")]
    #[non_exhaustive]
    NewerFormat {
        /// Which record.
        key: Key,
        /// The format it has.
        format: u32,
    },
    /// A record was to be set aside, but it is missing or can be read.
    #[error("the record {key} is not damaged, so it stays as it is")]
    #[non_exhaustive]
    NotDamaged {
        /// Which record.
        key: Key,
    },
    /// An id's `Serialize` failed.
    #[error("the record {key} cannot be written as JSON ({reason}); check how its ids serialise")]
    #[non_exhaustive]
    Unwritable {
        /// Which record.
        key: Key,
        /// What went wrong.
        reason: String,
    },
}
