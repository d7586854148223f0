//! What a front end may show of a channel's game.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::AvalonTimers;
use crate::avalon::{GameOverView, PublicView, RoleConfig, Secrets};
use crate::{AvalonId, ChannelId};

/// A name is cut to this many characters.
const LONGEST_NAME: usize = 100;

/// An Avalon lobby to open.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct AvalonRequest<P> {
    pub(super) host: P,
    pub(super) channel: ChannelId,
    pub(super) config: RoleConfig,
    pub(super) timers: Option<AvalonTimers>,
    pub(super) keeps_records: bool,
    pub(super) host_name: String,
}

impl<P> AvalonRequest<P> {
    /// `host` is the first player. The lobby can change `config` until the deal.
    pub fn new(host: P, channel: ChannelId, config: RoleConfig) -> Self {
        Self { host, channel, config, timers: None, keeps_records: false, host_name: String::new() }
    }

    /// Has the library look after the table. It keeps these timers, announces who joins and leaves
    /// the lobby, drops those who have left the guild, and lets a new lobby replace it if it is
    /// abandoned.
    pub fn attended(self, timers: AvalonTimers) -> Self {
        Self { timers: Some(timers), ..self }
    }

    /// Says whether its result counts in the guild's [records](crate::Showrunner::avalon_record).
    pub fn keep_records(self, keeps_records: bool) -> Self {
        Self { keeps_records, ..self }
    }

    /// Gives the [name](AvalonTable::names) that the host goes by.
    pub fn host_name(self, name: impl Into<String>) -> Self {
        Self { host_name: name.into(), ..self }
    }
}

/// What a player is called at a table. Two may share a name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct AvalonName<P> {
    /// The player.
    pub id: P,
    /// Their name, cut to 100 characters. It is their id once they are
    /// [forgotten](crate::Showrunner::forget_player).
    pub name: String,
    /// Never set. It gives this the stored shape of a portrait, by which forgetting finds a name.
    avatar: Option<String>,
}

impl<P> AvalonName<P> {
    /// `None` for a blank name.
    pub(super) fn new(id: P, name: &str) -> Option<Self> {
        let name: String = name.trim().chars().take(LONGEST_NAME).collect();
        (!name.is_empty()).then_some(Self { id, name, avatar: None })
    }
}

/// A channel's latest game, as anybody may see it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct AvalonTable<P> {
    /// Which game it is.
    pub id: AvalonId,
    /// Who opened it or, if they have gone, the first of its players. The use cases give the host
    /// no rights: a front end decides who may configure, start and cancel.
    pub host: P,
    /// How far it has come.
    pub state: AvalonState<P>,
    /// When the Merlin quiz closes at the latest, while it is open.
    pub quiz_closes: Option<SystemTime>,
    /// The names that it was given for its players. They fill the ending's nicknames, and go with
    /// every message.
    pub names: Vec<AvalonName<P>>,
    /// Its timers, if it is [attended](AvalonRequest::attended).
    pub timers: Option<AvalonTimers>,
    /// When those timers close the lobby or complete the open step, if they are going to.
    pub deadline: Option<SystemTime>,
    /// Whether they are [paused](crate::Showrunner::pause_avalon).
    pub is_paused: bool,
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
    /// The roles are dealt. If quests have a time limit, a quest awaits its whole team until it is
    /// over, so that nobody can tell whose card the timer played.
    Playing(Box<PublicView<P>>),
    /// One side has won.
    Over(Box<GameOverView<P>>),
    /// It was called off or closed, and its roles are forgotten.
    Cancelled,
    /// The players ended it with no winner, and chose to see the roles as they were dealt.
    Revealed(Box<Secrets<P>>),
}
