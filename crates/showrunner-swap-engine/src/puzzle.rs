//! Some of a draw's rules in one shape: units to place, and groups whose counts are bounded.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::model::share;
use crate::{Budget, Constraint, Model, Stop, narrow};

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

/// The groups are `SEATS`, then the quotas (values of categories), then the cliques (players to
/// keep apart).
#[derive(Debug, Clone, Default)]
pub struct Puzzle {
    pub(crate) units: Vec<Unit>,
    /// The units in each group.
    pub(crate) members: Vec<Vec<usize>>,
    /// The quotas of each category. Those of one category share no player.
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
}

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
        let sizes = puzzle.add_places(model);
        let everyone: Vec<usize> = (0..model.players).collect();
        puzzle.add_group(&everyone, &unit_of, sizes.iter().map(|&s| Bound::between(s, s)), 0);
        if let Some(pool) = puzzle.rows.get_mut(sizes.len()) {
            pool[SEATS] = Bound::between(model.seating.leftovers, model.seating.leftovers);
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
                Constraint::Apart(_) | Constraint::Together(_) => {}
            }
        }

        for (category, demands) in demands {
            let holders = &model.categories[category].holders;
            budget.spend(20 * (model.players + holders.len() * sizes.len()))?;
            puzzle.add_family(holders, &demands, &unit_of, &sizes);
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

    /// Returns the size that each row is for. The pool's row, if any, comes after those.
    fn add_places(&mut self, model: &Model) -> Vec<usize> {
        let seating = &model.seating;
        let mut sizes = seating.sizes.clone();
        sizes.extend(seating.stretchy.iter().map(|&tribe| seating.sizes[tribe] + 1));
        sizes.sort_unstable();
        sizes.dedup();
        let row = |size| sizes.partition_point(|&other| other < size);
        self.places.extend(seating.sizes.iter().enumerate().map(|(tribe, &size)| Place {
            row: row(size),
            row_with_extra_seat: seating.is_stretchy(tribe).then(|| row(size + 1)),
        }));
        self.rows = vec![Vec::new(); sizes.len()];
        if seating.leftovers > 0 {
            self.pool = Some(self.places.len());
            self.places.push(Place { row: self.rows.len(), row_with_extra_seat: None });
            self.rows.push(Vec::new());
        }
        sizes
    }

    fn add_family(
        &mut self,
        holders_by_value: &[Vec<usize>],
        demands: &Demands,
        unit_of: &[usize],
        sizes: &[usize],
    ) {
        let first = self.groups();
        for (value, holders) in holders_by_value.iter().enumerate() {
            if !demands.counts(value) {
                continue;
            }
            for &player in holders {
                self.units[unit_of[player]].loose = false;
            }
            let bound = |size| demands.bound(value, holders.len(), size, unit_of.len());
            let binds = |&size: &usize| bound(size) != Bound::between(0, size.min(holders.len()));
            if sizes.iter().any(binds) {
                self.add_group(holders, unit_of, sizes.iter().map(|&s| bound(s)), holders.len());
            }
        }
        if first < self.groups() {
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
