//! Builds a puzzle's graph, one layer at a time.

use std::mem;

use crate::graph::{DEAD, Edge, Graph, Layer, NOBODY, Step, Vacancy};
use crate::interner::Interner;
use crate::needs::{self, Future};
use crate::puzzle::Puzzle;
use crate::{Budget, Stop, narrow};

/// When to stop building a graph that has not run out of work yet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// As soon as it would if its layers went on widening to the middle.
    Hasty,
    /// As soon as it looks set to.
    Forecast,
    Never,
}

impl Graph {
    /// `order` has every unit that is neither pinned nor loose, and may have loose ones.
    pub(crate) fn new(
        puzzle: &Puzzle,
        order: &[usize],
        patience: Patience,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        Self::quickest(puzzle, &[order], patience, budget)
    }

    /// Races the orders, since no guess tells well which is cheap. The next layer always goes to
    /// the one that looks set to cost least, and one that runs out of memory drops out.
    pub(crate) fn quickest(
        puzzle: &Puzzle,
        orders: &[impl AsRef<[usize]>],
        patience: Patience,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut runners = Vec::new();
        for order in orders {
            let mut builder = Builder::new(Future::new(puzzle, budget)?, puzzle.places.len());
            let first = builder.settle_sizes(puzzle, budget)?;
            runners.push(Runner {
                builder,
                first,
                order: order.as_ref(),
                done: 0,
                spent: 0,
                last: 0,
            });
        }
        while let Some(leader) = (0..runners.len()).min_by_key(|&it| runners[it].outlook()) {
            let mut runner = runners.remove(leader);
            let Some(&unit) = runner.order.get(runner.done) else {
                return runner.builder.finish(runner.first, budget);
            };
            let (before, others) =
                (budget.left(), runners.iter().map(|it| it.builder.bytes()).sum());
            match budget.beside(others, |budget| runner.builder.place(unit, budget)) {
                Err(Stop::OutOfWork) => continue,
                result => result?,
            }
            runner.last = before - budget.left();
            if runner.forecast(patience) <= budget.left() {
                (runner.done, runner.spent) = (runner.done + 1, runner.spent + runner.last);
                runners.insert(leader, runner);
            }
        }
        Err(Stop::OutOfWork)
    }
}

struct Runner<'a> {
    builder: Builder<'a>,
    /// Each place's first need.
    first: Vec<u32>,
    order: &'a [usize],
    done: usize,
    /// The steps of all its layers, and of the last one.
    spent: u64,
    last: u64,
}

impl Runner<'_> {
    /// A guess at the steps that it has still to take.
    fn forecast(&self, patience: Patience) -> u64 {
        let (layers, done) = (self.order.len() as u64, self.done as u64);
        // Layers narrow towards the end, so expect a quarter of what the last one suggests.
        let quarter = (layers - done) / 4;
        self.last.saturating_mul(match patience {
            Patience::Hasty => {
                quarter.max(layers.saturating_sub(2 * done) * layers / (2 * done + 2))
            }
            Patience::Forecast => quarter,
            Patience::Never => 0,
        })
    }

    fn outlook(&self) -> u64 {
        self.spent.saturating_add(self.forecast(Patience::Hasty))
    }
}

struct Builder<'a> {
    future: Future<'a>,
    places: usize,
    layers: Vec<Layer>,
    layer_bytes: usize,
    needs: Interner,
    next_needs: Interner,
    states: Interner,
    next_states: Interner,
}

impl<'a> Builder<'a> {
    fn new(future: Future<'a>, places: usize) -> Self {
        Self {
            places,
            layers: Vec::new(),
            layer_bytes: 0,
            needs: Interner::new(future.width()),
            next_needs: Interner::new(future.width()),
            states: Interner::new(places),
            next_states: Interner::new(places),
            future,
        }
    }

