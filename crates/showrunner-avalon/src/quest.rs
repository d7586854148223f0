//! The five quests, their public record, and how a game ends.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Card, Side, opaque_debug};

pub(crate) const QUESTS: usize = 5;
/// Successes or failures that decide the quests.
pub(crate) const QUESTS_TO_WIN: usize = 3;
/// Proposals that one quest can take.
pub(crate) const PROPOSALS: usize = 5;

/// The team size of a quest, numbered from 1.
pub(crate) const fn team_size(players: usize, quest: usize) -> usize {
    let sizes = match players {
        5 => [2, 3, 2, 3, 3],
        6 => [2, 3, 4, 3, 4],
        7 => [2, 3, 3, 4, 4],
        _ => [3, 4, 4, 5, 5],
    };
    sizes[quest - 1]
}

pub(crate) const fn fails_needed(players: usize, quest: usize) -> usize {
    if quest == 4 && players >= 7 { 2 } else { 1 }
}

/// One of the five quests, played or still to come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quest<P> {
    /// How many players go.
    pub team_size: usize,
    /// How many fail cards sink it.
    pub fails_needed: usize,
    /// The teams proposed so far, oldest first.
    pub proposals: Vec<Proposal<P>>,
    /// How it went, once every card is in.
    pub result: Option<QuestResult>,
    /// Whose card Excalibur turned over.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    pub turned_over: Option<P>,
}

/// A card that Excalibur turned over, as its holder or the card's owner sees it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TurnedCard<P> {
    /// On which quest, from 1.
    pub quest: usize,
    /// Whose card it was.
    pub player: P,
    /// What it was before. Moregano's fail is a fail to her, and a success to the holder.
    pub was: Card,
}
opaque_debug!(TurnedCard);

/// A team that a leader put forward.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proposal<P> {
    /// Who proposed it.
    pub leader: P,
    /// Its members, in seating order.
    pub team: Vec<P>,
    /// The votes. `None` until all are in, and for a fifth proposal that passed without a vote.
    pub ballot: Option<Ballot<P>>,
    /// The member who was given Excalibur.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    pub excalibur: Option<P>,
}

/// Everyone's votes on one proposal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ballot<P> {
    /// Who approved, in seating order.
    pub approved_by: Vec<P>,
    /// Who rejected, in seating order.
    pub rejected_by: Vec<P>,
    /// Whether a strict majority approved.
    pub approved: bool,
}

/// How a quest went. Who played which card stays secret until the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct QuestResult {
    /// How many cards counted as fails.
    pub fails: usize,
    /// Whether they were too few to sink it.
    pub succeeded: bool,
}

/// Who won, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The winning side.
    pub winner: Side,
    /// What decided it.
    pub reason: WinReason,
}

/// What decided a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WinReason {
    /// Three quests succeeded, and the assassin missed or there was none.
    ThreeSuccesses,
    /// Three quests failed.
    ThreeFails,
    /// Three quests succeeded, but the assassin named Merlin.
    MerlinAssassinated,
    /// Five proposals in a row were rejected.
    FiveRejections,
    /// Three quests succeeded, but the assassin named Tristan and Isolde.
    LoversAssassinated,
    /// Three quests succeeded, but the assassin named Guinevere.
    GuinevereAssassinated,
    /// Three quests succeeded, but the assassin named the Cleric and another good player's role.
    ClericAssassinated,
}

impl From<WinReason> for Outcome {
    fn from(reason: WinReason) -> Self {
        let winner = if reason == WinReason::ThreeSuccesses { Side::Good } else { Side::Evil };
        Self { winner, reason }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.reason {
            WinReason::ThreeSuccesses => "Good wins: three quests succeeded",
            WinReason::ThreeFails => "Evil wins: three quests failed",
            WinReason::MerlinAssassinated => "Evil wins: the assassin found Merlin",
            WinReason::FiveRejections => "Evil wins: five teams in a row were rejected",
            WinReason::LoversAssassinated => "Evil wins: the assassin found Tristan and Isolde",
            WinReason::GuinevereAssassinated => "Evil wins: the assassin found Guinevere",
            WinReason::ClericAssassinated => {
                "Evil wins: the assassin found the Cleric and one more role"
            }
        })
    }
}
