//! Suggests how many tribes a cast should have.

use std::fmt;
use std::ops::RangeInclusive;

use super::MAX_TRIBES;

/// One way to divide a cast into level tribes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sizing {
    /// How many tribes there are.
    pub tribes: usize,
    /// The size of the smaller tribes.
    pub size: usize,
    /// The players who remain, each to take an extra seat or be left over.
    pub odd_players: usize,
}

impl Sizing {
    /// Every sizing of `players` whose tribes are all within `sizes`, with the odd players drawn in.
    ///
    /// Those with fewer odd players come first, and then those with fewer tribes.
    ///
    /// ```
    /// use showrunner_swap::Sizing;
    ///
    /// let sizings: Vec<String> = Sizing::suggest(16, 5..=10).iter().map(Sizing::to_string).collect();
    /// assert_eq!(sizings, ["2 tribes of 8", "1 tribe of 6 and 2 of 5"]);
    /// ```
    pub fn suggest(players: usize, sizes: RangeInclusive<usize>) -> Vec<Self> {
        let mut sizings: Vec<Self> = (1..=MAX_TRIBES.min(players))
            .filter(|&n| sizes.contains(&(players / n)) && sizes.contains(&players.div_ceil(n)))
            .map(|tribes| Self { tribes, size: players / tribes, odd_players: players % tribes })
            .collect();
        sizings.sort_by_key(|sizing| sizing.odd_players);
        sizings
    }
}

impl fmt::Display for Sizing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tribes, size, odd_players } = *self;
        let noun = |count| if count == 1 { "tribe" } else { "tribes" };
        if odd_players == 0 {
            return write!(f, "{tribes} {} of {size}", noun(tribes));
        }
        let (larger, others) = (size.saturating_add(1), tribes.saturating_sub(odd_players));
        write!(f, "{odd_players} {} of {larger} and {others} of {size}", noun(odd_players))
    }
}
