//! Tries every valid way to deal some units again among some places, and keeps the best.

use crate::board::Board;
use crate::puzzle::SEATS;
use crate::{Budget, Stop};

/// What to make small.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Score {
    /// The highest mean strength of a tribe less the lowest.
    Gap,
    /// The squared distances of the tribes' means from this one.
    DistanceFrom(f64),
}

pub(crate) struct Redeal<'a> {
    pub(crate) board: Board<'a>,
    /// By unit.
    strengths: Vec<f64>,
    /// By place.
    sums: Vec<f64>,
    /// By group, the players in hand.
    in_hand: Vec<u32>,
}

struct Attempt<'h> {
    units: &'h [usize],
    places: &'h [usize],
    score: Score,
    /// Where the units were.
    before: Vec<usize>,
    best: Option<Vec<usize>>,
    to_beat: f64,
}

impl<'a> Redeal<'a> {
    pub(crate) fn new(board: Board<'a>, strengths: Vec<f64>) -> Self {
        let (sums, in_hand) = (vec![0.0; board.movable.len()], vec![0; board.puzzle.groups()]);
        let mut redeal = Self { board, strengths, sums, in_hand };
        redeal.add_up();
        redeal
    }

    pub(crate) fn restart(&mut self, board: Board<'a>) {
        self.board = board;
        self.add_up();
    }

    fn add_up(&mut self) {
        self.sums.fill(0.0);
        for (&place, strength) in self.board.place_of.iter().zip(&self.strengths) {
            self.sums[place] += strength;
        }
    }

    pub(crate) fn mean(&self, tribe: usize) -> f64 {
        self.sums[tribe] / f64::from(self.board.count(tribe, SEATS))
    }

    pub(crate) fn gap(&self) -> f64 {
        let tribes = 0..self.board.puzzle.tribes();
        let widen = |(low, high): (f64, f64), mean: f64| (low.min(mean), high.max(mean));
        let means = tribes.map(|tribe| self.mean(tribe));
        let (low, high) = means.fold((f64::INFINITY, f64::NEG_INFINITY), widen);
        high - low
    }

    pub(crate) fn score(&self, score: Score, places: &[usize]) -> f64 {
        let Score::DistanceFrom(target) = score else { return self.gap() };
        let tribes = places.iter().filter(|&&place| self.board.puzzle.pool != Some(place));
        tribes.map(|&tribe| (self.mean(tribe) - target).powi(2)).sum()
    }

    /// Takes the best other deal that scores below `to_beat`, and returns whether there was one.
    /// If the work runs out, it still takes the best so far.
    pub(crate) fn deal(
        &mut self,
        units: &mut [usize],
        places: &[usize],
        score: Score,
        to_beat: f64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let puzzle = self.board.puzzle;
        // Alike units side by side make a quota fail early.
        units.sort_by_key(|&unit| puzzle.quotas(unit).get(1));
        let before: Vec<usize> = units.iter().map(|&unit| self.board.place_of[unit]).collect();
        for &unit in &*units {
            self.sums[self.board.place_of[unit]] -= self.strengths[unit];
            self.board.lift(unit);
            puzzle.units[unit].groups.iter().for_each(|&(group, n)| self.in_hand[group] += n);
        }

        let mut attempt = Attempt { units, places, score, before, best: None, to_beat };
        let finished = self.descend(0, &mut attempt, budget);
        for (&unit, &place) in units.iter().zip(attempt.best.as_ref().unwrap_or(&attempt.before)) {
            self.board.put(unit, place);
            puzzle.units[unit].groups.iter().for_each(|&(group, _)| self.in_hand[group] = 0);
        }
        self.add_up();
        finished.map(|()| attempt.best.is_some())
    }

    fn descend(
        &mut self,
        depth: usize,
        attempt: &mut Attempt<'_>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Some(&unit) = attempt.units.get(depth) else { return self.judge(attempt, budget) };
        let groups = &self.board.puzzle.units[unit].groups;
        let places = attempt.places;
        budget.spend(places.len() * (4 + groups.len() * (2 + places.len())))?;
        for &(group, count) in groups {
            self.in_hand[group] -= count;
        }
        let mut finished = Ok(());
        for (index, &place) in places.iter().enumerate() {
            if self.has_empty_twin(place, &places[..index]) {
                continue;
            }
            self.board.count_in(unit, place);
            let is_open = finished.is_ok() && attempt.to_beat > 0.0;
            if is_open && groups.iter().all(|&(g, _)| self.may_hold(place, g, places)) {
                let sum = self.sums[place];
                self.sums[place] += self.strengths[unit];
                finished = self.descend(depth + 1, attempt, budget);
                self.sums[place] = sum;
            }
            self.board.count_out(unit);
        }
        for &(group, count) in groups {
            self.in_hand[group] += count;
        }
        finished
    }

    /// Whether filling this place would only repeat a deal under other names.
    fn has_empty_twin(&self, place: usize, others: &[usize]) -> bool {
        let is_empty = |place: usize| self.board.count(place, SEATS) == 0;
        let kinds = &self.board.puzzle.places;
        is_empty(place)
            && others.iter().any(|&other| is_empty(other) && kinds[other] == kinds[place])
    }

    /// Whether a group can still end within bounds, whoever gets the extra seats.
    fn may_hold(&self, place: usize, group: usize, places: &[usize]) -> bool {
        let puzzle = self.board.puzzle;
        // No bound falls as a tribe grows.
        let largest = puzzle.places[place].row_with_extra_seat.unwrap_or(puzzle.places[place].row);
        let lack = |&place: &usize| {
            let least = puzzle.rows[puzzle.places[place].row][group].min;
            least.saturating_sub(self.board.count(place, group))
        };
        self.board.count(place, group) <= puzzle.rows[largest][group].max
            && places.iter().map(lack).sum::<u32>() <= self.in_hand[group]
    }

    fn judge(&self, attempt: &mut Attempt<'_>, budget: &mut Budget) -> Result<(), Stop> {
        let board = &self.board;
        let score = self.score(attempt.score, attempt.places);
        budget.spend(5 * attempt.places.len())?;
        if score < attempt.to_beat {
            budget.spend(attempt.places.len() * board.puzzle.first_clique + attempt.units.len())?;
            let is_valid = |&place: &usize| {
                let quotas = board.bounds(place)[..board.puzzle.first_clique].iter().enumerate();
                quotas.into_iter().all(|(group, bound)| bound.miss(board.count(place, group)) == 0)
            };
            let deal = || attempt.units.iter().map(|&unit| board.place_of[unit]);
            if attempt.places.iter().all(is_valid) && deal().ne(attempt.before.iter().copied()) {
                attempt.best = Some(deal().collect());
                attempt.to_beat = score;
            }
        }
        Ok(())
    }
}
