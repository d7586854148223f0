//! What a front end gives to the rotation use cases, and gets back.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::rotation::{Holder, Outcome, Rotation, RotationSetup, Turn};
use crate::{ChannelId, Id, RotationId, UnixMillis};

/// A rotation to open. Its teams, if it has any, are named by text.
#[derive(Debug, Clone)]
#[must_use]
pub struct RotationRequest<P, T> {
    pub(super) host: P,
    pub(super) channel: ChannelId,
    pub(super) setup: RotationSetup<P>,
    pub(super) holder_role: Option<T>,
}

impl<P, T> RotationRequest<P, T> {
    /// `host` has a seat only if `setup` gives them one.
    pub fn new(host: P, channel: ChannelId, setup: RotationSetup<P>) -> Self {
        Self { host, channel, setup, holder_role: None }
    }

    /// Has the roster give this role to each holder for their turn, and take it back afterwards.
    /// Use a role that nothing else hands out.
    pub fn holder_role(mut self, role: T) -> Self {
        self.holder_role = Some(role);
        self
    }
}

/// A channel's rotation.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RotationTable<P, T> {
    /// Which rotation it is.
    pub id: RotationId,
    /// Who opened it. A front end decides what that allows them to do.
    pub host: P,
    /// The roster's role that holders are given, if any.
    pub holder_role: Option<T>,
    /// A copy of its state. Changing the copy changes nothing that is stored.
    pub rotation: Rotation<P>,
}

impl<P: Id, T> RotationTable<P, T> {
    /// The current turn, as it is announced.
    pub fn turn_view(&self) -> TurnView<P> {
        let rotation = &self.rotation;
        TurnView {
            round: rotation.round(),
            turn: rotation.turn(),
            holders: rotation.holders(),
            next: rotation.next_holders(),
            playing_team: rotation.playing_team().cloned(),
            deadline: rotation.deadline().map(UnixMillis::from),
        }
    }
}

/// What a command did to a channel's rotation.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RotationUpdate<P, T> {
    /// Whether it took effect, and whose role changed.
    pub outcome: Outcome<P>,
    /// The rotation afterwards.
    pub table: RotationTable<P, T>,
}

/// One turn of a rotation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TurnView<P> {
    /// The round, or 0 before the first.
    pub round: u64,
    /// What a command names to end it.
    pub turn: Turn,
    /// Who holds the roles that have a count.
    pub holders: Vec<Holder<P>>,
    /// Who will hold them next, where that is known.
    pub next: Option<Vec<Holder<P>>>,
    /// The team whose turn it is, if teams take turns.
    pub playing_team: Option<String>,
    deadline: Option<UnixMillis>,
}

impl<P> TurnView<P> {
    /// When the turn ends, if its clock is running.
    pub fn deadline(&self) -> Option<SystemTime> {
        self.deadline.map(SystemTime::from)
    }
}

/// News of a rotation, for its channel.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RotationEvent<P> {
    /// It has opened, with this first turn.
    Opened(TurnView<P>),
    /// A new turn has started.
    Turn(TurnView<P>),
    /// It is paused.
    Paused(TurnView<P>),
    /// It goes on after a pause.
    Resumed(TurnView<P>),
    /// It has ended.
    #[non_exhaustive]
    Ended {
        /// How many rounds it had.
        rounds: u64,
    },
}
