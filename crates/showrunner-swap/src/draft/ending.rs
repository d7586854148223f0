//! Keeps a draft on course for tribes that obey its rules.
//!
//! The turns to come fix each tribe's size, and the picks so far are pins, so the endings of a draft
//! are the allocations of an ordinary draw. A draft always holds one valid ending. A pick that
//! agrees with it is safe as it is, and any other is allowed only if another ending is found. So
//! however hard the rules are, and whatever the work limit, some pick is always on offer.

use super::Draft;
use crate::{DrawError, DrawSetup, OddPlayers, Rule, SetupError, SetupProblem};

/// For each player in order of id, the index of their tribe, or none if they are left over.
pub(super) type Seats = Vec<Option<usize>>;

impl<P: Clone + Ord, T: Clone + Ord> Draft<P, T> {
    /// The available players whom the captain may pick now, in order of id: all of them, unless
    /// there are rules. There is at least one until the draft is complete.
    ///
    /// A pick that would leave no valid ending is not offered. Neither is one for which none is
    /// found within its share of the work limit. Hard rules can keep this busy for as long as a
    /// [draw](crate::Draw::draw).
    ///
    /// ```
    /// use showrunner_swap::{DraftSetup, Rule};
    ///
    /// let captains = [("Ana", "Luzon"), ("Bo", "Solana")];
    /// let setup = DraftSetup::new(["Ana", "Bo", "Cy", "Di"], captains);
    /// // If Ana took Di, Bo would be left with Cy.
    /// let draft = setup.rule(Rule::apart(["Bo", "Cy"])).check()?;
    /// assert_eq!(draft.offered(), [&"Cy"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn offered(&self) -> Vec<&P> {
        self.available().filter(|player| self.ending_after(player).is_some()).collect()
    }

    /// A valid ending in which the pick that is due is `player`.
    pub(super) fn ending_after(&self, player: &P) -> Option<Seats> {
        let tribe = *self.to_come.front()?;
        if self.rules().is_empty() {
            return Some(Seats::new());
        }
        if self.ending[self.cast().binary_search(&player).ok()?] == Some(tribe) {
            return Some(self.ending.clone());
        }
        let pick = Rule::pin(player.clone(), self.tribe(tribe).clone());
        self.find_ending(self.rules().iter().cloned().chain([pick]).collect())
    }

    /// Looks for an ending that obeys `rules`, with one player's share of the work.
    pub(super) fn find_ending(&self, rules: Vec<Rule<P, T>>) -> Option<Seats> {
        let share = self.setup.terms.work_limit / self.available.len().max(1) as u64;
        self.endings(rules).rules(self.pins()).work_limit(share).check().ok()?.some_allocation()
    }

    pub(super) fn find_first_ending(&mut self) -> Result<(), SetupError<P, T>> {
        if self.rules().is_empty() {
            return Ok(());
        }
        let draw = self.endings(self.rules().to_vec()).rules(self.pins()).check()?;
        if let Some(ending) = draw.some_allocation() {
            self.ending = ending;
            return Ok(());
        }
        let cause = draw.prepare().err().unwrap_or(DrawError::OutOfWork);
        SetupError::unless_empty(vec![SetupProblem::NoValidEnding(cause)])
    }

    /// Whether `seats` is a valid ending of this draft. This takes no search.
    pub(super) fn is_ending(&self, seats: &Seats) -> bool {
        let (cast, sizes) = (self.cast(), self.final_sizes());
        let size = |tribe| seats.iter().filter(|seat| **seat == Some(tribe)).count();
        let agrees = |(player, tribe): (&P, usize)| {
            cast.binary_search(&player).is_ok_and(|index| seats[index] == Some(tribe))
        };
        let is_whole = seats.len() == cast.len()
            && seats.iter().flatten().all(|&tribe| tribe < sizes.len())
            && (0..sizes.len()).map(size).eq(sizes.iter().copied())
            && self.seated().all(agrees);
        let draw = self.endings(self.rules().to_vec()).check();
        is_whole && draw.is_ok_and(|draw| draw.broken_rules(seats).next().is_none())
    }

    /// The draw of everyone who is still in the draft, into tribes of their final sizes.
    pub(super) fn endings(&self, rules: Vec<Rule<P, T>>) -> DrawSetup<P, T> {
        let tribes = || self.captains().map(|(_, tribe)| tribe.clone());
        let setup = self.setup.terms.draw_setup(self.cast().into_iter().cloned(), tribes());
        DrawSetup { rules, ..setup }
            .sizes(tribes().zip(self.final_sizes()))
            .odd_players(OddPlayers::LeftOver)
    }

    /// Everyone who is still in the draft, in order of id.
    fn cast(&self) -> Vec<&P> {
        let seated = self.seated().map(|(player, _)| player);
        let mut cast: Vec<&P> = seated.chain(self.available()).collect();
        cast.sort_unstable();
        cast
    }

    fn pins(&self) -> impl Iterator<Item = Rule<P, T>> {
        self.seated().map(|(player, tribe)| Rule::pin(player.clone(), self.tribe(tribe).clone()))
    }

    fn final_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.captains.len()];
        for tribe in self.seated().map(|(_, tribe)| tribe).chain(self.to_come.iter().copied()) {
            sizes[tribe] += 1;
        }
        sizes
    }
}
