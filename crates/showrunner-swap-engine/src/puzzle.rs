//! Some of a draw's rules in one shape: units to place, and groups whose counts are bounded.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::gap::Gap;
use crate::model::share;
use crate::{Budget, Constraint, Model, Stop, Tier, Transfer, narrow};

/// The group of everyone. Its bound is a tribe's size.
pub(crate) const SEATS: usize = 0;

/// Players who move as one.
#[derive(Debug, Clone, Default)]
pub(crate) struct Unit {
    pub(crate) players: Vec<usize>,
    /// The groups that it is in, with how many of its players are; ascending, so `SEATS` first.
    pub(crate) groups: Vec<(usize, u32)>,
    pub(crate) pin: Option<usize>,
    /// Whether no rule names or counts it, so that it can take any seat that remains.
    pub(crate) loose: bool,
    /// The sum of its players' strengths, under a gap.
    pub(crate) strength: i64,
}

impl Unit {
    /// How many of its players are in a group.
    pub(crate) fn share_of(&self, group: usize) -> u32 {
        let found = self.groups.binary_search_by_key(&group, |&(own, _)| own);
        found.map_or(0, |index| self.groups[index].1)
    }
}

/// How many of a group one place may hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bound {
    pub(crate) min: u32,
    pub(crate) max: u32,
    /// Whether exactly one is forbidden.
    pub(crate) not_one: bool,
}

impl Bound {
    pub(crate) fn between(min: usize, max: usize) -> Self {
        Self { min: narrow(min), max: narrow(max), not_one: false }
    }

    /// How far `count` is from being allowed.
    pub(crate) fn miss(self, count: u32) -> u32 {
        let outside = self.min.saturating_sub(count) + count.saturating_sub(self.max);
        outside.max(u32::from(self.not_one && count == 1))
    }
}

/// A tribe, or the pool of leftovers, as indices into `Puzzle::rows`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) row: usize,
    pub(crate) row_with_extra_seat: Option<usize>,
}

/// The groups are `SEATS`, then the quotas (old tribes, values of categories, tiers), then the cliques (players to
/// keep apart).
#[derive(Debug, Clone, Default)]
pub struct Puzzle {
    pub(crate) units: Vec<Unit>,
    /// The units in each group.
    pub(crate) members: Vec<Vec<usize>>,
    /// Runs of quotas that share no player, such as the values of one category.
    pub(crate) families: Vec<Range<usize>>,
    pub(crate) first_clique: usize,
    /// A bound for each group, once for each size of tribe and once for the pool.
    pub(crate) rows: Vec<Vec<Bound>>,
    /// The tribes, then the pool if there is one.
    pub(crate) places: Vec<Place>,
    pub(crate) pool: Option<usize>,
    pub(crate) extra_seats: usize,
    /// By row and unit, how many times a placement counts. Empty where that is always once.
    pub(crate) weights: Vec<Vec<u32>>,
    pub(crate) gap: Option<Gap>,
}

/// What the bounds of one row are for: a size, and in a transfer which old tribe has it.
type Shape = (usize, Option<usize>);

/// Every chosen rule about one category.
#[derive(Default)]
struct Demands {
    slack: Option<usize>,
    nobody_alone: bool,
    by_value: BTreeMap<usize, (usize, usize)>,
}

impl Demands {
    fn counts(&self, value: usize) -> bool {
        self.slack.is_some() || self.nobody_alone || self.by_value.contains_key(&value)
    }

    fn bound(&self, value: usize, holders: usize, size: usize, players: usize) -> Bound {
        let (mut min, mut max) = self.by_value.get(&value).copied().unwrap_or((0, size));
        if let Some(slack) = self.slack {
            let share = share(holders, size, players, slack);
            (min, max) = (min.max(*share.start()), max.min(*share.end()));
        }
        let bound = Bound::between(min.min(size + 1), max.min(size).min(holders));
        Bound { not_one: self.nobody_alone && holders > 1, ..bound }
    }
}

