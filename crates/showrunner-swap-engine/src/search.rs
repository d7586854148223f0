//! Finds some valid allocation by mending broken rules one exchange at a time. It is not uniform,
//! and finding nothing proves nothing.

use std::cmp::Reverse;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use crate::board::Board;
use crate::dice::Noise;
use crate::exchange::Exchange;
use crate::puzzle::{Puzzle, SEATS};
use crate::{Budget, Stop};

/// An exchange that breaks one more rule is taken once in 2^this. No value suits every puzzle, so
/// the search takes turns at them.
const COLDNESS: [u32; 4] = [7, 5, 10, 3];

pub fn search<'a>(
    puzzle: &'a Puzzle,
    noise: &mut Noise,
    budget: &mut Budget,
) -> Result<Board<'a>, Stop> {
    let cells = puzzle.places.len() * puzzle.groups();
    budget.hold(puzzle.bytes() + 24 * cells)?;
    let mut exchanges = 50 * puzzle.units.len();
    loop {
        budget.spend(4 * cells + puzzle.bytes() / 4 + puzzle.units.len() * puzzle.places.len())?;
        let mut search = Search::new(deal(puzzle, noise));
        for coldness in COLDNESS {
            for _ in 0..exchanges {
                let Some(&cell) = search.broken.choose(noise) else { return Ok(search.board) };
                budget.spend(search.try_to_mend(cell, coldness, noise))?;
            }
        }
        exchanges = exchanges.saturating_mul(2);
    }
}

/// Fills the seats at random, largest units first, with no regard for the other rules.
fn deal<'a>(puzzle: &'a Puzzle, noise: &mut Noise) -> Board<'a> {
    let mut board = Board::new(puzzle);
    let mut places: Vec<usize> = (0..puzzle.places.len()).collect();
    places.shuffle(noise);
    let mut room = vec![0; places.len()];
    let mut extra_seats = puzzle.extra_seats;
    for &index in &places {
        let place = puzzle.places[index];
        let extra_row = place.row_with_extra_seat.filter(|_| extra_seats > 0);
        extra_seats -= usize::from(extra_row.is_some());
        let size = puzzle.rows[extra_row.unwrap_or(place.row)][SEATS].max;
        room[index] = size.saturating_sub(board.count(index, SEATS)) as usize;
    }

    let mut units: Vec<usize> = (0..puzzle.units.len()).collect();
    units.retain(|&unit| puzzle.units[unit].pin.is_none());
    units.shuffle(noise);
    units.sort_by_key(|&unit| Reverse(puzzle.units[unit].players.len()));
    for unit in units {
        let place = places.iter().copied().max_by_key(|&place| room[place]).unwrap_or_default();
        room[place] = room[place].saturating_sub(puzzle.units[unit].players.len());
        board.put(unit, place);
    }
    board
}

struct Search<'a> {
    board: Board<'a>,
    /// The cells whose count is out of bounds, and each cell's index among them.
    broken: Vec<usize>,
    slot_of: Vec<Option<u32>>,
    exchange: Exchange,
}

impl<'a> Search<'a> {
    fn new(board: Board<'a>) -> Self {
        let puzzle = board.puzzle;
        let mut search = Self {
            broken: Vec::new(),
            slot_of: vec![None; board.counts.len()],
            exchange: Exchange::new(puzzle),
            board,
        };
        for place in 0..puzzle.places.len() {
            (0..puzzle.groups()).for_each(|group| search.review(place, group));
        }
        search
    }

    /// Brings one cell's entry in `broken` up to date.
    fn review(&mut self, place: usize, group: usize) {
        let cell = self.board.cell(place, group);
        let is_broken = self.board.bounds(place)[group].miss(self.board.counts[cell]) > 0;
        match self.slot_of[cell] {
            None if is_broken => {
                self.slot_of[cell] = Some(super::narrow(self.broken.len()));
                self.broken.push(cell);
            }
            Some(slot) if !is_broken => {
                self.broken.swap_remove(slot as usize);
                if let Some(&moved) = self.broken.get(slot as usize) {
                    self.slot_of[moved] = Some(slot);
                }
                self.slot_of[cell] = None;
            }
            _ => {}
        }
    }

    /// Returns the steps taken.
    fn try_to_mend(&mut self, cell: usize, coldness: u32, noise: &mut Noise) -> usize {
        let mut steps = 40;
        let Some((unit, to)) = self.pick(cell, noise, &mut steps) else { return steps };
        let from = self.board.place_of[unit];
        if from == to || self.board.puzzle.units[unit].pin.is_some() {
            return steps;
        }
        self.gather(unit, to, noise);
        let harm = self.exchange.weigh(&self.board, from, to);
        let odds_against = u32::try_from(harm).unwrap_or(0).saturating_mul(coldness);
        if noise.next_u64().leading_zeros() >= odds_against {
            self.exchange.make(&mut self.board, from, to);
            for index in 0..self.exchange.touched.len() {
                self.review(from, self.exchange.touched[index]);
                self.review(to, self.exchange.touched[index]);
            }
        }
        steps + self.exchange.clear()
    }

    /// A unit and a place for it that would help the cell, or now and then any at all.
    fn pick(&self, cell: usize, noise: &mut Noise, steps: &mut usize) -> Option<(usize, usize)> {
        let (board, puzzle) = (&self.board, self.board.puzzle);
        let (place, group) = (cell / puzzle.groups(), cell % puzzle.groups());
        let anywhere = noise.random_range(0..puzzle.places.len());
        if noise.random_ratio(1, 8) {
            return Some((*puzzle.members[SEATS].choose(noise)?, anywhere));
        }
        let (bound, count) = (board.bounds(place)[group], board.counts[cell]);
        let members = &puzzle.members[group];
        if count < bound.min || (count <= bound.max && noise.random()) {
            return Some((*members.choose(noise)?, place));
        }
        let (early, late) = members.split_at(noise.random_range(0..members.len()));
        let mut from_a_random_start = late.iter().chain(early).inspect(|_| *steps += 1);
        Some((*from_a_random_start.find(|&&unit| board.place_of[unit] == place)?, anywhere))
    }

    /// Adds units from either side until the sizes are kept. Sometimes they need not be.
    fn gather(&mut self, unit: usize, to: usize, noise: &mut Noise) {
        let (board, units) = (&self.board, &self.board.puzzle.units);
        let from = board.place_of[unit];
        let moving = &mut self.exchange.moving;
        moving.push(unit);
        let (mut sent, mut returned) = (units[unit].players.len(), 0);
        let tries = if noise.random_ratio(1, 8) { 0 } else { 4 + 2 * sent };
        for _ in 0..tries {
            let (side, moved) = match sent.cmp(&returned) {
                std::cmp::Ordering::Equal => break,
                std::cmp::Ordering::Greater => (to, &mut returned),
                std::cmp::Ordering::Less => (from, &mut sent),
            };
            let other = board.movable[side].choose(noise).filter(|u| !moving.contains(u));
            if let Some(&other) = other {
                *moved += units[other].players.len();
                moving.push(other);
            }
        }
    }
}
