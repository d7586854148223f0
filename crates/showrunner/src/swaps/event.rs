//! What a ceremony tells players and hosts.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use showrunner_castlist::SwapEffect;
use showrunner_swap::{Method, Outcome, StepKey};

use crate::GuildRole;

/// How a player looked when the ceremony began, so that a reveal needs no look-up.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Portrait<P> {
    /// Who it is.
    pub id: P,
    /// The name to show. Players choose it, so show it as plain text.
    pub name: String,
    /// The address of their picture.
    pub avatar: Option<String>,
}

/// One message of a ceremony.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CeremonyEvent<P, T> {
    /// The ceremony begins.
    #[non_exhaustive]
    Opening {
        /// The destinations. A merge has one.
        tribes: Vec<GuildRole<T>>,
        /// How many reveals follow.
        reveal_count: usize,
        /// The pause between them.
        #[serde(with = "crate::time::duration_millis")]
        pace: Duration,
        /// Whether the tribes are only groups for a while.
        is_temporary: bool,
    },
    /// One player learns their tribe.
    #[non_exhaustive]
    Reveal {
        /// Who is revealed.
        player: Portrait<P>,
        /// Where they go.
        tribe: GuildRole<T>,
        /// Which reveal this is, from 1. That of a player who has left the game is passed over.
        position: usize,
        /// How many reveals there are.
        of: usize,
    },
    /// These players have no tribe until the host places them.
    #[non_exhaustive]
    Leftovers {
        /// Who is left over.
        players: Vec<Portrait<P>>,
        /// Whether they wait in exile.
        exiled: bool,
    },
    /// The swap is applied.
    Summary(Box<SwapSummary<P, T>>),
    /// The host cancelled, and the roles are back as they were.
    #[non_exhaustive]
    Cancelled {
        /// The role changes that were needed for that, and could not be made.
        skipped: Vec<SkippedRole<P, T>>,
    },
    /// A step was refused, and nothing happens until a host retries it, skips it or cancels.
    ///
    /// This goes both to the channel and to the host, since the channel may be what is wrong.
    #[non_exhaustive]
    Blocked {
        /// The step to retry or skip.
        key: StepKey,
        /// What the port said.
        reason: String,
    },
}

/// What really happened in a swap.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SwapSummary<P, T> {
    /// How the players were allocated.
    pub method: Method,
    /// Whether the tribes were replaced, and under which name the old ones are archived.
    pub effect: SwapEffect,
    /// Each destination with the players whom the swap put or kept there.
    pub tribes: Vec<(GuildRole<T>, Vec<Portrait<P>>)>,
    /// The players whom the host has yet to place.
    pub unplaced: Vec<Portrait<P>>,
    /// The players who got no seat after all, because they left the game during the ceremony.
    pub gone: Vec<Portrait<P>>,
    /// The role changes that were not made.
    pub skipped: Vec<SkippedRole<P, T>>,
    /// Whether a new season began during the ceremony, so that the swap changed no castlist.
    pub season_over: bool,
    /// The reference to the receipt of a verifiable draw.
    pub receipt: Option<String>,
}

/// A role change that a ceremony had to do without.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SkippedRole<P, T> {
    /// Whose role it is.
    pub player: Portrait<P>,
    /// Which role.
    pub tribe: GuildRole<T>,
    /// Whether they should have gained the role, rather than lost it.
    pub is_grant: bool,
    /// Why that did not happen.
    pub outcome: Outcome,
}
