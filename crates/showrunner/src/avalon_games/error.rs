use crate::avalon::{MAX_PLAYERS, MoveError, SetupError};

/// Why an Avalon lobby or game refused a command. Show it only to whoever gave the command.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AvalonError<P> {
    /// The channel has a lobby, or a game that is not over.
    #[error("this channel already has an Avalon game; finish or cancel it, or use another channel")]
    ChannelBusy,
    /// The game was cancelled, pruned or followed by another, or never existed.
    #[error("that game is gone; open a new one")]
    UnknownGame,
    /// Only a lobby can do that.
    #[error("the game has already started")]
    AlreadyStarted,
    /// A lobby cannot do that.
    #[error("the game has not started yet")]
    NotStarted,
    /// The player is in the lobby already.
    #[error("you have already joined")]
    AlreadyJoined,
    /// The player is not in the lobby.
    #[error("you have not joined this game")]
    NotJoined,
    /// The lobby has no free seat.
    #[error("all {MAX_PLAYERS} seats are taken")]
    LobbyFull,
    /// The options cannot be dealt to the lobby's players.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The rules refuse a move.
    #[error(transparent)]
    Move(#[from] MoveError<P>),
    /// A length is outside the bounds of [`AvalonTimers`](crate::AvalonTimers).
    #[error("a timer must last from 10 seconds to 7 days")]
    TimerOutOfRange,
    /// The game is not [attended](crate::AvalonRequest::attended).
    #[error("this game has no timers or reminders")]
    NoTimers,
    /// The substitute has held another seat in this game.
    #[error(
        "you know the secrets of another seat in this game, so you can only go back to that one"
    )]
    KnowsAnotherSeat,
    /// The offer was accepted, refused or replaced, or never made.
    #[error("that offer is no longer open")]
    UnknownOffer,
}
