//! An allocation of units that may break rules, with a count of each group in each place.

use crate::gap::{Mean, Width};
use crate::puzzle::{Bound, Puzzle, SEATS};

#[derive(Clone)]
pub struct Board<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub place_of: Vec<usize>,
    /// By cell.
    pub(crate) counts: Vec<u32>,
    /// The units in each place that are not pinned there.
    pub(crate) movable: Vec<Vec<usize>>,
    /// Each unit's index in its `movable` list.
    slot_of: Vec<usize>,
}

impl<'a> Board<'a> {
    /// Only the pinned units are placed.
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        let mut board = Self {
            puzzle,
            place_of: vec![0; puzzle.units.len()],
            counts: vec![0; puzzle.places.len() * puzzle.groups()],
            movable: vec![Vec::new(); puzzle.places.len()],
            slot_of: vec![0; puzzle.units.len()],
        };
        for (index, unit) in puzzle.units.iter().enumerate() {
            if let Some(tribe) = unit.pin {
                board.count_in(index, tribe);
            }
        }
        board
    }

    /// From the place of each player.
    pub(crate) fn of(puzzle: &'a Puzzle, places: &[usize]) -> Self {
        let mut board = Self::new(puzzle);
        for (index, unit) in puzzle.units.iter().enumerate() {
            if unit.pin.is_none() {
                board.put(index, places[unit.players[0]]);
            }
        }
        board
    }

    /// The number for one group in one place.
    pub(crate) fn cell(&self, place: usize, group: usize) -> usize {
        place * self.puzzle.groups() + group
    }

    pub(crate) fn count(&self, place: usize, group: usize) -> u32 {
        self.counts[self.cell(place, group)]
    }

    /// The index of the bounds that apply to a place while it holds `size` players.
    pub(crate) fn row_at(&self, place: usize, size: u32) -> usize {
        let place = self.puzzle.places[place];
        let is_stretched = size > self.puzzle.rows[place.row][SEATS].max;
        place.row_with_extra_seat.filter(|_| is_stretched).unwrap_or(place.row)
    }

    pub(crate) fn bounds(&self, place: usize) -> &'a [Bound] {
        &self.puzzle.rows[self.row_at(place, self.count(place, SEATS))]
    }

    /// Whether the tribes' means are within the puzzle's gap, if it has one.
    pub(crate) fn closes_gap(&self) -> bool {
        let Some(gap) = &self.puzzle.gap else { return true };
        let mut sums = vec![0; self.movable.len()];
        self.puzzle
            .units
            .iter()
            .zip(&self.place_of)
            .for_each(|(unit, &at)| sums[at] += unit.strength);
        let mean = |tribe: usize| Mean { sum: sums[tribe], size: self.count(tribe, SEATS) };
        Width::of((0..self.puzzle.tribes()).map(mean)).is_within(gap.most)
    }

    pub(crate) fn put(&mut self, unit: usize, place: usize) {
        self.slot_of[unit] = self.movable[place].len();
        self.movable[place].push(unit);
        self.count_in(unit, place);
    }

    pub(crate) fn lift(&mut self, unit: usize) {
        let (movable, slot) = (&mut self.movable[self.place_of[unit]], self.slot_of[unit]);
        movable.swap_remove(slot);
        if let Some(&moved) = movable.get(slot) {
            self.slot_of[moved] = slot;
        }
        self.count_out(unit);
    }

    /// As `put`, but leaves `movable` alone.
    pub(crate) fn count_in(&mut self, unit: usize, place: usize) {
        self.place_of[unit] = place;
        let first = self.cell(place, 0);
        for &(group, count) in &self.puzzle.units[unit].groups {
            self.counts[first + group] += count;
        }
    }

    /// As `lift`, but leaves `movable` alone.
    pub(crate) fn count_out(&mut self, unit: usize) {
        let first = self.cell(self.place_of[unit], 0);
        for &(group, count) in &self.puzzle.units[unit].groups {
            self.counts[first + group] -= count;
        }
    }
}
