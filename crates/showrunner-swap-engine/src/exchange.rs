//! Some units changing sides between two places, weighed before it is made.

use crate::board::Board;
use crate::puzzle::{Puzzle, SEATS};

pub(crate) struct Exchange {
    pub(crate) moving: Vec<usize>,
    /// By group, how many players it takes from the first place to the second.
    flow: Vec<Option<i32>>,
    /// The groups whose counts or bounds it changes.
    pub(crate) touched: Vec<usize>,
}

impl Exchange {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        Self { moving: Vec::new(), flow: vec![None; puzzle.groups()], touched: Vec::new() }
    }

    pub(crate) fn make(&self, board: &mut Board<'_>, from: usize, to: usize) {
        for &unit in &self.moving {
            let other = from + to - board.place_of[unit];
            board.lift(unit);
            board.put(unit, other);
        }
    }

    /// Gets ready for the next, and returns the steps that this one took.
    pub(crate) fn clear(&mut self) -> usize {
        let steps = 10 * self.touched.len() + self.moving.len() * (10 + self.moving.len());
        self.touched.drain(..).for_each(|group| self.flow[group] = None);
        self.moving.clear();
        steps
    }

    /// How much further from valid the exchange would leave the board.
    pub(crate) fn weigh(&mut self, board: &Board<'_>, from: usize, to: usize) -> i64 {
        let puzzle = board.puzzle;
        let mut add = |group: usize, players: i32| {
            *self.flow[group].get_or_insert_with(|| {
                self.touched.push(group);
                0
            }) += players;
        };
        let mut seats = 0;
        for &unit in &self.moving {
            let sign = if board.place_of[unit] == from { 1 } else { -1 };
            let groups = &puzzle.units[unit].groups;
            seats += sign * groups[SEATS].1.cast_signed();
            for &(group, count) in groups {
                add(group, sign * count.cast_signed());
            }
        }

        let sides = [(from, -1), (to, 1)].map(|(place, sign)| {
            let size = board.count(place, SEATS);
            let after = board.row_at(place, size.wrapping_add_signed(sign * seats));
            (place, sign, board.row_at(place, size), after)
        });
        // Winning or losing an extra seat moves every quota of that tribe.
        if sides.iter().any(|(_, _, before, after)| before != after) {
            (0..puzzle.first_clique).for_each(|group| add(group, 0));
        }
        let mut harm = 0;
        for (place, sign, before, after) in sides {
            for &group in &self.touched {
                let count = board.count(place, group);
                let new_count = count.wrapping_add_signed(sign * self.flow[group].unwrap_or(0));
                harm += i64::from(puzzle.rows[after][group].miss(new_count));
                harm -= i64::from(puzzle.rows[before][group].miss(count));
            }
        }
        harm
    }
}
