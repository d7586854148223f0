//! Drawing players into tribes.

mod audit;
mod balance;
mod check;
mod count;
#[cfg(test)]
mod engine_tests;
mod error;
mod estimate;
mod odds;
mod prepared;
pub(crate) mod recipe;
mod rule;
mod setup;
mod sizing;
mod strength;
pub(crate) mod transfer;

use std::ops::RangeInclusive;

use rand::Rng;

pub use self::balance::Balanced;
pub use self::count::{Chance, Count};
use showrunner_swap_engine as engine;

use self::engine::{Budget, Dice, Failure, Lineup, Model, Verdict};
pub use self::error::{Conflict, DrawError};
pub use self::estimate::{Estimate, EstimatedOdds};
pub use self::odds::{Forced, Odds};
pub use self::prepared::{Allocations, Sampler};
pub use self::rule::{MAX_EXTREMES, Rule};
pub use self::setup::{
    DEFAULT_WORK_LIMIT, DrawSetup, Fallback, MAX_CATEGORIES, MAX_PLAYERS, MAX_RULES, MAX_TRIBES,
    MAX_VALUES, OddPlayers,
};
pub use self::sizing::Sizing;
pub use self::strength::{MAX_STRENGTH, Strength};
use crate::plan::Staging;
use crate::{Method, Plan};

/// A checked draw, made by [`DrawSetup::check`].
///
/// ```
/// use rand::{SeedableRng, rngs::StdRng};
/// use showrunner_swap::DrawSetup;
///
/// let draw = DrawSetup::new(1..=13, ["Luzon", "Solana"]).check()?;
/// assert_eq!(draw.sizes().next(), Some((&"Luzon", 6..=7)));
///
/// let plan = draw.draw(&mut StdRng::seed_from_u64(1))?;
/// assert!(plan.is_uniform());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Draw<P, T> {
    /// In order of id.
    players: Vec<P>,
    /// In the host's order.
    tribes: Vec<T>,
    /// The model's index for each of `tribes`.
    tribe_indices: Vec<usize>,
    /// In order of id.
    fixed_sizes: Vec<(T, usize)>,
    odd_players: OddPlayers,
    rules: Vec<Rule<P, T>>,
    /// One for each player, or none at all.
    strengths: Vec<f64>,
    model: Model,
    work_limit: u64,
    fallback: Fallback,
}

impl<P, T> Draw<P, T> {
    /// Who takes part, in order of id.
    pub fn players(&self) -> &[P] {
        &self.players
    }

    /// The destinations, in the host's order.
    pub fn tribes(&self) -> &[T] {
        &self.tribes
    }

    /// The rules, sorted and without repeats.
    pub fn rules(&self) -> &[Rule<P, T>] {
        &self.rules
    }

    /// Each tribe's size: one number, or two where the tribe may draw an extra seat.
    pub fn sizes(&self) -> impl ExactSizeIterator<Item = (&T, RangeInclusive<usize>)> {
        let seating = &self.model.seating;
        self.tribes.iter().zip(&self.tribe_indices).map(|(tribe, &index)| {
            let size = seating.sizes[index];
            (tribe, size..=size + usize::from(seating.is_stretchy(index)))
        })
    }

    /// How many tribes will get the larger of their two sizes.
    pub fn extra_seats(&self) -> usize {
        self.model.seating.extra_seats
    }