    /// Adds a layer for each tribe that may get an extra seat, and returns the first needs.
    fn settle_sizes(&mut self, puzzle: &Puzzle, budget: &mut Budget) -> Result<Vec<u32>, Stop> {
        let mut first = Vec::with_capacity(self.places);
        let mut offers = Vec::new();
        for (index, place) in puzzle.places.iter().enumerate() {
            budget.spend(self.future.cost() + 4 * (puzzle.units.len() + puzzle.groups()))?;
            let mut need = |row| {
                self.future.first_need(index, row).map_or(DEAD, |need| self.needs.intern(&need))
            };
            let skip = need(place.row);
            first.push(skip);
            if let Some(take) = place.row_with_extra_seat.map(need) {
                offers.push((index, Step { skip, take, weight: 1, is_pool: false }));
            }
        }
        // Until its layer, such a tribe has a stand-in need of its own.
        for (number, &(tribe, _)) in offers.iter().enumerate() {
            first[tribe] = narrow(self.needs.len() + number);
        }
        if first.contains(&DEAD) {
            return Err(Stop::Impossible);
        }
        let mut sorted = first.clone();
        sorted.sort_unstable();
        self.states.intern(&sorted);

        let pool = puzzle.pool.map(|pool| first[pool]);
        let stay = |need| Step { skip: need, take: DEAD, weight: 1, is_pool: pool == Some(need) };
        let mut unclaimed = vec![puzzle.extra_seats];
        for (number, &(tribe, offer)) in offers.iter().enumerate() {
            let mut layer = Layer::default();
            layer.steps.extend((0..narrow(self.needs.len() + offers.len())).map(stay));
            layer.steps[first[tribe] as usize] = offer;
            let later_offers = offers.len() - number - 1;
            unclaimed = self.offer_seat(layer, first[tribe], &unclaimed, later_offers, budget)?;
        }
        Ok(first)
    }

