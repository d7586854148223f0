//! What a front end may show of a channel's game.

use serde::{Deserialize, Serialize};

use crate::ChannelId;
use crate::avalon::{GameOverView, PrivateEvent, PublicEvent, PublicView, RoleConfig, RoleView};

/// Names one game, so that a button left over from it cannot act on the channel's next.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AvalonId {
    channel: ChannelId,
    number: u32,
}

impl AvalonId {
    /// Puts an id together again from its two parts.
    pub fn new(channel: ChannelId, number: u32) -> Self {
        Self { channel, number }
    }

    /// Where the game is played.
    pub fn channel(&self) -> &ChannelId {
        &self.channel
    }

    /// What tells it from the channel's other games. It is random, and not a count.
    pub fn number(&self) -> u32 {
        self.number
    }
}

/// A channel's latest game, as anybody may see it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct AvalonTable<P> {
    /// Which game it is.
    pub id: AvalonId,
    /// Who opened it or, if they left the lobby, who has been in it longest. The use cases give
    /// the host no rights: a front end decides who may configure, start and abandon.
    pub host: P,
    /// How far it has come.
    pub state: AvalonState<P>,
}

/// How far a game has come.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum AvalonState<P> {
    /// Players are gathering.
    #[non_exhaustive]
    Lobby {
        /// Who has joined, earliest first.
        players: Vec<P>,
        /// The options so far, which need not suit that many players yet.
        config: RoleConfig,
    },
    /// The roles are dealt.
    Playing(Box<PublicView<P>>),
    /// One side has won.
    Over(Box<GameOverView<P>>),
    /// It was called off, and its roles are forgotten.
    Abandoned,
}

/// News of a game. `Dealt` and `Learned` go to one player, and the rest to the channel.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AvalonEvent<P> {
    /// A lobby has opened, with its host as the only player.
    #[non_exhaustive]
    Opened {
        /// Who opened it.
        host: P,
        /// The options that it starts with.
        config: RoleConfig,
    },
    /// The roles are dealt, and the first leader is to propose.
    Started(Box<PublicView<P>>),
    /// One player's role. Everyone gets one, in seating order.
    Dealt(RoleView<P>),
    /// A player has moved.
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
    Abandoned,
}
