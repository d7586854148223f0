//! What one place still needs from the units that are yet to be placed.
//!
//! A need forgets who is already there, and is tightened as far as is cheap, so that places which
//! allow the same futures tend to be equal. It is a row of words: the place's kind, a range for the
//! seats and for each quota, then one bit for each unit that the place can no longer take.
//! Under a gap, the place's load comes last.

use crate::gap::{LOAD, Reserve, add_to_load};
use crate::puzzle::{Bound, Puzzle, SEATS};
use crate::{Budget, Stop, narrow};

const KIND: usize = 0;
const RANGES: usize = 1;
const POOL_KIND: u32 = u32::MAX;
/// In a range, between the least (low half) and the most (high half).
const NOT_ONE: u32 = 1 << 15;

fn unpack(word: u32) -> Bound {
    Bound { min: word & (NOT_ONE - 1), max: word >> 16, not_one: word & NOT_ONE != 0 }
}

/// Gives each set of allowed counts one spelling; `None` if the set is empty.
fn pack(Bound { mut min, mut max, not_one }: Bound) -> Option<u32> {
    if not_one {
        min += u32::from(min == 1);
        max -= u32::from(max == 1);
    }
    let flag = if not_one && min == 0 && max > 0 { NOT_ONE } else { 0 };
    (min <= max).then_some(min | flag | max << 16)
}

pub(crate) fn seats(need: &[u32]) -> usize {
    unpack(need[RANGES + SEATS]).min as usize
}

pub(crate) fn is_pool(need: &[u32]) -> bool {
    need[KIND] == POOL_KIND
}

fn set(bits: &mut [u32], bit: usize) {
    bits[bit / 32] |= 1 << (bit % 32);
}

fn shared_bits(a: &[u32], b: &[u32]) -> u32 {
    a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum()
}

/// The units that are yet to be placed.
pub(crate) struct Future<'a> {
    puzzle: &'a Puzzle,
    /// How many players of each group, cliques aside.
    players: Vec<u32>,
    /// Each unit's bit, if it is in a clique.
    bit_of: Vec<Option<usize>>,
    /// The bits of all these units.
    waiting: Vec<u32>,
    /// For each group, cliques aside, the bits of its units.
    masks: Vec<u32>,
    /// The bits of those who must stay apart from the unit being placed.
    rivals: Vec<u32>,
    reserve: Option<Reserve<'a>>,
}

impl<'a> Future<'a> {
    /// Every unit but the pinned ones.
    pub(crate) fn new(puzzle: &'a Puzzle, budget: &mut Budget) -> Result<Self, Stop> {
        let free = || (0..puzzle.units.len()).filter(|&unit| puzzle.units[unit].pin.is_none());
        let mut bit_of = vec![None; puzzle.units.len()];
        let mut bits = 0_usize;
        for unit in free().filter(|&unit| !puzzle.cliques(unit).is_empty()) {
            bit_of[unit] = Some(bits);
            bits += 1;
        }
        let words = bits.div_ceil(32);
        budget.spend(puzzle.first_clique * words + puzzle.bytes() / 8)?;
        budget.hold(8 * puzzle.first_clique * (words + 2 * puzzle.places.len()))?;

        let mut players = vec![0; puzzle.first_clique];
        let mut masks = vec![0; puzzle.first_clique * words];
        for unit in free() {
            for &(group, count) in puzzle.quotas(unit) {
                players[group] += count;
                if let Some(bit) = bit_of[unit] {
                    set(&mut masks[group * words..], bit);
                }
            }
        }
        let waiting = masks[..words].to_vec();
        let reserve = puzzle.gap.as_ref().map(|gap| Reserve::new(puzzle, gap));
        Ok(Self { puzzle, players, bit_of, waiting, masks, rivals: vec![0; words], reserve })
    }

    pub(crate) fn width(&self) -> usize {
        self.first_load() + if self.reserve.is_some() { LOAD } else { 0 }
    }

    /// The steps that a gap adds to testing one need.
    pub(crate) fn gap_cost(&self) -> usize {
        if self.reserve.is_some() { 8 } else { 0 }
    }

    fn first_load(&self) -> usize {
        self.first_ban() + self.waiting.len()
    }

