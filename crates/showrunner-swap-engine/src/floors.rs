//! One category spread over a large cast.
//!
//! Each tribe holds its share of a value rounded down, and perhaps one more. So only those few
//! spare players need a table; the rest of the count is factorials.

use num_bigint::BigUint;

use crate::build::Patience;
use crate::model::share;
use crate::odds::{Kind, OddsTable};
use crate::puzzle::{Bound, Place, Puzzle, SEATS, Unit};
use crate::table::Table;
use crate::tally::{Tally, factorial, multinomial};
use crate::{Budget, Dice, Model, Stop};

pub struct Floors {
    category: usize,
    /// With the extra seats on the first tribes that may have one. No rule tells those tribes
    /// apart, so a draw shuffles them afterwards.
    sizes: Vec<usize>,
    /// The value of each spare player.
    spare_values: Vec<usize>,
    spares: Table,
    pub(crate) total: BigUint,
}

impl Floors {
    pub(crate) fn new(
        model: &Model,
        category: usize,
        patience: Patience,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (seating, holders) = (&model.seating, &model.categories[category].holders);
        budget.spend(model.players * (50 + model.players / 20 + seating.tribes()))?;
        let sizes = seating.with_extra_seats(&seating.stretchy);

        let mut puzzle = empty_puzzle(&sizes, seating.leftovers);
        let mut spare_values = Vec::new();
        let unstretched = seating.stretchy.len() - seating.extra_seats;
        let mut numerator = multinomial(&[seating.extra_seats, unstretched]);
        let mut denominator = BigUint::from(1_u8);
        for (value, holders) in holders.iter().enumerate() {
            let portions =
                || sizes.iter().map(|&size| share(holders.len(), size, model.players, 0));
            let mut parts: Vec<usize> = portions().map(|share| *share.start()).collect();
            let spares = holders.len() - parts.iter().sum::<usize>();
            let portions: Vec<_> =
                portions().map(|share| Bound::between(*share.start(), *share.end())).collect();
            let scale = add_value(&mut puzzle, &portions, spares).ok_or(Stop::OutOfWork)?;
            budget.hold(2 * puzzle.bytes())?;
            spare_values.resize(spare_values.len() + spares, value);
            parts.retain(|&part| part > 1);
            numerator *= factorial(holders.len());
            denominator *= parts.into_iter().chain([spares]).map(factorial).product::<BigUint>();
            denominator *= BigUint::from(scale).pow(super::narrow(spares));
        }
        puzzle.first_clique = puzzle.groups();
        puzzle.families.push(SEATS + 1..puzzle.groups());

        let order: Vec<usize> = (0..puzzle.units.len()).collect();
        let spares = Table::in_order(puzzle, &order, patience, budget)?;
        let total = numerator * &spares.total / denominator;
        Ok(Self { category, sizes, spare_values, spares, total })
    }

    /// The place of each player, uniformly.
    pub(crate) fn sample(&self, model: &Model, dice: &mut Dice<'_>) -> Vec<usize> {
        let stretchy = &model.seating.stretchy;
        let mut shuffled = stretchy.clone();
        dice.shuffle(&mut shuffled);
        let mut renamed: Vec<usize> = (0..=self.sizes.len()).collect();
        stretchy.iter().zip(shuffled).for_each(|(&tribe, other)| renamed[tribe] = other);

        let mut spares = self.spare_values.iter().zip(self.spares.sample(dice)).peekable();
        let mut places = vec![0; model.players];
        let mut seats = Vec::new();
        for (value, holders) in model.categories[self.category].holders.iter().enumerate() {
            seats.clear();
            for (tribe, &size) in self.sizes.iter().enumerate() {
                let floor = *share(holders.len(), size, model.players, 0).start();
                seats.resize(seats.len() + floor, tribe);
            }
            while let Some((_, place)) = spares.next_if(|(of, _)| **of == value) {
                seats.push(place);
            }
            dice.shuffle(&mut seats);
            holders.iter().zip(&seats).for_each(|(&player, &seat)| places[player] = renamed[seat]);
        }
        places
    }