    /// Takes and returns the number of extra seats that each state has yet to give out.
    fn offer_seat(
        &mut self,
        mut layer: Layer,
        stand_in: u32,
        unclaimed: &[usize],
        later_offers: usize,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, Stop> {
        let offer = layer.steps[stand_in as usize];
        let mut next_unclaimed = Vec::new();
        let mut child = Vec::new();
        for (state, &seats) in self.states.rows().zip(unclaimed) {
            let refuse = (NOBODY, offer.skip, Some(seats).filter(|&left| left <= later_offers));
            for (taker, need, left) in [refuse, (stand_in, offer.take, seats.checked_sub(1))] {
                let Some(left) = left.filter(|_| need != DEAD) else { continue };
                replace(state, stand_in, need, &mut child);
                let child = self.next_states.intern(&child);
                next_unclaimed.resize(self.next_states.len(), left);
                layer.edges.push(Edge::new(child, taker, 1));
            }
            layer.ends.push(narrow(layer.edges.len()));
            budget.spend(2 * self.edge_cost())?;
            budget.hold(self.bytes() + layer.bytes() + 16 * next_unclaimed.len())?;
        }
        self.push(layer)?;
        Ok(next_unclaimed)
    }

    fn place(&mut self, unit: usize, budget: &mut Budget) -> Result<(), Stop> {
        let mut scratch = Vec::new();
        budget.spend_each(self.states.len(), self.places * self.future.gap_cost())?;
        budget.spend_each(self.states.len(), self.places * (2 + self.future.width() / 4))?;
        let mut used = vec![false; self.needs.len()];
        let mut hopeful = Vec::with_capacity(self.states.len());
        for state in self.states.rows() {
            let needs = state.iter().map(|&need| self.needs.row(need));
            let might_meet = self.future.might_meet(needs.clone(), &mut scratch);
            hopeful.push(might_meet && self.future.might_close_gap(needs));
            if hopeful.last() == Some(&true) {
                for &need in state {
                    used[need as usize] = true;
                }
            }
        }

        self.future.advance(unit, budget)?;
        let mut layer = Layer { unit: Some(unit), ..Layer::default() };
        layer.steps = self.steps(unit, &used, budget)?;
        layer.ends.reserve_exact(self.states.len());
        let (mut skipped, mut child) = (Vec::new(), scratch);
        for (state, hopeful) in self.states.rows().zip(hopeful) {
            let before = layer.edges.len();
            if hopeful {
                skipped.clear();
                skipped.extend(state.iter().map(|&need| layer.steps[need as usize].skip));
                skipped.sort_unstable();
                for alike in state.chunk_by(u32::eq) {
                    let step = layer.steps[alike[0] as usize];
                    if step.take == DEAD {
                        continue;
                    }
                    replace(&skipped, step.skip, step.take, &mut child);
                    if child.last() != Some(&DEAD) {
                        let child = self.next_states.intern(&child);
                        layer.edges.push(Edge::new(child, alike[0], alike.len()));
                    }
                }
                budget.spend((1 + layer.edges.len() - before) * self.edge_cost())?;
                budget.hold(self.bytes() + layer.bytes())?;
            }
            layer.ends.push(narrow(layer.edges.len()));
        }
        mem::swap(&mut self.needs, &mut self.next_needs);
        self.next_needs.reset(self.needs.len());
        self.push(layer)
    }

    fn steps(
        &mut self,
        unit: usize,
        used: &[bool],
        budget: &mut Budget,
    ) -> Result<Vec<Step>, Stop> {
        let mut steps = Vec::with_capacity(used.len());
        let mut next = vec![0; self.future.width()];
        for (need, &used) in self.needs.rows().zip(used) {
            let weight = self.future.weight(need, unit);
            let mut step = Step { skip: DEAD, take: DEAD, weight, is_pool: needs::is_pool(need) };
            if used {
                next.copy_from_slice(need);
                if self.future.tighten(&mut next).is_some() {
                    step.skip = self.next_needs.intern(&next);
                }
                next.copy_from_slice(need);
                if self.future.take(&mut next, unit).is_some() {
                    step.take = self.next_needs.intern(&next);
                }
                budget.spend(2 * self.future.cost())?;
                budget.hold(self.bytes() + size_of::<Step>() * steps.capacity())?;
            }
            steps.push(step);
        }
        // Whatever the limit, numbers must fit their fields.
        let fits = self.next_needs.len() < NOBODY as usize && self.states.len() < 1 << 25;
        if fits { Ok(steps) } else { Err(Stop::OutOfWork) }
    }

    fn push(&mut self, mut layer: Layer) -> Result<(), Stop> {
        layer.shrink();
        self.layer_bytes += layer.bytes();
        self.layers.push(layer);
        mem::swap(&mut self.states, &mut self.next_states);
        self.next_states.reset(self.states.len());
        if self.states.len() == 0 { Err(Stop::Impossible) } else { Ok(()) }
    }

    fn edge_cost(&self) -> usize {
        20 + 2 * self.places
    }

    fn bytes(&self) -> usize {
        let tables = [&self.needs, &self.next_needs, &self.states, &self.next_states];
        self.layer_bytes + tables.into_iter().map(Interner::bytes).sum::<usize>()
    }

    fn finish(mut self, first: Vec<u32>, budget: &mut Budget) -> Result<Graph, Stop> {
        budget.spend_each(self.states.len(), self.places * self.future.gap_cost())?;
        let (mut numbers, mut final_states) = (Vec::with_capacity(self.states.len()), Vec::new());
        for state in self.states.rows() {
            if self.future.might_close_gap(state.iter().map(|&need| self.needs.row(need))) {
                numbers.push(narrow(final_states.len() / self.places));
                final_states.extend_from_slice(state);
            } else {
                numbers.push(DEAD);
            }
        }
        if final_states.is_empty() {
            return Err(Stop::Impossible);
        }
        for layer in self.layers.iter_mut().rev() {
            numbers = layer.prune(&numbers);
        }
        let vacancy = |need| Vacancy { seats: needs::seats(need), is_pool: needs::is_pool(need) };
        let vacancies = self.needs.rows().map(vacancy).collect();
        Ok(Graph { first, layers: self.layers, vacancies, final_states })
    }
}

/// Copies a sorted state with one `old` need changed to `new`, still sorted.
fn replace(state: &[u32], old: u32, new: u32, out: &mut Vec<u32>) {
    out.clear();
    out.extend_from_slice(state);
    let mut at = state.iter().take_while(|&&need| need != old).count();
    while at > 0 && out[at - 1] > new {
        out[at] = out[at - 1];
        at -= 1;
    }
    while at + 1 < out.len() && out[at + 1] < new {
        out[at] = out[at + 1];
        at += 1;
    }
    out[at] = new;
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_changed_need_moves_to_its_place_in_the_state() {
        let (state, mut out) = ([2, 4, 4, 6, 8], Vec::new());
        for (at, old) in state.into_iter().enumerate() {
            for new in 1..10 {
                let mut expected = state;
                expected[at] = new;
                expected.sort_unstable();
                super::replace(&state, old, new, &mut out);
                assert_eq!(out, expected);
            }
        }
    }
}
