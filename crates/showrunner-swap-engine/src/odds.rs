//! Exact odds, as numbers of allocations.

use std::borrow::Cow;
use std::collections::BTreeMap;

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

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Pinned(usize),
    Class(usize),
}

impl OddsTable {
    pub(crate) fn bytes(classes: usize, places: usize, total: &BigUint) -> usize {
        (classes * (classes / 2 + places)).saturating_mul(total.bytes())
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

    /// Each two players who share a tribe always (`true`) or never, in order.
    ///
    /// Players of one kind have the same odds, so one of them answers for the rest, and the work
    /// follows the number of kinds and of facts rather than of pairs.
    pub fn forced_pairs(&self) -> impl Iterator<Item = (usize, usize, bool)> {
        let mut by_kind = BTreeMap::<Kind, Vec<usize>>::new();
        let mut by_unit = vec![Vec::new(); self.kinds.len()];
        for (player, &unit) in self.unit_of.iter().enumerate() {
            by_kind.entry(self.kinds[unit]).or_default().push(player);
            by_unit[unit].push(player);
        }
        (0..self.unit_of.len()).flat_map(move |a| {
            let unit = self.unit_of[a];
            let kinds = by_kind.values().map(|players| (players, false));
            let mut facts = Vec::new();
            for (players, are_mates) in kinds.chain([(&by_unit[unit], true)]) {
                let later = players[players.partition_point(|&b| b <= a)..].iter().copied();
                let mut alike =
                    later.filter(|&b| (self.unit_of[b] == unit) == are_mates).peekable();
                let Some(ways) = alike.peek().map(|&b| self.on_one_tribe(a, b)) else { continue };
                if *ways == self.total || *ways == BigUint::ZERO {
                    facts.extend(alike.map(|b| (a, b, *ways == self.total)));
                }
            }
            facts.sort_unstable();
            facts
        })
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
