//! A checked draw over indices: players and tribes are numbered in the order of their ids.

use std::ops::RangeInclusive;

use crate::OddPlayers;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Model {
    pub(crate) players: usize,
    pub(crate) seating: Seating,
    pub(crate) categories: Vec<Category>,
    /// One for each of the draw's rules, in the same order.
    pub(crate) constraints: Vec<Constraint>,
}

impl Model {
    pub(super) fn all_rules(&self) -> Vec<usize> {
        (0..self.constraints.len()).collect()
    }
}

/// How many of a value's `holders` a tribe of this size may have under a spread.
pub(super) fn share(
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
pub(crate) struct Seating {
    /// Each tribe's size without an extra seat.
    pub(crate) sizes: Vec<usize>,
    /// The tribes that may get an extra seat, in order.
    pub(crate) stretchy: Vec<usize>,
    /// How many of those do.
    pub(crate) extra_seats: usize,
    pub(crate) leftovers: usize,
}

impl Seating {
    pub(crate) fn new(players: usize, fixed: &[Option<usize>], odd_players: OddPlayers) -> Self {
        let unseated =
            fixed.iter().flatten().fold(players, |left, size| left.saturating_sub(*size));
        let mut stretchy: Vec<_> = (0..fixed.len()).filter(|&t| fixed[t].is_none()).collect();
        let share = unseated.checked_div(stretchy.len()).unwrap_or(0);
        let odd = unseated - share * stretchy.len();
        let (extra_seats, leftovers) = match odd_players {
            OddPlayers::DrawnIn => (odd, 0),
            OddPlayers::LeftOver => (0, odd),
        };
        if extra_seats == 0 {
            stretchy.clear();
        }
        let sizes = fixed.iter().map(|size| size.unwrap_or(share)).collect();
        Self { sizes, stretchy, extra_seats, leftovers }
    }

    pub(crate) fn tribes(&self) -> usize {
        self.sizes.len()
    }

    pub(crate) fn is_stretchy(&self, tribe: usize) -> bool {
        self.stretchy.binary_search(&tribe).is_ok()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Category {
    pub(crate) name: String,
    /// The distinct values, in order.
    pub(crate) values: Vec<String>,
    /// The players who have each value.
    pub(crate) holders: Vec<Vec<usize>>,
}

impl Category {
    pub(crate) fn new(name: &str, by_player: &[String]) -> Self {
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

/// A [`Rule`](crate::Rule) over indices.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Constraint {
    Spread { category: usize, slack: usize },
    Bounds { category: usize, value: usize, min: usize, max: usize },
    NobodyAlone { category: usize },
    Apart(Vec<usize>),
    Together(Vec<usize>),
    Pin { player: usize, tribe: usize },
}

impl Constraint {
    pub(super) fn category(&self) -> Option<usize> {
        match *self {
            Self::Spread { category, .. }
            | Self::Bounds { category, .. }
            | Self::NobodyAlone { category } => Some(category),
            Self::Apart(_) | Self::Together(_) | Self::Pin { .. } => None,
        }
    }

    pub(super) fn players(&self) -> &[usize] {
        match self {
            Self::Apart(players) | Self::Together(players) => players,
            Self::Pin { player, .. } => std::slice::from_ref(player),
            Self::Spread { .. } | Self::Bounds { .. } | Self::NobodyAlone { .. } => &[],
        }
    }
}
