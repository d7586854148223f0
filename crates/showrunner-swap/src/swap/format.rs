use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Rule;

/// How a swap decides who goes where. For a captains' draft see [`Draft`](crate::Draft).
///
/// A format that draws obeys the rules. One that names its moves is refused if they break a rule.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format<P, T> {
    /// Everyone is drawn. With one destination this is a merge.
    #[default]
    Random,
    /// Everyone is placed so that the tribes are as close in strength as can be found. Every
    /// player needs a [strength](crate::Castaway::strength).
    Balanced,
    /// Everyone is drawn, and the odd players go into exile until the host places them.
    Exile,
    /// Everyone is drawn into groups for a while, and nothing is archived.
    TemporarySplit,
    /// Players whose tribe is a destination stay. The rest are drawn in to level the tribes.
    Dissolve,
    /// Players are drawn out of their tribes to fill the destinations that have nobody yet, until
    /// the tribes are level. Extra seats go to the tribes that were largest.
    Expansion,
    /// This many players are drawn from each tribe, and move to the next in the host's order.
    DrawnTrade(usize),
    /// The two players of each pair change places. Players on no tribe are left over.
    Trade(Vec<(P, P)>),
    /// These players move to these tribes, and everyone else stays. Players on no tribe are left
    /// over.
    Mutiny(Vec<(P, T)>),
    /// The host's own allocation, revealed round robin. Anyone whom it omits is left over.
    Host(Vec<(P, T)>),
    /// The tribes start empty, and the host places everyone later. It has no reveals and no rules.
    Manual,
}

impl<P, T> Format<P, T> {
    /// The [host's own allocation](Self::Host) that the pins among `rules` spell out. It takes them
    /// out of `rules`, and leaves the rest to be checked against it.
    pub fn host_from_pins(rules: &mut Vec<Rule<P, T>>) -> Self {
        Self::Host(take_pins(rules))
    }

    /// The [mutiny](Self::Mutiny) whose only moves are the pins among `rules`. It takes them out of
    /// `rules`, and leaves the rest to be checked against it.
    ///
    /// ```
    /// use showrunner_swap::{Format, Rule};
    ///
    /// let mut rules = vec![Rule::pin("Ana", "Dune"), Rule::apart(["Ana", "Bo"])];
    /// assert_eq!(Format::mutiny_from_pins(&mut rules), Format::Mutiny(vec![("Ana", "Dune")]));
    /// assert_eq!(rules, [Rule::apart(["Ana", "Bo"])]);
    /// ```
    pub fn mutiny_from_pins(rules: &mut Vec<Rule<P, T>>) -> Self {
        Self::Mutiny(take_pins(rules))
    }

    /// Whether a setup's sizes and its way with odd players apply.
    pub(super) fn takes_sizes(&self) -> bool {
        matches!(
            self,
            Self::Random | Self::Balanced | Self::Exile | Self::TemporarySplit | Self::Dissolve
        )
    }
}

fn take_pins<P, T>(rules: &mut Vec<Rule<P, T>>) -> Vec<(P, T)> {
    let mut pins = Vec::new();
    for rule in std::mem::take(rules) {
        match rule {
            Rule::Pin { player, tribe } => pins.push((player, tribe)),
            other => rules.push(other),
        }
    }
    pins
}

// Named moves are the result, which nobody may read before its reveal.
impl<P, T> fmt::Debug for Format<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Random => "Random",
            Self::Balanced => "Balanced",
            Self::Exile => "Exile",
            Self::TemporarySplit => "TemporarySplit",
            Self::Dissolve => "Dissolve",
            Self::Expansion => "Expansion",
            Self::DrawnTrade(each) => return write!(f, "DrawnTrade({each})"),
            Self::Trade(_) => "Trade(..)",
            Self::Mutiny(_) => "Mutiny(..)",
            Self::Host(_) => "Host(..)",
            Self::Manual => "Manual",
        })
    }
}
