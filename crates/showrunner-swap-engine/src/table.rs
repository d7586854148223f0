//! Counts the paths through a graph, and finds the one with a given rank.
//!
//! Players are placed one *unit* at a time, where a unit is one player or several who must stay
//! together. All that matters about those placed so far is what each tribe still needs, and tribes
//! with equal needs are interchangeable. So billions of partial allocations share a few thousand
//! states, and each allocation that obeys the rules is a path through them.
//!
//! The count runs backwards. Units that no rule mentions are *loose*: they are left out of the graph,
//! and a final state counts the ways to deal them into its empty seats. An earlier state's count is
//! the sum of its children's, each times the number of places that could take the unit. The first
//! state's count is the total.
//!
//! A draw picks a number below the total and walks forwards. At each state the options are lined up
//! in a fixed order, each as wide as its count, and the walk takes the one that the number falls in.
//! Each number leads to another allocation, so a uniform number gives a uniform draw.

use num_bigint::BigUint;

use crate::build::Patience;
use crate::graph::{Graph, NOBODY};
use crate::puzzle::Puzzle;
use crate::tally::{Tally, falling, multinomial};
use crate::{Budget, Dice, Stop};

/// For each layer, and then the end, the ways to finish from each state.
pub(crate) enum Ways {
    Narrow(Vec<Vec<u128>>),
    Wide(Vec<Vec<BigUint>>),
}

/// All the allocations that obey a puzzle; there is at least one.
pub struct Table {
    pub(crate) puzzle: Puzzle,
    pub(crate) graph: Graph,
    pub(crate) ways: Ways,
    pub(crate) total: BigUint,
    /// The units that the graph leaves out, in order.
    pub(crate) loose: Vec<usize>,
    pub(crate) bytes: usize,
}

/// An allocation of all but the loose units.
pub(crate) struct Partial {
    pub(crate) place_of_unit: Vec<usize>,
    /// The place of each empty seat, ascending.
    pub(crate) seats: Vec<usize>,
}

impl Table {
    pub(crate) fn new(puzzle: Puzzle, graph: Graph, budget: &mut Budget) -> Result<Self, Stop> {
        let mut is_loose: Vec<bool> = puzzle.units.iter().map(|unit| unit.pin.is_none()).collect();
        graph.layers.iter().filter_map(|layer| layer.unit).for_each(|unit| is_loose[unit] = false);
        let loose: Vec<usize> = (0..is_loose.len()).filter(|&unit| is_loose[unit]).collect();

        let held = puzzle.bytes() + graph.bytes();
        let (ways, total, bytes) = if let Some((ways, bytes)) = count::<u128>(&graph, held, budget)?
        {
            let total = ways[0][0].into();
            (Ways::Narrow(ways), total, bytes)
        } else {
            let (ways, bytes) = count::<BigUint>(&graph, held, budget)?.ok_or(Stop::OutOfWork)?;
            let total = ways[0][0].clone();
            (Ways::Wide(ways), total, bytes)
        };
        Ok(Self { puzzle, graph, ways, total, loose, bytes })
    }

    /// Places the units in `order`.
    pub(crate) fn in_order(
        puzzle: Puzzle,
        order: &[usize],
        patience: Patience,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let graph = Graph::new(&puzzle, order, patience, budget)?;
        Self::new(puzzle, graph, budget)
    }

    /// The place of each player, uniformly.
    pub(crate) fn sample(&self, dice: &mut Dice<'_>) -> Vec<usize> {
        let Partial { mut place_of_unit, mut seats } = self.unrank(dice.below_big(&self.total));
        dice.shuffle(&mut seats);
        self.loose.iter().zip(seats).for_each(|(&unit, place)| place_of_unit[unit] = place);
        self.puzzle.by_player(&place_of_unit)
    }

    /// The steps that `sample` takes.
    pub(crate) fn sample_cost(&self) -> usize {
        let per_place = 4 + self.total.bytes() / 64;
        let per_layer = 10 + self.puzzle.places.len() * per_place;
        200 + self.graph.layers.len() * per_layer + 10 * self.puzzle.units.len()
    }

    /// Allocations are ranked by each tribe's size, then by the place of each unit in order.
    pub(crate) fn unrank(&self, rank: BigUint) -> Partial {
        match &self.ways {
            Ways::Narrow(ways) => self.walk(ways, u128::try_from(rank).unwrap_or(u128::MAX)),
            Ways::Wide(ways) => self.walk(ways, rank),
        }
    }

