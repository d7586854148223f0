//! Reads exact odds from a table without counting again.
//!
//! A sweep follows one marked place through the graph. The mark starts on a tribe, or on whichever
//! tribe takes a given unit, and the sweep counts the paths on which each later unit joins it.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::graph::{DEAD, Layer};
use crate::odds::{Kind, OddsTable, Rows};
use crate::puzzle::Unit;
use crate::table::{Table, Ways};
use crate::tally::Tally;
use crate::{Budget, Stop};

impl Table {
    pub(crate) fn odds(&self, budget: &mut Budget) -> Result<OddsTable, Stop> {
        let (table, puzzle, classes) = (self, &self.puzzle, &Classes::new(self));
        let held = OddsTable::bytes(classes.count, puzzle.places.len(), &self.total)
            .saturating_add(self.bytes);
        budget.hold(held)?;
        let (in_place, joined) = match &self.ways {
            Ways::Narrow(ways) => Sweeper { table, ways, classes, held }.run(budget)?,
            Ways::Wide(ways) => Sweeper { table, ways, classes, held }.run(budget)?,
        };
        let kind = |(unit, &class): (&Unit, _)| unit.pin.map_or(Kind::Class(class), Kind::Pinned);
        Ok(OddsTable {
            total: self.total.clone(),
            unit_of: puzzle.unit_of_each_player(),
            kinds: puzzle.units.iter().zip(&classes.of_unit).map(kind).collect(),
            pool: puzzle.pool,
            in_place,
            joined,
        })
    }
}

/// Numbered by their first layer. The loose units, if any, are the last class.
struct Classes {
    count: usize,
    of_unit: Vec<usize>,
    /// For each layer that places a unit: its class, and how many of that class came before.
    of_layer: Vec<Option<(usize, usize)>>,
}

impl Classes {
    fn new(table: &Table) -> Self {
        let units = &table.puzzle.units;
        let mut seen = BTreeMap::new();
        let mut of_unit = vec![0; units.len()];
        let mut of_layer = Vec::new();
        for layer in &table.graph.layers {
            of_layer.push(layer.unit.map(|unit| {
                let next = seen.len();
                let likeness = (&units[unit].groups, units[unit].strength);
                let (class, members) = seen.entry(likeness).or_insert((next, 0));
                of_unit[unit] = *class;
                *members += 1;
                (*class, *members - 1)
            }));
        }
        table.loose.iter().for_each(|&unit| of_unit[unit] = seen.len());
        Self { count: seen.len() + usize::from(!table.loose.is_empty()), of_unit, of_layer }
    }
}

/// For each state of a layer and each need in it: the ways to get there with the mark on that need.
struct Marks<N> {
    width: usize,
    needs: Vec<u32>,
    ways: Vec<N>,
}

impl<N: Tally> Marks<N> {
    fn new(states: usize, width: usize) -> Self {
        Self { width, needs: vec![DEAD; states * width], ways: vec![N::default(); states * width] }
    }

    fn add(&mut self, state: usize, need: u32, ways: &N, times: u64) {
        let mut slot = state * self.width;
        while self.needs[slot] != need && self.needs[slot] != DEAD {
            slot += 1;
        }
        self.needs[slot] = need;
        // Every state leads to the end, so no number here exceeds the total, which fits.
        self.ways[slot].add_times(ways, times);
    }

    fn of(&self, state: usize) -> impl Iterator<Item = (u32, &N)> {
        let slots = state * self.width..(state + 1) * self.width;
        let needs = self.needs[slots.clone()].iter().copied().take_while(|&need| need != DEAD);
        needs.zip(&self.ways[slots])
    }
}

struct Sweeper<'a, N> {
    table: &'a Table,
    ways: &'a [Vec<N>],
    classes: &'a Classes,
    held: usize,
}

