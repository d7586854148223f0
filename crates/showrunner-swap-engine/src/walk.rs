//! The fallback: a Metropolis walk, whose draws are uniform in the limit and close to it in practice.
//!
//! The walk ranges over all allocations, valid or not. Its energy is how far the rules are from
//! holding, and a step that raises it by `e` is taken once in `2^(coldness·e)`. Every valid
//! allocation has no energy and so the same weight, and the walk gets from one to another through
//! invalid ones. Stopping at the first valid one would favour those that are easy to enter, so a
//! draw ends only after a fixed number of steps spent among them.
//!
//! A warm walk forgets its start soonest, but may never be valid. A pilot run therefore picks the
//! warmest at which the walk is *renewed* often: valid again, with most of the cast moved.

use rand::{Rng, RngExt};

use crate::balance::{closest, find, roughly};
use crate::board::Board;
use crate::dice::{Noise, fixed_noise, index};
use crate::exchange::Exchange;
use crate::gap::{Mean, Width};
use crate::puzzle::{Puzzle, SEATS};
use crate::{Budget, Dice, Model, Stop, narrow};

const COLDNESS: [f64; 10] = [2.0, 2.8, 3.6, 4.3, 5.0, 6.0, 7.0, 8.5, 11.0, 15.0];
/// The most steps for each unit that the pilot takes at each coldness.
const PILOT: u64 = 1500;
/// The pilot may take this much however low the work limit is, since a short walk is a biased one.
const LEAST_WORK: u64 = 30_000_000;
/// About the work of one step.
const TYPICAL_STEP: u64 = 100;
/// The renewals that a pilot must see. A draw walks for twice as long.
const RENEWALS: u64 = 10;
/// A draw that takes this many times its expected work settles for its last renewal.
const PATIENCE: u64 = 8;

/// A walk that is tuned to one draw.
pub struct Walker {
    puzzle: Puzzle,
    /// Each player's place in a valid allocation, to start from if a later search is unlucky.
    first_found: Vec<usize>,
    search_work: u64,
    coldness: f64,
    /// What one draw takes: steps among valid allocations, and work in all.
    pub(crate) valid_steps: u64,
    pub(crate) work: u64,
}

impl Walker {
    /// `budget` is for the search, and `None` means that it found no allocation to start from.
    pub fn new(model: &Model, limit: u64, budget: &mut Budget) -> Option<Self> {
        let (noise, search_work) = (&mut fixed_noise(), budget.left());
        let puzzle = Puzzle::new(model, &model.all_rules(), budget).ok()?;
        let found = find(&puzzle, noise, budget).ok()?;
        let found = puzzle.by_player(&found.place_of);
        Some(Self::tuned(puzzle, found, search_work, limit))
    }

    /// Starts from the allocation whose gap an error would name, so that this gap can be drawn.
    pub(crate) fn from_closest(model: &Model, limit: u64) -> Option<Self> {
        let found = closest(model, &mut Budget::new(limit))?.places;
        let budget = &mut Budget::new(limit / 8);
        let puzzle = Puzzle::new(model, &model.all_rules(), budget).ok()?;
        Board::of(&puzzle, &found).closes_gap().then_some(())?;
        Some(Self::tuned(puzzle, found, limit / 8, limit))
    }

    fn tuned(puzzle: Puzzle, first_found: Vec<usize>, search_work: u64, limit: u64) -> Self {
        let (noise, budget) = (&mut fixed_noise(), &mut Budget::new((limit / 7).max(LEAST_WORK)));
        let share = budget.left() / 6;
        let length = (PILOT * puzzle.units.len() as u64).min(share / TYPICAL_STEP);
        let start = |coldness| Walk::new(Board::of(&puzzle, &first_found), coldness);
        let mut best = start(COLDNESS[COLDNESS.len() - 1]);
        for coldness in COLDNESS {
            let mut walk = start(coldness);
            let is_lost = |log: &Log| log.steps - log.last_valid > length / 5;
            let is_fit = |log: &Log| log.renewals >= RENEWALS && log.steps >= length / 5;
            let is_done = |log: &Log| log.steps >= length || is_fit(log) || is_lost(log);
            let _ = budget.within(share, |budget| walk.until(is_done, noise, budget));
            let merit = |log: &Log| (log.renewals, !is_lost(log), log.returns);
            if merit(&walk.log) >= merit(&best.log) {
                best = walk;
            }
            if best.log.renewals >= RENEWALS {
                break;
            }
        }
        // Under tight rules, even the best needs longer.
        let _ = best.until(|log| log.renewals >= RENEWALS, noise, budget);
        let (coldness, log) = (best.coldness, best.log);
        let (valid_steps, work) = (2 * log.valid_steps, 2 * log.work);
        Self { puzzle, first_found, search_work, coldness, valid_steps, work }
    }

