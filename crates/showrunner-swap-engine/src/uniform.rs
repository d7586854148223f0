//! Exactly uniform draws: count some rules, and redraw from scratch until the others hold too.

use num_bigint::BigUint;

use crate::build::Patience;
use crate::counted::{Counted, Counting, relaxations};
use crate::dice::with_fixed_dice;
use crate::odds::OddsTable;
use crate::puzzle::Puzzle;
use crate::refute::refute;
use crate::table::Table;
use crate::{Audit, Budget, Constraint, Dice, Failure, Model, Stop};

/// Each round may spend this fraction of the work limit on each thing that it tries.
const ROUNDS: [u64; 4] = [2000, 200, 30, 8];
/// A trial run must succeed this often. One success could be luck.
const TRIAL_SUCCESSES: usize = 5;

pub struct Uniform {
    counted: Counted,
    counted_rules: Vec<usize>,
    redrawn_rules: Vec<usize>,
}

impl Uniform {
    fn new(model: &Model, counted: Counted, counted_rules: Vec<usize>) -> Self {
        let mut redrawn_rules = model.all_rules();
        redrawn_rules.retain(|rule| counted_rules.binary_search(rule).is_err());
        Self { counted, counted_rules, redrawn_rules }
    }

    /// Counts every rule, so that a draw never has to be repeated.
    pub(crate) fn count_all(
        model: &Model,
        counting: Counting,
        patience: Patience,
        budget: &mut Budget,
    ) -> Result<Self, Failure> {
        let rules = model.all_rules();
        match Counted::new(model, &rules, counting, patience, budget) {
            Ok(counted) => Ok(Self::new(model, counted, rules)),
            Err(stop) => Err(Failure::new(stop, &rules)),
        }
    }

    /// Looks for the cheapest way to draw, giving up early on whatever looks hopeless.
    pub(crate) fn cheapest(
        model: &Model,
        counting: Counting,
        budget: &mut Budget,
    ) -> Result<Self, Failure> {
        let limit = budget.left();
        let all = model.all_rules();
        let mut untried = relaxations(model, &all);
        let mut best: Option<Self> = None;
        for steps in ROUNDS.map(|fraction| limit / fraction) {
            let mut index = 0;
            while let Some(rules) = untried.get(index) {
                let count = |budget: &mut Budget| {
                    Counted::new(model, rules, counting, Patience::Forecast, budget)
                };
                let found = match budget.within(steps, count) {
                    Ok(counted) => Self::new(model, counted, untried.remove(index)),
                    Err(Stop::Impossible) => return Err(Failure::Impossible(rules.clone())),
                    Err(Stop::OutOfWork) => {
                        index += 1;
                        continue;
                    }
                };
                if found.redrawn_rules.is_empty() {
                    return Ok(found);
                }
                let adds_to_found = |rule: &usize| found.counted_rules.binary_search(rule).is_err();
                untried.retain(|rules| rules.iter().any(adds_to_found));
                // The fewer allocations there are to draw from, the more often one is valid.
                if best.as_ref().is_none_or(|best| found.total() < best.total()) {
                    best = Some(found);
                }
            }
            if let Some(best) = best.take_if(|best| best.passes_trial(model, steps, budget)) {
                return Ok(best);
            }
            if budget.within(steps, |budget| refute(model, &all, budget)) {
                return Err(Failure::Impossible(all));
            }
        }
        Err(Failure::Unknown)
    }

    /// Counts all but the rules that are cheap to redraw for, or failing a trial of that, all.
    pub(crate) fn all_but_rivals(model: &Model, budget: &mut Budget) -> Result<Self, Failure> {
        let mut rules = model.all_rules();
        rules.retain(|&rule| {
            !matches!(model.constraints[rule], Constraint::Apart(_) | Constraint::MeanGap(_))
        });
        let counted = Counted::new(model, &rules, Counting::Any, Patience::Hasty, budget);
        let counted = counted.map_err(|stop| Failure::new(stop, &rules))?;
        let found = Self::new(model, counted, rules);
        if found.redrawn_rules.is_empty() || found.passes_trial(model, budget.left() / 2, budget) {
            return Ok(found);
        }
        Self::count_all(model, Counting::Any, Patience::Hasty, budget)
    }

