//! The draw that a receipt replays. `docs/draws.md` defines its result, which must never change.

use super::engine::{self, Budget, Counting, Dice, Lineup, Uniform};
use super::{Draw, DrawError};
use crate::{Method, Plan};

/// The choices that the engine makes by heuristics, fixed before there is any randomness.
///
/// Every recipe that fits a draw gives a uniform result, so choosing one cannot rig it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Recipe {
    /// The players who are placed by rank, as indices into [`Draw::players`].
    pub(crate) order: Vec<usize>,
    /// The rules that are counted, as ascending indices into [`Draw::rules`].
    pub(crate) counted: Vec<usize>,
}

/// Why a recipe gave no plan. Neither happens to one made by [`Draw::recipe`] for the same draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RecipeError {
    /// An index is out of range, repeated or missing, or the counted rules are impossible.
    DoesNotFit,
    OutOfWork,
}

impl From<engine::Stop> for RecipeError {
    fn from(stop: engine::Stop) -> Self {
        match stop {
            engine::Stop::Impossible => Self::DoesNotFit,
            engine::Stop::OutOfWork => Self::OutOfWork,
        }
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Draw<P, T> {
    /// Finds a way to draw uniformly, whatever the fallback.
    pub(crate) fn recipe(&self) -> Result<Recipe, DrawError<P, T>> {
        // Half is kept back, so that replaying still fits the limit after the engine is tuned.
        let budget = &mut Budget::new(self.work_limit / 2);
        let uniform = engine::uniform(&self.model, Counting::ByUnit, budget)
            .map_err(|failure| self.explain(failure))?;
        let (order, counted) = uniform.recipe().ok_or(DrawError::Unknown)?;
        Ok(Recipe { order, counted })
    }

    /// The allocation of each rank in turn, as each player's index into `tribes`. It counts every
    /// rule and ranks every player, in the engine's own order as far as that goes.
    #[cfg(feature = "proptest")]
    pub(crate) fn every_rank(&self) -> Option<Vec<Vec<Option<usize>>>> {
        let (model, budget) = (&self.model, &mut Budget::new(self.work_limit));
        let (mut order, rules) =
            Uniform::count_all(model, Counting::ByUnit, budget).ok()?.recipe()?;
        let unlisted: Vec<_> = (0..model.players).filter(|p| !order.contains(p)).collect();
        order.extend(unlisted);
        let uniform = Uniform::from_recipe(model, &order, &rules, budget)?.ok()?;

        let total = u64::try_from(uniform.total()).ok()?;
        let bytes = total.next_power_of_two().ilog2().div_ceil(8) as usize;
        let seat = |place| self.tribe_indices.iter().position(|&tribe| tribe == place);
        let allocation = |rank: u64| {
            let mut fill =
                |out: &mut [u8]| out[..bytes].copy_from_slice(&rank.to_be_bytes()[8 - bytes..]);
            let places = uniform.draw_until_valid(model, &mut Dice::new(&mut fill));
            places.into_iter().map(seat).collect()
        };
        Some((0..total).map(allocation).collect())
    }

    /// Each call of `fill` must continue one stream, which may be read further than it is used.
    pub(crate) fn draw_by_recipe(
        &self,
        recipe: &Recipe,
        fill: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Plan<P, T>, RecipeError> {
        let (model, dice) = (&self.model, &mut Dice::new(fill));
        let budget = &mut Budget::new(self.work_limit);
        let uniform = Uniform::from_recipe(model, &recipe.order, &recipe.counted, budget)
            .ok_or(RecipeError::DoesNotFit)??;
        let places = uniform.draw(model, dice, budget)?;
        Ok(self.plan(Method::Uniform, &Lineup::arrange(model, &places, dice)))
    }
}
