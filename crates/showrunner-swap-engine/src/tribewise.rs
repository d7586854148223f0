//! Exactly uniform draws, dealt a tribe at a time and begun again at the first bad tribe.
//!
//! `columns` counts a few groups, so that every deal obeys those, and the other groups are checked
//! as each tribe fills. Most attempts end within their first tribe, at a small part of the cost of
//! a draw from a table, so far rarer successes are in reach.
//!
//! Which groups to count is learnt. Each round surveys some deals, and adds the group that spoils
//! most tribes for the fewest new piles, until drawing is cheaper than counting more would be.

use crate::board::Board;
use crate::columns::{Columns, piles};
use crate::dice::{Noise, fixed_noise, index};
use crate::gap::{Mean, Width};
use crate::puzzle::{Puzzle, SEATS};
use crate::{Budget, Dice, Model, Stop, narrow};

/// The tribes that a survey deals.
const SURVEY: usize = 600;
/// A trial run must succeed this often. One success could be luck.
const TRIAL_SUCCESSES: u32 = 3;
/// About how much dearer each further group makes the count.
const GROWTH: f64 = 5.0;

pub struct Tribewise {
    puzzle: Puzzle,
    columns: Columns,
}

impl Tribewise {
    /// `None` if no choice of groups passes a trial within the budget.
    pub fn new(model: &Model, budget: &mut Budget) -> Option<Self> {
        let (noise, most_to_count) = (&mut fixed_noise(), budget.left() / 3);
        let puzzle = Puzzle::new(model, &model.all_rules(), budget).ok()?;
        budget.spend_each(puzzle.places.len(), puzzle.groups()).ok()?;
        budget.hold(puzzle.bytes() + 8 * puzzle.places.len() * puzzle.groups()).ok()?;
        let mut counted = vec![SEATS];
        let mut best = Self { columns: Columns::new(&puzzle, &counted, budget).ok()?, puzzle };
        let mut last_count = 0;
        loop {
            let before = budget.left();
            let survey = Dealer::new(&best).survey(noise, budget).ok()?;
            let next = survey.worst(&best, &counted, budget).ok()?;
            let to_go_on = GROWTH * rough(last_count + before - budget.left());
            let trial = survey.work * f64::from(TRIAL_SUCCESSES);
            if trial < to_go_on
                && budget.within(whole(4.0 * to_go_on), |it| best.passes_trial(noise, it))
            {
                return Some(best);
            }
            let mut finer = None;
            if let Some((groups, gain)) = next {
                let rounds_left = (rough(most_to_count) / rough(last_count.max(1))).log(GROWTH);
                if survey.work > rough(budget.left()) * gain.powf(rounds_left + 1.0) * 100.0 {
                    return None;
                }
                counted.extend(groups);
                let before = budget.left();
                finer = budget
                    .within(most_to_count, |it| Columns::new(&best.puzzle, &counted, it))
                    .ok();
                last_count = before - budget.left();
            }
            let Some(finer) = finer else {
                let is_hopeful = trial < rough(budget.left());
                return (is_hopeful && best.passes_trial(noise, budget)).then_some(best);
            };
            best.columns = finer;
        }
    }

    fn passes_trial(&self, noise: &mut Noise, budget: &mut Budget) -> bool {
        let mut dealer = Dealer::new(self);
        (1..=u64::from(TRIAL_SUCCESSES)).rev().all(|to_go| {
            budget.within(budget.left() / to_go, |budget| dealer.until_valid(noise, budget)).is_ok()
        })
    }

    /// The place of each player.
    pub fn draw(&self, dice: &mut Dice<'_>, budget: &mut Budget) -> Result<Vec<usize>, Stop> {
        budget.spend(200 + self.puzzle.bytes() / 8)?;
        let mut dealer = Dealer::new(self);
        dealer.until_valid(&mut dice.noise(), budget)?;
        Ok(self.puzzle.by_player(&dealer.pinned.place_of))
    }
}

#[allow(clippy::cast_precision_loss, reason = "it only weighs one guess against another")]
fn rough(steps: u64) -> f64 {
    steps as f64
}

#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast saturates")]
fn whole(steps: f64) -> u64 {
    steps as u64
}