    /// Players with one value are alike, so their odds follow from how many of each value a tribe
    /// holds, summed over the spares' allocations.
    pub(crate) fn odds(&self, model: &Model, budget: &mut Budget) -> Result<OddsTable, Stop> {
        let (seating, holders) = (&model.seating, &model.categories[self.category].holders);
        let (values, places) = (holders.len(), self.spares.puzzle.places.len());
        let bytes = OddsTable::bytes(values, places, &self.total);
        budget.hold(bytes.saturating_mul(2).saturating_add(self.spares.bytes))?;
        budget.spend_each(bytes, 1 + self.spares.total.bytes() / 8)?;
        budget.spend_each(values * values, 50 * places)?;
        let odds = self.spares.odds(budget)?;

        let spares = |value: usize| {
            let before = |value| self.spare_values.partition_point(|&other| other < value);
            before(value)..before(value + 1)
        };
        let floor = |value: usize, place: usize| {
            let of_size = |&size| *share(holders[value].len(), size, model.players, 0).start();
            self.sizes.get(place).map_or(0, of_size)
        };
        let spares_in = |value: usize, place: usize| {
            let first = spares(value).next();
            first.map_or(BigUint::ZERO, |first| odds.on_tribe(first, place) * spares(value).len())
        };
        let held = |value, place| &odds.total * floor(value, place) + spares_in(value, place);
        let per = |sum: BigUint, ways: usize| sum * &self.total / (&odds.total * ways.max(1));

        let in_place = |place: usize| -> Vec<BigUint> {
            let alike = if seating.is_stretchy(place) { &seating.stretchy[..] } else { &[place] };
            let sum = |value| alike.iter().map(|&place| held(value, place)).sum();
            (0..values).map(|value| per(sum(value), alike.len() * holders[value].len())).collect()
        };
        let joined = |a: usize, b: usize| {
            let same = usize::from(a == b);
            // Pairs with a floor's player in them, and then pairs of spares.
            let with_floors = |tribe| {
                let (of_a, of_b) = (floor(a, tribe), floor(b, tribe));
                &odds.total * of_a * of_b.saturating_sub(same)
                    + spares_in(b, tribe) * of_a
                    + spares_in(a, tribe) * of_b
            };
            let mut pairs: BigUint = (0..seating.tribes()).map(with_floors).sum();
            if let (Some(one), Some(other), 0) = (spares(a).next(), spares(b).next(), same) {
                pairs += &*odds.on_one_tribe(one, other) * spares(a).len() * spares(b).len();
            }
            per(pairs, holders[a].len() * (holders[b].len() - same))
        };

        let mut kinds = vec![Kind::Class(0); model.players];
        for (value, holders) in holders.iter().enumerate() {
            for &player in holders {
                kinds[player] = Kind::Class(value);
            }
        }
        Ok(OddsTable {
            total: self.total.clone(),
            unit_of: (0..model.players).collect(),
            kinds,
            pool: self.spares.puzzle.pool,
            in_place: (0..places).map(in_place).collect(),
            joined: (0..values).map(|a| (a..values).map(|b| joined(a, b)).collect()).collect(),
        })
    }

    /// The steps that `sample` takes.
    pub(crate) fn sample_cost(&self, model: &Model) -> usize {
        let values = model.categories[self.category].holders.len();
        self.spares.sample_cost() + 10 * model.players + 4 * values * self.sizes.len()
    }
}

/// One row for each place, with all of its seats still empty.
fn empty_puzzle(sizes: &[usize], leftovers: usize) -> Puzzle {
    let pool = (leftovers > 0).then_some(leftovers);
    let rows: Vec<_> = sizes.iter().chain(&pool).map(|&s| vec![Bound::between(s, s)]).collect();
    Puzzle {
        members: vec![Vec::new()],
        places: (0..rows.len()).map(|row| Place { row, row_with_extra_seat: None }).collect(),
        pool: pool.map(|_| sizes.len()),
        weights: vec![Vec::new(); rows.len()],
        rows,
        ..Puzzle::default()
    }
}

/// Seats each tribe's floor of one value, and adds its spare players.
///
/// A tribe that takes a spare on top of `f` players makes each allocation appear `f + 1` times, so
/// the placement must count `1 / (f + 1)`. Returns the scale that makes those weights whole.
fn add_value(puzzle: &mut Puzzle, portions: &[Bound], spares: usize) -> Option<u32> {
    let mut repeats: Vec<u32> =
        portions.iter().filter(|share| share.min < share.max).map(|share| share.max).collect();
    repeats.sort_unstable();
    repeats.dedup();
    let scale = repeats.into_iter().try_fold(1_u32, |scale, times| {
        // The least common multiple.
        (1..=times).map_while(|by| scale.checked_mul(by)).find(|multiple| multiple % times == 0)
    })?;

    let group = puzzle.groups();
    let units = puzzle.units.len()..puzzle.units.len() + spares;
    for (place, (row, weights)) in puzzle.rows.iter_mut().zip(&mut puzzle.weights).enumerate() {
        let (bound, weight) = match portions.get(place) {
            Some(share) => {
                row[SEATS].min -= share.min;
                row[SEATS].max -= share.min;
                let bound = Bound { min: 0, max: share.max - share.min, not_one: false };
                (bound, scale / (share.min + 1))
            }
            None => (Bound::between(0, spares), scale),
        };
        row.push(bound);
        weights.resize(units.end, weight);
    }
    puzzle.members[SEATS].extend(units.clone());
    puzzle.members.push(units.clone().collect());
    puzzle.units.extend(units.map(|spare| Unit {
        players: vec![spare],
        groups: vec![(SEATS, 1), (group, 1)],
        ..Unit::default()
    }));
    Some(scale)
}
