//! Holds an allocation that was made some other way against the rules of a draw.

use std::collections::{BTreeMap, BTreeSet};

use super::engine::{Category, Constraint};
use super::{Draw, Rule};

impl<P, T> Draw<P, T> {
    /// The rules that an allocation breaks. `seats` has an entry for each of `players()`: an index
    /// into `tribes()`, or none for a player who is left over.
    pub(crate) fn broken_rules(
        &self,
        seats: &[Option<usize>],
    ) -> impl Iterator<Item = &Rule<P, T>> {
        let rules = self.rules.iter().zip(&self.model.constraints);
        rules.filter(move |(_, constraint)| !self.holds(constraint, seats)).map(|(rule, _)| rule)
    }

    /// About how many steps `broken_rules` takes.
    pub(crate) fn audit_cost(&self) -> usize {
        let cost = |rule: &Rule<P, T>| match rule.category() {
            Some(_) => self.players.len() * (1 + self.tribes.len()),
            None => rule.players().len(),
        };
        self.rules.iter().map(cost).fold(0, usize::saturating_add)
    }

    fn holds(&self, constraint: &Constraint, seats: &[Option<usize>]) -> bool {
        let tally = |category: usize| Tally::new(&self.model.categories[category], seats);
        let tribes = 0..self.tribes.len();
        match constraint {
            Constraint::Spread { category, slack } => {
                let tally = tally(*category);
                tribes.into_iter().all(|tribe| {
                    let size = seats.iter().filter(|seat| **seat == Some(tribe)).count();
                    tally.totals.iter().enumerate().all(|(value, total)| {
                        let (share, held) = (total * size, tally.count(tribe, value));
                        held.saturating_add(*slack) >= share / seats.len()
                            && held.saturating_sub(*slack) <= share.div_ceil(seats.len())
                    })
                })
            }
            Constraint::Bounds { category, value, min, max } => {
                let tally = tally(*category);
                tribes.into_iter().all(|tribe| (*min..=*max).contains(&tally.count(tribe, *value)))
            }
            Constraint::NobodyAlone { category } => {
                let Tally { totals, seated } = tally(*category);
                seated.iter().all(|(&(_, value), &count)| count > 1 || totals[value] == 1)
            }
            Constraint::Apart(players) => {
                let mut taken = BTreeSet::new();
                players.iter().filter_map(|&player| seats[player]).all(|tribe| taken.insert(tribe))
            }
            Constraint::Together(players) => {
                players.windows(2).all(|pair| seats[pair[0]] == seats[pair[1]])
            }
            Constraint::Pin { player, tribe } => {
                seats[*player].is_some_and(|seat| self.tribe_indices[seat] == *tribe)
            }
        }
    }
}

struct Tally {
    /// How many players have each value.
    totals: Vec<usize>,
    /// How many of them each tribe has, by tribe and value.
    seated: BTreeMap<(usize, usize), usize>,
}

impl Tally {
    fn new(category: &Category, seats: &[Option<usize>]) -> Self {
        let mut tally = Self { totals: vec![0; category.values.len()], seated: BTreeMap::new() };
        for (&value, seat) in category.value_of.iter().zip(seats) {
            tally.totals[value] += 1;
            if let Some(tribe) = *seat {
                *tally.seated.entry((tribe, value)).or_default() += 1;
            }
        }
        tally
    }

    fn count(&self, tribe: usize, value: usize) -> usize {
        self.seated.get(&(tribe, value)).copied().unwrap_or(0)
    }
}
