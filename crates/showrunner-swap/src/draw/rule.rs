//! What a host can ask of a draw.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Strength;
use crate::SetupProblem;

/// The most that [`Rule::spread_extremes`] can give each tribe from either end.
pub const MAX_EXTREMES: usize = 50;

/// A condition that every drawn allocation obeys.
///
/// Rules are about tribes: a player who is left over is on none, so counts towards none.
///
/// ```
/// use showrunner_swap::Rule;
///
/// let rules = [Rule::spread("old tribe"), Rule::apart(["Ana", "Bo"]), Rule::pin("Cy", "Luzon")];
/// assert_eq!(rules[1].to_string(), "keep Ana and Bo apart");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Rule<P, T> {
    /// See [`Rule::spread`] and [`Rule::spread_with_slack`].
    #[non_exhaustive]
    Spread {
        /// The category whose values are shared out.
        category: String,
        /// How far a tribe may stray from its share, either way.
        slack: usize,
    },
    /// See [`Rule::bounds`].
    #[non_exhaustive]
    Bounds {
        /// The category that the value belongs to.
        category: String,
        /// The value whose players are counted.
        value: String,
        /// The fewest on any tribe.
        min: usize,
        /// The most on any tribe.
        max: usize,
    },
    /// See [`Rule::nobody_alone`].
    #[non_exhaustive]
    NobodyAlone {
        /// The category in which everyone keeps company.
        category: String,
    },
    /// See [`Rule::apart`].
    #[non_exhaustive]
    Apart {
        /// The players of whom no two share a tribe.
        players: Vec<P>,
    },
    /// See [`Rule::together`].
    #[non_exhaustive]
    Together {
        /// The players who stay together.
        players: Vec<P>,
    },
    /// See [`Rule::pin`].
    #[non_exhaustive]
    Pin {
        /// Who is pinned.
        player: P,
        /// Where they go.
        tribe: T,
    },
    /// See [`Rule::mean_gap`].
    #[non_exhaustive]
    MeanGap {
        /// The most by which one tribe's mean strength may exceed another's.
        gap: Strength,
    },
    /// See [`Rule::spread_extremes`].
    #[non_exhaustive]
    SpreadExtremes {
        /// How many of the strongest, and of the weakest, each tribe gets.
        each: usize,
    },
}

impl<P, T> Rule<P, T> {
    /// Gives each tribe its share of every value of a category.
    ///
    /// A tribe's share is its size times the fraction of all players who have the value, rounded
    /// down or up.
    pub fn spread(category: impl Into<String>) -> Self {
        Self::spread_with_slack(category, 0)
    }

    /// Like [`Rule::spread`], but a tribe may hold up to `slack` fewer or more.
    pub fn spread_with_slack(category: impl Into<String>, slack: usize) -> Self {
        Self::Spread { category: category.into(), slack }
    }

    /// Bounds how many players with one value of a category each tribe holds.
    pub fn bounds(
        category: impl Into<String>,
        value: impl Into<String>,
        each_tribe: RangeInclusive<usize>,
    ) -> Self {
        let (min, max) = each_tribe.into_inner();
        Self::Bounds { category: category.into(), value: value.into(), min, max }
    }

    /// Gives everyone a tribemate with the same value, such as their old tribe.
    ///
    /// A player whose value nobody else in the draw has is exempt.
    pub fn nobody_alone(category: impl Into<String>) -> Self {
        Self::NobodyAlone { category: category.into() }
    }

    /// Puts no two of these players on the same tribe.
    pub fn apart(players: impl IntoIterator<Item = P>) -> Self {
        Self::Apart { players: players.into_iter().collect() }
    }

    /// Puts these players on the same tribe, or leaves them all over.
    pub fn together(players: impl IntoIterator<Item = P>) -> Self {
        Self::Together { players: players.into_iter().collect() }
    }

    /// Puts a player on a given tribe.
    pub fn pin(player: P, tribe: T) -> Self {
        Self::Pin { player, tribe }
    }

