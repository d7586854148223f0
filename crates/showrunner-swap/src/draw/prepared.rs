//! A draw with its hard work done, ready to be repeated or asked about.

use std::fmt;

use rand::Rng;

use super::engine::{self, Budget, Lineup, Strategy, Uniform};
use super::{Count, Draw, DrawError, Fallback, Odds};
use crate::{Method, Plan};

impl<P: Clone + Ord, T: Clone + Ord> Draw<P, T> {
    /// Does the work of [`draw`](Self::draw) once, for any number of independent draws.
    ///
    /// It also tells a preview, without drawing, whether the rules are possible and whether the
    /// draw will be uniform.
    ///
    /// ```
    /// use rand::{SeedableRng, rngs::StdRng};
    /// use showrunner_swap::{DrawSetup, Rule};
    ///
    /// let draw = DrawSetup::new(1..=18, 1..=3).rule(Rule::apart([1, 2, 3])).check()?;
    /// let sampler = draw.prepare()?;
    /// let mut rng = StdRng::seed_from_u64(1);
    /// assert_ne!(sampler.draw(&mut rng), sampler.draw(&mut rng));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the rules are impossible, or the work limit runs out.
    pub fn prepare(&self) -> Result<Sampler<'_, P, T>, DrawError<P, T>> {
        let strategy = match self.fallback {
            Fallback::Search => Strategy::new(&self.model, self.work_limit),
            Fallback::Refuse => Strategy::exact(&self.model, self.work_limit),
        };
        match strategy {
            Ok(strategy) => Ok(Sampler { draw: self, strategy }),
            Err(failure) => Err(self.explain(failure)),
        }
    }

    /// Counts the allocations that obey the rules. That can be far more work than drawing one.
    ///
    /// ```
    /// use showrunner_swap::{DrawSetup, Rule};
    ///
    /// let draw = DrawSetup::new(1..=6, ["Luzon", "Solana"]).rule(Rule::apart([1, 2])).check()?;
    /// assert_eq!(draw.allocations()?.count().to_string(), "12");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if there are none, or the work limit runs out.
    pub fn allocations(&self) -> Result<Allocations<'_, P, T>, DrawError<P, T>> {
        match engine::count(&self.model, &mut Budget::new(self.work_limit)) {
            Ok(all) => Ok(Allocations { draw: self, all }),
            Err(failure) => Err(self.explain(failure)),
        }
    }
}

/// Makes independent draws from one [`Draw::prepare`].
pub struct Sampler<'a, P, T> {
    draw: &'a Draw<P, T>,
    strategy: Strategy,
}

impl<P, T> Sampler<'_, P, T> {
    /// Whether its draws are exactly uniform.
    pub fn is_uniform(&self) -> bool {
        !matches!(self.strategy, Strategy::Walk(_))
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Sampler<'_, P, T> {
    /// Draws a plan.
    pub fn draw(&self, rng: &mut (impl Rng + ?Sized)) -> Plan<P, T> {
        let (draw, model) = (self.draw, &self.draw.model);
        match &self.strategy {
            Strategy::Deal => draw.plan(Method::Uniform, &Lineup::deal(model, rng)),
            strategy => {
                let method = if self.is_uniform() { Method::Uniform } else { Method::Search };
                draw.roll(method, rng, |dice| strategy.draw(model, dice))
            }
        }
    }
}

impl<P, T> fmt::Debug for Sampler<'_, P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler").field("is_uniform", &self.is_uniform()).finish_non_exhaustive()
    }
}

/// Every allocation that obeys a draw's rules, from [`Draw::allocations`]. There is at least one.
pub struct Allocations<'a, P, T> {
    draw: &'a Draw<P, T>,
    all: Uniform,
}

impl<P, T> Allocations<'_, P, T> {
    /// How many there are. Tribes are told apart, and the order of the reveals is not counted.
    pub fn count(&self) -> Count {
        Count(self.all.total().clone())
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Allocations<'_, P, T> {
    /// Draws one of them, each with exactly the same chance.
    pub fn draw(&self, rng: &mut (impl Rng + ?Sized)) -> Plan<P, T> {
        let model = &self.draw.model;
        self.draw.roll(Method::Uniform, rng, |dice| self.all.draw_until_valid(model, dice))
    }

    /// Works out each player's chance of each tribe, and of each tribemate.
    ///
    /// # Errors
    ///
    /// Fails if the work limit runs out.
    pub fn odds(&self) -> Result<Odds<P, T>, DrawError<P, T>> {
        let draw = self.draw;
        let table = self.all.odds(&draw.model, &mut Budget::new(draw.work_limit));
        let mut tribes = draw.tribes.clone();
        tribes.sort_unstable();
        Ok(Odds {
            players: draw.players.clone(),
            tribes,
            table: table.or(Err(DrawError::OutOfWork))?,
        })
    }
}

impl<P, T> fmt::Debug for Allocations<'_, P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Allocations").field("count", self.all.total()).finish_non_exhaustive()
    }
}
