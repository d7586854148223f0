//! What a front end may show of a channel's game.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::avalon::{GameOverView, PrivateEvent, PublicEvent, PublicView, RoleConfig, RoleView};
use crate::{AvalonId, ChannelId};

/// An Avalon lobby to open.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct AvalonRequest<P> {
    pub(super) host: P,
    pub(super) channel: ChannelId,
    pub(super) config: RoleConfig,
}

impl<P> AvalonRequest<P> {
    /// `host` is the first player. The lobby can change `config` until the deal.
    pub fn new(host: P, channel: ChannelId, config: RoleConfig) -> Self {
        Self { host, channel, config }
    }
}

/// A channel's latest game, as anybody may see it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct AvalonTable<P> {
    /// Which game it is.
    pub id: AvalonId,
    /// Who opened it or, if they left the lobby, who has been in it longest. The use cases give
    /// the host no rights: a front end decides who may configure, start and cancel.
    pub host: P,
    /// How far it has come.
    pub state: AvalonState<P>,
    /// When the Merlin quiz closes at the latest, while it is open.
    pub quiz_closes: Option<SystemTime>,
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
    Cancelled,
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
    /// A player has moved, or the quiz's time has run out.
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
}

impl<P> AvalonEvent<P> {
    /// The lowest format of a record that can hold it.
    pub(crate) fn stored_format(&self) -> u32 {
        match self {
            Self::Opened { config, .. } => config.stored_format(),
            Self::Started(view) | Self::Moved { view, .. } => view.config.stored_format(),
            Self::Dealt(view) => view.stored_format(),
            Self::Learned(event) => event.stored_format(),
            Self::Ended(ending) => ending.stored_format(),
            Self::Cancelled => 1,
        }
    }
}
