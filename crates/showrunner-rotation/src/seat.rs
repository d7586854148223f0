//! A player's seat, and the ledger of turns that keeps every order fair.
//!
//! A *slot* is one place in a role: a role with a count of 2 has two. For each rotating slot, a seat
//! has a number called `due`:
//!
//! | `due` | Meaning |
//! |---|---|
//! | 1 | The player has yet to take this lap's turn in the slot. |
//! | 0 | They have taken it, or were passed over while away. |
//! | Below 0 | They took a turn from a later lap, and will sit that lap out. |
//!
//! An order chooses only among seats at 1, and the chosen seat's number drops by one. A new lap adds
//! one to every number, but never takes it above 1, so a player who was away for three laps is due
//! one turn and not three. That is all that fairness needs, whichever way the order chooses.
//!
//! A number goes below 0 only with several slots, when everyone who is due in one slot already holds
//! another and somebody has to fill it.
//!
//! A leaver's seat is not always removed at once. A new seat has no history, so a player who has
//! had their turn could get a second by leaving and rejoining. The old seat is therefore
//! remembered until that is no longer possible. `places.rs` covers the opposite trick, of leaving to
//! avoid a turn.

use serde::{Deserialize, Serialize};

use crate::{Rules, game::is_default, places::Kept};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    Here,
    Away,
    /// The player has left. The seat is remembered in case they rejoin.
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
    /// The number of the team's deal that last gave them a turn. Until one has, it is the number
    /// of deals made before they joined.
    #[serde(rename = "since")]
    pub(crate) last_deal: u64,
    /// The rotating slot of their last turn.
    pub(crate) last_slot: Option<usize>,
    /// Set while they have left and their place is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) kept: Option<Kept>,
    /// For each rotating slot, how many turns came up while their place was kept. Empty if none did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) missed: Vec<u32>,
    /// In a game of laps, whether this lap has yet to reach them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) awaits_turn: bool,
    /// Holds a fixed role, and so takes no turns.
    #[serde(skip)]
    pub(crate) has_fixed_role: bool,
}

impl<P> Seat<P> {
    pub(crate) fn is_member(&self) -> bool {
        self.presence != Presence::Left
    }

    pub(crate) fn takes_turns(&self) -> bool {
        self.presence == Presence::Here && !self.has_fixed_role
    }

    pub(crate) fn slot_in_deal(&self, deal: u64) -> Option<usize> {
        self.last_slot.filter(|_| self.last_deal == deal)
    }

    pub(crate) fn took_turn_early(&self) -> bool {
        self.due.iter().any(|&due| due < 0)
    }

    /// Whether to keep the seat when a lap ends. Only a leaver's is ever dropped.
    pub(crate) fn is_still_needed(&self) -> bool {
        self.is_member() || self.kept.is_some() || self.took_turn_early()
    }

    /// Whether they have a missed turn to make up in this slot.
    pub(crate) fn has_missed_turn(&self, slot: usize) -> bool {
        self.missed.get(slot).is_some_and(|&missed| missed > 0)
    }

    /// Enters a turn in the ledger. A missed one is made up first.
    pub(crate) fn take_turn(&mut self, slot: usize) {
        if self.has_missed_turn(slot) {
            self.missed[slot] -= 1;
            if self.missed.iter().all(|&missed| missed == 0) {
                self.missed.clear();
            }
        } else {
            self.due[slot] = self.due[slot].saturating_sub(1);
            self.awaits_turn &= slot != 0;
        }
    }

    /// Passes over the player in a slot, if they are due there. If their place is kept, the turn
    /// is noted for them to make up. That applies only to the first `open` slots: the table is too
    /// small to fill the rest, so nobody is getting turns in those.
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

    /// Passes over the player in every slot. A turn that they took early still counts against them.
    pub(crate) fn forfeit(&mut self, open: usize) {
        (0..self.due.len()).for_each(|slot| self.miss(slot, open));
    }

    /// Cancels the turns that a leaver is due. Returns whether the seat must still be remembered,
    /// because with a new one they could repeat a turn that they have had.
    pub(crate) fn give_up_place(&mut self, deals: u64, rules: &Rules) -> bool {
        let mid_lap = rules.order().follows_seats() && self.due.contains(&0);
        self.forfeit(0);
        mid_lap || self.took_turn_early() || self.slot_in_deal(deals).is_some()
    }
}

/// Adds a new lap's turn. The cap of 1 stops turns from piling up while a player is away.
pub(crate) fn refill(due: &mut i8) {
    *due = (*due + 1).min(1);
}
