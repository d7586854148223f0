//! The Merlin quiz, between the deciding move and the reveal.

use serde::{Deserialize, Serialize};

use crate::{
    Event, Game, MAX_PLAYERS, MoveError, PublicEvent, Step, Target, WinReason,
    game::{Played, Stage, Turn},
    seats::{Seat, Seats},
};

/// The answers to the quiz so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Guesses {
    pub(crate) answered: Seats,
    /// By seat, the one seat that it named, or none.
    pub(crate) named: [Seats; MAX_PLAYERS],
}

/// How the table guessed. It does not change the winner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct QuizResult<P> {
    /// Every player, in seating order, with how many named them.
    pub votes: Vec<(P, usize)>,
    /// All who tie for the most votes. Empty if nobody was named.
    pub most_named: Vec<P>,
    /// The real Merlin.
    pub merlin: P,
    /// How many players skipped.
    pub skips: usize,
    /// How many had not answered when it closed.
    pub unanswered: usize,
}

impl<P: Clone + Ord> Game<P> {
    /// Closes the quiz that is open at `step` without waiting for the rest, and ends the game.
    ///
    /// The quiz closes by itself with the last answer. This crate has no clock, so call this when
    /// your own time limit runs out.
    ///
    /// ```
    /// use showrunner_avalon::{DealSetup, Game, MoveError, Role::*, RoleConfig};
    ///
    /// let setup = DealSetup::new((0..).zip([Merlin, Assassin, Servant, Minion, Servant]));
    /// let deal = setup.config(RoleConfig::new().merlin_quiz(true)).check()?;
    /// let mut game = Game::with_leader(deal, &0)?;
    /// assert_eq!(game.close_quiz(game.step()), Err(MoveError::WrongMove)); // It is not open yet.
    /// # Ok::<(), showrunner_avalon::SetupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, `step` is stale, or no quiz is open. Nothing changes then.
    pub fn close_quiz(&mut self, step: Step) -> Result<Vec<Event<P>>, MoveError<P>> {
        self.answer(step, |game, events| {
            let Stage::Quiz(reason) = game.stage else { return Err(MoveError::WrongMove) };
            game.end_quiz(reason, events);
            Ok(())
        })
    }

    pub(crate) fn guess(
        &mut self,
        seat: Seat,
        reason: WinReason,
        player: Option<&P>,
        events: &mut Vec<Event<P>>,
    ) -> Played<P> {
        self.check_turn(seat)?;
        let named = player.map(|player| self.target_seat(seat, player)).transpose()?;
        self.guesses.named[seat] = named.into_iter().collect();
        self.guesses.answered = self.guesses.answered.with(seat);
        events.push(Event::Public(PublicEvent::Guessed(self.deal.player(seat))));
        if self.guesses.answered == self.deal.everyone() {
            self.end_quiz(reason, events);
        }
        Ok(())
    }

    fn end_quiz(&mut self, reason: WinReason, events: &mut Vec<Event<P>>) {
        events.push(Event::Public(PublicEvent::QuizClosed));
        events.extend(self.turns.iter().filter_map(|&turn| self.attempt_event(turn)));
        self.complete(Turn::Quiz, Stage::Over(reason));
    }

    pub(crate) fn quiz_result(&self) -> Option<QuizResult<P>> {
        let Self { deal, guesses: Guesses { answered, named }, .. } = self;
        deal.config.has_merlin_quiz().then_some(())?;
        let votes = |seat| named.iter().filter(|named| named.contains(seat)).count();
        let seats = || deal.everyone().iter();
        let most = seats().map(votes).max()?.max(1);
        Some(QuizResult {
            votes: seats().map(|seat| (deal.player(seat), votes(seat))).collect(),
            most_named: deal.list(seats().filter(|&seat| votes(seat) == most).collect()),
            merlin: deal.one(deal.holding(|role| role.traits().target == Some(Target::Merlin)))?,
            skips: answered.iter().filter(|&seat| named[seat] == Seats::NONE).count(),
            unanswered: deal.everyone().except(*answered).len(),
        })
    }
}
