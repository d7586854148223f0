//! Counts a few groups tribe by tribe, where a table counts all of them unit by unit.
//!
//! Units that the counted groups cannot tell apart form a *pile*. A *column* says how many units a
//! place takes from each pile, and a state says how many each pile has left. A column stands for
//! allocations in proportion to `1 / ∏ taken!`, which is its weight.
//!
//! The ways to finish from a state would be far too long to add up quickly, so each layer's are
//! scaled down and rounded up. A draw that lands in what the rounding added starts again. The
//! roundings then cancel along every path, and each is drawn exactly in proportion to its weight.

use std::collections::BTreeMap;

use crate::dice::{Noise, below};
use crate::interner::Interner;
use crate::puzzle::{Bound, Puzzle, SEATS};
use crate::{Budget, Stop, narrow};

/// The bits that the ways from a state keep at the least, so that few draws are lost to rounding.
const PRECISION: u32 = 20;

pub(crate) struct Column {
    /// Each pile that it takes from, with how many.
    pub(crate) takes: Vec<(usize, u32)>,
    /// The row of bounds that goes with its size.
    pub(crate) row: usize,
    packed: u64,
    weight: u64,
}

#[derive(Clone, Copy)]
struct Edge {
    /// The ways through this edge and those before it of the same state.
    ways_so_far: u64,
    child: u32,
    column: u32,
}

#[derive(Default)]
struct Layer {
    columns: Vec<Column>,
    /// Where each state's edges start, and then where the last one's end.
    starts: Vec<usize>,
    edges: Vec<Edge>,
    /// The low bits that rounding drops from the ways of this layer's states.
    dropped: u32,
}

impl Layer {
    fn edges(&self, state: usize) -> &[Edge] {
        &self.edges[self.starts[state]..self.starts[state + 1]]
    }
}

pub(crate) struct Columns {
    /// The units of each pile. Pinned units are in none.
    pub(crate) piles: Vec<Vec<usize>>,
    /// By place.
    layers: Vec<Layer>,
}

/// Sorts the units that are not pinned by how many players they have in each counted group.
pub(crate) fn piles(puzzle: &Puzzle, counted: &[usize]) -> BTreeMap<Vec<u32>, Vec<usize>> {
    let mut piles = BTreeMap::<Vec<u32>, Vec<usize>>::new();
    for unit in (0..puzzle.units.len()).filter(|&unit| puzzle.units[unit].pin.is_none()) {
        let shares = counted.iter().map(|&group| puzzle.units[unit].share_of(group));
        piles.entry(shares.collect()).or_default().push(unit);
    }
    piles
}

impl Columns {
    /// `counted` starts with `SEATS`.
    pub(crate) fn new(
        puzzle: &Puzzle,
        counted: &[usize],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        budget.spend_each(puzzle.units.len(), 50 + 5 * counted.len() + puzzle.places.len())?;
        let (shares, piles): (Vec<_>, Vec<_>) = piles(puzzle, counted).into_iter().unzip();
        let stock = Stock::new(shares, &piles).ok_or(Stop::OutOfWork)?;
        let wants: Vec<_> = (0..puzzle.places.len()).map(|at| wants(puzzle, counted, at)).collect();

        let mut states = vec![stock.pack(&stock.sizes)];
        let (mut layers, mut held) = (Vec::new(), 0_usize);
        for (place, options) in wants.iter().enumerate() {
            let columns = stock.columns(options, budget)?;
            // The layers widen to the middle and then narrow as they widened.
            let as_dear = wants.len().saturating_sub(2 * place).max(1) as u64;
            if (states.len() as u64 * columns.len() as u64).saturating_mul(3 * as_dear)
                > budget.left()
            {
                return Err(Stop::OutOfWork);
            }
            let room = room(&wants[place + 1..], counted.len());
            let mut layer = Layer { columns, starts: vec![0], ..Layer::default() };
            states = stock.link(&mut layer, &states, &room, held, budget)?;
            held += size_of::<Edge>() * layer.edges.len();
            layers.push(layer);
        }
        add_up(&mut layers, states.len())?;
        Ok(Self { piles, layers })
    }

    /// Draws the next place's column, and moves `state` on from 0. `None` calls the draw off.
    pub(crate) fn next(
        &self,
        place: usize,
        state: &mut usize,
        noise: &mut Noise,
    ) -> Option<&Column> {
        let layer = &self.layers[place];
        let edges = layer.edges(*state);
        let rank = below(noise, edges.last()?.ways_so_far.next_multiple_of(1 << layer.dropped));
        let edge = edges.get(edges.partition_point(|edge| edge.ways_so_far <= rank))?;
        *state = edge.child as usize;
        Some(&layer.columns[edge.column as usize])
    }
}

