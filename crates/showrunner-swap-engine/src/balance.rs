//! Narrows the gap between the strongest and the weakest tribe.
//!
//! A small cast is dealt in every way. A larger one is improved by dealing part of two tribes again
//! in every way, which finds exact ties that single exchanges miss.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::board::Board;
use crate::dice::{Noise, with_fixed_dice};
use crate::gap::Width;
use crate::puzzle::{Puzzle, SEATS};
use crate::redeal::{Redeal, Score};
use crate::search::search;
use crate::{Budget, Dice, Failure, Model, Stop, Strategy, narrow};

/// The steps for each player that the first search gets.
const QUICK_SEARCH: u64 = 20_000;
/// The most units worth trying to deal in every way.
const MOST_FOR_PROOF: usize = 24;
/// The fewest and the most units of two tribes that are dealt again.
const HAND: (usize, usize) = (8, 18);
/// The setbacks accepted without a new best, before starting afresh.
const SETBACKS: usize = 100;

pub struct Evened {
    /// The place of each player.
    pub places: Vec<usize>,
    pub gap: f64,
    pub optimal: bool,
}

/// The narrowest gap that was found, in millionths and rounded up.
pub struct LeastGap {
    pub gap: i64,
    pub is_proved: bool,
}

/// Strengths in millionths are far below 2^53, and a search needs no more than to be close.
#[allow(clippy::cast_precision_loss, reason = "as above")]
pub(crate) fn roughly(millionths: i64) -> f64 {
    millionths as f64
}

/// A gap is enough at this much over, so that rounding cannot hide one that is met exactly.
const ROUNDING: f64 = 0.01;

/// Searches for an allocation that obeys the whole puzzle, its gap included.
pub(crate) fn find<'a>(
    puzzle: &'a Puzzle,
    noise: &mut Noise,
    budget: &mut Budget,
) -> Result<Board<'a>, Stop> {
    let board = search(puzzle, noise, budget)?;
    let Some(gap) = &puzzle.gap else { return Ok(board) };
    let strengths = puzzle.units.iter().map(|unit| roughly(unit.strength)).collect();
    let mut balancer = Balancer::new(board, strengths, Noise::from_rng(noise));
    balancer.improve(roughly(gap.most) + ROUNDING, budget)?;
    let board = Board::of(puzzle, &puzzle.by_player(&balancer.best));
    if board.closes_gap() { Ok(board) } else { Err(Stop::OutOfWork) }
}

/// Balances under the other rules until a rule's gap is met, or as far as it can.
pub(crate) fn closest(model: &Model, budget: &mut Budget) -> Option<Evened> {
    let enough = roughly(model.gap(&model.all_rules())?) + ROUNDING;
    let mut others = model.clone();
    others.constraints.retain(|rule| rule.gap().is_none());
    let strengths: Vec<f64> = model.strengths.iter().copied().map(roughly).collect();
    with_fixed_dice(|dice| even_out(&others, &strengths, enough, budget, dice)).ok()
}

/// How close the means come under the other rules. `None` unless that is wider than a rule asks.
pub fn least_gap(model: &Model, budget: &mut Budget) -> Option<LeastGap> {
    let (asked, evened) = (model.gap(&model.all_rules())?, closest(model, budget)?);
    let gap = Width::among(model, &evened.places).rounded_up();
    // The search compares floats, so its proof is not trusted to the last millionth.
    (gap > asked).then_some(LeastGap { gap, is_proved: evened.optimal && gap > asked + 1 })
}

pub fn balance(
    model: &Model,
    strengths: &[f64],
    budget: &mut Budget,
    dice: &mut Dice<'_>,
) -> Result<Evened, Failure> {
    if model.gap(&model.all_rules()).is_none() {
        return even_out(model, strengths, 0.0, budget, dice);
    }
    // It starts within the rule's gap, and stays there only if it measures as the rule does.
    let strengths: Vec<f64> = model.strengths.iter().copied().map(roughly).collect();
    let evened = even_out(model, &strengths, 0.0, budget, dice)?;
    Ok(Evened { gap: evened.gap / 1e6, ..evened })
}

