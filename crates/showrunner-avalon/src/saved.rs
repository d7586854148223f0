//! The stored form of a game: its deal and its moves, which loading plays again.

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{
    Card, DealSetup, Game, GameOverView, Move, PrivateEvent, Role, RoleConfig, RoleView,
    SetupError, SetupProblem, Target, Vote,
    game::{Answers, Stage, Turn},
    opaque_debug,
    seats::{Seat, Seats},
    traits::Roles,
};

/// The version of a stored deal or game: the lowest that can hold its options.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub(crate) struct Format(u32);

const NEWEST_FORMAT: u32 = 2;

impl Format {
    pub(crate) fn of(config: RoleConfig) -> Self {
        Self(config.stored_format())
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            known @ 1..=NEWEST_FORMAT => Ok(Self(known)),
            other => Err(de::Error::custom(format_args!(
                "this is Avalon format {other}, and this release reads formats 1 to \
                 {NEWEST_FORMAT}: upgrade showrunner-avalon"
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
    /// One entry a step, by seat. The last may be a vote, a quest or the quiz that is still open.
    steps: Vec<SavedStep>,
}
opaque_debug!(SavedGame);

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedStep {
    Proposal(Vec<Seat>),
    Vote {
        approve: Vec<Seat>,
        reject: Vec<Seat>,
    },
    Quest {
        success: Vec<Seat>,
        fail: Vec<Seat>,
    },
    /// The use of whichever token was due.
    Lady(Seat),
    Assassination(Seat),
    GiveExcalibur(Seat),
    UseExcalibur(Option<Seat>),
    Strike(Target, Vec<Seat>),
    Unmask(Seat, Role),
    /// Each seat that has answered, with the seat that it named.
    Quiz {
        guesses: Vec<(Seat, Option<Seat>)>,
        closed: bool,
    },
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
            Stage::Quiz(_) if self.guesses.answered != Seats::NONE => Some(Turn::Quiz),
            _ => None,
        };
        SavedGame {
            format: Format::of(self.deal.config),
            deal: self.deal.secret_state(),
            first_leader: self.deal.player(self.first_leader),
            steps: self.turns.iter().copied().chain(open).map(|turn| self.saved(turn)).collect(),
        }
    }

    /// The lowest format that can hold this game: 1 or 2.
    pub fn stored_format(&self) -> u32 {
        self.deal.config.stored_format()
    }

    fn saved(&self, turn: Turn) -> SavedStep {
        let list = |seats: Seats| seats.iter().collect();
        match turn {
            Turn::Proposal { team, .. } => SavedStep::Proposal(list(team)),
            Turn::GiveExcalibur(holder) => SavedStep::GiveExcalibur(holder),
            Turn::Vote(Answers { yes, no }) => {
                SavedStep::Vote { approve: list(yes), reject: list(no) }
            }
            Turn::Quest(Answers { yes, no }) => {
                SavedStep::Quest { success: list(yes), fail: list(no) }
            }
            Turn::UseExcalibur(target) => SavedStep::UseExcalibur(target),
            Turn::Token { target, .. } => SavedStep::Lady(target),
            Turn::Strike(target, named) => match (target, named.first()) {
                (Target::Merlin, Some(seat)) => SavedStep::Assassination(seat),
                _ => SavedStep::Strike(target, list(named)),
            },
            Turn::Unmask(seat, role) => SavedStep::Unmask(seat, role),
            Turn::Quiz => {
                let guess = |seat: Seat| (seat, self.guesses.named[seat].first());
                let guesses = self.guesses.answered.iter().map(guess).collect();
                SavedStep::Quiz { guesses, closed: matches!(self.stage, Stage::Over(_)) }
            }
        }
    }

    /// `None` if any of the step's moves is refused.
    fn replay(&mut self, saved: &SavedStep) -> Option<()> {
        let step = self.step();
        let seating = self.deal.players().to_vec();
        let player = |&seat: &Seat| seating.get(seat).cloned();
        let players = |seats: &[Seat]| seats.iter().map(player).collect::<Option<Vec<P>>>();
        let anybody =
            |seat: &Option<Seat>| seat.as_ref().map_or(Some(None), |it| player(it).map(Some));
        let mover = [self.waiting_for().first()?];
        let mut play = |seats: &[Seat], action: Move<P>| {
            seats
                .iter()
                .try_for_each(|seat| self.play(&player(seat)?, step, &action).ok().map(drop))
        };
        match saved {
            SavedStep::Proposal(team) => play(&mover, Move::Propose(players(team)?)),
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
            SavedStep::GiveExcalibur(holder) => play(&mover, Move::GiveExcalibur(player(holder)?)),
            SavedStep::UseExcalibur(target) => play(&mover, Move::UseExcalibur(anybody(target)?)),
            SavedStep::Strike(target, named) => {
                play(&mover, Move::Strike(*target, players(named)?))
            }
            SavedStep::Unmask(seat, role) => play(&mover, Move::Unmask(player(seat)?, *role)),
            SavedStep::Quiz { guesses, closed } => {
                for (seat, named) in guesses {
                    play(&[*seat], Move::Guess(anybody(named)?))?;
                }
                if self.step() != step {
                    closed.then_some(())
                } else if *closed {
                    self.close_quiz(step).ok().map(drop)
                } else {
                    guesses.first().map(drop)
                }
            }
        }
    }
}

impl<P> RoleView<P> {
    /// The lowest format that can hold this view, for a store of undelivered messages: 1 or 2.
    #[doc(hidden)]
    pub fn stored_format(&self) -> u32 {
        let is_plain = self.known.is_empty() && self.targets.is_empty();
        1 + u32::from(!is_plain || Roles::KEYED.contains(self.role))
    }
}

impl<P> PrivateEvent<P> {
    /// The lowest format that can hold this event: 1 or 2.
    #[doc(hidden)]
    pub fn stored_format(&self) -> u32 {
        1 + u32::from(!matches!(self, Self::LadyShowed(_)))
    }
}

impl<P> GameOverView<P> {
    /// The lowest format that can hold this view: 1 or 2. The cards do not raise it: a release that
    /// does not know them reads the rest rightly.
    #[doc(hidden)]
    pub fn stored_format(&self) -> u32 {
        let mut roles = self.revealed.players.iter().map(|player| player.revealed_special_role);
        1 + u32::from(self.quiz.is_some() || roles.any(|role| Roles::KEYED.contains(role)))
    }
}

impl<P: Clone + Ord> TryFrom<SavedGame<P>> for Game<P> {
    type Error = SetupError;

    fn try_from(saved: SavedGame<P>) -> Result<Self, SetupError> {
        saved.check()
    }
}