/// Works out the ways through each edge, from the last place back.
fn add_up(layers: &mut [Layer], final_states: usize) -> Result<(), Stop> {
    let weight_bits = |layer: &Layer| {
        let total = layer.columns.iter().try_fold(0_u64, |sum, it| sum.checked_add(it.weight));
        total.map_or(u64::BITS, |total| u64::BITS - total.leading_zeros())
    };
    let precision = 62_u32.saturating_sub(layers.iter().map(weight_bits).max().unwrap_or(0));
    if precision < PRECISION {
        return Err(Stop::OutOfWork);
    }
    let mut after = vec![1_u64; final_states];
    for layer in layers.iter_mut().rev() {
        let mut ways = vec![0; layer.starts.len() - 1];
        for (sum, ends) in ways.iter_mut().zip(layer.starts.windows(2)) {
            for edge in &mut layer.edges[ends[0]..ends[1]] {
                *sum += layer.columns[edge.column as usize].weight * after[edge.child as usize];
                edge.ways_so_far = *sum;
            }
        }
        let most =
            ways.iter().max().and_then(|most| most.checked_ilog2()).ok_or(Stop::Impossible)?;
        layer.dropped = (most + 1).saturating_sub(precision);
        after = ways.into_iter().map(|ways| ways.div_ceil(1 << layer.dropped)).collect();
    }
    Ok(())
}

/// One size that a place may have: its row, and by counted group its bound and its pinned players.
type Want = (usize, Vec<(Bound, u32)>);

fn wants(puzzle: &Puzzle, counted: &[usize], place: usize) -> Vec<Want> {
    let pinned: Vec<_> = puzzle.units.iter().filter(|unit| unit.pin == Some(place)).collect();
    let want = |row: usize| {
        let held = |group| pinned.iter().map(|unit| unit.share_of(group)).sum();
        (row, counted.iter().map(|&group| (puzzle.rows[row][group], held(group))).collect())
    };
    let place = puzzle.places[place];
    [place.row].into_iter().chain(place.row_with_extra_seat).map(want).collect()
}

/// By counted group, the fewest and the most players that these places can take between them.
fn room(places: &[Vec<Want>], groups: usize) -> Vec<(u32, u32)> {
    let mut room = vec![(0, 0); groups];
    for options in places {
        for (group, (fewest, most)) in room.iter_mut().enumerate() {
            let wants = || options.iter().map(|(_, wants)| wants[group]);
            *fewest += wants().map(|(it, held)| it.min.saturating_sub(held)).min().unwrap_or(0);
            *most += wants().map(|(it, held)| it.max.saturating_sub(held)).max().unwrap_or(0);
        }
    }
    room
}

/// The piles' sizes packed into one word, each in a lane with a spare bit on top. Taking a column
/// is then one subtraction, and a pile that runs short borrows its spare bit.
struct Stock {
    /// By pile and counted group, the players of one unit.
    shares: Vec<Vec<u32>>,
    sizes: Vec<u32>,
    shifts: Vec<u32>,
    spare_bits: u64,
}

impl Stock {
    fn new(shares: Vec<Vec<u32>>, piles: &[Vec<usize>]) -> Option<Self> {
        let sizes: Vec<u32> = piles.iter().map(|pile| narrow(pile.len())).collect();
        let (mut shifts, mut spare_bits, mut used) = (Vec::new(), 0, 0);
        for size in &sizes {
            shifts.push(used);
            used += size.ilog2() + 2;
            spare_bits |= 1_u64.checked_shl(used - 1)?;
        }
        Some(Self { shares, sizes, shifts, spare_bits })
    }

    fn pack(&self, counts: &[u32]) -> u64 {
        counts.iter().zip(&self.shifts).map(|(&count, shift)| u64::from(count) << shift).sum()
    }

    fn fits(&self, state: u64, room: &[(u32, u32)]) -> bool {
        room.iter().enumerate().all(|(group, &(fewest, most))| {
            let piles = self.shares.iter().zip(&self.sizes).zip(&self.shifts);
            let players = piles.map(|((shares, size), shift)| {
                (state >> shift & ((2 << size.ilog2()) - 1)) * u64::from(shares[group])
            });
            (fewest.into()..=most.into()).contains(&players.sum::<u64>())
        })
    }

