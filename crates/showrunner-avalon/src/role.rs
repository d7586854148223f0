//! The character cards, and what follows from holding one.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Card;

/// The side that a player wins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Wins with three successful quests, if Merlin survives.
    Good,
    /// Wins with three failed quests, five rejections in a row, or Merlin's death.
    Evil,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Good => "good",
            Self::Evil => "evil",
        })
    }
}

/// A character card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Good. Sees evil, except Mordred and chaos Oberon.
    Merlin,
    /// Good. Sees Merlin and Morgana, but not which is which.
    Percival,
    /// Good. Sees nobody.
    Servant,
    /// Evil. Carries the duty of naming Merlin; without this card, another evil player does.
    Assassin,
    /// Evil. Looks like Merlin to Percival.
    Morgana,
    /// Evil. Hidden from Merlin.
    Mordred,
    /// Evil. Sees nobody, and is seen only by Merlin.
    #[serde(alias = "oberon")]
    OberonStandard,
    /// Evil. Sees nobody, and is seen by nobody.
    OberonChaos,
    /// Evil. Must fail every quest.
    Lunatic,
    /// Evil. Cannot fail the fourth or fifth quest.
    Brute,
    /// Evil, with no power.
    Minion,
}

// No match below has a catch-all arm: a new role does not compile until each question is answered.
impl Role {
    /// The side that this role wins with.
    pub const fn side(self) -> Side {
        match self {
            Self::Merlin | Self::Percival | Self::Servant => Side::Good,
            Self::Assassin
            | Self::Morgana
            | Self::Mordred
            | Self::OberonStandard
            | Self::OberonChaos
            | Self::Lunatic
            | Self::Brute
            | Self::Minion => Side::Evil,
        }
    }

    #[inline]
    pub(crate) const fn is_seen_by_merlin(self) -> bool {
        match self {
            Self::Assassin
            | Self::Morgana
            | Self::OberonStandard
            | Self::Lunatic
            | Self::Brute
            | Self::Minion => true,
            Self::Merlin | Self::Percival | Self::Servant | Self::Mordred | Self::OberonChaos => {
                false
            }
        }
    }

    /// Whether this role is among the evil players who know one another.
    #[inline]
    pub(crate) const fn conspires(self) -> bool {
        match self {
            Self::Assassin
            | Self::Morgana
            | Self::Mordred
            | Self::Lunatic
            | Self::Brute
            | Self::Minion => true,
            Self::Merlin
            | Self::Percival
            | Self::Servant
            | Self::OberonStandard
            | Self::OberonChaos => false,
        }
    }

    /// Whether this role may be shown to Merlin as a false lead.
    #[inline]
    pub(crate) fn can_be_framed(self) -> bool {
        self.side() == Side::Good && self != Self::Merlin
    }

    /// The cards that this role may play on a quest, numbered from 1.
    pub(crate) const fn cards(self, quest: usize) -> &'static [Card] {
        match self {
            Self::Merlin | Self::Percival | Self::Servant => &[Card::Success],
            Self::Lunatic => &[Card::Fail],
            Self::Brute if quest >= 4 => &[Card::Success],
            Self::Assassin
            | Self::Morgana
            | Self::Mordred
            | Self::OberonStandard
            | Self::OberonChaos
            | Self::Brute
            | Self::Minion => &[Card::Success, Card::Fail],
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Merlin => "Merlin",
            Self::Percival => "Percival",
            Self::Servant => "Loyal Servant",
            Self::Assassin => "Assassin",
            Self::Morgana => "Morgana",
            Self::Mordred => "Mordred",
            Self::OberonStandard => "Oberon",
            Self::OberonChaos => "Oberon (chaos)",
            Self::Lunatic => "Lunatic",
            Self::Brute => "Brute",
            Self::Minion => "Minion",
        })
    }
}
