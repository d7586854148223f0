//! What a move makes known, and to whom.

use serde::{Deserialize, Serialize};

use crate::{Ballot, Finding, Inspection, Phase, QuestResult, Step, opaque_debug};

/// News from a move. How many events a move causes, and who gets them, is never a secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event<P> {
    /// For everyone, spectators included.
    Public(PublicEvent<P>),
    /// For one player alone.
    #[non_exhaustive]
    Private {
        /// Who may see it.
        to: P,
        /// What they learn.
        event: PrivateEvent<P>,
    },
}

impl<P: PartialEq> Event<P> {
    /// Whether `viewer`, who need not have a seat, may see this event.
    pub fn is_visible_to(&self, viewer: &P) -> bool {
        match self {
            Self::Public(_) => true,
            Self::Private { to, .. } => to == viewer,
        }
    }
}

/// News for everyone. Lists of players are in seating order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PublicEvent<P> {
    /// The leader named a team.
    #[non_exhaustive]
    Proposed {
        /// Who named it.
        leader: P,
        /// Its members.
        team: Vec<P>,
    },
    /// That was the fifth proposal, which the house rule sends without a vote.
    PassedUnvoted,
    /// This player has voted, one way or the other.
    Voted(P),
    /// The last vote is in, and all are shown together.
    VotesRevealed(Ballot<P>),
    /// This player has played a card.
    CardPlayed(P),
    /// The last card is in.
    #[non_exhaustive]
    QuestEnded {
        /// Which quest, from 1.
        quest: usize,
        /// How it went.
        result: QuestResult,
    },
    /// The Lady's holder looked at a player, who now holds her.
    Inspected(Inspection<P>),
    /// The assassin named a player, which ends the game.
    #[non_exhaustive]
    Assassinated {
        /// Who had the duty.
        assassin: P,
        /// Whom they named.
        target: P,
    },
    /// The game moved on. This is the last event of a move that completes a step.
    #[non_exhaustive]
    StepBegan {
        /// The step that moves must now name.
        step: Step,
        /// What it asks, or that the game is over.
        phase: Phase<P>,
    },
}

/// News for one player.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PrivateEvent<P> {
    /// What the Lady of the Lake showed her holder.
    LadyShowed(Finding<P>),
}
opaque_debug!(PrivateEvent);
