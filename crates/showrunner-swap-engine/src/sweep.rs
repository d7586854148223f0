//! Reads exact odds from a table without counting again.
//!
//! The table knows the ways to finish from each state. But a state does not say which tribe has
//! which need, and odds are about one tribe: Ember, or the one that Ana is on. So a sweep puts a
//! *mark* on that tribe and goes forwards, counting the ways to reach each state with the mark on
//! each need. At the layer that places Bo, it multiplies those by the ways to finish once the marked
//! tribe has taken him. The sum is the number of allocations with Bo on the marked tribe.
//!
//! Units that every rule treats alike form a *class* and have the same odds, so one mark serves the
//! class, and one of its units is measured for all.
//!
//! Every mark moves along the same edges, and following those costs far more than adding. So the
//! marks travel together, each in a *lane*, as many at once as memory allows.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;

use crate::graph::{DEAD, Layer};
use crate::odds::{Kind, OddsTable, Rows};
use crate::puzzle::Unit;
use crate::table::{Table, Ways};
use crate::tally::Tally;
use crate::{Budget, Stop, narrow};

/// More lanes than this would only crowd the cache.
const MOST_LANES: usize = 40;

impl Table {
    pub(crate) fn odds(&self, budget: &mut Budget) -> Result<OddsTable, Stop> {
        let (table, puzzle, classes) = (self, &self.puzzle, &Classes::new(self));
        let held = OddsTable::bytes(classes.count, puzzle.places.len(), &self.total)
            .saturating_add(self.bytes);
        budget.hold(held)?;
        let (in_place, joined) = match &self.ways {
            Ways::Narrow(ways) if self.total.bits() <= 64 => {
                let held = held + 8 * ways.iter().map(Vec::len).sum::<usize>();
                budget.hold(held)?;
                // Every state leads to the end, so none has more ways than the total.
                let short = |&ways: &u128| u64::try_from(ways).unwrap_or(u64::MAX);
                let ways: Vec<Vec<u64>> =
                    ways.iter().map(|it| it.iter().map(short).collect()).collect();
                Sweeper { table, ways: &ways, classes, held }.run(budget)?
            }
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

/// Where a mark starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Start {
    /// On the place with this first need.
    Need(u32),
    /// On the tribe that takes the first unit of this class.
    Class(usize),
}

/// For each state of a layer, each need in it and each lane: the ways to get there with that
/// lane's mark on that need.
struct Marks<N> {
    places: usize,
    lanes: usize,
    /// By state, its marked needs, each with where its lanes start in `ways`.
    slots: Vec<(u32, u32)>,
    ways: Vec<N>,
}

impl<N: Tally> Marks<N> {
    fn lanes_mut(&mut self, state: usize, need: u32) -> &mut [N] {
        let mut slot = state * self.places;
        while self.slots[slot].0 != need && self.slots[slot].0 != DEAD {
            slot += 1;
        }
        if self.slots[slot].0 == DEAD {
            self.slots[slot] = (need, narrow(self.ways.len()));
            self.ways.resize(self.ways.len() + self.lanes, N::default());
        }
        &mut self.ways[self.slots[slot].1 as usize..][..self.lanes]
    }

    fn of(&self, state: usize) -> impl Iterator<Item = (u32, &[N])> {
        let slots = self.slots[state * self.places..][..self.places].iter();
        let used = slots.take_while(|&&(need, _)| need != DEAD);
        used.map(|&(need, first)| (need, &self.ways[first as usize..][..self.lanes]))
    }
}

/// Every state leads to the end, so no number here exceeds the total, which fits an `N`.
struct Sweeper<'a, N> {
    table: &'a Table,
    ways: &'a [Vec<N>],
    classes: &'a Classes,
    held: usize,
}

impl<N: Tally> Sweeper<'_, N> {
    /// The rows of the places, and of the classes.
    fn run(&self, budget: &mut Budget) -> Result<(Rows, Rows), Stop> {
        let (twins, first) = (self.table.puzzle.twins(), &self.table.graph.first);
        let mut needs: Vec<u32> = twins.iter().map(|&twin| first[twin]).collect();
        needs.sort_unstable();
        needs.dedup();
        let placed = self.classes.count - usize::from(!self.table.loose.is_empty());
        let starts = needs.iter().copied().map(Start::Need).chain((0..placed).map(Start::Class));
        let starts: Vec<Start> = starts.collect();

        // The marks of two layers are alive at once.
        let slots = 2 * first.len() * self.ways.iter().map(Vec::len).max().unwrap_or(0);
        let bytes = |lanes: usize| slots.saturating_mul(8 + lanes * self.mark_bytes());
        let fits = |&lanes: &usize| budget.hold(bytes(lanes).saturating_add(self.held)).is_ok();
        let lanes = (1..=MOST_LANES).rev().find(fits).ok_or(Stop::OutOfWork)?;

        let (mut rows, mut arrivals) = (Rows::new(), Vec::new());
        for starts in starts.chunks(lanes) {
            arrivals = self.sweep(starts, &mut rows, budget)?;
        }
        let by_class = rows.split_off(needs.len()).into_iter().enumerate();
        let mut joined: Rows = by_class.map(|(class, mut row)| row.split_off(class)).collect();
        if !self.table.loose.is_empty() {
            joined.push(vec![self.loose_pairs(arrivals, budget)?]);
        }
        let row = |&twin: &usize| rows[needs.partition_point(|&need| need < first[twin])].clone();
        Ok((twins.iter().map(row).collect(), joined))
    }