    /// How many players will be left over for the host to place.
    pub fn leftover_count(&self) -> usize {
        self.model.seating.leftovers
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Draw<P, T> {
    /// Draws a plan, exactly uniformly unless the plan says otherwise.
    ///
    /// Hard rules can keep this busy for a few seconds, as they can every call that may run out of
    /// work, so an async bot makes those calls on a blocking thread.
    ///
    /// # Errors
    ///
    /// Fails if the rules are impossible, or the work limit runs out. A draw with no rules cannot
    /// fail.
    pub fn draw(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Plan<P, T>, DrawError<P, T>> {
        Ok(self.prepare()?.draw(rng))
    }

    /// The same draw in its one canonical form: everything but the tribes is sorted, and only the
    /// categories that a rule names are left.
    pub(crate) fn to_setup(&self) -> DrawSetup<P, T> {
        let players = || self.players.iter().cloned();
        let mut setup = DrawSetup::new(players(), self.tribes.iter().cloned())
            .sizes(self.fixed_sizes.iter().cloned())
            .odd_players(self.odd_players)
            .strengths(players().zip(self.strengths.iter().copied()))
            .rules(self.rules.iter().cloned())
            .work_limit(self.work_limit)
            .fallback(self.fallback);
        setup.transfer = self.transfer();
        for category in &self.model.categories {
            let mut values = vec![Vec::new(); self.players.len()];
            for (value, holders) in category.values.iter().zip(&category.holders) {
                for &player in holders {
                    values[player].push(value);
                }
            }
            setup = if category.is_single {
                setup.category(&category.name, players().zip(values.into_iter().flatten()))
            } else {
                setup.several(&category.name, players().zip(values))
            };
        }
        setup
    }

    /// The strengths that the rules read: one for each player, or none at all.
    pub(crate) fn exact_strengths(&self) -> Vec<Strength> {
        self.model.strengths.iter().map(|&millionths| Strength { millionths }).collect()
    }

    /// Any one allocation that obeys the rules, always the same, as `broken_rules` takes it. `None`
    /// if there is none or the work limit runs out. It is far quicker than a count.
    pub(crate) fn some_allocation(&self) -> Option<Vec<Option<usize>>> {
        let budget = &mut Budget::new(self.work_limit);
        let verdict = engine::decide(&self.model, &self.model.all_rules(), budget);
        let Verdict::Possible(places) = verdict else { return None };
        let seat = |place| self.tribe_indices.iter().position(|&tribe| tribe == place);
        Some(places.into_iter().map(seat).collect())
    }

    fn explain(&self, failure: Failure) -> DrawError<P, T> {
        let least = engine::least_gap(&self.model, &mut Budget::new(self.work_limit));
        let least_gap = least.as_ref().map(|least| Strength { millionths: least.gap });
        let rules = match (failure, least_gap) {
            (Failure::Impossible(rules), _) => rules,
            _ if least.is_some_and(|least| least.is_proved) => self.model.all_rules(),
            (Failure::Unknown, Some(least)) => return DrawError::GapNotReached { least },
            (Failure::Unknown, None) => return DrawError::OutOfWork,
        };
        let budget = &mut Budget::new(self.work_limit / 2);
        let (rules, minimal) = engine::minimise(&self.model, rules, budget);
        let rules: Vec<_> = rules.into_iter().map(|rule| self.rules[rule].clone()).collect();
        let blames_gap = rules.iter().any(|rule| matches!(rule, Rule::MeanGap { .. }));
        DrawError::Impossible(Conflict {
            rules,
            minimal,
            least_gap: least_gap.filter(|_| blames_gap),
        })
    }

    /// Makes a plan of the places that `allocate` rolls.
    fn roll(
        &self,
        method: Method,
        rng: &mut (impl Rng + ?Sized),
        allocate: impl FnOnce(&mut Dice<'_>) -> Vec<usize>,
    ) -> Plan<P, T> {
        let mut fill = |bytes: &mut [u8]| rng.fill_bytes(bytes);
        let dice = &mut Dice::new(&mut fill);
        let places = allocate(dice);
        self.plan(method, &Lineup::arrange(&self.model, &places, dice))
    }

    /// Reveals go round robin by tribe, in the host's order.
    fn plan(&self, method: Method, lineup: &Lineup) -> Plan<P, T> {
        let seated = self.players.len() - self.leftover_count();
        let mut seats = Vec::with_capacity(seated);
        let tribes: Vec<_> = self.tribe_indices.iter().map(|&tribe| lineup.tribe(tribe)).collect();
        let mut round = 0;
        while seats.len() < seated {
            for (position, tribe) in tribes.iter().enumerate() {
                if let Some(&player) = tribe.get(round) {
                    seats.push((self.players[player].clone(), position));
                }
            }
            round += 1;
        }
        let leftovers = lineup.leftovers().iter().map(|&player| self.players[player].clone());
        let plan = Plan::from_parts(method, self.tribes.clone(), seats, leftovers.collect());
        plan.staged(&Staging { stayers: self.at_home(lineup), exile: false, temporary: false })
    }
}
