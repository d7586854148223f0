//! Whose pick each one is.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::MAX_PLAYERS;

/// The order in which captains pick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DraftOrder {
    /// A, B, C, A, B, C.
    #[default]
    Straight,
    /// A, B, C, C, B, A.
    Snake,
}

impl DraftOrder {
    /// The index of the captain who has this pick, counted from 0.
    pub(super) fn picker(self, pick: usize, captains: usize) -> usize {
        let (round, place) = (pick / captains, pick % captains);
        match self {
            Self::Snake if round % 2 == 1 => captains - 1 - place,
            Self::Snake | Self::Straight => place,
        }
    }
}

/// Any order of picks, with a letter for each: A is the first captain, B the second, and so on.
/// It starts again if the draft has more picks than it has letters.
///
/// ```
/// use showrunner_swap::PickOrder;
///
/// let order: PickOrder = "a-bb-a, BA BA".parse()?;
/// assert_eq!(order.to_string(), "ABBABABA");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PickOrder(Vec<u8>);

impl PickOrder {
    pub(super) fn picker(&self, pick: usize) -> usize {
        self.0[pick % self.0.len()].into()
    }

    /// Whether it names each of this many captains, and nobody else.
    pub(super) fn suits(&self, captains: usize) -> bool {
        let mut named = self.0.clone();
        named.sort_unstable();
        named.dedup();
        named.into_iter().map(usize::from).eq(0..captains)
    }
}

/// The text is not a [`PickOrder`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "an order of picks is 1 to {MAX_PLAYERS} letters, one for each pick, such as ABBA; A is the \
     first captain"
)]
#[non_exhaustive]
pub struct ParsePickOrderError;

impl FromStr for PickOrder {
    type Err = ParsePickOrderError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_separator =
            |c: char| c.is_whitespace() || matches!(c, ',' | '-' | '\u{2013}' | '/' | '|');
        let captain = |letter: char| {
            let letter = u8::try_from(letter).ok().filter(u8::is_ascii_alphabetic)?;
            Some(letter.to_ascii_uppercase() - b'A')
        };
        let letters = text.chars().filter(|&c| !is_separator(c)).take(MAX_PLAYERS + 1);
        let picks: Option<Vec<u8>> = letters.map(captain).collect();
        let picks = picks.filter(|picks| (1..=MAX_PLAYERS).contains(&picks.len()));
        picks.map(Self).ok_or(ParsePickOrderError)
    }
}

impl fmt::Display for PickOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|captain| f.write_char((b'A' + captain).into()))
    }
}

impl Serialize for PickOrder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for PickOrder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
