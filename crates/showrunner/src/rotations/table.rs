//! What a front end gives to the rotation use cases, and gets back.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::rotation::{
    Cause, Holder, Length, Outcome, Rotation, RotationSetup, Standing, TeamStanding, Turn,
};
use crate::{ChannelId, Id, RotationId, UnixMillis};

/// A rotation to open. Its teams, if it has any, are named by text.
#[derive(Debug, Clone)]
#[must_use]
pub struct RotationRequest<P, T> {
    pub(super) host: P,
    pub(super) channel: ChannelId,
    pub(super) setup: RotationSetup<P>,
    pub(super) holder_role: Option<T>,
    pub(super) unseats_departed: bool,
}

impl<P, T> RotationRequest<P, T> {
    /// `host` has a seat only if `setup` gives them one.
    pub fn new(host: P, channel: ChannelId, setup: RotationSetup<P>) -> Self {
        Self { host, channel, setup, holder_role: None, unseats_departed: false }
    }

    /// Has the roster give this role to each holder for their turn, and take it back afterwards.
    /// Use a role that nothing else hands out.
    pub fn holder_role(mut self, role: T) -> Self {
        self.holder_role = Some(role);
        self
    }

    /// Takes the seat of anyone who [has left the guild](crate::Roster::has_left), when a turn would
    /// go to them or theirs runs out. It costs a lookup or two a turn. By default nobody is asked about.
    pub fn unseat_departed(mut self, unseat: bool) -> Self {
        self.unseats_departed = unseat;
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
    pub(super) unseats_departed: bool,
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
            cause: rotation.cause(),
            length: rotation.rules().length(),
            lap: rotation.lap(),
            is_last: rotation.is_last_round(),
        }
    }

    /// The news that it has ended.
    pub(super) fn ending(&self) -> RotationEvent<P> {
        let (rotation, rules) = (&self.rotation, self.rotation.rules());
        let is_a_game = rules.length().is_some() || rules.explains_turns();
        let lines = is_a_game.then(|| (rotation.standings(), rotation.team_standings()));
        let (standings, teams) = lines.unwrap_or_default();
        RotationEvent::Ended { rounds: rotation.round(), standings, teams }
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
    /// What began it, if the rules [explain turns](crate::rotation::RulesSetup::explain_turns).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// How long the game lasts, if it ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<Length>,
    /// The lap, if that length is in laps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lap: Option<u64>,
    /// Whether the game ends with this round, if nobody comes or goes first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_last: bool,
}

impl<P> TurnView<P> {
    /// When the turn ends, if its clock is running.
    pub fn deadline(&self) -> Option<SystemTime> {
        self.deadline.map(SystemTime::from)
    }
}

/// What a player scored in one turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TurnPoints<P> {
    /// The player.
    pub player: P,
    /// What was added to their score.
    pub points: i64,
}

/// News of a rotation, for its channel. None of it holds a turn's secret.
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
        /// The final standings. Empty unless the rules have a length, or explain turns.
        #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
        standings: Vec<Standing<P>>,
        /// The same for its teams.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        teams: Vec<TeamStanding>,
    },
    /// The round has started over, as this new turn.
    Restarted(TurnView<P>),
    /// It has paused itself, after a lap with no sign of life.
    Idle(TurnView<P>),
    /// A turn has ended with points. The next turn, or the end, follows.
    #[non_exhaustive]
    Scored {
        /// The turn that they were for.
        turn: Turn,
        /// Who got what, as it was given.
        points: Vec<TurnPoints<P>>,
    },
    /// Players have left the guild, and so lost their seats.
    #[non_exhaustive]
    Departed {
        /// Who.
        players: Vec<P>,
    },
}

impl<P> RotationEvent<P> {
    /// The lowest format of a record that can hold it.
    pub(crate) fn stored_format(&self) -> u32 {
        let is_plain = match self {
            Self::Opened(turn) | Self::Turn(turn) | Self::Paused(turn) | Self::Resumed(turn) => {
                turn.cause.is_none() && turn.length.is_none()
            }
            Self::Ended { standings, .. } => standings.is_empty(),
            Self::Restarted(_) | Self::Idle(_) | Self::Scored { .. } | Self::Departed { .. } => {
                false
            }
        };
        if is_plain { 1 } else { 2 }
    }
}