struct Survey {
    /// By group, the tribes that it spoilt.
    spoilt: Vec<u32>,
    tribes: u32,
    /// A guess at the steps that one valid draw takes.
    work: f64,
}

impl Survey {
    /// The groups to count next, and about how many times fewer attempts a draw then needs.
    fn worst(
        &self,
        tribewise: &Tribewise,
        counted: &[usize],
        budget: &mut Budget,
    ) -> Result<Option<(Vec<usize>, f64)>, Stop> {
        const CANDIDATES: usize = 12;
        let (puzzle, known) = (&tribewise.puzzle, tribewise.columns.piles.len());
        let mut groups: Vec<usize> =
            (0..puzzle.groups()).filter(|&it| self.spoilt[it] > 0).collect();
        groups.sort_by_key(|&group| std::cmp::Reverse(self.spoilt[group]));
        groups.truncate(CANDIDATES);
        budget.spend_each(groups.len() + puzzle.first_clique, 10 * puzzle.units.len())?;

        let splits = |piles: &[Vec<usize>], group: usize| {
            let share = |&unit: &usize| puzzle.units[unit].share_of(group);
            piles
                .iter()
                .filter(|pile| pile.iter().any(|unit| share(unit) != share(&pile[0])))
                .count()
        };
        let loss =
            |group: usize| -(1.0 - f64::from(self.spoilt[group]) / f64::from(self.tribes + 1)).ln();
        let merit = |group: usize| {
            loss(group) / (0.5 + f64::from(narrow(splits(&tribewise.columns.piles, group))))
        };
        let scored = groups.into_iter().map(|group| (merit(group), group));
        let Some((_, worst)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| known > 0)
        else {
            return Ok(None);
        };
        // Any quota that the new piles tell apart comes free, and narrows the count.
        let finer: Vec<_> = piles(puzzle, &[counted, &[worst]].concat()).into_values().collect();
        let is_free = |&group: &usize| !counted.contains(&group) && splits(&finer, group) == 0;
        let mut groups: Vec<usize> = (0..puzzle.first_clique).filter(is_free).collect();
        groups.extend((worst >= puzzle.first_clique).then_some(worst));
        let gain = (loss(worst) * f64::from(narrow(puzzle.places.len()))).exp();
        Ok(Some((groups, gain)))
    }
}

struct Dealer<'a> {
    columns: &'a Columns,
    /// Its counts are those of the pinned units. It also notes where the others were last dealt.
    pinned: Board<'a>,
    /// By place, the strength of the pinned units.
    pinned_strengths: Vec<i64>,
    /// By row, the sums of strength that the gap allows.
    windows: Vec<(i64, i64)>,
    /// Each pile's units, of which the first `left` are yet to be dealt.
    piles: Vec<Vec<usize>>,
    left: Vec<usize>,
    /// By group, the players in the place that is being filled.
    counts: Vec<u32>,
    means: Vec<Mean>,
    state: usize,
    steps: usize,
}

impl<'a> Dealer<'a> {
    fn new(Tribewise { puzzle, columns }: &'a Tribewise) -> Self {
        let mut pinned_strengths = vec![0; puzzle.places.len()];
        for unit in &puzzle.units {
            unit.pin.into_iter().for_each(|tribe| pinned_strengths[tribe] += unit.strength);
        }
        let sizes = puzzle.rows.iter().map(|row| row[SEATS].max);
        let window = |size| puzzle.gap.as_ref().map_or((0, 0), |gap| gap.window(size));
        Self {
            columns,
            pinned: Board::new(puzzle),
            pinned_strengths,
            windows: sizes.map(window).collect(),
            piles: columns.piles.clone(),
            left: vec![0; columns.piles.len()],
            counts: vec![0; puzzle.groups()],
            means: Vec::new(),
            state: 0,
            steps: 0,
        }
    }

    fn begin(&mut self) {
        self.left.iter_mut().zip(&self.piles).for_each(|(left, pile)| *left = pile.len());
        self.means.clear();
        self.state = 0;
    }

    fn until_valid(&mut self, noise: &mut Noise, budget: &mut Budget) -> Result<(), Stop> {
        let places = 0..self.pinned.movable.len();
        loop {
            self.begin();
            let is_valid = places.clone().all(|place| {
                self.fill(place, true, noise).is_some_and(|row| self.is_valid(place, row))
            });
            budget.spend(std::mem::take(&mut self.steps))?;
            if is_valid {
                return Ok(());
            }
        }
    }

