//! Chooses how to draw under rules.

use super::build::Patience;
use super::conflict::{Verdict, decide};
use super::counted::Counting;
use super::dice::fixed_noise;
use super::puzzle::Puzzle;
use super::search::search;
use super::{Budget, Dice, Failure, Model, Uniform};
use crate::Fallback;

/// Counts every rule. Failing that, it still tries to prove that the count is zero.
pub(crate) fn count(model: &Model, budget: &mut Budget) -> Result<Uniform, Failure> {
    let most = budget.left() - budget.left() / 5;
    match budget
        .within(most, |budget| Uniform::count_all(model, Counting::Any, Patience::Never, budget))
    {
        Err(Failure::Unknown) => match decide(model, &model.all_rules(), budget) {
            Verdict::Impossible(rules) => Err(Failure::Impossible(rules)),
            Verdict::Possible | Verdict::Unknown => Err(Failure::Unknown),
        },
        result => result,
    }
}

/// Spends the whole budget, if it has to, on a way to draw uniformly.
pub(crate) fn uniform(
    model: &Model,
    counting: Counting,
    budget: &mut Budget,
) -> Result<Uniform, Failure> {
    match Uniform::cheapest(model, counting, budget) {
        Err(Failure::Unknown) => Uniform::count_all(model, counting, Patience::Never, budget),
        result => result,
    }
}

pub(crate) enum Strategy {
    /// There are no rules.
    Deal,
    Uniform(Box<Uniform>),
    Search(Box<Searcher>),
}

impl Strategy {
    pub(crate) fn new(model: &Model, fallback: Fallback, limit: u64) -> Result<Self, Failure> {
        let budget = &mut Budget::new(limit);
        if model.constraints.is_empty() {
            return Ok(Self::Deal);
        }
        if fallback == Fallback::Refuse {
            return uniform(model, Counting::Any, budget).map(Box::new).map(Self::Uniform);
        }
        let exact = |budget: &mut Budget| match Uniform::cheapest(model, Counting::Any, budget) {
            Err(Failure::Unknown) => {
                Uniform::count_all(model, Counting::Any, Patience::Forecast, budget)
            }
            result => result,
        };
        match budget.within(limit - limit / 5, exact) {
            Err(Failure::Unknown) => {}
            result => return result.map(Box::new).map(Self::Uniform),
        }
        match budget
            .within(budget.left() - budget.left() / 3, |budget| Searcher::new(model, budget))
        {
            Some(searcher) => Ok(Self::Search(Box::new(searcher))),
            // Rules too tight to search are often few enough in their outcomes to count.
            None => Uniform::count_all(model, Counting::Any, Patience::Never, budget)
                .map(Box::new)
                .map(Self::Uniform),
        }
    }
}

pub(crate) struct Searcher {
    puzzle: Puzzle,
    /// Stands in if a later search is unlucky.
    first_found: Vec<usize>,
    steps: u64,
}

impl Searcher {
    fn new(model: &Model, budget: &mut Budget) -> Option<Self> {
        let steps = budget.left();
        let puzzle = Puzzle::new(model, &model.all_rules(), budget).ok()?;
        let first_found = search(&puzzle, &mut fixed_noise(), budget).ok()?.place_of;
        Some(Self { puzzle, first_found, steps })
    }

    /// The place of each player.
    pub(crate) fn draw(&self, dice: &mut Dice<'_>) -> Vec<usize> {
        let found = search(&self.puzzle, &mut dice.noise(), &mut Budget::new(self.steps));
        self.puzzle.by_player(found.as_ref().map_or(&self.first_found, |board| &board.place_of))
    }
}
