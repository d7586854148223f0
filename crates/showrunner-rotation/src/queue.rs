//! The sequential order.
//!
//! A player reaches the front of the queue, fills each slot once, and goes to the back. Left alone,
//! that is a window that moves one seat a turn. When someone drops out of the window's middle, the
//! players behind take their slots in another order, and nobody skips one.

use crate::team::{Team, refill};

impl<P: Clone + Ord, T> Team<P, T> {
    /// The seat for each of the first `open` slots. At least that many seats take turns.
    pub(crate) fn pick_from_queue(&mut self, open: usize) -> Vec<Option<usize>> {
        // Slots that nobody has filled yet are not worth waiting for.
        let filled = open.min(self.widest.max(1));
        while let Some(front) = self.seats.front()
            && !(front.takes_turns() && front.due[..filled].contains(&1))
        {
            self.send_back();
        }
        self.open_window(open);

        let mut picks = vec![None; open];
        for slot in 0..open {
            for (index, seat) in self.seats.iter_mut().enumerate() {
                if !seat.takes_turns() {
                    seat.forfeit();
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

    fn send_back(&mut self) {
        if let Some(mut seat) = self.seats.pop_front() {
            let owes = seat.is_overdrawn();
            seat.due.iter_mut().for_each(refill);
            if seat.is_member() || owes {
                self.seats.push_back(seat);
            }
        }
    }
}
