//! The order of the cards within a tribe.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::vanity::VanityRank;
use super::{Card, sort_key};
use crate::{Sort, millis};

pub(super) struct Order<'a, P> {
    sort: Sort,
    positions: BTreeMap<&'a P, usize>,
}

/// Sorts those who lack the value after those who have it.
fn known_first<K>(value: Option<K>) -> (bool, Option<K>) {
    (value.is_none(), value)
}

impl<'a, P: Ord> Order<'a, P> {
    pub(super) fn new(sort: Sort, by_host: &'a [P]) -> Self {
        let positions = by_host.iter().filter(|_| sort == Sort::Custom).zip(0..).collect();
        Self { sort, positions }
    }

    /// The cards arrive in id order and each sort is stable, so ties go by name and then by id.
    pub(super) fn apply<T>(&self, cards: &mut [Card<P, T>]) {
        let name = |card: &Card<P, T>| card.name.as_deref().map(sort_key);
        if self.sort == Sort::ReverseAlpha {
            cards.sort_by_cached_key(|card| Reverse(name(card)));
        } else {
            cards.sort_by_cached_key(|card| known_first(name(card)));
        }
        match self.sort {
            Sort::Alphabetical | Sort::ReverseAlpha => {}
            Sort::Placements => cards.sort_by_key(|card| card.placement),
            Sort::PlacementsAlpha => cards.sort_by_key(|card| known_first(card.placement)),
            Sort::VanityRole => cards.sort_by_cached_key(|card| {
                let names = card.former_tribes.iter().filter_map(|former| former.name.as_deref());
                known_first(names.map(VanityRank::of).min())
            }),
            Sort::Age => cards.sort_by_key(|card| known_first(card.age)),
            Sort::Timezone => cards.sort_by_key(|card| {
                known_first(card.local_time.map(|time| time.utc_offset_minutes))
            }),
            Sort::JoinDate => {
                cards.sort_by_key(|card| known_first(card.joined_at.map(millis::from_time)));
            }
            Sort::Custom => {
                cards.sort_by_cached_key(|card| known_first(self.positions.get(&card.player)));
            }
        }
    }
}