impl<N: Tally> Sweeper<'_, N> {
    fn run(&self, budget: &mut Budget) -> Result<(Rows, Rows), Stop> {
        Ok((self.in_place(budget)?, self.joined(budget)?))
    }

    fn in_place(&self, budget: &mut Budget) -> Result<Rows, Stop> {
        let (twins, first) = (self.table.puzzle.twins(), &self.table.graph.first);
        let mut rows: Rows = Vec::new();
        for (place, &need) in first.iter().enumerate() {
            let is_twin = |&other: &usize| twins[place] == other || first[other] == need;
            rows.push(if let Some(twin) = (0..place).find(is_twin) {
                rows[twin].clone()
            } else {
                let mut marks = self.marks(0, budget)?;
                marks.add(0, need, &N::from(1), 1);
                self.sweep(0, marks, None, budget)?
            });
        }
        Ok(rows)
    }

    fn joined(&self, budget: &mut Budget) -> Result<Rows, Stop> {
        let graph = &self.table.graph;
        let mut rows = Vec::new();
        let mut arrivals = vec![N::from(1)];
        for (index, layer) in graph.layers.iter().enumerate() {
            let opens = self.classes.of_layer[index].filter(|&(_, before)| before == 0);
            let mut marks = opens.map(|_| self.marks(index + 1, budget)).transpose()?;
            let mut next = vec![N::default(); self.ways[index + 1].len()];
            budget.spend_each(layer.edge_count(), self.addition_cost())?;
            for (state, ways) in arrivals.iter().enumerate() {
                for &edge in layer.edges(state) {
                    let times = edge.places() * u64::from(layer.weight(edge));
                    next[edge.child()].add_times(ways, times);
                    if let Some(marks) = &mut marks
                        && let step = layer.steps[edge.need() as usize]
                        && !step.is_pool
                    {
                        marks.add(edge.child(), step.take, ways, times);
                    }
                }
            }
            arrivals = next;
            if let (Some(marks), Some((class, _))) = (marks, opens) {
                rows.push(self.sweep(index + 1, marks, Some(class), budget)?.split_off(class));
            }
        }

        let loose = self.table.loose.len();
        if loose > 0 {
            let mut sum = BigUint::ZERO;
            let ends = graph.final_states().zip(arrivals).zip(&self.ways[graph.layers.len()]);
            for ((state, arrivals), deals) in ends {
                budget.spend(self.product_cost())?;
                let vacancies = state.iter().map(|&need| graph.vacancies[need as usize]);
                let tribes = vacancies.filter(|vacancy| !vacancy.is_pool);
                let pairs: usize = tribes.map(|v| v.seats * v.seats.saturating_sub(1)).sum();
                sum += arrivals.into() * deals.clone().into() * pairs;
            }
            rows.push(vec![sum / (loose * (loose - 1)).max(1)]);
        }
        Ok(rows)
    }

    /// By class, the allocations in which a unit from layer `start` on is in the marked place.
    fn sweep(
        &self,
        start: usize,
        mut marks: Marks<N>,
        marked_class: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Vec<BigUint>, Stop> {
        let graph = &self.table.graph;
        let mut row = vec![BigUint::ZERO; self.classes.count];
        for (index, layer) in graph.layers.iter().enumerate().skip(start) {
            if let Some((class, before)) = self.classes.of_layer[index]
                && before == usize::from(Some(class) == marked_class)
            {
                budget.spend_each(layer.edge_count(), self.product_cost())?;
                row[class] = Self::joining(layer, &marks, &self.ways[index + 1]).into();
            }
            marks = self.carry(index, &marks, budget)?;
        }

        if let Some(loose) = row.last_mut().filter(|_| !self.table.loose.is_empty()) {
            for (state, deals) in self.ways[graph.layers.len()].iter().enumerate() {
                for (need, ways) in marks.of(state) {
                    budget.spend(self.product_cost())?;
                    let seats = graph.vacancies[need as usize].seats;
                    *loose += ways.clone().into() * seats * deals.clone().into();
                }
            }
            *loose /= self.table.loose.len();
        }
        Ok(row)
    }

    /// The allocations in which the marked place takes this layer's unit.
    fn joining(layer: &Layer, marks: &Marks<N>, after: &[N]) -> N {
        let mut sum = N::default();
        for state in 0..layer.states() {
            for (need, ways) in marks.of(state) {
                if let Some(edge) = layer.edges(state).iter().find(|edge| edge.need() == need) {
                    let mut weighted = N::default();
                    weighted.add_times(ways, layer.weight(*edge).into());
                    sum.add_product(&weighted, &after[edge.child()]);
                }
            }
        }
        sum
    }

    fn carry(&self, index: usize, marks: &Marks<N>, budget: &mut Budget) -> Result<Marks<N>, Stop> {
        let layer = &self.table.graph.layers[index];
        let mut next = self.marks(index + 1, budget)?;
        for state in 0..layer.states() {
            let edges = layer.edges(state);
            for (need, ways) in marks.of(state) {
                budget.spend(edges.len() * self.addition_cost())?;
                let step = layer.steps[need as usize];
                for &edge in edges {
                    let (may_take, weight) = (edge.need() == need, u64::from(layer.weight(edge)));
                    if may_take {
                        next.add(edge.child(), step.take, ways, weight);
                    }
                    let others = edge.places() - u64::from(may_take);
                    if others > 0 {
                        next.add(edge.child(), step.skip, ways, others * weight);
                    }
                }
            }
        }
        Ok(next)
    }

    fn marks(&self, layer: usize, budget: &mut Budget) -> Result<Marks<N>, Stop> {
        let (states, places) = (self.ways[layer].len(), self.table.puzzle.places.len());
        budget.spend(20 + states * places)?;
        // The marks of two layers are alive at once.
        budget.hold(
            (states * places).saturating_mul(8 + 2 * self.mark_bytes()).saturating_add(self.held),
        )?;
        Ok(Marks::new(states, places))
    }

    /// A mark counts the ways to place the units so far, which the loose ones do not add to.
    fn mark_bytes(&self) -> usize {
        const EMPTY: usize = 64;
        let per_layer = if self.table.puzzle.weights.is_empty() { 1 } else { 5 };
        self.ways[0][0].bytes().min(EMPTY + per_layer * self.table.graph.layers.len())
    }

    fn addition_cost(&self) -> usize {
        2 + self.mark_bytes() / 8
    }

    fn product_cost(&self) -> usize {
        (2 + self.ways[0][0].bytes() / 8) * (2 + self.mark_bytes() / 32)
    }
}
