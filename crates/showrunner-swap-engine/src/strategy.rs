//! Chooses how to draw under rules.

use crate::balance::find;
use crate::build::Patience;
use crate::conflict::{Verdict, decide};
use crate::counted::Counting;
use crate::dice::fixed_noise;
use crate::puzzle::Puzzle;
use crate::tribewise::Tribewise;
use crate::walk::Walker;
use crate::{Budget, Dice, Failure, Lineup, Model, Stop, Uniform};

/// Counts every rule. Failing that, it still tries to prove that the count is zero.
pub fn count(model: &Model, budget: &mut Budget) -> Result<Uniform, Failure> {
    let most = budget.left() - budget.left() / 5;
    match budget
        .within(most, |budget| Uniform::count_all(model, Counting::Any, Patience::Never, budget))
    {
        Err(Failure::Unknown) => match decide(model, &model.all_rules(), budget) {
            Verdict::Impossible(rules) => Err(Failure::Impossible(rules)),
            Verdict::Possible(_) | Verdict::Unknown => Err(Failure::Unknown),
        },
        result => result,
    }
}

/// Spends the whole budget, if it has to, on a way to draw uniformly.
pub fn uniform(model: &Model, counting: Counting, budget: &mut Budget) -> Result<Uniform, Failure> {
    match Uniform::cheapest(model, counting, budget) {
        Err(Failure::Unknown) => Uniform::count_all(model, counting, Patience::Never, budget),
        result => result,
    }
}

/// The fraction of the work limit that each attempt of `Strategy::quick` may spend.
const BRIEF_COUNT: u64 = 2000;
const BRIEF_DEAL: u64 = 200;
const FAIR_COUNT: u64 = 50;
const LONG_DEAL: u64 = 5;
const LONG_COUNT: u64 = 5;
/// Past this many players, tribes are too large or too many to deal one by one.
const MOST_TO_DEAL: usize = 200;

pub enum Strategy {
    /// There are no rules.
    Deal,
    Uniform(Box<Uniform>),
    Tribewise(Box<Tribewise>),
    /// The only one that is not exactly uniform.
    Walk(Box<Walker>),
}

impl From<Uniform> for Strategy {
    fn from(uniform: Uniform) -> Self {
        Self::Uniform(Box::new(uniform))
    }
}

/// Tries the next thing only if the last one ran out of work.
fn or_else(
    result: Result<Strategy, Failure>,
    next: impl FnOnce() -> Result<Strategy, Failure>,
) -> Result<Strategy, Failure> {
    if let Err(Failure::Unknown) = result { next() } else { result }
}

impl Strategy {
    /// A uniform way to draw, or none.
    pub fn exact(model: &Model, limit: u64) -> Result<Self, Failure> {
        let quick = Self::quick(model, &mut Budget::new(limit)).0;
        or_else(quick, || uniform(model, Counting::Any, &mut Budget::new(limit)).map(Self::from))
    }

    /// A uniform way to draw if one is in reach, and otherwise a walk.
    pub fn new(model: &Model, limit: u64) -> Result<Self, Failure> {
        let budget = &mut Budget::new(limit);
        let (mut result, is_loose) = Self::quick(model, budget);
        if !is_loose {
            let thorough = |budget: &mut Budget| {
                let cheapest = Uniform::cheapest(model, Counting::Any, budget).map(Self::from);
                or_else(cheapest, || Self::count(model, Patience::Forecast, u64::MAX, budget))
            };
            let most = budget.left() - budget.left() / 5;
            result = or_else(result, || budget.within(most, thorough));
        }
        let walk =
            |walker: Option<Walker>| walker.map(Box::new).map(Self::Walk).ok_or(Failure::Unknown);
        let most = budget.left() - budget.left() / 3;
        let result =
            or_else(result, || walk(budget.within(most, |it| Walker::new(model, limit, it))));
        // Rules too tight to search are often few enough in their outcomes to count.
        let result = or_else(result, || Self::count(model, Patience::Never, u64::MAX, budget));
        or_else(result, || walk(Walker::from_closest(model, limit)))
    }

    /// Tries what suits an ordinary cast, in order of cost, and gives up early.
    ///
    /// Also returns whether the rules are loose: a brief search obeys them, so a walk will do well.
    /// Otherwise they may be impossible, or tight enough for a patient count to pay.
    fn quick(model: &Model, budget: &mut Budget) -> (Result<Self, Failure>, bool) {
        if model.is_plain() {
            return (Ok(Self::Deal), true);
        }
        let limit = budget.left();
        let result = Self::count(model, Patience::Hasty, limit / BRIEF_COUNT, budget);
        let is_loose = matches!(result, Err(Failure::Unknown))
            && model.players <= MOST_TO_DEAL
            && budget.within(limit / BRIEF_DEAL, |budget| {
                let puzzle = Puzzle::new(model, &model.all_rules(), budget);
                puzzle.is_ok_and(|puzzle| find(&puzzle, &mut fixed_noise(), budget).is_ok())
            });
        if !is_loose {
            return (result, false);
        }
        let deal = |steps, budget: &mut Budget| {
            let found = budget.within(steps, |budget| Tribewise::new(model, budget));
            found.map(Box::new).map(Self::Tribewise).ok_or(Failure::Unknown)
        };
        let result = deal(limit / BRIEF_DEAL, budget);
        let result =
            or_else(result, || Self::count(model, Patience::Hasty, limit / FAIR_COUNT, budget));
        let result = or_else(result, || deal(limit / LONG_DEAL, budget));
        let result = or_else(result, || {
            budget
                .within(limit / LONG_COUNT, |it| Uniform::all_but_rivals(model, it))
                .map(Self::from)
        });
        (result, true)
    }

    fn count(
        model: &Model,
        patience: Patience,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<Self, Failure> {
        budget
            .within(steps, |it| Uniform::count_all(model, Counting::Any, patience, it))
            .map(Self::from)
    }

    /// The place of each player.
    pub fn draw(&self, model: &Model, dice: &mut Dice<'_>) -> Vec<usize> {
        loop {
            if let Ok(places) = self.draw_within(model, dice, &mut Budget::new(u64::MAX)) {
                return places;
            }
        }
    }

    pub(crate) fn draw_within(
        &self,
        model: &Model,
        dice: &mut Dice<'_>,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, Stop> {
        match self {
            Self::Deal => {
                budget.spend(200 + 10 * model.players)?;
                Ok(Lineup::deal(model, &mut dice.noise()).places())
            }
            Self::Uniform(uniform) => uniform.draw(model, dice, budget),
            Self::Tribewise(tribewise) => tribewise.draw(dice, budget),
            Self::Walk(walker) => Ok(walker.draw(dice)),
        }
    }
}
