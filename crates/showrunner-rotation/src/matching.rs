//! Fills the slots that an order could not, because all who were due there held another.
//!
//! That happens only with several slots, after someone has come or gone.

use std::cmp::Reverse;

use crate::team::Team;

impl<P, T> Team<P, T> {
    /// Completes `picks` from the seats in `among`, best first. It moves players between slots if
    /// that lets everyone take a turn they are due, and otherwise overdraws as little as it can.
    pub(crate) fn complete(&self, picks: &mut [Option<usize>], among: &[usize]) {
        for least_due in (i8::MIN..=1).rev() {
            for slot in 0..picks.len() {
                if picks[slot].is_none() {
                    self.seat_someone(slot, least_due, picks, among, &mut vec![slot]);
                }
            }
            if !picks.contains(&None) {
                return;
            }
        }
    }

    /// One augmenting path of a bipartite matching.
    fn seat_someone(
        &self,
        slot: usize,
        least_due: i8,
        picks: &mut [Option<usize>],
        among: &[usize],
        tried: &mut Vec<usize>,
    ) -> bool {
        let due = |seat: usize| self.seats[seat].due[slot];
        let free =
            among.iter().copied().filter(|&it| due(it) >= least_due && !picks.contains(&Some(it)));
        if let Some(seat) = free.min_by_key(|&seat| Reverse(due(seat))) {
            picks[slot] = Some(seat);
            return true;
        }
        for other in 0..picks.len() {
            let Some(seat) = picks[other].filter(|&it| due(it) >= least_due) else { continue };
            if !tried.contains(&other) {
                tried.push(other);
                if self.seat_someone(other, least_due, picks, among, tried) {
                    picks[slot] = Some(seat);
                    return true;
                }
            }
        }
        false
    }
}