    /// Adds the edges from these states, and returns the next ones.
    fn link(
        &self,
        layer: &mut Layer,
        states: &[u64],
        room: &[(u32, u32)],
        held: usize,
        budget: &mut Budget,
    ) -> Result<Vec<u64>, Stop> {
        let (mut seen, mut numbers, mut next) = (Interner::new(2), Vec::new(), Vec::new());
        let packed: Vec<u64> = layer.columns.iter().map(|column| column.packed).collect();
        for state in states {
            let mut steps = packed.len();
            for (column, taken) in (0..).zip(&packed) {
                let left = (state | self.spare_bits) - taken;
                if left & self.spare_bits != self.spare_bits {
                    continue;
                }
                let left = left ^ self.spare_bits;
                let half =
                    |bits: u64| u32::try_from(bits & u64::from(u32::MAX)).unwrap_or_default();
                let id = seen.intern(&[half(left), half(left >> 32)]) as usize;
                if id == numbers.len() {
                    numbers.push(self.fits(left, room).then(|| narrow(next.len())));
                    next.extend(numbers[id].map(|_| left));
                    steps += 20 + self.sizes.len() * room.len();
                }
                layer.edges.extend(numbers[id].map(|child| Edge { ways_so_far: 0, child, column }));
                steps += 12;
            }
            layer.starts.push(layer.edges.len());
            budget.spend(steps)?;
            budget.hold(held + 2 * seen.bytes() + size_of::<Edge>() * layer.edges.capacity())?;
        }
        Ok(next)
    }

    /// Every column that gives a place what it wants.
    fn columns(&self, options: &[Want], budget: &mut Budget) -> Result<Vec<Column>, Stop> {
        let mut found = Vec::new();
        for (row, wants) in options {
            let mut keep = |counts: &[u32]| found.push((*row, counts.to_vec()));
            self.extend(&mut Vec::new(), &mut wants.clone(), &mut keep, budget)?;
        }
        budget.spend_each(found.len(), 100 + 10 * self.sizes.len())?;
        let most = |pile: usize| found.iter().map(|(_, counts)| counts[pile]).max().unwrap_or(0);
        let most: Vec<u32> = (0..self.sizes.len()).map(most).collect();
        let weight = |(_, counts): &(usize, Vec<u32>)| {
            let mut factors = counts.iter().zip(&most).flat_map(|(count, &most)| count + 1..=most);
            factors.try_fold(1_u128, |product, factor| product.checked_mul(factor.into()))
        };
        let weights: Vec<u128> =
            found.iter().map(weight).collect::<Option<_>>().ok_or(Stop::OutOfWork)?;
        let common = weights.iter().copied().fold(0, crate::tally::common_divisor);
        let column = |((row, counts), weight): ((usize, Vec<u32>), u128)| {
            let weight = u64::try_from(weight / common).or(Err(Stop::OutOfWork))?;
            let takes =
                counts.iter().copied().enumerate().filter(|&(_, count)| count > 0).collect();
            Ok(Column { takes, row, packed: self.pack(&counts), weight })
        };
        found.into_iter().zip(weights).map(column).collect()
    }

    /// Tries each count for the next pile. `wants` has the players so far in place of the pinned.
    fn extend(
        &self,
        counts: &mut Vec<u32>,
        wants: &mut [(Bound, u32)],
        keep: &mut impl FnMut(&[u32]),
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let pile = counts.len();
        budget.spend(10 + wants.len() * (2 + self.sizes.len() - pile))?;
        let seats = wants[SEATS].0.max.saturating_sub(wants[SEATS].1);
        let is_in_reach = |(group, &(bound, held)): (usize, &(Bound, u32))| {
            let supply = (pile..self.sizes.len()).map(|it| self.sizes[it] * self.shares[it][group]);
            held <= bound.max && held + supply.sum::<u32>().min(seats) >= bound.min
        };
        if !wants.iter().enumerate().all(is_in_reach) {
            return Ok(());
        }
        let Some(shares) = self.shares.get(pile) else {
            if wants.iter().all(|&(bound, held)| bound.miss(held) == 0) {
                keep(counts);
            }
            return Ok(());
        };
        for count in 0..=self.sizes[pile].min(seats) {
            counts.push(count);
            wants.iter_mut().zip(shares).for_each(|(want, share)| want.1 += count * share);
            self.extend(counts, wants, keep, budget)?;
            wants.iter_mut().zip(shares).for_each(|(want, share)| want.1 -= count * share);
            counts.pop();
        }
        Ok(())
    }
}
