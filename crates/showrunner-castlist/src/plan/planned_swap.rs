//! A swap that waits for its moment.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::{check_episode, check_players};
use crate::limits::check_length;
use crate::swap::check_ceremony;
use crate::{CastlistError, MAX_TEXT_CHARS, SwapEffect, SwapNumber, millis};

/// When a planned swap is due.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trigger {
    /// Once this episode has begun.
    Episode(u32),
    /// From this time on.
    Time(#[serde(with = "millis")] SystemTime),
    /// Once eliminations have left this many players in the game, or fewer.
    PlayersLeft(usize),
}

/// How far a planned swap has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlanStatus {
    /// It waits for its trigger.
    Waiting,
    /// It came due but was not started, and waits for a host to start or drop it.
    Held,
    /// It began as the ceremony with this number. It never comes due again, even if that ceremony
    /// is cancelled or undone.
    Started(SwapNumber),
}

/// A swap or a merge to run later. It names no players: it draws from whoever is in the game then.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlannedSwap<P, T> {
    /// When it is due.
    pub trigger: Trigger,
    /// Who planned it, and so counts as having started it.
    pub by: P,
    /// The new tribes.
    pub destinations: Vec<T>,
    /// What it will do to the tribes in play.
    pub effect: SwapEffect,
    /// The name of the template to follow; a plain random draw without one.
    pub template: Option<String>,
    /// Whether players who do not divide evenly get no seat.
    pub leaves_odd_players: bool,
    /// Whether players lose the roles of their old tribes.
    pub removes_old_roles: bool,
    /// Where to hold the ceremony.
    pub channel: Option<String>,
    /// The pause between reveals, if not the usual one.
    #[serde(with = "millis::optional_span")]
    pub pace: Option<Duration>,
    /// Whether a merge is announced in one message, with no reveals.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub merges_in_one_message: bool,
}

impl<P, T> PlannedSwap<P, T> {
    /// A random draw into `destinations`. One destination makes a merge.
    pub fn new(
        trigger: Trigger,
        by: P,
        destinations: impl IntoIterator<Item = T>,
        effect: SwapEffect,
    ) -> Self {
        Self {
            trigger,
            by,
            destinations: destinations.into_iter().collect(),
            effect,
            template: None,
            leaves_odd_players: false,
            removes_old_roles: false,
            channel: None,
            pace: None,
            merges_in_one_message: false,
        }
    }

    /// Sets the name of the template to follow.
    #[must_use]
    pub fn template(self, name: impl Into<String>) -> Self {
        Self { template: Some(name.into()), ..self }
    }

    /// Sets whether players who do not divide evenly get no seat.
    #[must_use]
    pub fn leave_odd_players(self, leaves_odd_players: bool) -> Self {
        Self { leaves_odd_players, ..self }
    }

    /// Sets whether players lose the roles of their old tribes.
    #[must_use]
    pub fn remove_old_roles(self, removes_old_roles: bool) -> Self {
        Self { removes_old_roles, ..self }
    }

    /// Sets where to hold the ceremony.
    #[must_use]
    pub fn channel(self, channel: impl Into<String>) -> Self {
        Self { channel: Some(channel.into()), ..self }
    }

    /// Sets the pause between reveals.
    #[must_use]
    pub fn pace(self, pace: Duration) -> Self {
        Self { pace: Some(pace), ..self }
    }

    pub(crate) fn stored_format(&self) -> u32 {
        if self.merges_in_one_message { 2 } else { self.effect.stored_format() }
    }
}

impl<P, T: Clone + Ord> PlannedSwap<P, T> {
    pub(super) fn check(&self) -> Result<(), CastlistError<P, T>> {
        check_ceremony(&self.destinations, self.template.as_deref(), None)?;
        check_length("channel's id", self.channel.as_deref(), MAX_TEXT_CHARS)?;
        match self.trigger {
            _ if self.destinations.is_empty() => Err(CastlistError::NoDestination),
            Trigger::Episode(episode) => check_episode(episode),
            Trigger::PlayersLeft(players) => check_players("number of players left", players),
            Trigger::Time(_) => Ok(()),
        }
    }
}
