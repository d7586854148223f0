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
        // Half is kept back for the redraws that the real randomness may need.
        let budget = &mut Budget::new(self.work_limit / 2);
        let uniform = engine::uniform(&self.model, Counting::ByUnit, budget)
            .map_err(|failure| self.explain(failure))?;
        let (order, counted) = uniform.recipe().ok_or(DrawError::OutOfWork)?;
        Ok(Recipe { order, counted })
    }

    /// The allocation of each rank in turn, as each player's index into `tribes`. It counts every
    /// rule and ranks every player, in the engine's own order as far as that goes.
    #[cfg(feature = "proptest")]
    pub(crate) fn every_rank(&self) -> Option<Vec<Vec<Option<usize>>>> {
        let (model, budget) = (&self.model, &mut Budget::new(self.work_limit));
        let rules: Vec<usize> = (0..self.rules.len()).collect();
        let (mut order, _) = engine::uniform(model, Counting::ByUnit, budget).ok()?.recipe()?;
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

#[cfg(all(test, feature = "proptest"))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rand::rngs::StdRng;
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    use super::{Recipe, RecipeError};
    use crate::properties::{placings, small_draws, small_swap_draws};
    use crate::{Draw, DrawSetup, Rule};

    fn stream(seed: u64) -> impl Iterator<Item = u8> {
        StdRng::seed_from_u64(seed).random_iter()
    }

    fn below(bound: usize, bytes: &mut impl Iterator<Item = u8>) -> usize {
        let bits = usize::BITS - (bound - 1).leading_zeros();
        loop {
            let read = bytes.take(bits.div_ceil(8) as usize);
            let number = read.fold(0, |high, byte| high * 256 + usize::from(byte)) % (1 << bits);
            if number < bound {
                return number;
            }
        }
    }

    fn shuffle<Item>(list: &mut [Item], bytes: &mut impl Iterator<Item = u8>) {
        for i in (1..list.len()).rev() {
            list.swap(i, below(i + 1, bytes));
        }
    }

    /// The manual's steps, word for word and with no cleverness. Returns each place's players.
    fn by_the_manual(draw: &Draw<u32, u8>, recipe: &Recipe, seed: u64) -> Vec<Vec<u32>> {
        let (bytes, tribes) = (&mut stream(seed), draw.tribes().len());
        let is_counted = |rule| recipe.counted.iter().any(|&index| draw.rules()[index] == rule);
        let mut keys = Vec::new();
        for seats in placings(draw).unwrap() {
            if !draw.broken_rules(&seats).cloned().any(is_counted) {
                let place =
                    |player: usize| seats[player].map_or(tribes, |t| draw.tribes()[t].into());
                let size = |of| (0..seats.len()).filter(|&player| place(player) == of).count();
                let sizes: Vec<usize> = (0..=tribes).map(size).collect();
                keys.push((sizes, recipe.order.iter().map(|&p| place(p)).collect::<Vec<_>>()));
            }
        }
        keys.sort_unstable();
        loop {
            let (sizes, taken) = &keys[below(keys.len(), bytes)];
            let room = |place| sizes[place] - taken.iter().filter(|&&other| other == place).count();
            let mut empty: Vec<usize> = (0..=tribes).flat_map(|p| vec![p; room(p)]).collect();
            shuffle(&mut empty, bytes);
            let others = (0..draw.players().len()).filter(|player| !recipe.order.contains(player));
            let mut seats = vec![None; draw.players().len()];
            for (player, &place) in
                recipe.order.iter().copied().chain(others).zip(taken.iter().chain(&empty))
            {
                seats[player] = draw.tribes().iter().position(|&id| usize::from(id) == place);
            }
            if draw.broken_rules(&seats).next().is_none() {
                let mut places = vec![Vec::new(); tribes + 1];
                for (&player, seat) in draw.players().iter().zip(seats) {
                    places[seat.map_or(tribes, |t| draw.tribes()[t].into())].push(player);
                }
                let homes = draw.transfer().map(|transfer| transfer.homes).unwrap_or_default();
                for (place, players) in places.iter_mut().enumerate() {
                    shuffle(players, bytes);
                    let tribe = u8::try_from(place).unwrap();
                    players.retain(|&player| !homes.contains(&(player, tribe)));
                }
                return places;
            }
        }
    }

    fn by_the_engine(
        draw: &Draw<u32, u8>,
        recipe: &Recipe,
        seed: u64,
    ) -> Result<Vec<Vec<u32>>, RecipeError> {
        let mut bytes = stream(seed);
        let plan =
            draw.draw_by_recipe(recipe, &mut |out| out.fill_with(|| bytes.next().unwrap()))?;
        let on = |tribe| plan.seats().filter(|seat| seat.1 == tribe).map(|seat| *seat.0).collect();
        let mut tribes: Vec<&u8> = draw.tribes().iter().collect();
        tribes.sort_unstable();
        Ok(tribes.into_iter().map(on).chain([plan.leftovers().to_vec()]).collect())
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(1200)
        })]

        #[test]
        fn any_recipe_draws_what_the_manual_defines(draw in prop_oneof![small_draws(), small_swap_draws()], seed: u64) {
            let Ok(own) = draw.recipe() else { return Ok(()) };
            let rng = &mut StdRng::seed_from_u64(seed);
            let mut order: Vec<usize> = (0..draw.players().len()).collect();
            order.shuffle(rng);
            let counted = (0..draw.rules().len()).filter(|_| rng.random()).collect();
            for recipe in [own, Recipe { order, counted }] {
                let expected = by_the_manual(&draw, &recipe, seed);
                prop_assert_eq!(by_the_engine(&draw, &recipe, seed), Ok(expected));
            }
        }
    }

    #[test]
    fn a_recipe_that_does_not_fit_is_refused() {
        let draw = DrawSetup::new(0..4, 0..2).rule(Rule::apart([0, 1])).check().unwrap();
        let follow = |order: &[usize], counted: &[usize]| {
            by_the_engine(&draw, &Recipe { order: order.into(), counted: counted.into() }, 1).err()
        };
        assert_eq!(follow(&[1, 0], &[0]), None);
        for order in [&[0][..], &[0, 1, 1], &[0, 1, 4]] {
            assert_eq!(follow(order, &[0]), Some(RecipeError::DoesNotFit));
        }
        for counted in [&[1][..], &[0, 0]] {
            assert_eq!(follow(&[0, 1], counted), Some(RecipeError::DoesNotFit));
        }
    }
}