    /// Keeps the tribes' mean strengths within `gap` of each other.
    ///
    /// Unlike [`Draw::balance`](crate::Draw::balance) this is still a draw: every allocation within
    /// the gap has the same chance. The gap and the strengths are read to six decimal places.
    ///
    /// ```
    /// use showrunner_swap::{DrawError, DrawSetup, Rule};
    ///
    /// let ratings = [("Ana", 9.0), ("Bo", 7.0), ("Cy", 4.0), ("Di", 1.0)];
    /// let setup = DrawSetup::new(ratings.map(|(name, _)| name), ["Luzon", "Solana"]).strengths(ratings);
    /// let draw = setup.clone().rule(Rule::mean_gap(2.5)).check()?;
    /// assert_eq!(draw.allocations()?.count().to_u128(), Some(4));
    ///
    /// let draw = setup.rule(Rule::mean_gap(0.25)).check()?;
    /// let Err(DrawError::Impossible(conflict)) = draw.prepare() else { panic!() };
    /// assert_eq!(conflict.least_gap().unwrap().to_f64(), 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mean_gap(gap: impl Into<f64>) -> Self {
        Self::MeanGap { gap: Strength::nearest(gap.into()) }
    }

    /// Gives each tribe `each` of the strongest players and `each` of the weakest, as seeding does.
    ///
    /// With three tribes and an `each` of 2, every tribe gets one of the three strongest and one of
    /// the next three, and the same from the weak end. Players who tie have the same chances. An
    /// `each` past half of the smallest tribe counts as that half.
    pub fn spread_extremes(each: usize) -> Self {
        Self::SpreadExtremes { each }
    }

    /// Whether the rule needs a strength for every player.
    pub fn reads_strengths(&self) -> bool {
        matches!(self, Self::MeanGap { .. } | Self::SpreadExtremes { .. })
    }

    /// The lowest format that can store it. Whatever holds the rule is saved in at least that.
    pub fn stored_format(&self) -> u32 {
        if self.reads_strengths() { 2 } else { 1 }
    }

    /// What is wrong with its number, whatever the cast.
    pub(crate) fn out_of_range(&self) -> Option<SetupProblem<P, T>> {
        match *self {
            Self::MeanGap { gap } if gap.millionths < 0 || !gap.is_in_range() => {
                Some(SetupProblem::InvalidGap)
            }
            Self::SpreadExtremes { each } if !(1..=MAX_EXTREMES).contains(&each) => {
                Some(SetupProblem::InvalidExtremes)
            }
            _ => None,
        }
    }

    /// The same rule over other ids: display names, say, to show it to a host.
    ///
    /// ```
    /// use showrunner_swap::Rule;
    ///
    /// let shown = Rule::pin(7, 2).map(|id| format!("<@{id}>"), |id| format!("<@&{id}>"));
    /// assert_eq!(shown.to_string(), "put <@7> on <@&2>");
    /// ```
    pub fn map<Q, U>(
        &self,
        mut player: impl FnMut(&P) -> Q,
        mut tribe: impl FnMut(&T) -> U,
    ) -> Rule<Q, U> {
        match self {
            Self::Spread { category, slack } => Rule::spread_with_slack(category, *slack),
            Self::Bounds { category, value, min, max } => {
                Rule::bounds(category, value, *min..=*max)
            }
            Self::NobodyAlone { category } => Rule::nobody_alone(category),
            Self::Apart { players } => Rule::apart(players.iter().map(player)),
            Self::Together { players } => Rule::together(players.iter().map(player)),
            Self::Pin { player: who, tribe: to } => Rule::pin(player(who), tribe(to)),
            Self::MeanGap { gap } => Rule::MeanGap { gap: *gap },
            Self::SpreadExtremes { each } => Rule::spread_extremes(*each),
        }
    }

    /// The category that the rule is about, if any.
    pub fn category(&self) -> Option<&str> {
        match self {
            Self::Spread { category, .. }
            | Self::Bounds { category, .. }
            | Self::NobodyAlone { category } => Some(category),
            Self::Apart { .. }
            | Self::Together { .. }
            | Self::Pin { .. }
            | Self::MeanGap { .. }
            | Self::SpreadExtremes { .. } => None,
        }
    }

    /// The players whom the rule names.
    pub fn players(&self) -> &[P] {
        match self {
            Self::Apart { players } | Self::Together { players } => players,
            Self::Pin { player, .. } => std::slice::from_ref(player),
            Self::Spread { .. }
            | Self::Bounds { .. }
            | Self::NobodyAlone { .. }
            | Self::MeanGap { .. }
            | Self::SpreadExtremes { .. } => &[],
        }
    }
}

impl<P: fmt::Display, T: fmt::Display> fmt::Display for Rule<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spread { category, slack: 0 } => write!(f, "spread {category:?} evenly"),
            Self::Spread { category, slack } => {
                write!(f, "spread {category:?} evenly, give or take {slack}")
            }
            Self::Bounds { category, value, min, max } => {
                write!(f, "give each tribe {min} to {max} players whose {category:?} is {value:?}")
            }
            Self::NobodyAlone { category } => {
                write!(f, "give everyone a tribemate with the same {category:?}")
            }
            Self::Apart { players } => write!(f, "keep {} apart", Listed(players)),
            Self::Together { players } => write!(f, "keep {} together", Listed(players)),
            Self::Pin { player, tribe } => write!(f, "put {player} on {tribe}"),
            Self::MeanGap { gap } => write!(f, "keep the tribes' mean strengths within {gap}"),
            Self::SpreadExtremes { each } => {
                write!(
                    f,
                    "give each tribe {each} of the strongest players and {each} of the weakest"
                )
            }
        }
    }
}

/// Shows a list as "a, b and c".
pub(super) struct Listed<'a, Item>(pub(super) &'a [Item]);

impl<Item: fmt::Display> fmt::Display for Listed<'_, Item> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, item) in self.0.iter().enumerate() {
            let separator = match index {
                0 => "",
                _ if index + 1 == self.0.len() => " and ",
                _ => ", ",
            };
            write!(f, "{separator}{item}")?;
        }
        Ok(())
    }
}