    fn walk<N: Tally>(&self, ways: &[Vec<N>], mut rank: N) -> Partial {
        let mut place_of_unit: Vec<usize> =
            self.puzzle.units.iter().map(|unit| unit.pin.unwrap_or_default()).collect();
        let mut needs = self.graph.first.clone();
        let mut state = 0;
        for (layer, after) in self.graph.layers.iter().zip(&ways[1..]) {
            let edges = layer.edges(state);
            let refusal = layer.unit.is_none().then_some((usize::MAX, &NOBODY));
            let mut options =
                refusal.into_iter().chain(needs.iter().enumerate()).filter_map(|(place, &need)| {
                    Some((place, *edges.iter().find(|edge| edge.need() == need)?))
                });
            let (taker, edge) = options
                .find(|&(_, edge)| falls_in(&mut rank, &after[edge.child()], layer.weight(edge)))
                .expect("a rank below the total leads to the end");
            for (place, need) in needs.iter_mut().enumerate() {
                let step = layer.steps[*need as usize];
                *need = if place == taker { step.take } else { step.skip };
            }
            if let Some(unit) = layer.unit {
                place_of_unit[unit] = taker;
            }
            state = edge.child();
        }
        let mut seats = Vec::with_capacity(self.loose.len());
        for (place, &need) in needs.iter().enumerate() {
            seats.resize(seats.len() + self.graph.vacancies[need as usize].seats, place);
        }
        Partial { place_of_unit, seats }
    }
}

/// Whether `rank` is among the next `ways` × `weight`. Leaves it relative to those if so, and to
/// whatever follows them if not.
fn falls_in<N: Tally>(rank: &mut N, ways: &N, weight: u32) -> bool {
    let mut weighted = N::default();
    // The product is part of the total, so it fits.
    let span = if weight > 1 && weighted.add_times(ways, weight.into()).is_some() {
        &weighted
    } else {
        ways
    };
    let inside = *rank < *span;
    if !inside {
        *rank -= span;
    } else if weight > 1 {
        rank.divide(weight);
    }
    inside
}

/// The ways to finish from each state, and the memory then held; `None` if `N` is too narrow.
type Counted<N> = Option<(Vec<Vec<N>>, usize)>;

fn count<N: Tally>(
    graph: &Graph,
    mut held: usize,
    budget: &mut Budget,
) -> Result<Counted<N>, Stop> {
    let mut after = Vec::with_capacity(graph.final_states().len());
    let mut deals = Deals::default();
    for state in graph.final_states() {
        let seats = state.iter().map(|&need| graph.vacancies[need as usize].seats);
        let Ok(ways) = N::try_from(deals.count(seats.collect(), budget)?) else { return Ok(None) };
        held += ways.bytes();
        budget.hold(held)?;
        after.push(ways);
    }

    let mut layers = Vec::with_capacity(graph.layers.len() + 1);
    for layer in graph.layers.iter().rev() {
        let bytes = after[0].bytes();
        held = held.saturating_add(layer.states().saturating_mul(bytes));
        budget.hold(held)?;
        budget.spend_each(layer.edge_count(), 2 + bytes / 8)?;
        let mut here = vec![N::default(); layer.states()];
        for (state, ways) in here.iter_mut().enumerate() {
            for &edge in layer.edges(state) {
                let times = edge.places() * u64::from(layer.weight(edge));
                if ways.add_times(&after[edge.child()], times).is_none() {
                    return Ok(None);
                }
            }
        }
        layers.push(std::mem::replace(&mut after, here));
    }
    layers.push(after);
    layers.reverse();
    Ok(Some((layers, held)))
}

/// The ways to deal the loose units into empty seats. Final states differ by a few seats, so each
/// is reached from the one before by small factors.
#[derive(Default)]
struct Deals {
    seats: Vec<usize>,
    ways: BigUint,
}

impl Deals {
    fn count(&mut self, mut seats: Vec<usize>, budget: &mut Budget) -> Result<BigUint, Stop> {
        seats.sort_unstable();
        if self.seats.is_empty() {
            let players: usize = seats.iter().sum();
            budget.spend(players * (10 + players / 50))?;
            self.ways = multinomial(&seats);
        } else {
            let changes = || self.seats.iter().zip(&seats).filter(|(old, new)| old != new);
            let moved: usize = changes().map(|(old, new)| old.abs_diff(*new)).sum();
            budget.spend(100 + 4 * seats.len() + (4 + moved / 8) * self.ways.bytes())?;
            self.ways *= changes().map(|(&old, &new)| falling(old, new)).product::<BigUint>();
            self.ways /= changes().map(|(&old, &new)| falling(new, old)).product::<BigUint>();
        }
        self.seats = seats;
        Ok(self.ways.clone())
    }
}