    /// Adds a row for each mark: by class, the allocations in which a later unit of that class is
    /// in the marked place. Returns the ways to arrive at each final state.
    fn sweep(
        &self,
        starts: &[Start],
        rows: &mut Rows,
        budget: &mut Budget,
    ) -> Result<Vec<N>, Stop> {
        let first_row = rows.len();
        rows.resize(first_row + starts.len(), vec![BigUint::ZERO; self.classes.count]);
        let rows = &mut rows[first_row..];
        let on_places = starts.iter().filter(|start| matches!(start, Start::Need(_))).count();
        // Marks on places exist from the first state. A class's mark gets its lane later, at the
        // layer that places its first unit.
        let mut marks = self.marks(0, on_places, budget)?;
        for (lane, start) in starts.iter().enumerate() {
            if let Start::Need(need) = *start {
                marks.lanes_mut(0, need)[lane] = N::from(1);
            }
        }

        let mut arrivals = vec![N::from(1)];
        for (index, layer) in self.table.graph.layers.iter().enumerate() {
            let mut opens = false;
            if let Some((class, before)) = self.classes.of_layer[index] {
                // Every mark is measured against a class's first unit. The class's own mark starts
                // on that unit, so it is measured against the second.
                let own = starts.iter().position(|&start| start == Start::Class(class));
                opens = own.is_some() && before == 0;
                let lanes = match (before, own) {
                    (0, _) => 0..marks.lanes,
                    (1, Some(lane)) => lane..lane + 1,
                    _ => 0..0,
                };
                let sums = self.joining(index, &marks, lanes.clone(), budget)?;
                rows[lanes].iter_mut().zip(sums).for_each(|(row, sum)| row[class] = sum.into());
            }
            // The marks and the unmarked counts both move on by one layer.
            let mut next = self.marks(index + 1, marks.lanes + usize::from(opens), budget)?;
            self.carry(layer, &marks, &mut next, budget)?;
            arrivals = self.arrive(index, &arrivals, opens.then_some(&mut next), budget)?;
            marks = next;
        }
        if !self.table.loose.is_empty() {
            self.add_loose(&marks, rows, budget)?;
        }
        Ok(arrivals)
    }

    /// The ways to arrive at the next layer. They also start the last lane of any `opened` marks.
    fn arrive(
        &self,
        index: usize,
        arrivals: &[N],
        mut opened: Option<&mut Marks<N>>,
        budget: &mut Budget,
    ) -> Result<Vec<N>, Stop> {
        let layer = &self.table.graph.layers[index];
        budget.spend_each(layer.edge_count(), self.addition_cost(1))?;
        let mut next = vec![N::default(); self.ways[index + 1].len()];
        for (state, ways) in arrivals.iter().enumerate() {
            for &edge in layer.edges(state) {
                let times = edge.places() * u64::from(layer.weight(edge));
                next[edge.child()].add_times(ways, times);
                if let Some(marks) = &mut opened
                    && let step = layer.steps[edge.need() as usize]
                    && !step.is_pool
                    && let Some(last) = marks.lanes_mut(edge.child(), step.take).last_mut()
                {
                    last.add_times(ways, times);
                }
            }
        }
        Ok(next)
    }

