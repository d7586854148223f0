//! The allocations that obey some of the rules, counted exactly.

use num_bigint::BigUint;

use crate::build::Patience;
use crate::floors::Floors;
use crate::graph::Graph;
use crate::odds::OddsTable;
use crate::order::orders;
use crate::puzzle::Puzzle;
use crate::table::Table;
use crate::{Budget, Constraint, Dice, Model, Stop, Transfer};

/// Below this many players for each value and tribe, the floors would save little.
const FLOORS_FROM: usize = 2;

/// Which ways of counting may be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    Any,
    /// Only a table of units, which recipes are read from.
    ByUnit,
}

pub enum Counted {
    ByUnit(Table),
    ByFloors(Floors),
    /// An expansion or a trade, under none of the rules.
    Transfer(Transfer, BigUint),
}

impl Counted {
    pub fn new(
        model: &Model,
        chosen: &[usize],
        counting: Counting,
        patience: Patience,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        if let (Counting::Any, [], Some(transfer)) = (counting, chosen, &model.transfer) {
            return Ok(Self::Transfer(transfer.clone(), transfer.total(&model.seating)));
        }
        if let (Counting::Any, &[only], None) = (counting, chosen, &model.transfer)
            && let Constraint::Spread { category, slack: 0 } = model.constraints[only]
            && model.categories[category].is_single
            && model.players
                >= FLOORS_FROM * model.seating.tribes() * model.categories[category].values.len()
        {
            match Floors::new(model, category, patience, budget) {
                Err(Stop::OutOfWork) => {}
                result => return result.map(Self::ByFloors),
            }
        }

        let puzzle = Puzzle::new(model, chosen, budget)?;
        let orders = orders(&puzzle, budget)?;
        let graph = Graph::quickest(&puzzle, &orders, patience, budget)?;
        Table::new(puzzle, graph, budget).map(Self::ByUnit)
    }

    pub(crate) fn total(&self) -> &BigUint {
        match self {
            Self::ByUnit(table) => &table.total,
            Self::ByFloors(floors) => &floors.total,
            Self::Transfer(_, total) => total,
        }
    }

    /// The place of each player, uniformly.
    pub(crate) fn sample(&self, model: &Model, dice: &mut Dice<'_>) -> Vec<usize> {
        match self {
            Self::ByUnit(table) => table.sample(dice),
            Self::ByFloors(floors) => floors.sample(model, dice),
            Self::Transfer(transfer, _) => transfer.sample(&model.seating, dice),
        }
    }

    /// The steps that `sample` takes.
    pub(crate) fn sample_cost(&self, model: &Model) -> usize {
        match self {
            Self::ByUnit(table) => table.sample_cost(),
            Self::ByFloors(floors) => floors.sample_cost(model),
            Self::Transfer(..) => 200 + 12 * model.players,
        }
    }

    pub(crate) fn odds(&self, model: &Model, budget: &mut Budget) -> Result<OddsTable, Stop> {
        match self {
            Self::ByUnit(table) => table.odds(budget),
            Self::ByFloors(floors) => floors.odds(model, budget),
            Self::Transfer(..) => Self::new(model, &[], Counting::ByUnit, Patience::Never, budget)?
                .odds(model, budget),
        }
    }
}

/// Sets of rules that may be easier to count than all of `rules`, which come first. No set comes
/// after a part of itself.
pub(crate) fn relaxations(model: &Model, rules: &[usize]) -> Vec<Vec<usize>> {
    const MOST_CATEGORIES: usize = 3;
    let mut categories: Vec<usize> =
        rules.iter().filter_map(|&rule| model.constraints[rule].category()).collect();
    categories.sort_by_key(|&c| (std::cmp::Reverse(model.categories[c].values.len()), c));
    categories.dedup();
    let leading = &categories[..categories.len().min(MOST_CATEGORIES)];

    let mut sets: Vec<Vec<usize>> = Vec::new();
    let mut add = |keep: &dyn Fn(&Constraint) -> bool| {
        let set = rules.iter().copied().filter(|&rule| keep(&model.constraints[rule])).collect();
        if !sets.contains(&set) {
            sets.push(set);
        }
    };
    // Gaps and keeping players apart are dear to count and cheap to redraw for. Pins and groups
    // are not.
    let about = |categories: &[usize], rule: &Constraint| match rule.category() {
        Some(category) => categories.contains(&category),
        None => matches!(rule, Constraint::Together(_) | Constraint::Pin { .. }),
    };
    add(&|_| true);
    add(&|rule| rule.gap().is_none());
    let is_extremes = |rule: &Constraint| matches!(rule, Constraint::Extremes(_));
    add(&|rule| about(&categories, rule) || is_extremes(rule));
    add(&|rule| about(&categories, rule));
    add(&|rule| about(leading, rule));
    add(&|rule| about(&leading[..leading.len().min(2)], rule));
    for &category in leading {
        add(&|rule| about(&[category], rule));
    }
    for &category in leading {
        add(&|rule| *rule == Constraint::Spread { category, slack: 0 });
    }
    add(&|rule| !rule.players().is_empty());
    add(&|rule| about(&[], rule) || is_extremes(rule));
    add(&|rule| about(&[], rule));
    add(&|rule| matches!(rule, Constraint::Pin { .. }));
    if model.transfer.is_some() {
        add(&|_| false);
    }
    sets.sort_by_key(|set| std::cmp::Reverse(set.len()));
    sets
}
