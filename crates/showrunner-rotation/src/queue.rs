//! The sequential order.
//!
//! A player reaches the front of the queue, fills each slot once, and goes to the back. Left alone,
//! that is a window that moves one seat a turn. When someone drops out of the window's middle, the
//! players behind take their slots in another order, and nobody skips one.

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
        // Slots that nobody has filled yet are not worth waiting for.
        let filled = open.min(self.widest.max(1));
        while let Some(front) = self.seats.front()
            && !(front.takes_turns() && front.due[..filled].contains(&1))
        {
            self.send_back(filled);
        }
        self.open_window(open);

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
            self.complete(&mut picks, &self.taking_turns().collect::<Vec<_>>());
        }
        picks
    }

    /// A slot that is filled for the first time starts that many seats into the queue.
    fn open_window(&mut self, open: usize) {
        for slot in self.widest..open {
            for seat in self.seats.iter_mut().filter(|seat| seat.takes_turns()).take(slot) {
                seat.due[slot] = 0;
            }
        }
    }

    fn send_back(&mut self, open: usize) {
        if let Some(mut seat) = self.seats.pop_front() {
            if !seat.takes_turns() {
                seat.forfeit(open);
            }
            let stays = seat.stays();
            seat.due.iter_mut().for_each(refill);
            if stays {
                self.seats.push_back(seat);
            }
        }
    }
}
