//! Captains pick their tribes in turn.
//!
//! It is not a `Format`, which gives its plan in one call: a draft waits for people between picks,
//! and has to be saved there.

mod clock;
mod ending;
mod error;
mod order;
mod setup;
mod stored;
mod terms;
mod withdraw;

use std::collections::{BTreeSet, VecDeque};

pub use self::error::{PickError, WithdrawError};
pub use self::order::{DraftOrder, ParsePickOrderError, PickOrder};
pub use self::setup::{DraftSetup, MAX_DRAFT_PLAYERS_WITH_RULES, PICK_TIME_LIMITS};
use crate::{Method, OddPlayers, Plan, Rule};

/// A captains' draft, pick by pick. It can be saved between any two.
///
/// ```
/// use showrunner_swap::{DraftOrder, DraftSetup};
///
/// let players = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"];
/// let captains = [("Ana", "Luzon"), ("Bo", "Solana")];
/// let mut draft = DraftSetup::new(players, captains).order(DraftOrder::Snake).check()?;
///
/// draft.pick(1, &"Ana", &"Ed")?;
/// draft.pick(2, &"Bo", &"Cy")?;
/// assert!(draft.pick(2, &"Bo", &"Di").is_err(), "a second click on the same turn");
/// draft.pick(3, &"Bo", &"Flo")?;
/// draft.pick(4, &"Ana", &"Di")?;
/// assert_eq!(draft.plan().map(|plan| plan.seats().len()), Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft<P, T> {
    /// As it was checked, except that a withdrawal changes its terms.
    setup: DraftSetup<P, T>,
    /// Every pick, even of a player who was withdrawn later.
    made: Vec<P>,
    /// Each withdrawal, after the number of picks that had been made.
    withdrawn: Vec<(usize, P)>,
    /// An allocation that agrees with the picks and obeys the rules. Empty without rules.
    ending: ending::Seats,
    deadline_ms: Option<u64>,

    // The rest follows from the picks and withdrawals. A tribe is its index among the captains.
    captains: Vec<P>,
    picks: Vec<(P, usize)>,
    available: BTreeSet<P>,
    to_come: VecDeque<usize>,
}

/// The pick that a draft is waiting for.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DraftTurn<'a, P, T> {
    /// Which pick this is, from 1.
    pub position: usize,
    /// How many picks the draft has.
    pub of: usize,
    /// Who picks.
    pub captain: &'a P,
    /// Their tribe.
    pub tribe: &'a T,
}

impl<P, T> Draft<P, T> {
    fn tribe(&self, index: usize) -> &T {
        &self.setup.captains[index].1
    }

    /// The pick that is due, or none once the draft is complete.
    pub fn turn(&self) -> Option<DraftTurn<'_, P, T>> {
        let (made, &index) = (self.made.len(), self.to_come.front()?);
        let (captain, tribe) = (&self.captains[index], self.tribe(index));
        Some(DraftTurn { position: made + 1, of: made + self.to_come.len(), captain, tribe })
    }

    /// The captains with their tribes, in the order of the first round.
    pub fn captains(&self) -> impl ExactSizeIterator<Item = (&P, &T)> {
        self.captains.iter().enumerate().map(|(index, captain)| (captain, self.tribe(index)))
    }

    /// The picks so far, in order, each with its tribe. A player who has been withdrawn, or has
    /// taken over as captain, is not among them.
    pub fn picks(&self) -> impl ExactSizeIterator<Item = (&P, &T)> + DoubleEndedIterator {
        self.picks.iter().map(|(player, index)| (player, self.tribe(*index)))
    }

    /// The players whom nobody has picked, in order of id.
    pub fn available(&self) -> impl ExactSizeIterator<Item = &P> {
        self.available.iter()
    }

    /// The rules that the tribes will obey, sorted and without repeats.
    pub fn rules(&self) -> &[Rule<P, T>] {
        &self.setup.terms.rules
    }

    /// The captains and the picks, each with the index of their tribe.
    fn seated(&self) -> impl Iterator<Item = (&P, usize)> {
        let picks = self.picks.iter().map(|(player, index)| (player, *index));
        self.captains.iter().zip(0..).chain(picks)
    }

    /// Lays out the order of picks for a cast of today's size, and strikes out as many of each
    /// tribe's turns as it has picks. A tribe that has lost a player is then owed a turn that comes
    /// before the others, and the tribes end as if that player had never been in the draft.
    fn plan_turns(&mut self) {
        let DraftSetup { order, pick_order, odd_players, exile, .. } = &self.setup;
        let (captains, others) = (self.captains.len(), self.picks.len() + self.available.len());
        let odd = match odd_players {
            OddPlayers::DrawnIn if !exile => 0,
            OddPlayers::DrawnIn | OddPlayers::LeftOver => others % captains,
        };
        let mut taken = vec![0_usize; captains];
        for &(_, tribe) in &self.picks {
            taken[tribe] += 1;
        }
        let picker = |pick| match pick_order {
            Some(order) => order.picker(pick),
            None => order.picker(pick, captains),
        };
        let is_open = |&tribe: &usize| {
            let is_open = taken[tribe] == 0;
            taken[tribe] = taken[tribe].saturating_sub(1);
            is_open
        };
        let turns = (0..others - odd).map(picker).filter(is_open);
        self.to_come = turns.take(self.available.len()).collect();
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Draft<P, T> {
    fn new(setup: DraftSetup<P, T>, available: BTreeSet<P>) -> Self {
        let mut draft = Self {
            captains: setup.captains.iter().map(|(captain, _)| captain.clone()).collect(),
            setup,
            made: Vec::new(),
            withdrawn: Vec::new(),
            ending: Vec::new(),
            deadline_ms: None,
            picks: Vec::new(),
            available,
            to_come: VecDeque::new(),
        };
        draft.plan_turns();
        draft
    }

    /// Answers the turn with this [`position`](DraftTurn::position): `captain` picks `player`.
    ///
    /// # Errors
    ///
    /// If that turn is not the current one or not this captain's, or the player is not
    /// [offered](Self::offered).
    pub fn pick(&mut self, position: usize, captain: &P, player: &P) -> Result<(), PickError<P>> {
        let turn = self.turn().ok_or(PickError::Complete)?;
        if position != turn.position {
            return Err(PickError::Stale { answered: position, current: turn.position });
        }
        if captain != turn.captain {
            return Err(PickError::OutOfTurn(turn.captain.clone()));
        }
        if !self.available.contains(player) {
            return Err(PickError::Unavailable(player.clone()));
        }
        let ending = self.ending_after(player);
        self.ending = ending.ok_or_else(|| PickError::NoValidEnding(player.clone()))?;
        self.take(player);
        Ok(())
    }

    /// Gives the pick that is due to an available player, whatever the rules say.
    fn take(&mut self, player: &P) -> Option<()> {
        let (tribe, player) = (*self.to_come.front()?, self.available.take(player)?);
        self.to_come.pop_front();
        self.made.push(player.clone());
        self.picks.push((player, tribe));
        self.deadline_ms = None;
        Some(())
    }

    /// The plan, once the draft is complete. It reveals the captains, then the picks in order.
    pub fn plan(&self) -> Option<Plan<P, T>> {
        if self.turn().is_some() {
            return None;
        }
        let tribes = self.captains().map(|(_, tribe)| tribe.clone()).collect();
        let seats = self.seated().map(|(player, tribe)| (player.clone(), tribe)).collect();
        let unpicked = self.available().cloned().collect();
        Some(Plan::from_parts(Method::Draft, tribes, seats, unpicked).exiling(self.setup.exile))
    }
}
