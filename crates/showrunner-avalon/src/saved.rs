//! The stored form of a game: its deal and its moves, which loading plays again.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    Card, DealSetup, Game, Move, SetupError, SetupProblem, Vote,
    game::{Answers, Stage, Turn},
    opaque_debug,
    seats::{Seat, Seats},
};

/// The version of everything that this crate stores.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Format;

const FORMAT: u32 = 1;

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(FORMAT)
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            FORMAT => Ok(Self),
            other => Err(de::Error::custom(format_args!(
                "this is Avalon format {other}, and this release reads only format {FORMAT}: \
                 upgrade showrunner-avalon"
            ))),
        }
    }
}

/// A game with all its secrets, as it is stored, and not yet checked.
///
/// Deserialising a [`Game`] goes through this type. Deserialise it yourself to get a
/// [`SetupError`] that you can match on.
///
/// ```
/// use showrunner_avalon::{DealSetup, Game, Role::*};
///
/// let deal = DealSetup::new((0..).zip([Merlin, Assassin, Servant, Minion, Servant])).check()?;
/// let game = Game::with_leader(deal, &0)?;
/// let json = serde_json::to_string(&game.secret_state())?;
/// assert_eq!(serde_json::from_str::<Game<u8>>(&json)?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame<P> {
    format: Format,
    deal: DealSetup<P>,
    first_leader: P,
    /// One entry a step, by seat. The last may be a vote or a quest that is still open.
    steps: Vec<SavedStep>,
}
opaque_debug!(SavedGame);

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedStep {
    Proposal(Vec<Seat>),
    Vote { approve: Vec<Seat>, reject: Vec<Seat> },
    Quest { success: Vec<Seat>, fail: Vec<Seat> },
    Lady(Seat),
    Assassination(Seat),
}

impl From<Turn> for SavedStep {
    fn from(turn: Turn) -> Self {
        let list = |seats: Seats| seats.iter().collect();
        match turn {
            Turn::Proposal { team, .. } => Self::Proposal(list(team)),
            Turn::Vote(Answers { yes, no }) => Self::Vote { approve: list(yes), reject: list(no) },
            Turn::Quest(Answers { yes, no }) => Self::Quest { success: list(yes), fail: list(no) },
            Turn::Lady { target, .. } => Self::Lady(target),
            Turn::Assassination(target) => Self::Assassination(target),
        }
    }
}

impl<P: Clone + Ord> SavedGame<P> {
    /// Checks the deal, then plays every stored move by the rules.
    ///
    /// # Errors
    ///
    /// Whatever [`DealSetup::check`] refuses, or the first step that could not have happened.
    pub fn check(self) -> Result<Game<P>, SetupError> {
        let mut game = Game::with_leader(self.deal.check()?, &self.first_leader)?;
        for (index, saved) in self.steps.iter().enumerate() {
            let step = game.step();
            let is_last = index + 1 == self.steps.len();
            if game.replay(saved).is_none() || game.step() == step && !is_last {
                return Err(SetupProblem::IllegalHistory(step).into());
            }
        }
        Ok(game)
    }
}

impl<P: Clone + Ord> Game<P> {
    /// The whole game, to serialise into a store that no player can read.
    pub fn secret_state(&self) -> SavedGame<P> {
        let open = match self.stage {
            Stage::Vote { votes, .. } if votes.given() != Seats::NONE => Some(Turn::Vote(votes)),
            Stage::Quest { cards, .. } if cards.given() != Seats::NONE => Some(Turn::Quest(cards)),
            _ => None,
        };
        SavedGame {
            format: Format,
            deal: self.deal.secret_state(),
            first_leader: self.deal.player(self.first_leader),
            steps: self.turns.iter().copied().chain(open).map(SavedStep::from).collect(),
        }
    }

    /// `None` if any of the step's moves is refused.
    fn replay(&mut self, saved: &SavedStep) -> Option<()> {
        let step = self.step();
        let seating = self.deal.players().to_vec();
        let player = |&seat: &Seat| seating.get(seat).cloned();
        let mover = [self.waiting_for().first()?];
        let mut play = |seats: &[Seat], action: Move<P>| {
            seats
                .iter()
                .try_for_each(|seat| self.play(&player(seat)?, step, &action).ok().map(drop))
        };
        match saved {
            SavedStep::Proposal(team) => {
                play(&mover, Move::Propose(team.iter().map(player).collect::<Option<_>>()?))
            }
            SavedStep::Vote { approve: yes, reject: no }
            | SavedStep::Quest { success: yes, fail: no }
                if yes.is_empty() && no.is_empty() =>
            {
                None
            }
            SavedStep::Vote { approve, reject } => {
                play(approve, Move::Vote(Vote::Approve))?;
                play(reject, Move::Vote(Vote::Reject))
            }
            SavedStep::Quest { success, fail } => {
                play(success, Move::Quest(Card::Success))?;
                play(fail, Move::Quest(Card::Fail))
            }
            SavedStep::Lady(target) => play(&mover, Move::Inspect(player(target)?)),
            SavedStep::Assassination(target) => play(&mover, Move::Assassinate(player(target)?)),
        }
    }
}

impl<P: Clone + Ord> TryFrom<SavedGame<P>> for Game<P> {
    type Error = SetupError;

    fn try_from(saved: SavedGame<P>) -> Result<Self, SetupError> {
        saved.check()
    }
}