    /// For each of these lanes, the allocations in which the marked place takes this layer's unit.
    fn joining(
        &self,
        index: usize,
        marks: &Marks<N>,
        lanes: Range<usize>,
        budget: &mut Budget,
    ) -> Result<Vec<N>, Stop> {
        let (layer, mut sums) = (&self.table.graph.layers[index], vec![N::default(); lanes.len()]);
        budget.spend_each(layer.edge_count(), lanes.len() * self.product_cost())?;
        for state in (0..layer.states()).filter(|_| !lanes.is_empty()) {
            for (need, ways) in marks.of(state) {
                if let Some(&edge) = layer.edges(state).iter().find(|edge| edge.need() == need) {
                    let mut after = N::default();
                    after.add_times(&self.ways[index + 1][edge.child()], layer.weight(edge).into());
                    for (sum, ways) in sums.iter_mut().zip(&ways[lanes.clone()]) {
                        sum.add_product(ways, &after);
                    }
                }
            }
        }
        Ok(sums)
    }

    /// Moves the marks on by one layer. An edge stands for every place with one need. Either the
    /// marked place is the one that takes the unit, or it is skipped while one of the others does.
    fn carry(
        &self,
        layer: &Layer,
        marks: &Marks<N>,
        next: &mut Marks<N>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let cost = self.addition_cost(marks.lanes);
        for state in 0..layer.states() {
            let edges = layer.edges(state);
            for (need, ways) in marks.of(state) {
                budget.spend_each(edges.len(), cost)?;
                let step = layer.steps[need as usize];
                for &edge in edges {
                    let (may_take, weight) = (edge.need() == need, u64::from(layer.weight(edge)));
                    if may_take {
                        N::add_each(next.lanes_mut(edge.child(), step.take), ways, weight);
                    }
                    let others = edge.places() - u64::from(may_take);
                    if others > 0 {
                        N::add_each(next.lanes_mut(edge.child(), step.skip), ways, others * weight);
                    }
                }
            }
        }
        Ok(())
    }

    /// Fills in the last class: each loose unit is as likely as the next to take an empty seat.
    fn add_loose(
        &self,
        marks: &Marks<N>,
        rows: &mut [Vec<BigUint>],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (graph, loose) = (&self.table.graph, self.classes.count - 1);
        for (state, deals) in self.ways[graph.layers.len()].iter().enumerate() {
            for (need, ways) in marks.of(state) {
                budget.spend_each(ways.len(), self.product_cost())?;
                let seated = deals.clone().into() * graph.vacancies[need as usize].seats;
                for (row, ways) in rows.iter_mut().zip(ways) {
                    row[loose] += ways.clone().into() * &seated;
                }
            }
        }
        for row in rows {
            row[loose] /= self.table.loose.len();
        }
        Ok(())
    }

    /// The allocations in which two given loose units share a tribe.
    fn loose_pairs(&self, arrivals: Vec<N>, budget: &mut Budget) -> Result<BigUint, Stop> {
        let (graph, loose) = (&self.table.graph, self.table.loose.len());
        let mut sum = BigUint::ZERO;
        let ends = graph.final_states().zip(arrivals).zip(&self.ways[graph.layers.len()]);
        for ((state, arrivals), deals) in ends {
            budget.spend(self.product_cost())?;
            let vacancies = state.iter().map(|&need| graph.vacancies[need as usize]);
            let tribes = vacancies.filter(|vacancy| !vacancy.is_pool);
            let pairs: usize = tribes.map(|v| v.seats * v.seats.saturating_sub(1)).sum();
            sum += arrivals.into() * deals.clone().into() * pairs;
        }
        Ok(sum / (loose * (loose - 1)).max(1))
    }

    fn marks(&self, layer: usize, lanes: usize, budget: &mut Budget) -> Result<Marks<N>, Stop> {
        let (states, places) = (self.ways[layer].len(), self.table.puzzle.places.len());
        budget.spend(20 + states * places)?;
        let (slots, ways) =
            (vec![(DEAD, 0); states * places], Vec::with_capacity(states * places * lanes));
        Ok(Marks { places, lanes, slots, ways })
    }

    /// A mark counts the ways to place the units so far, which the loose ones do not add to.
    fn mark_bytes(&self) -> usize {
        const EMPTY: usize = 64;
        let per_layer = if self.table.puzzle.weights.is_empty() { 1 } else { 5 };
        self.ways[0][0].bytes().min(EMPTY + per_layer * self.table.graph.layers.len())
    }

    fn addition_cost(&self, lanes: usize) -> usize {
        // Machine words are added several at a time, and longer numbers are not.
        4 + if self.mark_bytes() > 8 { lanes * self.mark_bytes() / 8 } else { lanes / 3 }
    }

    fn product_cost(&self) -> usize {
        (2 + self.ways[0][0].bytes() / 8) * (2 + self.mark_bytes() / 32)
    }
}
