//! A checked draw over indices: players and tribes are numbered in the order of their ids.

use std::ops::RangeInclusive;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Model {
    pub players: usize,
    pub seating: Seating,
    pub categories: Vec<Category>,
    /// One for each of the draw's rules, in the same order.
    pub constraints: Vec<Constraint>,
}

impl Model {
    pub fn all_rules(&self) -> Vec<usize> {
        (0..self.constraints.len()).collect()
    }
}

/// How many of a value's `holders` a tribe of this size may have under a spread.
pub(crate) fn share(
    holders: usize,
    size: usize,
    players: usize,
    slack: usize,
) -> RangeInclusive<usize> {
    let exact = holders * size;
    (exact / players).saturating_sub(slack)..=exact.div_ceil(players).saturating_add(slack)
}

/// How many players go where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Seating {
    /// Each tribe's size without an extra seat.
    pub sizes: Vec<usize>,
    /// The tribes that may get an extra seat, in order.
    pub stretchy: Vec<usize>,
    /// How many of those do.
    pub extra_seats: usize,
    pub leftovers: usize,
}

impl Seating {
    pub fn new(players: usize, fixed: &[Option<usize>], seat_odd_players: bool) -> Self {
        let unseated =
            fixed.iter().flatten().fold(players, |left, size| left.saturating_sub(*size));
        let mut stretchy: Vec<_> = (0..fixed.len()).filter(|&t| fixed[t].is_none()).collect();
        let share = unseated.checked_div(stretchy.len()).unwrap_or(0);
        let odd = unseated - share * stretchy.len();
        let (extra_seats, leftovers) = if seat_odd_players { (odd, 0) } else { (0, odd) };
        if extra_seats == 0 {
            stretchy.clear();
        }
        let sizes = fixed.iter().map(|size| size.unwrap_or(share)).collect();
        Self { sizes, stretchy, extra_seats, leftovers }
    }

    pub fn tribes(&self) -> usize {
        self.sizes.len()
    }

    pub fn is_stretchy(&self, tribe: usize) -> bool {
        self.stretchy.binary_search(&tribe).is_ok()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Category {
    pub name: String,
    /// The distinct values, in order.
    pub values: Vec<String>,
    /// The players who have each value.
    pub holders: Vec<Vec<usize>>,
}

impl Category {
    pub fn new(name: &str, by_player: &[String]) -> Self {
        let mut values: Vec<&String> = by_player.iter().collect();
        values.sort_unstable();
        values.dedup();
        let mut holders = vec![Vec::new(); values.len()];
        for (player, own) in by_player.iter().enumerate() {
            holders[values.partition_point(|&value| value < own)].push(player);
        }
        Self { name: name.to_owned(), values: values.into_iter().cloned().collect(), holders }
    }
}

/// A rule over indices.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Constraint {
    Spread { category: usize, slack: usize },
    Bounds { category: usize, value: usize, min: usize, max: usize },
    NobodyAlone { category: usize },
    Apart(Vec<usize>),
    Together(Vec<usize>),
    Pin { player: usize, tribe: usize },
}

impl Constraint {
    pub(crate) fn category(&self) -> Option<usize> {
        match *self {
            Self::Spread { category, .. }
            | Self::Bounds { category, .. }
            | Self::NobodyAlone { category } => Some(category),
            Self::Apart(_) | Self::Together(_) | Self::Pin { .. } => None,
        }
    }

    pub(crate) fn players(&self) -> &[usize] {
        match self {
            Self::Apart(players) | Self::Together(players) => players,
            Self::Pin { player, .. } => std::slice::from_ref(player),
            Self::Spread { .. } | Self::Bounds { .. } | Self::NobodyAlone { .. } => &[],
        }
    }
}
