//! The sequential order.
//!
//! A player reaches the front of the queue, fills each slot once, and goes to the back. With two
//! slots, A, B and C hold them as (A, B), (B, C), (C, A). If a holder drops out, the players behind
//! may take their slots in another order, so that nobody skips one.
//!
//! Simply moving everyone up would let a friend who drops out at the right moment spare someone a
//! slot in every lap.

use crate::{
    seat::refill,
    team::{Dealer, Team},
};

impl<P: Clone + Ord, T> Team<P, T> {
    /// The seat for each of the first `open` slots. At least that many seats take turns.
    pub(crate) fn pick_from_queue(
        &mut self,
        open: usize,
        dealer: &mut Dealer<'_, '_, P>,
    ) -> Vec<Option<usize>> {
        // A player is done when they have had each slot that has been in use. A slot that opens only
        // now must not hold them at the front.
        let filled = open.min(self.most_slots_filled.max(1));
        while let Some(front) = self.seats.front()
            && !(front.takes_turns() && front.due[..filled].contains(&1))
        {
            self.move_front_to_back(filled);
        }
        self.stagger_new_slots(open);

        let mut picks = self.pick_make_ups(open, dealer);
        for slot in 0..open {
            if picks[slot].is_some() {
                continue;
            }
            for (index, seat) in self.seats.iter_mut().enumerate() {
                if !seat.takes_turns() {
                    seat.forfeit(open);
                } else if seat.due[slot] == 1 && !picks.contains(&Some(index)) {
                    picks[slot] = Some(index);
                    break;
                }
            }
        }
        if picks.contains(&None) {
            self.fill_remaining_slots(&mut picks, &self.taking_turns().collect::<Vec<_>>());
        }
        picks
    }

    /// When slot N is first used, the first N players skip it for this lap, because they are about
    /// to hold the slots before it.
    fn stagger_new_slots(&mut self, open: usize) {
        for slot in self.most_slots_filled..open {
            for seat in self.seats.iter_mut().filter(|seat| seat.takes_turns()).take(slot) {
                seat.due[slot] = 0;
            }
        }
    }

    fn move_front_to_back(&mut self, open: usize) {
        if let Some(mut seat) = self.seats.pop_front() {
            if !seat.takes_turns() {
                seat.forfeit(open);
            }
            let stays = seat.is_still_needed();
            seat.due.iter_mut().for_each(refill);
            if stays {
                self.seats.push_back(seat);
            }
        }
    }
}
