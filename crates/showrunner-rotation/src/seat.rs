//! One player's place in the order, and the turns that they are due.
//!
//! Every fair order keeps the same ledger. For each rotating slot a seat has a number, `due`, that
//! says how many turns it may still take in this lap. A turn takes one off, and a new lap adds one,
//! up to 1, so that turns lost while away do not pile up. The order only ever chooses among seats
//! whose number is 1. With several slots there may be none that is free; someone then goes early,
//! their number falls below 0, and they sit out a later lap to pay that back.

use serde::{Deserialize, Serialize};

use crate::{Rules, course::is_default, places::Kept};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    Here,
    Away,
    /// No longer a member. The seat stays while the player's place is kept, or while a new seat
    /// would bring them an extra turn.
    Left,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seat<P> {
    pub(crate) player: P,
    pub(crate) presence: Presence,
    pub(crate) score: i64,
    /// For each rotating slot: 1 if due this lap, 0 if not, and less after a turn taken early.
    pub(crate) due: Vec<i8>,
    pub(crate) turns: u64,
    /// The team's deal in which they last had a turn, or sat down.
    pub(crate) since: u64,
    /// The rotating slot of their last turn.
    pub(crate) last_slot: Option<usize>,
    /// Set while they have left and their place is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) kept: Option<Kept>,
    /// For each rotating slot, the turns that came up while it was. Empty if there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) missed: Vec<u32>,
    /// In a game of laps, whether this lap has yet to reach them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) awaits_turn: bool,
    /// Holds a fixed role, and so takes no turns.
    #[serde(skip)]
    pub(crate) posted: bool,
}

impl<P> Seat<P> {
    pub(crate) fn is_member(&self) -> bool {
        self.presence != Presence::Left
    }

    pub(crate) fn takes_turns(&self) -> bool {
        self.presence == Presence::Here && !self.posted
    }

    pub(crate) fn slot_in_deal(&self, deal: u64) -> Option<usize> {
        self.last_slot.filter(|_| self.since == deal)
    }

    pub(crate) fn is_overdrawn(&self) -> bool {
        self.due.iter().any(|&due| due < 0)
    }

    /// Whether the seat outlasts the lap.
    pub(crate) fn stays(&self) -> bool {
        self.is_member() || self.kept.is_some() || self.is_overdrawn()
    }

    /// Whether they have a missed turn to make up in this slot.
    pub(crate) fn owes(&self, slot: usize) -> bool {
        self.missed.get(slot).is_some_and(|&missed| missed > 0)
    }

    /// Enters a turn in the ledger. A missed one is made up first.
    pub(crate) fn take_turn(&mut self, slot: usize) {
        if self.owes(slot) {
            self.missed[slot] -= 1;
            if self.missed.iter().all(|&missed| missed == 0) {
                self.missed.clear();
            }
        } else {
            self.due[slot] = self.due[slot].saturating_sub(1);
            self.awaits_turn &= slot != 0;
        }
    }

    /// Gives up the turn that is due in a slot, if one is. A kept seat will make it up, provided
    /// that the slot is among the `open` ones, in which others are getting turns.
    pub(crate) fn miss(&mut self, slot: usize, open: usize) {
        if self.due[slot] < 1 {
            return;
        }
        self.due[slot] = 0;
        self.awaits_turn &= slot != 0;
        if self.kept.is_some() && slot < open {
            self.missed.resize(self.due.len(), 0);
            self.missed[slot] = self.missed[slot].saturating_add(1);
        }
    }

    /// Gives up all that is due this lap, and keeps what is overdrawn.
    pub(crate) fn forfeit(&mut self, open: usize) {
        (0..self.due.len()).for_each(|slot| self.miss(slot, open));
    }

    /// Ends a leaver's claim to any turn. Says whether the seat must stay all the same, lest they
    /// rejoin and repeat a turn that they have had.
    pub(crate) fn retire(&mut self, deals: u64, rules: &Rules) -> bool {
        let mid_lap = rules.order().follows_seats() && self.due.contains(&0);
        self.forfeit(0);
        mid_lap || self.is_overdrawn() || self.slot_in_deal(deals).is_some()
    }
}

/// One more lap's turn. Turns that were lost do not pile up.
pub(crate) fn refill(due: &mut i8) {
    *due = (*due + 1).min(1);
}