    /// The steps that tightening one need takes.
    pub(crate) fn cost(&self) -> usize {
        20 + self.gap_cost() + self.players.len() * (6 + 2 * self.waiting.len())
    }

    fn first_ban(&self) -> usize {
        RANGES + self.players.len()
    }

    fn mask(&self, group: usize) -> &[u32] {
        &self.masks[group * self.waiting.len()..][..self.waiting.len()]
    }

    /// What a place needs once it has its pinned units; `None` if it cannot be filled.
    pub(crate) fn first_need(&self, place: usize, row: usize) -> Option<Vec<u32>> {
        let puzzle = self.puzzle;
        let is_pool = puzzle.pool == Some(place);
        let same_weights = |other: &Vec<u32>| *other == puzzle.weights[row];
        let kind = puzzle.weights.iter().position(same_weights).map_or(0, narrow);
        let mut need = vec![if is_pool { POOL_KIND } else { kind }];
        for &bound in &puzzle.rows[row][..puzzle.first_clique] {
            need.push(pack(bound)?);
        }
        need.resize(self.width(), 0);
        if let Some(size) = need.get_mut(self.first_load()).filter(|_| !is_pool) {
            *size = puzzle.rows[row][SEATS].max;
        }

        let is_here = |unit: usize| puzzle.units[unit].pin == Some(place);
        for unit in (0..puzzle.units.len()).filter(|&unit| is_here(unit)) {
            self.count_in(&mut need, unit)?;
        }
        if !is_pool {
            self.ban_rivals_of_pins(&mut need[self.first_ban()..], is_here)?;
        }
        self.tighten(&mut need)?;
        Some(need)
    }

    fn ban_rivals_of_pins(&self, bans: &mut [u32], is_here: impl Fn(usize) -> bool) -> Option<()> {
        let puzzle = self.puzzle;
        let mut present = vec![0; puzzle.groups()];
        for unit in (0..puzzle.units.len()).filter(|&unit| is_here(unit)) {
            puzzle.cliques(unit).iter().for_each(|&(clique, count)| present[clique] += count);
        }
        for (unit, bit) in self.bit_of.iter().enumerate() {
            let Some(bit) = *bit else { continue };
            if puzzle.cliques(unit).iter().any(|&(clique, count)| present[clique] + count > 1) {
                set(bans, bit);
            }
        }
        present.iter().all(|&count| count <= 1).then_some(())
    }

    /// Moves on to placing `unit`, which is then no longer part of the future.
    pub(crate) fn advance(&mut self, unit: usize, budget: &mut Budget) -> Result<(), Stop> {
        for &(group, count) in self.puzzle.quotas(unit) {
            self.players[group] -= count;
        }
        if let Some(reserve) = &mut self.reserve {
            budget.spend(2 * self.players[SEATS] as usize)?;
            reserve.remove(&self.puzzle.units[unit].players);
        }
        self.rivals.fill(0);
        if let Some(bit) = self.bit_of[unit] {
            self.waiting[bit / 32] &= !(1 << (bit % 32));
        }
        for &(clique, _) in self.puzzle.cliques(unit) {
            let members = &self.puzzle.members[clique];
            budget.spend(members.len())?;
            for bit in members.iter().filter_map(|&rival| self.bit_of[rival]) {
                set(&mut self.rivals, bit);
            }
        }
        Ok(())
    }

    /// Gives the place the unit that `advance` moved on to; `None` if that leads nowhere.
    pub(crate) fn take(&self, need: &mut [u32], unit: usize) -> Option<()> {
        let is_pool = is_pool(need);
        let bans = &mut need[self.first_ban()..];
        if self.bit_of[unit].is_some_and(|bit| bans[bit / 32] >> (bit % 32) & 1 == 1) {
            return None;
        }
        if !is_pool {
            bans.iter_mut().zip(&self.rivals).for_each(|(ban, rival)| *ban |= rival);
        }
        self.count_in(need, unit)?;
        self.tighten(need)
    }

    /// How many times placing `unit` there counts.
    pub(crate) fn weight(&self, need: &[u32], unit: usize) -> u32 {
        let weights = &self.puzzle.weights;
        let row = if is_pool(need) { weights.last() } else { weights.get(need[KIND] as usize) };
        row.map_or(1, |row| row[unit])
    }

