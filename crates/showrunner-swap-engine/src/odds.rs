//! Exact odds, as numbers of allocations.

use std::borrow::Cow;

use num_bigint::BigUint;

use crate::tally::Tally;

pub(crate) type Rows = Vec<Vec<BigUint>>;

/// Units that the rules treat alike form a class, and share their odds.
#[derive(Debug, Clone)]
pub struct OddsTable {
    pub total: BigUint,
    pub(crate) unit_of: Vec<usize>,
    /// By unit.
    pub(crate) kinds: Vec<Kind>,
    pub(crate) pool: Option<usize>,
    /// By place and class.
    pub(crate) in_place: Rows,
    /// By class, and by class from that one on: two different units on one tribe.
    pub(crate) joined: Rows,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Kind {
    Pinned(usize),
    Class(usize),
}

impl OddsTable {
    pub(crate) fn bytes(classes: usize, places: usize, total: &BigUint) -> usize {
        classes * (classes / 2 + places) * total.bytes()
    }

    fn all_or_none(&self, all: bool) -> &BigUint {
        static NONE: BigUint = BigUint::ZERO;
        if all { &self.total } else { &NONE }
    }

    pub fn on_tribe(&self, player: usize, tribe: usize) -> &BigUint {
        match self.kinds[self.unit_of[player]] {
            Kind::Pinned(pin) => self.all_or_none(pin == tribe),
            Kind::Class(class) => &self.in_place[tribe][class],
        }
    }

    pub fn left_over(&self, player: usize) -> &BigUint {
        self.pool.map_or(self.all_or_none(false), |pool| self.on_tribe(player, pool))
    }

    pub fn on_one_tribe(&self, a: usize, b: usize) -> Cow<'_, BigUint> {
        let (unit_a, unit_b) = (self.unit_of[a], self.unit_of[b]);
        Cow::Borrowed(match (self.kinds[unit_a], self.kinds[unit_b]) {
            _ if unit_a == unit_b => return Cow::Owned(&self.total - self.left_over(a)),
            (Kind::Pinned(tribe), _) => self.on_tribe(b, tribe),
            (_, Kind::Pinned(tribe)) => self.on_tribe(a, tribe),
            (Kind::Class(a), Kind::Class(b)) => &self.joined[a.min(b)][a.abs_diff(b)],
        })
    }
}