    /// Follows choices that were made beforehand. `None` if they do not fit the model.
    pub fn from_recipe(
        model: &Model,
        players: &[usize],
        rules: &[usize],
        budget: &mut Budget,
    ) -> Option<Result<Self, Stop>> {
        let ascending = rules.is_sorted_by(|a, b| a < b);
        if !ascending || rules.last().is_some_and(|&rule| rule >= model.constraints.len()) {
            return None;
        }
        let puzzle = match Puzzle::new(model, rules, budget) {
            Ok(puzzle) => puzzle,
            Err(stop) => return Some(Err(stop)),
        };
        let unit_of = puzzle.unit_of_each_player();
        let mut listed = vec![false; model.players];
        let mut listed_units = vec![false; puzzle.units.len()];
        let mut order = Vec::new();
        for &player in players {
            if std::mem::replace(listed.get_mut(player)?, true) {
                return None;
            }
            let unit = unit_of[player];
            if !std::mem::replace(&mut listed_units[unit], true) && puzzle.units[unit].pin.is_none()
            {
                order.push(unit);
            }
        }
        if (0..model.players).any(|player| !listed[player] && !puzzle.units[unit_of[player]].loose)
        {
            return None;
        }
        let table = Table::in_order(puzzle, &order, Patience::Never, budget);
        Some(table.map(|table| Self::new(model, Counted::ByUnit(table), rules.to_vec())))
    }

    /// The order of the players and the counted rules, for `from_recipe`.
    pub fn recipe(self) -> Option<(Vec<usize>, Vec<usize>)> {
        let Counted::ByUnit(Table { puzzle, graph, .. }) = &self.counted else { return None };
        let pinned = puzzle.units.iter().filter(|unit| unit.pin.is_some());
        let placed = graph.layers.iter().filter_map(|layer| Some(&puzzle.units[layer.unit?]));
        let players = pinned.chain(placed).flat_map(|unit| &unit.players).copied().collect();
        Some((players, self.counted_rules))
    }

    /// The number of allocations that obey the counted rules.
    pub fn total(&self) -> &BigUint {
        self.counted.total()
    }

    pub fn redraws(&self) -> bool {
        !self.redrawn_rules.is_empty()
    }

    /// The odds under the counted rules.
    pub fn odds(&self, model: &Model, budget: &mut Budget) -> Result<OddsTable, Stop> {
        self.counted.odds(model, budget)
    }

    /// The place of each player.
    pub fn draw(
        &self,
        model: &Model,
        dice: &mut Dice<'_>,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, Stop> {
        loop {
            budget.spend(self.counted.sample_cost(model))?;
            let places = self.counted.sample(model, dice);
            let mut audit = Audit::new(model, &places);
            // The rules about strengths and single players sort last, and are the quickest to fail.
            let is_valid = self.redrawn_rules.iter().rev().all(|&rule| audit.holds(rule));
            budget.spend(audit.steps)?;
            if is_valid {
                return Ok(places);
            }
        }
    }

    /// As `draw`, for one that counts every rule or has passed its trial.
    pub fn draw_until_valid(&self, model: &Model, dice: &mut Dice<'_>) -> Vec<usize> {
        loop {
            if let Ok(places) = self.draw(model, dice, &mut Budget::new(u64::MAX)) {
                return places;
            }
        }
    }

    fn passes_trial(&self, model: &Model, steps: u64, budget: &mut Budget) -> bool {
        with_fixed_dice(|dice| {
            let mut succeeds = |budget: &mut Budget| self.draw(model, dice, budget).is_ok();
            budget.within(steps, |budget| {
                (0..TRIAL_SUCCESSES).all(|_| budget.within(steps / 2, &mut succeeds))
            })
        })
    }
}
