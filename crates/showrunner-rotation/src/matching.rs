//! Fills the slots that an order left empty because everyone who was due there held another.
//!
//! That happens only with several slots, after someone has come or gone.

use std::cmp::Reverse;

use crate::team::Team;

impl<P, T> Team<P, T> {
    /// Completes `picks` from the seats in `candidates`, best first. It moves players between slots if
    /// that lets everyone take a turn they are due, and otherwise gives an early turn to
    /// whoever has taken the fewest.
    pub(crate) fn fill_remaining_slots(&self, picks: &mut [Option<usize>], candidates: &[usize]) {
        for least_due in (i8::MIN..=1).rev() {
            for slot in 0..picks.len() {
                if picks[slot].is_none() {
                    self.fill_slot(slot, least_due, picks, candidates, &mut vec![slot]);
                }
            }
            if !picks.contains(&None) {
                return;
            }
        }
    }

    /// Fills `slot` with a seat whose `due` is at least `least_due`. If none is free, it takes one
    /// from another slot and refills that slot in the same way (an augmenting path).
    fn fill_slot(
        &self,
        slot: usize,
        least_due: i8,
        picks: &mut [Option<usize>],
        candidates: &[usize],
        tried: &mut Vec<usize>,
    ) -> bool {
        let due = |seat: usize| self.seats[seat].due[slot];
        let free = candidates
            .iter()
            .copied()
            .filter(|&it| due(it) >= least_due && !picks.contains(&Some(it)));
        if let Some(seat) = free.min_by_key(|&seat| Reverse(due(seat))) {
            picks[slot] = Some(seat);
            return true;
        }
        for other in 0..picks.len() {
            let Some(seat) = picks[other].filter(|&it| due(it) >= least_due) else { continue };
            if !tried.contains(&other) {
                tried.push(other);
                if self.fill_slot(other, least_due, picks, candidates, tried) {
                    picks[slot] = Some(seat);
                    return true;
                }
            }
        }
        false
    }
}
