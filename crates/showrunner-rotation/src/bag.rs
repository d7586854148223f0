//! The orders that choose: at random, by score, or by a bot's own code.
//!
//! A slot's *bag* is the seats that are still due a turn in it this lap. The order picks from the
//! bag, and a new lap refills it once it is empty.
//!
//! With several slots, a player who has just held one slot is preferred for the slot before it. So
//! the order really chooses only one new player a turn, who then works through the slots, as in the
//! sequential order. That lets everyone fill every slot once a lap.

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
            // The emptiest bag goes first, or another slot might take the only player left in it.
            let sizes: Vec<usize> = (0..open).map(|slot| self.fill_bag(slot, open)).collect();
            slots.sort_by_key(|&slot| sizes[slot]);
        }

        let mut picks = self.pick_make_ups(open, dealer);
        slots.retain(|&slot| picks[slot].is_none());
        for slot in slots {
            let mut candidates: Vec<_> =
                self.taking_turns().filter(|&it| !picks.contains(&Some(it))).collect();
            if fair {
                candidates.retain(|&index| self.seats[index].due[slot] == 1);
                let priority = |&index: &usize| self.priority(&self.seats[index], slot, open);
                let highest = candidates.iter().map(priority).max();
                candidates.retain(|index| Some(priority(index)) == highest);
            }
            picks[slot] = self.choose(dealer.rules.rotating[slot], candidates, dealer);
        }
        if picks.contains(&None) {
            let mut candidates: Vec<_> = self.taking_turns().collect();
            candidates
                .sort_by_key(|&index| (self.seats[index].last_deal, &self.seats[index].player));
            self.fill_remaining_slots(&mut picks, &candidates);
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

    /// Ranks a seat that is due in `slot`, and the order chooses among those that rank highest.
    /// First comes a player who has just held the next slot, then whoever is due in the most slots,
    /// then anyone who did not hold this slot last turn.
    fn priority(&self, seat: &Seat<P>, slot: usize, open: usize) -> (bool, i32, bool) {
        let last = seat.slot_in_deal(self.deals);
        let moves_along = last == Some(slot + 1) && seat.due[slot + 1] < 1;
        let due_in_all: i32 = seat.due[..open].iter().copied().map(i32::from).sum();
        (moves_along, due_in_all, last != Some(slot))
    }
}