    /// Deals to the next place, and returns its row. It may `give_up` at the first player too many.
    fn fill(&mut self, place: usize, give_up: bool, noise: &mut Noise) -> Option<usize> {
        let puzzle = self.pinned.puzzle;
        self.steps += 20 + self.counts.len() / 8;
        let column = self.columns.next(place, &mut self.state, noise)?;
        let (bounds, counts) = (&puzzle.rows[column.row][..], &mut self.counts[..]);
        counts.copy_from_slice(&self.pinned.counts[self.pinned.cell(place, 0)..][..bounds.len()]);
        let mut sum = self.pinned_strengths[place];
        for &(pile, count) in &column.takes {
            let (pile, left) = (&mut self.piles[pile][..], &mut self.left[pile]);
            for _ in 0..count {
                pile.swap(index(noise, *left), *left - 1);
                *left -= 1;
                let unit = &puzzle.units[pile[*left]];
                self.pinned.place_of[pile[*left]] = place;
                sum += unit.strength;
                self.steps += 3 + unit.groups.len();
                let mut is_over = false;
                for &(group, players) in &unit.groups {
                    counts[group] += players;
                    is_over |= counts[group] > bounds[group].max;
                }
                if is_over && give_up {
                    return None;
                }
            }
        }
        self.means.push(Mean { sum, size: counts[SEATS] });
        Some(column.row)
    }

    /// Whether the place that was just filled obeys its bounds, and the gap so far.
    fn is_valid(&mut self, place: usize, row: usize) -> bool {
        let puzzle = self.pinned.puzzle;
        let mut cells = puzzle.rows[row].iter().zip(&self.counts).inspect(|_| self.steps += 1);
        cells.all(|(bound, &count)| bound.miss(count) == 0) && self.keeps_gap(place, row, 0)
    }

    /// Holds the place against the tribes from `first` on.
    fn keeps_gap(&mut self, place: usize, row: usize, first: usize) -> bool {
        let puzzle = self.pinned.puzzle;
        let Some(gap) = puzzle.gap.as_ref().filter(|_| puzzle.pool != Some(place)) else {
            return true;
        };
        let (floor, ceiling) = self.windows[row];
        self.steps += 4 * (place - first);
        (floor..=ceiling).contains(&self.means[place].sum)
            && Width::of(self.means[first..].iter().copied()).is_within(gap.most)
    }

    /// Deals whole allocations, however bad, to see what spoils their tribes.
    fn survey(&mut self, noise: &mut Noise, budget: &mut Budget) -> Result<Survey, Stop> {
        let (puzzle, places) = (self.pinned.puzzle, self.pinned.puzzle.tribes());
        let mut survey = Survey { spoilt: vec![0; puzzle.groups()], tribes: 0, work: 0.0 };
        let (mut sound, mut steps) = (0_u32, 0);
        for _ in 0..SURVEY.div_ceil(places) {
            self.begin();
            for place in 0..places {
                let Some(row) = self.fill(place, false, noise) else { break };
                let cells = puzzle.rows[row].iter().zip(&self.counts);
                let mut is_sound = true;
                for (spoilt, (bound, &count)) in survey.spoilt.iter_mut().zip(cells) {
                    *spoilt += u32::from(bound.miss(count) > 0);
                    is_sound &= bound.miss(count) == 0;
                }
                sound += u32::from(is_sound && self.keeps_gap(place, row, place));
                survey.tribes += 1;
            }
            steps += self.steps as u64;
            budget.spend(std::mem::take(&mut self.steps) + places * puzzle.groups())?;
        }
        // As if the tribes were independent, except that the last one follows from the others.
        let chance = (f64::from(sound) + 0.5) / (f64::from(survey.tribes) + 0.5);
        let per_tribe = rough(steps) / f64::from(survey.tribes.max(1));
        let attempts = |tribes: usize| chance.powi(-narrow(tribes).cast_signed());
        survey.work = per_tribe * (0..places).map(attempts).sum::<f64>();
        Ok(survey)
    }
}
