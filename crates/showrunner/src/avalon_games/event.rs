//! What a table announces.

use serde::{Deserialize, Serialize};

use super::AvalonTimers;
use crate::avalon::{
    Finding, GameOverView, PrivateEvent, PublicEvent, PublicView, RoleConfig, RoleView, Secrets,
    StepKind, TurnedCard,
};

/// News of a game. `Dealt`, `Learned` and `Inherited` go to one player, and the rest to the channel.
///
/// Those after `Cancelled` come only from an [attended](crate::AvalonRequest::attended) table, or
/// from a use case that says so.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AvalonEvent<P> {
    /// A lobby has opened.
    #[non_exhaustive]
    Opened {
        /// Who opened it.
        host: P,
        /// The options that it starts with.
        config: RoleConfig,
        /// Who else is in it already, as in a rematch.
        #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
        guests: Vec<P>,
        /// Its timers, if it is attended.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        timers: Option<Box<AvalonTimers>>,
    },
    /// The roles are dealt, and the first leader is to propose.
    Started(Box<PublicView<P>>),
    /// One player's role. Everyone gets one, in seating order.
    Dealt(RoleView<P>),
    /// A player has moved, or a step's time has run out.
    #[non_exhaustive]
    Moved {
        /// What that made public.
        events: Vec<PublicEvent<P>>,
        /// The game after the move.
        view: Box<PublicView<P>>,
    },
    /// What a move showed to one player.
    Learned(PrivateEvent<P>),
    /// One side has won, and every role is revealed.
    Ended(Box<GameOverView<P>>),
    /// The lobby or game was called off.
    Cancelled,
    /// This player has joined the lobby.
    Joined(P),
    /// A player is out of the lobby.
    #[non_exhaustive]
    Left {
        /// Who.
        player: P,
        /// Why.
        why: AvalonLeaving,
    },
    /// The host has gone, and this player takes over.
    NewHost(P),
    /// The open step is still waiting. Whoever it [awaits](crate::avalon::Phase::awaited) may be
    /// named. If that is nobody, remind every player alike.
    Reminder(Box<PublicView<P>>),
    /// A step's time has run out. The `Moved` that follows has the moves that were made.
    #[non_exhaustive]
    TimedOut {
        /// What the step asked.
        kind: StepKind,
        /// Who had not answered. It is empty for a quest and for the assassination.
        players: Vec<P>,
    },
    /// The timers and reminders have stopped.
    #[non_exhaustive]
    Paused {
        /// Who stopped them.
        by: P,
    },
    /// The timers run again.
    #[non_exhaustive]
    Resumed {
        /// Who started them. `None` if they had waited for messages that were stuck.
        by: Option<P>,
    },
    /// Someone offers to take a seat.
    #[non_exhaustive]
    SeatOffered {
        /// What an answer has to name.
        offer: SeatOffer,
        /// Who offers.
        substitute: P,
        /// Whose seat it is.
        holder: P,
        /// How many of the other players have to agree, if the holder does not answer.
        needed: usize,
    },
    /// The holder refused an offer, or the substitute withdrew it.
    #[non_exhaustive]
    OfferClosed {
        /// Who had offered.
        substitute: P,
        /// Who keeps the seat.
        holder: P,
    },
    /// A seat has changed hands.
    #[non_exhaustive]
    Substituted {
        /// Who has it now.
        substitute: P,
        /// Who had it.
        replaced: P,
        /// The game with its new player.
        view: Box<PublicView<P>>,
    },
    /// All that a substitute's seat knows. It is one message, however much that is.
    #[non_exhaustive]
    Inherited {
        /// The seat's role as it is now.
        role: Box<RoleView<P>>,
        /// What checks have shown it.
        findings: Vec<Finding<P>>,
        /// What Excalibur has shown it.
        turned_cards: Vec<TurnedCard<P>>,
    },
    /// A player has voted on ending the game, and it goes on for now.
    #[non_exhaustive]
    EndVoted {
        /// Who.
        player: P,
        /// How.
        vote: EndVote,
        /// How many now want to end it.
        votes: usize,
        /// How many it takes.
        needed: usize,
    },
    /// The lobby or game has ended with no winner, and its roles are forgotten.
    Closed(AvalonClosure),
    /// The players ended the game with no winner, and chose to see the roles as they were dealt.
    Revealed(Box<Secrets<P>>),
}

impl<P> AvalonEvent<P> {
    /// The lowest format of a record that can hold it.
    pub(crate) fn stored_format(&self) -> u32 {
        match self {
            Self::Opened { config, guests, timers: None, .. } if guests.is_empty() => {
                config.stored_format()
            }
            Self::Started(view) | Self::Moved { view, .. } => view.config.stored_format(),
            Self::Dealt(view) => view.stored_format(),
            Self::Learned(event) => event.stored_format(),
            Self::Ended(ending) => ending.stored_format(),
            Self::Cancelled => 1,
            _ => 2,
        }
    }
}

/// Why a player is out of a lobby.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AvalonLeaving {
    /// They chose to leave it.
    Chose,
    /// They were [removed](crate::Showrunner::remove_from_avalon).
    Removed,
    /// They have left the guild.
    LeftGuild,
}

/// Why a lobby or game ended with no winner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AvalonClosure {
    /// Nothing changed in the lobby for [too long](AvalonTimers::close_lobby_after).
    IdleLobby,
    /// Two votes ran out with nobody acting between them, or a new lobby took the place of a table
    /// that had slept for a week.
    Abandoned,
    /// The players [voted](crate::Showrunner::vote_to_end_avalon) for it.
    Vote,
}

/// A player's vote on ending their game early.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EndVote {
    /// Go on. It takes back an earlier vote.
    PlayOn,
    /// End it, and keep the roles hidden.
    HideRoles,
    /// End it, and show the roles.
    ShowRoles,
}

/// Names one offer to take a seat, so that a late answer cannot agree to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SeatOffer(pub(super) u32);