    /// The place of each player.
    pub fn draw(&self, dice: &mut Dice<'_>) -> Vec<usize> {
        let noise = &mut dice.noise();
        self.advance(&mut self.start(noise), 1, noise)
    }

    pub(crate) fn start(&self, noise: &mut Noise) -> Walk<'_> {
        let found = find(&self.puzzle, noise, &mut Budget::new(self.search_work));
        Walk::new(
            found.unwrap_or_else(|_| Board::of(&self.puzzle, &self.first_found)),
            self.coldness,
        )
    }

    /// Walks on for this fraction of a draw, and returns the place of each player.
    pub(crate) fn advance(
        &self,
        walk: &mut Walk<'_>,
        fraction: u64,
        noise: &mut Noise,
    ) -> Vec<usize> {
        let goal = walk.log.valid_steps + self.valid_steps.div_ceil(fraction);
        let budget = &mut Budget::new(self.work.saturating_mul(PATIENCE));
        let is_there = walk.until(|log| log.valid_steps >= goal, noise, budget).is_ok();
        self.puzzle.by_player(if is_there { &walk.board.place_of } else { &walk.anchor })
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Log {
    steps: u64,
    work: u64,
    valid_steps: u64,
    last_valid: u64,
    /// How often it came back from an invalid allocation.
    returns: u64,
    renewals: u64,
}

pub(crate) struct Walk<'a> {
    board: Board<'a>,
    exchange: Exchange,
    coldness: f64,
    /// The units that are not pinned.
    free: Vec<usize>,
    /// Whether an exchange of one unit for another could fail to reach some sizes.
    is_uneven: bool,
    /// The energy has two parts: how far counts are out of bounds, and the strain on the gap.
    misses: i64,
    strain: f64,
    /// By place, the strength and the players.
    means: Vec<Mean>,
    /// Each unit's place at the last renewal, and how many are now elsewhere.
    anchor: Vec<usize>,
    strayed: usize,
    log: Log,
}

impl<'a> Walk<'a> {
    /// The board must be valid.
    fn new(board: Board<'a>, coldness: f64) -> Self {
        let (puzzle, free) = (board.puzzle, board.movable.concat());
        let size = |place| Mean { sum: 0, size: board.count(place, SEATS) };
        let mut means: Vec<Mean> = (0..puzzle.places.len()).map(size).collect();
        puzzle
            .units
            .iter()
            .zip(&board.place_of)
            .for_each(|(unit, &at)| means[at].sum += unit.strength);
        let has_groups = free.iter().any(|&unit| puzzle.units[unit].players.len() > 1);
        Self {
            exchange: Exchange::new(puzzle),
            is_uneven: has_groups || puzzle.extra_seats > 0,
            anchor: board.place_of.clone(),
            board,
            coldness,
            free,
            misses: 0,
            strain: 0.0,
            means,
            strayed: 0,
            log: Log::default(),
        }
    }

    fn until(
        &mut self,
        is_done: impl Fn(&Log) -> bool,
        noise: &mut Noise,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        // Two unrelated allocations differ in all but one unit in `places`.
        let places = self.means.len();
        let far = (2 * self.free.len() * (places - 1)).div_ceil(3 * places);
        while !is_done(&self.log) {
            let work = 20 + self.step(noise);
            let log = &mut self.log;
            (log.steps, log.work) = (log.steps + 1, log.work + work as u64);
            if self.misses == 0 && self.strain <= 0.0 {
                log.returns += u64::from(log.last_valid + 1 < log.steps);
                (log.valid_steps, log.last_valid) = (log.valid_steps + 1, log.steps);
                if self.strayed >= far {
                    self.anchor.clone_from(&self.board.place_of);
                    (self.strayed, log.renewals) = (0, log.renewals + 1);
                }
            }
            budget.spend(work)?;
        }
        Ok(())
    }

