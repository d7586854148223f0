//! Why a checked draw can still give no plan.

use std::fmt;

use super::{Rule, Strength};

/// Why a draw gave no plan.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError<P, T> {
    /// It is proved that no allocation obeys the rules.
    #[error("{0}")]
    Impossible(Conflict<P, T>),
    /// The work limit ran out first. The rules may or may not be possible.
    #[error("the work limit ran out before an answer; loosen or remove a rule, or raise the limit")]
    OutOfWork,
    /// Balancing was asked for, but the setup gave no strengths.
    #[error("balancing needs a strength for every player; add them to the setup")]
    NoStrengths,
    /// No allocation within a [`Rule::mean_gap`] was found before the work limit ran out. There may
    /// or may not be one.
    #[error(
        "the closest that the tribes' mean strengths came is {least}; widen the gap to that, or raise the work limit"
    )]
    #[non_exhaustive]
    GapNotReached {
        /// The narrowest gap that was found under the other rules, rounded up.
        least: Strength,
    },
}

/// Rules that cannot all hold with the draw's sizes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conflict<P, T> {
    pub(super) rules: Vec<Rule<P, T>>,
    pub(super) minimal: bool,
    pub(super) least_gap: Option<Strength>,
}

impl<P, T> Conflict<P, T> {
    /// The rules that conflict.
    pub fn rules(&self) -> &[Rule<P, T>] {
        &self.rules
    }

    /// Whether it is proved that the rest of these rules can hold once any one is removed. Only the
    /// work limit prevents that.
    pub fn is_minimal(&self) -> bool {
        self.minimal
    }

    /// If a [`Rule::mean_gap`] is among them, the narrowest gap that was found under all the other
    /// rules of the draw. It is rounded up, so a rule with this gap can be obeyed.
    pub fn least_gap(&self) -> Option<Strength> {
        self.least_gap
    }
}

impl<P: fmt::Display, T: fmt::Display> fmt::Display for Conflict<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list(f)?;
        self.least_gap.map_or(Ok(()), |gap| write!(f, "\nthe least gap that was found is {gap}"))
    }
}

impl<P: fmt::Display, T: fmt::Display> Conflict<P, T> {
    fn list(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 50;
        if let [only] = &self.rules[..] {
            return write!(
                f,
                "tribes of these sizes cannot obey this rule; remove it or change the sizes:\n- {only}"
            );
        }
        let which = if self.minimal { "one" } else { "some" };
        write!(
            f,
            "tribes of these sizes cannot obey all of these rules; remove {which} or change the sizes:"
        )?;
        self.rules.iter().take(SHOWN).try_for_each(|rule| write!(f, "\n- {rule}"))?;
        match self.rules.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n- and {more} more"),
        }
    }
}
