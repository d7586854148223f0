//! A checked draw over indices: players and tribes are numbered in the order of their ids.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use crate::Transfer;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Model {
    pub players: usize,
    pub seating: Seating,
    pub categories: Vec<Category>,
    /// One for each of the draw's rules, in the same order.
    pub constraints: Vec<Constraint>,
    /// Each player's, in millionths. Empty unless a rule reads them.
    pub strengths: Vec<i64>,
    /// Who may go where in an expansion or a trade. Like the sizes, it holds whatever the rules.
    pub transfer: Option<Transfer>,
}

impl Model {
    pub fn all_rules(&self) -> Vec<usize> {
        (0..self.constraints.len()).collect()
    }

    /// Whether any way to fill the seats will do.
    pub(crate) fn is_plain(&self) -> bool {
        self.constraints.is_empty() && self.transfer.is_none()
    }

    /// The narrowest gap that one of these rules asks for.
    pub(crate) fn gap(&self, rules: &[usize]) -> Option<i64> {
        rules.iter().filter_map(|&rule| self.constraints[rule].gap()).min()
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

    /// Each tribe's size, if the first of these stretchy tribes get the extra seats.
    pub fn with_extra_seats(&self, stretchy: &[usize]) -> Vec<usize> {
        let mut sizes = self.sizes.clone();
        stretchy[..self.extra_seats].iter().for_each(|&tribe| sizes[tribe] += 1);
        sizes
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
    /// Whether every player has exactly one value.
    pub is_single: bool,
}

impl Category {
    /// No player has the same value twice.
    pub fn new(name: &str, by_player: &[Vec<String>]) -> Self {
        let mut values: Vec<&String> = by_player.iter().flatten().collect();
        values.sort_unstable();
        values.dedup();
        let mut holders = vec![Vec::new(); values.len()];
        for (player, own) in by_player.iter().enumerate() {
            for own in own {
                holders[values.partition_point(|&value| value < own)].push(player);
            }
        }
        let is_single = by_player.iter().all(|own| own.len() == 1);
        let values = values.into_iter().cloned().collect();
        Self { name: name.to_owned(), values, holders, is_single }
    }
}

/// Some of the strongest or the weakest players, and how many of them each tribe holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tier {
    pub(crate) players: Vec<usize>,
    pub(crate) min: usize,
    pub(crate) max: usize,
}

impl Tier {
    /// With `k` tribes, round `r` gives each tribe `r` of the `r·k` strongest, and of the weakest.
    ///
    /// Where a tie crosses that line, it is enough that some way to break it works. That is so
    /// exactly when a tribe has at most `r` of those above the tie, and at least `r` with it.
    pub fn extremes(strengths: &[i64], seating: &Seating, each: usize) -> Vec<Self> {
        let smallest = seating.sizes.iter().min().copied().unwrap_or(0);
        let rounds = each.min((smallest / 2).max(1));
        let mut ranked: Vec<usize> = (0..strengths.len()).collect();
        ranked.sort_by_key(|&player| Reverse(strengths[player]));
        let mut tiers = Vec::new();
        for _end in 0..2 {
            for round in 1..=rounds {
                let line = round * seating.tribes();
                if !(1..ranked.len()).contains(&line) {
                    break;
                }
                let is_level = |at: usize, other: usize| strengths[ranked[at]] == strengths[other];
                let above = ranked.iter().take_while(|&&other| !is_level(line, other)).count();
                let below = ranked[line..].iter().take_while(|&&other| is_level(line - 1, other));
                let with_tie = line + below.count();
                let min = round.saturating_sub(seating.leftovers);
                let tier = |end, min, max| Self { players: ranked[..end].to_vec(), min, max };
                if above == with_tie {
                    tiers.push(tier(line, min, round));
                } else {
                    tiers.extend([tier(above, 0, round), tier(with_tie, min, with_tie)]);
                }
            }
            ranked.reverse();
        }
        tiers
    }
}

/// A rule over indices.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Constraint {
    Spread {
        category: usize,
        slack: usize,
    },
    Bounds {
        category: usize,
        value: usize,
        min: usize,
        max: usize,
    },
    NobodyAlone {
        category: usize,
    },
    Apart(Vec<usize>),
    Together(Vec<usize>),
    Pin {
        player: usize,
        tribe: usize,
    },
    /// In millionths.
    MeanGap(i64),
    Extremes(Vec<Tier>),
}

impl Constraint {
    pub(crate) fn category(&self) -> Option<usize> {
        match *self {
            Self::Spread { category, .. }
            | Self::Bounds { category, .. }
            | Self::NobodyAlone { category } => Some(category),
            Self::Apart(_)
            | Self::Together(_)
            | Self::Pin { .. }
            | Self::MeanGap(_)
            | Self::Extremes(_) => None,
        }
    }

    pub fn gap(&self) -> Option<i64> {
        if let Self::MeanGap(gap) = *self { Some(gap) } else { None }
    }

    pub(crate) fn players(&self) -> &[usize] {
        match self {
            Self::Apart(players) | Self::Together(players) => players,
            Self::Pin { player, .. } => std::slice::from_ref(player),
            Self::Spread { .. }
            | Self::Bounds { .. }
            | Self::NobodyAlone { .. }
            | Self::MeanGap(_)
            | Self::Extremes(_) => &[],
        }
    }
}