impl Puzzle {
    /// `chosen` are indices into the model's constraints.
    pub fn new(model: &Model, chosen: &[usize], budget: &mut Budget) -> Result<Self, Stop> {
        let constraints = || chosen.iter().map(|&index| &model.constraints[index]);
        let named: usize = constraints().map(|rule| 1 + rule.players().len()).sum();
        budget.spend(60 * (model.players + named))?;

        let mut puzzle = Self { extra_seats: model.seating.extra_seats, ..Self::default() };
        let unit_of = puzzle.add_units(model.players, constraints());
        let shapes = puzzle.add_places(model);
        let sizes: Vec<usize> = shapes.iter().map(|&(size, _)| size).collect();
        let everyone: Vec<usize> = (0..model.players).collect();
        puzzle.add_group(&everyone, &unit_of, sizes.iter().map(|&s| Bound::between(s, s)), 0);
        if let Some(pool) = puzzle.rows.get_mut(sizes.len()) {
            pool[SEATS] = Bound::between(model.seating.leftovers, model.seating.leftovers);
        }

        if let Some(transfer) = &model.transfer {
            budget.spend(20 * (model.players + transfer.members.len() * shapes.len()))?;
            puzzle.add_transfer(transfer, &unit_of, &shapes);
        }
        if let Some(most) = model.gap(chosen) {
            budget.spend(50 * model.players)?;
            puzzle.add_gap(Gap::new(model, most));
        }

        let mut demands = BTreeMap::<usize, Demands>::new();
        for constraint in constraints() {
            for &player in constraint.players() {
                puzzle.units[unit_of[player]].loose = false;
            }
            match *constraint {
                Constraint::Spread { category, slack } => {
                    let least = &mut demands.entry(category).or_default().slack;
                    *least = Some(least.map_or(slack, |other| other.min(slack)));
                }
                Constraint::Bounds { category, value, min, max } => {
                    let by_value = &mut demands.entry(category).or_default().by_value;
                    let both = by_value.entry(value).or_insert((min, max));
                    *both = (both.0.max(min), both.1.min(max));
                }
                Constraint::NobodyAlone { category } => {
                    demands.entry(category).or_default().nobody_alone = true;
                }
                Constraint::Pin { player, tribe } => {
                    if *puzzle.units[unit_of[player]].pin.get_or_insert(tribe) != tribe {
                        return Err(Stop::Impossible);
                    }
                }
                Constraint::Apart(_)
                | Constraint::Together(_)
                | Constraint::MeanGap(_)
                | Constraint::Extremes(_) => {}
            }
        }

        for (category, demands) in demands {
            let holders = &model.categories[category].holders;
            let held: usize = holders.iter().map(Vec::len).sum();
            budget.spend_each(held + holders.len() * sizes.len(), 20)?;
            budget.hold(held.saturating_mul(32))?;
            let counted = (0..holders.len()).filter(|&value| demands.counts(value));
            let bound = |value: usize, size| {
                demands.bound(value, holders[value].len(), size, model.players)
            };
            let quotas = counted.map(|value| (value, &holders[value][..]));
            puzzle.add_quotas(quotas, bound, &unit_of, &sizes);
            budget.hold(2 * puzzle.bytes())?;
        }
        for constraint in constraints() {
            let Constraint::Extremes(tiers) = constraint else { continue };
            budget.spend(tiers.iter().map(|tier| 20 * (tier.players.len() + sizes.len())).sum())?;
            let bound = |tier: usize, size: usize| {
                let Tier { players, min, max } = &tiers[tier];
                Bound::between(*min, size.min(*max).min(players.len()))
            };
            let quotas = tiers.iter().map(|tier| &tier.players[..]).enumerate();
            puzzle.add_quotas(quotas, bound, &unit_of, &sizes);
            budget.hold(2 * puzzle.bytes())?;
        }
        puzzle.first_clique = puzzle.groups();
        budget.spend(4 * chosen.len() * sizes.len())?;
        for constraint in constraints() {
            if let Constraint::Apart(players) = constraint {
                let bounds = sizes.iter().map(|_| Bound::between(0, 1));
                puzzle.add_group(players, &unit_of, bounds, players.len());
            }
        }
        Ok(puzzle)
    }

