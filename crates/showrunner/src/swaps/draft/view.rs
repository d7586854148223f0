//! What a draft shows and announces.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use showrunner_castlist::SwapNumber;
use showrunner_swap::Rule;

use crate::{GuildRole, Portrait};

/// A draft as anyone may see it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DraftStatus<P, T> {
    /// The swap's number.
    pub number: SwapNumber,
    /// Each tribe with its captain, then their picks in order.
    pub tribes: Vec<(GuildRole<T>, Vec<Portrait<P>>)>,
    /// Who has not been picked, in order of id.
    pub available: Vec<Portrait<P>>,
    /// Those of them whom the captain may pick now: all, unless the draft has rules.
    pub offered: Vec<Portrait<P>>,
    /// The pick that is due, or none once the ceremony has taken over.
    pub due: Option<DuePick<P, T>>,
}

/// The pick that a draft waits for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DuePick<P, T> {
    /// Which pick it is, from 1.
    pub position: usize,
    /// How many picks the draft has.
    pub of: usize,
    /// Who picks.
    pub captain: Portrait<P>,
    /// Their tribe.
    pub tribe: GuildRole<T>,
    /// When the pick is drawn for them, if the draft has a time limit.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "optional_millis")]
    pub deadline: Option<SystemTime>,
}

/// One message of a draft. A captain's last pick has none: the ceremony follows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DraftEvent<P, T> {
    /// The draft begins.
    #[non_exhaustive]
    Opened {
        /// The captains with their tribes, in the order of the first round.
        captains: Vec<(Portrait<P>, GuildRole<T>)>,
        /// The first pick.
        due: Box<DuePick<P, T>>,
    },
    /// A captain has picked.
    #[non_exhaustive]
    Picked {
        /// Who was picked.
        player: Portrait<P>,
        /// For which tribe.
        tribe: GuildRole<T>,
        /// The next pick.
        due: Box<DuePick<P, T>>,
    },
    /// A host has cancelled the draft, and the tribes stay as they were.
    Cancelled,
    /// A captain ran out of time, and their pick was drawn.
    #[non_exhaustive]
    Drawn {
        /// Who was drawn.
        player: Portrait<P>,
        /// For which tribe.
        tribe: GuildRole<T>,
        /// The next pick, or none if the ceremony follows.
        due: Option<Box<DuePick<P, T>>>,
    },
    /// A host has taken a player out of the draft, or they have left the game.
    #[non_exhaustive]
    Withdrawn {
        /// Who is out.
        player: Portrait<P>,
        /// Who takes over which tribe, if that was a captain.
        new_captain: Option<Box<(Portrait<P>, GuildRole<T>)>>,
        /// The next pick, or none if the ceremony follows.
        due: Option<Box<DuePick<P, T>>>,
    },
}

impl<P, T> DraftEvent<P, T> {
    pub(crate) fn stored_format(&self) -> u32 {
        match self {
            Self::Opened { due, .. } | Self::Picked { due, .. } if due.deadline.is_none() => 1,
            Self::Cancelled => 1,
            _ => 2,
        }
    }
}

/// What came of [withdrawing](crate::Showrunner::withdraw_from_draft) a player.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DraftWithdrawal<P, T> {
    /// The draft without them.
    pub draft: DraftStatus<P, T>,
    /// The rules that could not hold without them, and were given up. Rules can be private, so the
    /// players are not told.
    pub given_up: Vec<Rule<P, T>>,
}

mod optional_millis {
    use std::time::SystemTime;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::UnixMillis;

    #[expect(clippy::ref_option, reason = "serde passes a reference to the field")]
    pub(super) fn serialize<S: Serializer>(
        time: &Option<SystemTime>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        time.map(UnixMillis::from).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<SystemTime>, D::Error> {
        Ok(Option::<UnixMillis>::deserialize(from)?.map(SystemTime::from))
    }
}
