//! Going on without a player: the moves that are made for the silent, and substitutes.

use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use crate::{Card, Event, Game, Move, MoveError, Phase, Prompt, PublicEvent, Step, Vote};

/// A kind of step, for giving each its own time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StepKind {
    /// The leader names a team, or gives Excalibur.
    Proposal,
    /// Everyone votes.
    Vote,
    /// The team plays its cards.
    Quest,
    /// A token or Excalibur is used.
    Check,
    /// Either step of the assassin's attempt.
    Assassination,
    /// The Merlin quiz.
    Quiz,
}

impl StepKind {
    /// Every kind, in the order of play.
    pub fn all() -> &'static [Self] {
        &[Self::Proposal, Self::Vote, Self::Quest, Self::Check, Self::Assassination, Self::Quiz]
    }
}

impl<P> Phase<P> {
    /// What kind of step this is, or `None` once the game is over.
    pub fn kind(&self) -> Option<StepKind> {
        Some(match self {
            Self::Proposal { .. } | Self::GiveExcalibur { .. } => StepKind::Proposal,
            Self::Vote { .. } => StepKind::Vote,
            Self::Quest { .. } => StepKind::Quest,
            Self::Lady { .. } | Self::UseExcalibur { .. } => StepKind::Check,
            Self::Assassination | Self::Unmasking { .. } => StepKind::Assassination,
            Self::Quiz { .. } => StepKind::Quiz,
            Self::Over(_) => return None,
        })
    }

    /// Whom everyone knows the game to be waiting for. That is nobody during the assassination.
    pub fn awaited(&self) -> &[P] {
        match self {
            Self::Proposal { leader: player, .. }
            | Self::GiveExcalibur { leader: player, .. }
            | Self::Lady { holder: player, .. }
            | Self::UseExcalibur { holder: player, .. } => std::slice::from_ref(player),
            Self::Vote { waiting_for, .. }
            | Self::Quest { waiting_for, .. }
            | Self::Quiz { waiting_for } => waiting_for,
            Self::Assassination | Self::Unmasking { .. } | Self::Over(_) => &[],
        }
    }
}

impl<P: Clone + Ord> Game<P> {
    /// Completes `step` with a legal move for everyone who has not answered it.
    ///
    /// A vote approves, a card succeeds unless its player may only fail, Excalibur is not used, the
    /// quiz closes, and every choice of players is uniform. So no such move depends on a role,
    /// beyond what the rules force. The events do not say whose card was played for them. Do not
    /// say so yourself: whoever knew could tell who played a fail.
    ///
    /// # Errors
    ///
    /// If the game is over, or `step` is stale. Nothing changes then.
    pub fn time_out(
        &mut self,
        step: Step,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Vec<Event<P>>, MoveError<P>> {
        if matches!(self.phase(), Phase::Quiz { .. }) {
            return self.close_quiz(step);
        }
        let mut events = self.answer(step, |_, _| Ok(()))?;
        for player in self.deal.list(self.waiting_for()) {
            let action = self.move_for(&player, rng).ok_or(MoveError::WrongMove)?;
            events.extend(self.play(&player, step, &action)?);
        }
        events.retain(|event| !matches!(event, Event::Public(PublicEvent::CardPlayed(_))));
        Ok(events)
    }

    fn move_for(&self, player: &P, rng: &mut (impl Rng + ?Sized)) -> Option<Move<P>> {
        Some(match self.prompt(player)? {
            Prompt::Propose(size) => {
                Move::Propose(self.deal.players().sample(rng, size).cloned().collect())
            }
            Prompt::Vote => Move::Vote(Vote::Approve),
            Prompt::Quest(cards) if cards.contains(&Card::Success) => Move::Quest(Card::Success),
            Prompt::Quest(_) => Move::Quest(Card::Fail),
            Prompt::Inspect(others) => Move::Inspect(others.choose(rng)?.clone()),
            Prompt::Assassinate(others) => Move::Assassinate(others.choose(rng)?.clone()),
            Prompt::Strike { targets, candidates } => {
                let target = *targets.first()?;
                Move::Strike(target, candidates.sample(rng, target.players()).cloned().collect())
            }
            Prompt::Unmask { candidates, roles } => {
                Move::Unmask(candidates.choose(rng)?.clone(), *roles.choose(rng)?)
            }
            Prompt::GiveExcalibur(team) => Move::GiveExcalibur(team.choose(rng)?.clone()),
            Prompt::UseExcalibur(_) => Move::UseExcalibur(None),
            Prompt::Guess(_) => Move::Guess(None),
        })
    }

    /// Puts `substitute` in the seat of `replaced`, with its role, its findings and the moves that
    /// it has made. Every view then has the substitute in the other's place, in the past too.
    ///
    /// The game does not remember who sat there before, so it is for the caller to keep out anyone
    /// who knows another seat's secrets.
    ///
    /// # Errors
    ///
    /// If the game is over, `replaced` has no seat, or `substitute` has one. Nothing changes then.
    pub fn substitute(&mut self, replaced: &P, substitute: P) -> Result<(), MoveError<P>> {
        if matches!(self.phase(), Phase::Over(_)) {
            return Err(MoveError::GameOver);
        }
        let seat = self.named_seat(replaced)?;
        if self.deal.seat_of(&substitute).is_some() {
            return Err(MoveError::AlreadySeated(substitute));
        }
        let checked = self.findings.iter_mut().map(|(_, finding)| &mut finding.target);
        let turned = self.turned_cards.iter_mut().map(|(_, card)| &mut card.player);
        for player in checked.chain(turned).filter(|player| **player == *replaced) {
            player.clone_from(&substitute);
        }
        self.deal.reseat(seat, substitute);
        Ok(())
    }
}
