//! The rule that keeps the tribes' mean strengths close, in whole numbers throughout.
//!
//! To count under it, each need also carries a *load*: the tribe's size and its strength so far.
//! The weakest and the strongest players yet to be placed say which means a load can still reach,
//! and a state is dropped once those cannot all lie within the gap. After the last unit every
//! reach is a single mean, so the same test is then exact.

use std::cmp::Ordering;

use crate::puzzle::{Puzzle, SEATS};
use crate::tally::common_divisor;
use crate::{Model, narrow};

/// The words that a load takes in a need: the size, which is 0 for the pool, and the sum.
pub(crate) const LOAD: usize = 3;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Mean {
    pub(crate) sum: i64,
    pub(crate) size: u32,
}

impl Mean {
    /// `self - other`, times both sizes.
    fn lead(self, other: Self) -> i128 {
        i128::from(self.sum) * i128::from(other.size)
            - i128::from(other.sum) * i128::from(self.size)
    }

    fn order(self, other: Self) -> Ordering {
        self.lead(other).cmp(&0)
    }
}

/// How far the highest of some means is above the lowest of others, as a fraction.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Width {
    pub(crate) above: i128,
    pub(crate) over: i128,
}

impl Width {
    /// The least that it can be, given the lowest and the highest mean that each tribe may have.
    fn least(reaches: impl Iterator<Item = (Mean, Mean)>) -> Self {
        let narrowed = |(high, low): (Mean, Mean), (from, to): (Mean, Mean)| {
            let high = if from.order(high).is_gt() { from } else { high };
            (high, if to.order(low).is_lt() { to } else { low })
        };
        reaches.reduce(narrowed).map_or(Self { above: 0, over: 1 }, |(high, low)| Self {
            above: high.lead(low),
            over: i128::from(high.size) * i128::from(low.size),
        })
    }

    pub(crate) fn of(means: impl Iterator<Item = Mean>) -> Self {
        Self::least(means.map(|mean| (mean, mean)))
    }

    /// Of an allocation.
    pub(crate) fn among(model: &Model, places: &[usize]) -> Self {
        let mut means = vec![Mean { sum: 0, size: 0 }; model.seating.tribes()];
        for (&place, strength) in places.iter().zip(&model.strengths) {
            if let Some(mean) = means.get_mut(place) {
                *mean = Mean { sum: mean.sum + strength, size: mean.size + 1 };
            }
        }
        Self::of(means.into_iter().filter(|mean| mean.size > 0))
    }

    pub(crate) fn is_within(self, gap: i64) -> bool {
        self.above <= i128::from(gap) * self.over
    }

    pub(crate) fn rounded_up(self) -> i64 {
        i64::try_from((self.above + self.over - 1) / self.over).unwrap_or(i64::MAX)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Gap {
    pub(crate) most: i64,
    /// By player, less the lowest, which moves every mean alike.
    pub(crate) strengths: Vec<i64>,
    /// Every sum is a multiple of this.
    pub(crate) grain: i64,
    /// The sum of all strengths, unless some players are left over.
    seated: Option<i64>,
}

impl Gap {
    pub(crate) fn new(model: &Model, most: i64) -> Self {
        let lowest = model.strengths.iter().min().copied().unwrap_or(0);
        let strengths: Vec<i64> = model.strengths.iter().map(|own| own - lowest).collect();
        let grain = strengths.iter().map(|own| own.unsigned_abs().into()).fold(0, common_divisor);
        let grain = i64::try_from(grain).unwrap_or(1).max(1);
        let seated = (model.seating.leftovers == 0).then(|| strengths.iter().sum());
        Self { most, strengths, grain, seated }
    }

    /// The sums that leave a tribe of this size within the gap of all the others taken together.
    pub(crate) fn window(&self, size: u32) -> (i64, i64) {
        let Some(total) = self.seated else { return (0, i64::MAX) };
        let (size, players) = (i128::from(size), i128::from(narrow(self.strengths.len())));
        let (middle, leeway) = (i128::from(total) * size, i128::from(self.most) * size);
        let (leeway, step) = (leeway * (players - size), players * i128::from(self.grain));
        let sum = |grains: i128| i64::try_from(grains * i128::from(self.grain)).unwrap_or(i64::MAX);
        (sum(((middle - leeway).max(0) + step - 1) / step), sum((middle + leeway) / step))
    }
}

/// The strengths of the players who are yet to be placed.
pub(crate) struct Reserve<'a> {
    gap: &'a Gap,
    /// Ascending.
    strengths: Vec<i64>,
    /// The sum of the weakest `n`, for each `n`.
    sums: Vec<i64>,
    /// By size.
    windows: Vec<(i64, i64)>,
}

impl<'a> Reserve<'a> {
    /// Everyone who is not pinned.
    pub(crate) fn new(puzzle: &Puzzle, gap: &'a Gap) -> Self {
        let free = puzzle.units.iter().filter(|unit| unit.pin.is_none());
        let mut strengths: Vec<i64> =
            free.flat_map(|unit| &unit.players).map(|&player| gap.strengths[player]).collect();
        strengths.sort_unstable();
        let largest = puzzle.rows.iter().map(|row| row[SEATS].max).max().unwrap_or(0);
        let windows = (0..=largest).map(|size| gap.window(size)).collect();
        let mut reserve = Self { gap, strengths, sums: Vec::new(), windows };
        reserve.remove(&[]);
        reserve
    }

    pub(crate) fn remove(&mut self, players: &[usize]) {
        for &player in players {
            let own = self.gap.strengths[player];
            self.strengths.remove(self.strengths.partition_point(|&other| other < own));
        }
        self.sums.clear();
        self.sums.push(0);
        for (index, strength) in self.strengths.iter().enumerate() {
            self.sums.push(self.sums[index] + strength);
        }
    }

    /// The lowest and the highest mean that a tribe can end with; `None` if there is none.
    pub(crate) fn reach(&self, load: &[u32], seats: usize) -> Option<(Mean, Mean)> {
        let (size, players) = (load[0], self.strengths.len());
        let (floor, ceiling) = self.windows[size as usize];
        let strongest = self.sums[players] - self.sums[players.checked_sub(seats)?];
        let low = (sum(load) + self.sums[seats]).max(floor);
        let high = (sum(load) + strongest).min(ceiling);
        (low <= high).then_some((Mean { sum: low, size }, Mean { sum: high, size }))
    }

    /// Takes the load and the empty seats of every tribe.
    pub(crate) fn might_close<'n>(&self, tribes: impl Iterator<Item = (&'n [u32], usize)>) -> bool {
        let reaches = tribes.filter_map(|(load, seats)| self.reach(load, seats));
        Width::least(reaches).is_within(self.gap.most)
    }
}

fn sum(load: &[u32]) -> i64 {
    i64::from(load[1]) << 32 | i64::from(load[2])
}

pub(crate) fn add_to_load(load: &mut [u32], strength: i64) {
    let sum = sum(load) + strength;
    let half = |bits: i64| u32::try_from(bits & i64::from(u32::MAX)).unwrap_or_default();
    (load[1], load[2]) = (half(sum >> 32), half(sum));
}