    /// Joins those who stay together, and returns each player's unit.
    fn add_units<'a>(
        &mut self,
        players: usize,
        constraints: impl Iterator<Item = &'a Constraint>,
    ) -> Vec<usize> {
        // Each player points to an earlier one of the same unit, or to themselves.
        let mut earlier: Vec<usize> = (0..players).collect();
        let first = |earlier: &mut [usize], mut player: usize| {
            while earlier[player] != player {
                earlier[player] = earlier[earlier[player]];
                player = earlier[player];
            }
            player
        };
        for constraint in constraints {
            let Constraint::Together(group) = constraint else { continue };
            for pair in group.windows(2) {
                let (a, b) = (first(&mut earlier, pair[0]), first(&mut earlier, pair[1]));
                earlier[a.max(b)] = a.min(b);
            }
        }

        let mut unit_of = Vec::with_capacity(players);
        for (player, earlier) in earlier.into_iter().enumerate() {
            if earlier == player {
                unit_of.push(self.units.len());
                self.units.push(Unit { loose: true, ..Unit::default() });
            } else {
                unit_of.push(unit_of[earlier]);
            }
            self.units[unit_of[player]].players.push(player);
        }
        unit_of
    }

    /// Returns the shape that each row is for. The pool's row, if any, comes after those.
    fn add_places(&mut self, model: &Model) -> Vec<Shape> {
        let seating = &model.seating;
        let shape = |tribe: usize, extra: usize| {
            let identity = model.transfer.as_ref().and_then(|transfer| transfer.identity(tribe));
            (seating.sizes[tribe] + extra, identity)
        };
        let mut shapes: Vec<Shape> = (0..seating.tribes()).map(|tribe| shape(tribe, 0)).collect();
        shapes.extend(seating.stretchy.iter().map(|&tribe| shape(tribe, 1)));
        shapes.sort_unstable();
        shapes.dedup();
        let row = |shape| shapes.partition_point(|&other| other < shape);
        self.places.extend((0..seating.tribes()).map(|tribe| Place {
            row: row(shape(tribe, 0)),
            row_with_extra_seat: seating.is_stretchy(tribe).then(|| row(shape(tribe, 1))),
        }));
        self.rows = vec![Vec::new(); shapes.len()];
        if seating.leftovers > 0 {
            self.pool = Some(self.places.len());
            self.places.push(Place { row: self.rows.len(), row_with_extra_seat: None });
            self.rows.push(Vec::new());
        }
        shapes
    }

    fn add_transfer(&mut self, transfer: &Transfer, unit_of: &[usize], shapes: &[Shape]) {
        let first = self.groups();
        for (from, members) in transfer.members.iter().enumerate() {
            if !members.is_empty() {
                let bounds = shapes.iter().map(|&(size, tribe)| transfer.intake(tribe, size, from));
                self.add_group(members, unit_of, bounds, members.len());
            }
        }
        self.families.push(first..self.groups());
        self.units.iter_mut().for_each(|unit| unit.loose = false);
    }

    fn add_gap(&mut self, gap: Gap) {
        for unit in &mut self.units {
            unit.strength = unit.players.iter().map(|&player| gap.strengths[player]).sum();
            unit.loose = false;
        }
        self.gap = Some(gap);
    }

    /// Adds those of the numbered quotas that bind. `bound` takes that number and a tribe's size.
    fn add_quotas<'a>(
        &mut self,
        quotas: impl Iterator<Item = (usize, &'a [usize])>,
        bound: impl Fn(usize, usize) -> Bound,
        unit_of: &[usize],
        sizes: &[usize],
    ) {
        // Each quota joins the first family that comes after every one that its players are in.
        let mut families: Vec<Vec<(usize, &[usize])>> = Vec::new();
        let mut first_open = vec![0; unit_of.len()];
        for (quota, holders) in quotas {
            for &player in holders {
                self.units[unit_of[player]].loose = false;
            }
            let is_free =
                |&size: &usize| bound(quota, size) == Bound::between(0, size.min(holders.len()));
            if !sizes.iter().all(is_free) {
                let family = holders.iter().map(|&player| first_open[player]).max().unwrap_or(0);
                for &player in holders {
                    first_open[player] = family + 1;
                }
                families.resize(families.len().max(family + 1), Vec::new());
                families[family].push((quota, holders));
            }
        }
        for family in families {
            let first = self.groups();
            for (quota, holders) in family {
                let bounds = sizes.iter().map(|&size| bound(quota, size));
                self.add_group(holders, unit_of, bounds, holders.len());
            }
            self.families.push(first..self.groups());
        }
    }

    fn add_group(
        &mut self,
        players: &[usize],
        unit_of: &[usize],
        tribe_bounds: impl Iterator<Item = Bound>,
        most_left_over: usize,
    ) {
        let group = self.groups();
        let mut members = Vec::with_capacity(players.len());
        for &player in players {
            let groups = &mut self.units[unit_of[player]].groups;
            match groups.last_mut() {
                Some((last, count)) if *last == group => *count += 1,
                _ => {
                    groups.push((group, 1));
                    members.push(unit_of[player]);
                }
            }
        }
        self.members.push(members);
        let bounds = tribe_bounds.chain([Bound::between(0, most_left_over)]);
        self.rows.iter_mut().zip(bounds).for_each(|(row, bound)| row.push(bound));
    }

    pub(crate) fn tribes(&self) -> usize {
        self.pool.unwrap_or(self.places.len())
    }

    /// For each place, the first that no size or pin tells apart from it.
    pub(crate) fn twins(&self) -> Vec<usize> {
        let mut kinds: Vec<_> = self.places.iter().map(|&place| (place, None)).collect();
        for tribe in self.units.iter().filter_map(|unit| unit.pin) {
            kinds[tribe].1 = Some(tribe);
        }
        kinds.iter().map(|kind| kinds.iter().take_while(|&other| other != kind).count()).collect()
    }

    pub(crate) fn groups(&self) -> usize {
        self.members.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        let per_group = 64 + self.rows.len() * size_of::<Bound>();
        self.groups() * per_group + 32 * self.members.iter().map(Vec::len).sum::<usize>()
    }

    /// The cliques that a unit is in.
    pub(crate) fn cliques(&self, unit: usize) -> &[(usize, u32)] {
        let groups = &self.units[unit].groups;
        &groups[groups.partition_point(|&(group, _)| group < self.first_clique)..]
    }

    /// The groups that a unit is in, other than cliques.
    pub(crate) fn quotas(&self, unit: usize) -> &[(usize, u32)] {
        let groups = &self.units[unit].groups;
        &groups[..groups.len() - self.cliques(unit).len()]
    }

    pub(crate) fn unit_of_each_player(&self) -> Vec<usize> {
        self.by_player(&(0..self.units.len()).collect::<Vec<_>>())
    }

    /// Turns each unit's place into each player's.
    pub(crate) fn by_player(&self, place_of_unit: &[usize]) -> Vec<usize> {
        let mut places = vec![0; self.units.iter().map(|unit| unit.players.len()).sum()];
        for (unit, &place) in self.units.iter().zip(place_of_unit) {
            unit.players.iter().for_each(|&player| places[player] = place);
        }
        places
    }
}
