//! Every way to obey a puzzle, as paths through layers of states.
//!
//! A state is the sorted needs of all places, so places with equal needs are not told apart. Each
//! layer settles one thing: first whether each tribe gets an extra seat, then where each unit goes.

use crate::narrow;

/// In place of a need: this leads nowhere.
pub(crate) const DEAD: u32 = u32::MAX;
/// In place of a need on an edge: the extra seat on offer is not taken.
pub(crate) const NOBODY: u32 = (1 << 24) - 1;

/// What a need turns into in the next layer.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Step {
    pub(crate) skip: u32,
    pub(crate) take: u32,
    pub(crate) weight: u32,
    pub(crate) is_pool: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Edge {
    child: u32,
    /// Packed, because edges are most of the memory.
    need_and_places: u32,
}

impl Edge {
    pub(crate) fn new(child: u32, need: u32, places: usize) -> Self {
        Self { child, need_and_places: need << 8 | narrow(places) }
    }

    pub(crate) fn child(self) -> usize {
        self.child as usize
    }

    /// The need of the place that takes the unit.
    pub(crate) fn need(self) -> u32 {
        self.need_and_places >> 8
    }

    /// How many places have that need.
    pub(crate) fn places(self) -> u64 {
        (self.need_and_places & 0xFF).into()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Layer {
    /// The unit placed here; `None` where an extra seat is on offer.
    pub(crate) unit: Option<usize>,
    /// By need.
    pub(crate) steps: Vec<Step>,
    /// Where each state's edges end.
    pub(crate) ends: Vec<u32>,
    pub(crate) edges: Vec<Edge>,
}

impl Layer {
    pub(crate) fn states(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub(crate) fn edges(&self, state: usize) -> &[Edge] {
        let start = state.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.edges[start as usize..self.ends[state] as usize]
    }

    pub(crate) fn weight(&self, edge: Edge) -> u32 {
        self.steps.get(edge.need() as usize).map_or(1, |step| step.weight)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.steps.capacity() * size_of::<Step>()
            + self.ends.capacity() * size_of::<u32>()
            + self.edges.capacity() * size_of::<Edge>()
    }

    /// Drops what leads nowhere. Takes the new number of each child, and returns those of its own.
    pub(crate) fn prune(&mut self, children: &[u32]) -> Vec<u32> {
        let mut numbers = Vec::with_capacity(self.states());
        let (mut start, mut states, mut edges) = (0, 0, 0);
        for state in 0..self.states() {
            let (before, end) = (edges, self.ends[state] as usize);
            for index in start..end {
                let child = children[self.edges[index].child()];
                self.edges[edges] = Edge { child, ..self.edges[index] };
                edges += usize::from(child != DEAD);
            }
            start = end;
            numbers.push(if edges > before { narrow(states) } else { DEAD });
            self.ends[states] = narrow(edges);
            states += usize::from(edges > before);
        }
        self.ends.truncate(states);
        self.edges.truncate(edges);
        self.shrink();
        numbers
    }

    pub(crate) fn shrink(&mut self) {
        self.ends.shrink_to_fit();
        self.edges.shrink_to_fit();
    }
}

/// What is left of a place after the last layer.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Vacancy {
    pub(crate) seats: usize,
    pub(crate) is_pool: bool,
}

/// Every state in it lies on a path from the first to a final one.
#[derive(Debug)]
pub(crate) struct Graph {
    /// Each place's need in the first state.
    pub(crate) first: Vec<u32>,
    pub(crate) layers: Vec<Layer>,
    /// By need, after the last layer. The loose units fill these seats in any way.
    pub(crate) vacancies: Vec<Vacancy>,
    pub(crate) final_states: Vec<u32>,
}

impl Graph {
    pub(crate) fn final_states(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.final_states.chunks_exact(self.first.len())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.layers.iter().map(Layer::bytes).sum::<usize>() + size_of_val(&self.final_states[..])
    }
}