    fn count_in(&self, need: &mut [u32], unit: usize) -> Option<()> {
        for &(group, count) in self.puzzle.quotas(unit) {
            let Bound { min, max, not_one } = unpack(need[RANGES + group]);
            let min = if not_one { 2_u32 } else { min }.saturating_sub(count);
            need[RANGES + group] =
                pack(Bound { min, max: max.checked_sub(count)?, not_one: false })?;
        }
        if self.reserve.is_some() && !is_pool(need) {
            add_to_load(&mut need[self.first_load()..], self.puzzle.units[unit].strength);
        }
        Some(())
    }

    /// Narrows a need to what these units can supply; `None` if they cannot meet it.
    pub(crate) fn tighten(&self, need: &mut [u32]) -> Option<()> {
        if let Some(reserve) = self.reserve.as_ref().filter(|_| !is_pool(need)) {
            reserve.reach(&need[self.first_load()..], seats(need))?;
        }
        let (ranges, bans) = need[RANGES..self.first_load()].split_at_mut(self.players.len());
        bans.iter_mut().zip(&self.waiting).for_each(|(ban, waiting)| *ban &= waiting);
        let seats = unpack(ranges[SEATS]).min;
        if seats + shared_bits(bans, &self.waiting) > self.players[SEATS] {
            return None;
        }
        if seats == 0 {
            bans.copy_from_slice(&self.waiting);
        }
        for family in &self.puzzle.families {
            let (mut least, mut most, mut others) = (0, 0, self.players[SEATS]);
            for quota in family.clone() {
                let mut bound = unpack(ranges[quota]);
                if bound.max > 0 {
                    let allowed = self.players[quota] - shared_bits(bans, self.mask(quota));
                    bound.max = bound.max.min(seats).min(allowed);
                    ranges[quota] = pack(bound)?;
                }
                least += bound.min;
                most += bound.max;
                others -= self.players[quota];
            }
            let above_least = seats.checked_sub(least)?;
            let below_most = (most + others).checked_sub(seats)?;
            for quota in family.clone() {
                let bound = unpack(ranges[quota]);
                // A range that `pack` has just narrowed makes these a little loose, never wrong.
                let min = bound.min.max(bound.max.saturating_sub(below_most));
                let max = bound.max.min(bound.min + above_least);
                ranges[quota] = pack(Bound { min, max, ..bound })?;
                if max == 0 {
                    let closed = self.mask(quota).iter().zip(&self.waiting);
                    bans.iter_mut().zip(closed).for_each(|(ban, (a, b))| *ban |= a & b);
                }
            }
        }
        Some(())
    }

    /// Whether the tribes' means can still end within the gap, if there is one.
    pub(crate) fn might_close_gap<'n>(&self, needs: impl Iterator<Item = &'n [u32]>) -> bool {
        let tribes = needs.filter(|need| !is_pool(need));
        let loads = tribes.map(|need| (&need[self.first_load()..], seats(need)));
        self.reserve.as_ref().is_none_or(|reserve| reserve.might_close(loads))
    }

    /// Whether the needs of all places together leave room for exactly these units. A quick test
    /// that passes some hopeless cases too.
    pub(crate) fn might_meet<'n>(
        &self,
        needs: impl Iterator<Item = &'n [u32]>,
        scratch: &mut Vec<u32>,
    ) -> bool {
        scratch.clear();
        scratch.resize(self.players.len(), 0);
        scratch.extend(&self.waiting);
        let (totals, banned_everywhere) = scratch.split_at_mut(self.players.len());
        for need in needs {
            let (ranges, bans) = need[RANGES..].split_at(totals.len());
            // No range exceeds its place's seats, so neither half of a total overflows.
            totals.iter_mut().zip(ranges).for_each(|(total, range)| *total += range & !NOT_ONE);
            banned_everywhere.iter_mut().zip(bans).for_each(|(all, ban)| *all &= ban);
        }
        let fits = |(&total, players)| (unpack(total).min..=unpack(total).max).contains(players);
        banned_everywhere.iter().all(|&word| word == 0)
            && totals.iter().zip(&self.players).all(fits)
    }
}
