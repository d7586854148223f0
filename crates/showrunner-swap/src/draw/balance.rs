//! Tribes of even strength.

use rand::Rng;

use super::engine::{self, Budget, Dice, Lineup};
use super::{Draw, DrawError};
use crate::{Method, Plan};

/// The outcome of [`Draw::balance`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Balanced<P, T> {
    /// The plan, which is never marked as uniform.
    pub plan: Plan<P, T>,
    /// The highest mean strength of a tribe less the lowest. Leftovers are in no mean.
    pub gap: f64,
    /// Whether it is proved that no valid allocation has a narrower gap.
    pub is_optimal: bool,
}

impl<P: Clone + Ord, T: Clone + Ord> Draw<P, T> {
    /// Searches the allocations that obey the rules for tribes of the most even mean strength.
    ///
    /// ```
    /// use rand::{SeedableRng, rngs::StdRng};
    /// use showrunner_swap::DrawSetup;
    ///
    /// let ratings = [("Ana", 9.0), ("Bo", 7.0), ("Cy", 4.0), ("Di", 1.0)];
    /// let setup = DrawSetup::new(ratings.map(|(name, _)| name), ["Luzon", "Solana"]);
    /// let balanced = setup.strengths(ratings).check()?.balance(&mut StdRng::seed_from_u64(1))?;
    /// assert_eq!(balanced.gap, 0.5);
    /// assert!(balanced.is_optimal && !balanced.plan.is_uniform());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the setup gave no strengths, the rules are impossible, or the work limit runs out
    /// before any valid allocation is found.
    pub fn balance(
        &self,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Balanced<P, T>, DrawError<P, T>> {
        if self.strengths.is_empty() {
            return Err(DrawError::NoStrengths);
        }
        let mut fill = |bytes: &mut [u8]| rng.fill_bytes(bytes);
        let dice = &mut Dice::new(&mut fill);
        let budget = &mut Budget::new(self.work_limit);
        let evened = engine::balance(&self.model, &self.strengths, budget, dice)
            .map_err(|failure| self.explain(failure))?;
        let plan = self.plan(Method::Balanced, &Lineup::arrange(&self.model, &evened.places, dice));
        Ok(Balanced { plan, gap: evened.gap, is_optimal: evened.optimal })
    }
}
