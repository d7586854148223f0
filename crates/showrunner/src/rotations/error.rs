use crate::rotation::{CommandError, SetupError};

/// Why a channel's rotation was not opened, or refused a command.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RotationError<P> {
    /// The channel has a rotation that has not ended.
    #[error("this channel already has a rotation; end it, or use another channel")]
    ChannelBusy,
    /// The rotation has ended, or never existed.
    #[error("that rotation has ended; start a new one")]
    UnknownRotation,
    /// The rules name a custom order that this process does not know.
    #[error("no custom order is called {0:?}; register it with `Builder::rotation_order`")]
    UnknownOrder(String),
    /// The table cannot be seated.
    #[error(transparent)]
    Setup(#[from] SetupError<P>),
    /// The rules refuse a command.
    #[error(transparent)]
    Command(#[from] CommandError<P>),
}