fn even_out(
    model: &Model,
    strengths: &[f64],
    enough: f64,
    budget: &mut Budget,
    dice: &mut Dice<'_>,
) -> Result<Evened, Failure> {
    let (rules, limit) = (model.all_rules(), budget.left());
    let puzzle = Puzzle::new(model, &rules, budget).map_err(|stop| Failure::new(stop, &rules))?;
    let mut noise = dice.noise();
    let steps = limit / 8;
    let brief = (steps / 2).min(QUICK_SEARCH * model.players as u64);
    let quick = budget.within(brief, |budget| find(&puzzle, &mut noise, budget));
    let board = match quick {
        Ok(board) => board,
        // A plain draw knows more ways to a first allocation, and can prove that there is none.
        Err(_) => Board::of(&puzzle, &Strategy::new(model, limit)?.draw(model, dice)),
    };

    // A power of two keeps sums exact, and away from the ends of the range.
    let largest = strengths.iter().fold(0.0, |largest: f64, strength| largest.max(strength.abs()));
    let scale = largest.log2().floor().clamp(-1000.0, 1000.0).exp2();
    let of_unit =
        puzzle.units.iter().map(|u| u.players.iter().map(|&p| strengths[p] / scale).sum());
    let mut balancer = Balancer::new(board, of_unit.collect(), noise);

    let proved = budget.within(steps, |budget| balancer.try_every_deal(budget)).is_some();
    if !proved {
        // It ends early only at a gap that is enough, and otherwise when the work runs out.
        let _ = budget.within(steps, |budget| balancer.improve(enough / scale, budget));
    }
    let (gap, optimal) = (balancer.best_gap * scale, proved || balancer.best_gap <= 0.0);
    Ok(Evened { places: puzzle.by_player(&balancer.best), gap, optimal })
}

struct Balancer<'a> {
    redeal: Redeal<'a>,
    noise: Noise,
    tribes: usize,
    best: Vec<usize>,
    best_gap: f64,
}

impl<'a> Balancer<'a> {
    fn new(board: Board<'a>, strengths: Vec<f64>, noise: Noise) -> Self {
        let tribes = board.puzzle.tribes();
        let best = board.place_of.clone();
        let redeal = Redeal::new(board, strengths);
        Self { best_gap: redeal.gap(), redeal, noise, tribes, best }
    }

    fn note_if_best(&mut self) -> bool {
        let gap = self.redeal.gap();
        let is_best = gap < self.best_gap;
        if is_best {
            self.best_gap = gap;
            self.best.clone_from(&self.redeal.board.place_of);
        }
        is_best
    }

    /// `Some` if it tried them all, so that the best is proved.
    fn try_every_deal(&mut self, budget: &mut Budget) -> Option<()> {
        let mut units = self.redeal.board.movable.concat();
        if units.len() > MOST_FOR_PROOF {
            return None;
        }
        // The first of several equal deals wins, so both orders are drawn.
        let mut places: Vec<usize> = (0..self.redeal.board.movable.len()).collect();
        places.shuffle(&mut self.noise);
        units.shuffle(&mut self.noise);
        let finished = self.redeal.deal(&mut units, &places, Score::Gap, self.best_gap, budget);
        self.note_if_best();
        finished.ok().map(drop)
    }

    fn improve(&mut self, enough: f64, budget: &mut Budget) -> Result<(), Stop> {
        let puzzle = self.redeal.board.puzzle;
        let (mut rounds, mut failures, mut setbacks) = (0_usize, 0, 0);
        while self.best_gap > enough {
            rounds += 1;
            let hand = (HAND.0 + (1 + rounds / self.tribes).ilog2() as usize).min(HAND.1);
            let is_stuck = failures > 3 * self.tribes;
            failures = if self.deal_a_pair(hand, is_stuck, budget)? { 0 } else { failures + 1 };
            setbacks += usize::from(is_stuck);
            if self.note_if_best() {
                setbacks = 0;
            } else if setbacks > SETBACKS {
                setbacks = 0;
                let fresh = |budget: &mut Budget| search(puzzle, &mut self.noise, budget);
                if let Ok(board) = budget.within(budget.left() / 8, fresh) {
                    self.redeal.restart(board);
                }
            }
        }
        Ok(())
    }

    /// Deals again between an outlier and some other place. Returns whether anything moved.
    fn deal_a_pair(
        &mut self,
        hand: usize,
        is_stuck: bool,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let board = &self.redeal.board;
        let sign = if self.noise.random() { 1.0 } else { -1.0 };
        let lead = |tribe: usize| sign * self.redeal.mean(tribe);
        let outlier = (0..self.tribes).max_by(|&a, &b| lead(a).total_cmp(&lead(b))).unwrap_or(0);
        let places = board.movable.len();
        let pair = [outlier, (outlier + self.noise.random_range(1..places)) % places];

        let mut units = Vec::new();
        for place in pair {
            let mut movable = board.movable[place].clone();
            units.extend_from_slice(movable.partial_shuffle(&mut self.noise, hand / 2).0);
        }
        // With every unit in hand, the best other deal would be the same tribes renamed.
        if pair.iter().all(|&place| board.movable[place].len() <= hand / 2) && !units.is_empty() {
            units.swap_remove(self.noise.random_range(0..units.len()));
        }
        let seated: u32 = pair.iter().map(|&place| board.count(place, SEATS)).sum();
        budget.spend(200 + 10 * self.tribes + seated as usize + board.place_of.len() / 4)?;

        let means = (0..self.tribes).map(|tribe| self.redeal.mean(tribe));
        let score = Score::DistanceFrom(means.sum::<f64>() / f64::from(narrow(self.tribes)));
        let to_beat = if is_stuck { f64::INFINITY } else { self.redeal.score(score, &pair) };
        self.redeal.deal(&mut units, &pair, score, to_beat, budget)
    }
}
