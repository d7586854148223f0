//! Chooses how to draw under rules.

use crate::balance::find;
use crate::build::Patience;
use crate::conflict::{Verdict, decide};
use crate::counted::Counting;
use crate::dice::fixed_noise;
use crate::puzzle::Puzzle;
use crate::{Budget, Dice, Failure, Model, Uniform};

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

pub enum Strategy {
    /// There are no rules.
    Deal,
    Uniform(Box<Uniform>),
    Search(Box<Searcher>),
}

impl Strategy {
    /// A uniform way to draw, or none.
    pub fn exact(model: &Model, limit: u64) -> Result<Self, Failure> {
        if model.is_plain() {
            return Ok(Self::Deal);
        }
        uniform(model, Counting::Any, &mut Budget::new(limit)).map(Box::new).map(Self::Uniform)
    }

    /// A uniform way to draw if one is in reach, and otherwise a search.
    pub fn new(model: &Model, limit: u64) -> Result<Self, Failure> {
        let budget = &mut Budget::new(limit);
        if model.is_plain() {
            return Ok(Self::Deal);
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

pub struct Searcher {
    puzzle: Puzzle,
    /// Stands in if a later search is unlucky.
    first_found: Vec<usize>,
    steps: u64,
}

impl Searcher {
    fn new(model: &Model, budget: &mut Budget) -> Option<Self> {
        let steps = budget.left();
        let puzzle = Puzzle::new(model, &model.all_rules(), budget).ok()?;
        let first_found = find(&puzzle, &mut fixed_noise(), budget).ok()?.place_of;
        Some(Self { puzzle, first_found, steps })
    }

    /// The place of each player.
    pub fn draw(&self, dice: &mut Dice<'_>) -> Vec<usize> {
        let found = find(&self.puzzle, &mut dice.noise(), &mut Budget::new(self.steps));
        self.puzzle.by_player(found.as_ref().map_or(&self.first_found, |board| &board.place_of))
    }
}