    /// Returns the work done.
    fn step(&mut self, noise: &mut Noise) -> usize {
        let Some((from, to, odds_back)) = self.propose(noise) else { return self.exchange.clear() };
        let misses = self.exchange.weigh(&self.board, from, to);
        let (before, mut strain, mut work) = ([self.means[from], self.means[to]], 0.0, 0);
        if self.board.puzzle.gap.is_some() {
            strain = self.strain_after(from, to);
            work = 20 + 4 * self.means.len();
        }
        let rise = roughly(misses) + strain - self.strain;
        let chance =
            if rise == 0.0 { odds_back } else { odds_back * (-self.coldness * rise).exp2() };
        if chance >= 1.0 || noise.random::<f64>() < chance {
            for &unit in &self.exchange.moving {
                let (old, anchor) = (self.board.place_of[unit], self.anchor[unit]);
                self.strayed += usize::from(old == anchor);
                self.strayed -= usize::from(from + to - old == anchor);
            }
            self.exchange.make(&mut self.board, from, to);
            (self.misses, self.strain) = (self.misses + misses, strain);
        } else {
            [self.means[from], self.means[to]] = before;
        }
        work + self.exchange.clear()
    }

    /// Fills in the exchange. Returns its two places, and how many times likelier it is to be
    /// proposed backwards than forwards, which the chance of taking it must make up for.
    fn propose(&mut self, noise: &mut Noise) -> Option<(usize, usize, f64)> {
        let (board, moving) = (&self.board, &mut self.exchange.moving);
        let size = |unit: usize| board.puzzle.units[unit].players.len();
        let unit = *self.free.get(index(noise, self.free.len().max(1)))?;
        let from = board.place_of[unit];
        moving.push(unit);
        let kind = if self.is_uneven { noise.next_u32() % 16 } else { 15 };
        let (to, odds_back) = match kind {
            0 => (index(noise, board.movable.len()), 1.0),
            // A group changes places with as many players as it has.
            1..13 if size(unit) > 1 => {
                let to = index(noise, board.movable.len());
                let (others, mut wanted) = (&board.movable[to], size(unit));
                while wanted > 0 {
                    let other = *others.get(index(noise, others.len().max(1)))?;
                    wanted =
                        wanted.checked_sub(size(other)).filter(|_| !moving.contains(&other))?;
                    moving.push(other);
                }
                let picks = narrow(moving.len() - 1);
                let choices_back = narrow(board.movable[from].len() - 1) + picks;
                let odds = f64::from(narrow(others.len())) / f64::from(choices_back);
                (to, odds.powi(picks.cast_signed()))
            }
            _ => {
                let other = self.free[index(noise, self.free.len())];
                moving.push(other);
                (board.place_of[other], 1.0)
            }
        };
        (from != to).then_some((from, to, odds_back))
    }

    /// Moves the exchange's strengths, and returns the energy of the gap then.
    ///
    /// With `k` tribes, twice the width allows about `2^(k-1)` times the allocations. An energy in
    /// the logarithm of the width offsets that at every scale, so that no scale traps the walk.
    fn strain_after(&mut self, from: usize, to: usize) -> f64 {
        let puzzle = self.board.puzzle;
        for &unit in &self.exchange.moving {
            let (old, unit) = (self.board.place_of[unit], &puzzle.units[unit]);
            self.means[old].sum -= unit.strength;
            self.means[old].size -= unit.groups[SEATS].1;
            self.means[from + to - old].sum += unit.strength;
            self.means[from + to - old].size += unit.groups[SEATS].1;
        }
        let tribes = self.means[..puzzle.tribes()].iter().copied();
        let width = Width::of(tribes.filter(|mean| mean.size > 0));
        let Some(gap) = puzzle.gap.as_ref().filter(|gap| !width.is_within(gap.most)) else {
            return 0.0;
        };
        let scale = gap.most.max(gap.grain / i64::from(self.means[0].size.max(1))).max(1);
        let excess = roughly(width.rounded_up() - gap.most) / roughly(scale);
        // Never quite nothing, so that the least excess still counts as invalid.
        (1.0 + excess).log2().max(f64::MIN_POSITIVE) * f64::from(narrow(puzzle.tribes())) / 4.0
    }
}
