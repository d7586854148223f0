//! The orders that choose: at random, by score, or by a bot's own code.
//!
//! Each slot has a bag of those still due. With several slots, a lap's choices lay out a ring one
//! seat at a time, and a window moves round it: the next lap lays out a new one.

use crate::{
    seat::{Seat, refill},
    team::{Dealer, Team},
};

impl<P: Clone + Ord, T> Team<P, T> {
    /// The seat for each of the first `open` slots. At least that many seats take turns.
    pub(crate) fn pick_from_bag(
        &mut self,
        open: usize,
        dealer: &mut Dealer<'_, '_, P>,
    ) -> Vec<Option<usize>> {
        let fair = !dealer.rules.allows_repeats();
        let mut slots: Vec<usize> = (0..open).collect();
        if fair {
            // The emptiest bag goes first, lest another slot take the only player left in it.
            let sizes: Vec<usize> = (0..open).map(|slot| self.fill_bag(slot, open)).collect();
            slots.sort_by_key(|&slot| sizes[slot]);
        }

        let mut picks = self.pick_make_ups(open, dealer);
        slots.retain(|&slot| picks[slot].is_none());
        for slot in slots {
            let mut among: Vec<_> =
                self.taking_turns().filter(|&it| !picks.contains(&Some(it))).collect();
            if fair {
                among.retain(|&index| self.seats[index].due[slot] == 1);
                let claim = |&index: &usize| self.claim(&self.seats[index], slot, open);
                let strongest = among.iter().map(claim).max();
                among.retain(|index| Some(claim(index)) == strongest);
            }
            picks[slot] = self.choose(dealer.rules.rotating[slot], among, dealer);
        }
        if picks.contains(&None) {
            let mut among: Vec<_> = self.taking_turns().collect();
            among.sort_by_key(|&index| (self.seats[index].since, &self.seats[index].player));
            self.complete(&mut picks, &among);
        }
        picks
    }

    /// Refills a slot's bag if nobody present is left in it, and returns how many are.
    fn fill_bag(&mut self, slot: usize, open: usize) -> usize {
        loop {
            let due = self.seats.iter().filter(|it| it.takes_turns() && it.due[slot] == 1).count();
            if due > 0 {
                return due;
            }
            for seat in &mut self.seats {
                seat.miss(slot, open);
                refill(&mut seat.due[slot]);
            }
        }
    }

    /// How strong the claim of a seat that is due is. The order chooses among the strongest.
    fn claim(&self, seat: &Seat<P>, slot: usize, open: usize) -> (bool, i32, bool) {
        let last = seat.slot_in_deal(self.deals);
        let moves_along = last == Some(slot + 1) && seat.due[slot + 1] < 1;
        let due_in_all: i32 = seat.due[..open].iter().copied().map(i32::from).sum();
        (moves_along, due_in_all, last != Some(slot))
    }
}
