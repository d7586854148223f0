//! The formats that draw who leaves each tribe: an expansion and a trade.
//!
//! They settle the sizes, and how many players each tribe takes from each old one. A puzzle holds
//! that as bounds. With no rules, a count is a product and a draw is a few shuffles.

use std::cmp::Reverse;
use std::iter;

use num_bigint::BigUint;

use crate::puzzle::Bound;
use crate::tally::multinomial;
use crate::{Dice, Seating};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Transfer {
    /// Each player's tribe before the draw.
    pub homes: Vec<Option<usize>>,
    /// The players of each tribe before the draw, and then those of none.
    pub members: Vec<Vec<usize>>,
    /// In a trade, how many leave each tribe.
    pub traded: Option<usize>,
    /// By tribe, where its traded players go.
    next: Vec<usize>,
}

impl Transfer {
    /// A trade passes players along `ring`, which has every tribe once.
    pub fn new(homes: Vec<Option<usize>>, ring: &[usize], traded: Option<usize>) -> Self {
        let mut members = vec![Vec::new(); ring.len() + 1];
        for (player, home) in homes.iter().enumerate() {
            members[home.unwrap_or(ring.len())].push(player);
        }
        let mut next = vec![0; ring.len()];
        ring.iter().zip(ring.iter().cycle().skip(1)).for_each(|(&from, &to)| next[from] = to);
        Self { homes, members, traded, next }
    }

    fn tribes(&self) -> usize {
        self.next.len()
    }

    /// An expansion must have a tribe with no members.
    pub fn seating(&self) -> Seating {
        let counts: Vec<usize> = self.members[..self.tribes()].iter().map(Vec::len).collect();
        let mut seating =
            Seating { sizes: counts.clone(), stretchy: Vec::new(), extra_seats: 0, leftovers: 0 };
        if self.traded.is_some() {
            return Seating { leftovers: self.members[self.tribes()].len(), ..seating };
        }
        let mut open: Vec<usize> = (0..counts.len()).collect();
        open.sort_by_key(|&tribe| Reverse(counts[tribe]));

        // An old tribe gains nobody, so one that is at or below the level keeps its size.
        let mut players = self.homes.len();
        while let Some(smallest) = open.iter().rposition(|&tribe| counts[tribe] > 0)
            && counts[open[smallest]] <= players / open.len()
        {
            players -= counts[open.remove(smallest)];
        }

        let (level, mut extra_seats) = (players / open.len(), players % open.len());
        for equals in open.chunk_by(|&a, &b| counts[a] == counts[b]) {
            let all_stretch = extra_seats >= equals.len();
            for &tribe in equals {
                seating.sizes[tribe] = level + usize::from(all_stretch);
            }
            if !all_stretch && extra_seats > 0 {
                (seating.stretchy, seating.extra_seats) = (equals.to_vec(), extra_seats);
            }
            extra_seats = extra_seats.saturating_sub(equals.len());
        }
        seating
    }

    /// How many of its own members a tribe keeps if it ends at this size.
    pub fn kept(&self, tribe: usize, size: usize) -> usize {
        size.min(self.members[tribe].len()) - self.traded.unwrap_or(0)
    }

    /// The tribe, unless it is a new one: the format treats all of those alike.
    pub(crate) fn identity(&self, tribe: usize) -> Option<usize> {
        (!self.members[tribe].is_empty()).then_some(tribe)
    }

    /// How many of `members[from]` a tribe with this identity and size ends with.
    pub(crate) fn intake(&self, identity: Option<usize>, size: usize, from: usize) -> Bound {
        let exactly = match identity {
            None => return Bound::between(0, size.min(self.members[from].len())),
            Some(tribe) if tribe == from => self.kept(tribe, size),
            Some(tribe) if self.next.get(from) == Some(&tribe) => self.traded.unwrap_or(0),
            Some(_) => 0,
        };
        Bound::between(exactly, exactly)
    }

    /// The number of allocations under no rules. The tribes that may get an extra seat had equally
    /// many members, so every choice among them allows equally many.
    pub(crate) fn total(&self, seating: &Seating) -> BigUint {
        let (extra, tied) = (seating.extra_seats, seating.stretchy.len());
        let mut total = multinomial(&[extra, tied - extra]);
        let mut new_sizes = Vec::new();
        for (tribe, size) in seating.with_extra_seats(&seating.stretchy).into_iter().enumerate() {
            let (kept, members) = (self.kept(tribe, size), self.members[tribe].len());
            total *= multinomial(&[kept, members - kept]);
            new_sizes.extend((members == 0).then_some(size));
        }
        total * multinomial(&new_sizes)
    }

    /// The place of each player, uniformly under no rules.
    pub(crate) fn sample(&self, seating: &Seating, dice: &mut Dice<'_>) -> Vec<usize> {
        let mut tied = seating.stretchy.clone();
        dice.shuffle(&mut tied);
        let mut places = vec![self.tribes(); self.homes.len()];
        let mut vacancies = Vec::new();
        for (tribe, size) in seating.with_extra_seats(&tied).into_iter().enumerate() {
            let mut members = self.members[tribe].clone();
            dice.shuffle(&mut members);
            let (stayers, leavers) = members.split_at(self.kept(tribe, size));
            for &player in stayers {
                places[player] = tribe;
            }
            if self.traded.is_some() {
                for &player in leavers {
                    places[player] = self.next[tribe];
                }
            } else {
                vacancies.extend(iter::repeat_n(tribe, size - stayers.len()));
            }
        }
        dice.shuffle(&mut vacancies);
        let waiting = places.iter_mut().filter(|place| **place == self.tribes());
        waiting.zip(vacancies).for_each(|(place, tribe)| *place = tribe);
        places
    }
}
