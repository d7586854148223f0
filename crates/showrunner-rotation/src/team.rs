//! The seats among which roles rotate: one team, or everyone.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{
    Rules,
    order::{Attached, Chance},
    places::Kept,
    seat::{Presence, Seat},
};

/// All that a deal needs besides the team.
pub(crate) struct Dealer<'a, 'r, P> {
    pub(crate) rules: &'a Rules,
    pub(crate) custom: &'a Attached<P>,
    pub(crate) chance: &'a mut Chance<'r>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Team<P, T> {
    pub(crate) id: Option<T>,
    pub(crate) seats: VecDeque<Seat<P>>,
    /// Who holds each slot. An appointment changes only this, so it does not disturb the order.
    pub(crate) holders: Vec<Option<P>>,
    /// How many times the order has dealt the rotating roles.
    pub(crate) deals: u64,
    /// The most rotating slots that a deal has filled.
    #[serde(rename = "widest")]
    pub(crate) most_slots_filled: usize,
    /// A custom order's own notes.
    pub(crate) memory: String,
    /// Counted when they change, so that an advance need not look at every seat.
    #[serde(skip)]
    pub(crate) headcount: Headcount,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Headcount {
    pub(crate) members: usize,
    pub(crate) present: usize,
    pub(crate) taking_turns: usize,
}

impl<P: Clone + Ord, T> Team<P, T> {
    pub(crate) fn new(id: Option<T>, rules: &Rules) -> Self {
        let (seats, holders) = (VecDeque::new(), vec![None; rules.slots.len()]);
        let headcount = Headcount::default();
        Self {
            id,
            seats,
            holders,
            deals: 0,
            most_slots_filled: 0,
            memory: String::new(),
            headcount,
        }
    }

    pub(crate) fn recount(&mut self) {
        let mut count = Headcount::default();
        for seat in &self.seats {
            count.members += usize::from(seat.is_member());
            count.present += usize::from(seat.presence == Presence::Here);
            count.taking_turns += usize::from(seat.takes_turns());
        }
        self.headcount = count;
    }

    pub(crate) fn taking_turns(&self) -> impl Iterator<Item = usize> {
        self.seats.iter().enumerate().filter(|(_, seat)| seat.takes_turns()).map(|(index, _)| index)
    }

    pub(crate) fn slot_of(&self, player: &P) -> Option<usize> {
        self.holders.iter().position(|holder| holder.as_ref() == Some(player))
    }

    /// A joiner's seat. In a queue they are due at once, from the back. In the other orders they
    /// wait for the next lap.
    pub(crate) fn new_seat(&self, player: P, rules: &Rules) -> Seat<P> {
        let due = i8::from(rules.order().follows_seats() || self.deals == 0);
        Seat {
            player,
            presence: Presence::Here,
            score: 0,
            due: vec![due; rules.rotating.len()],
            turns: 0,
            last_deal: self.deals,
            last_slot: None,
            kept: None,
            missed: Vec::new(),
            awaits_turn: false,
            has_fixed_role: false,
        }
    }

    pub(crate) fn add_member(&mut self, player: P, presence: Presence, score: i64, rules: &Rules) {
        if let Some(seat) = self.seats.iter_mut().find(|seat| seat.player == player) {
            (seat.presence, seat.score) = (presence, score);
            if seat.kept.take().is_none() && !rules.order().follows_seats() {
                seat.forfeit(0);
            }
        } else {
            self.seats.push_back(Seat { presence, score, ..self.new_seat(player, rules) });
        }
        self.recount();
    }

    /// Takes a member out, and returns the slot that they leave empty. `until` is the last round
    /// for which their place is kept, if it is.
    pub(crate) fn remove_member(
        &mut self,
        index: usize,
        until: Option<u64>,
        rules: &Rules,
    ) -> Option<usize> {
        let slot = self.slot_of(&self.seats[index].player);
        if let Some(slot) = slot {
            self.holders[slot] = None;
        }
        let seat = &mut self.seats[index];
        (seat.presence, seat.has_fixed_role) = (Presence::Left, false);
        if let Some(until) = until {
            seat.kept = Some(Kept { until, score: Some(std::mem::take(&mut seat.score)) });
        } else if !seat.give_up_place(self.deals, rules) {
            self.seats.remove(index);
        }
        self.recount();
        slot
    }

    /// Ends the turn of the rotating roles' holders.
    pub(crate) fn clear_rotating_slots(&mut self, rules: &Rules) {
        for &slot in &rules.rotating {
            self.holders[slot] = None;
        }
    }

    /// Starts a turn: fills empty fixed slots, and deals the rotating ones afresh.
    pub(crate) fn deal(&mut self, dealer: &mut Dealer<'_, '_, P>) {
        let rules = dealer.rules;
        self.clear_rotating_slots(rules);
        self.fill_fixed(dealer);
        let open = rules.rotating.len().min(self.headcount.taking_turns);
        if open == 0 {
            return;
        }
        let by_queue = rules.order().follows_seats();
        let picks = if by_queue {
            self.pick_from_queue(open, dealer)
        } else {
            self.pick_from_bag(open, dealer)
        };
        self.deals += 1;
        self.most_slots_filled = self.most_slots_filled.max(open);
        for (slot, index) in picks.into_iter().enumerate() {
            let Some(seat) = index.map(|index| &mut self.seats[index]) else { continue };
            if !rules.allows_repeats() {
                seat.take_turn(slot);
            }
            (seat.turns, seat.last_deal, seat.last_slot) = (seat.turns + 1, self.deals, Some(slot));
            self.holders[rules.rotating[slot]] = Some(seat.player.clone());
        }
        if !by_queue {
            self.seats.retain(Seat::is_still_needed);
        }
    }

    /// Gives each empty fixed slot to someone without a role, if enough are left for the rotating
    /// roles listed before it.
    pub(crate) fn fill_fixed(&mut self, dealer: &mut Dealer<'_, '_, P>) {
        let rules = dealer.rules;
        let mut reserved = 0;
        for slot in 0..self.holders.len() {
            if self.holders[slot].is_some() {
                continue;
            }
            if rules.role_in(slot).rotates {
                reserved += 1;
                continue;
            }
            let is_free = |&index: &usize| self.slot_of(&self.seats[index].player).is_none();
            let free: Vec<usize> = self.taking_turns().filter(is_free).collect();
            let chosen = match free.get(reserved).copied() {
                Some(_) if !rules.order().follows_seats() => self.choose(slot, free, dealer),
                next => next,
            };
            if let Some(index) = chosen {
                self.seats[index].has_fixed_role = true;
                self.holders[slot] = Some(self.seats[index].player.clone());
                self.recount();
            }
        }
    }
}
