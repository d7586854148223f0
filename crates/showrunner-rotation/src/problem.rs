use std::{convert::Infallible, fmt};

use crate::{MAX_CONFIG_BYTES, MAX_PLAYERS, MAX_TEAMS};

/// Everything that is wrong with a config, a set of rules or a table.
///
/// `P` is the type of player ids. Rules name no players, so their errors leave it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupError<P = Infallible> {
    problems: Vec<SetupProblem<P>>,
}

impl<P> SetupError<P> {
    /// Each problem found. Never empty.
    pub fn problems(&self) -> &[SetupProblem<P>] {
        &self.problems
    }

    pub(crate) fn unless_empty(problems: Vec<SetupProblem<P>>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self { problems }) }
    }

    pub(crate) fn only(problem: SetupProblem<P>) -> Self {
        Self { problems: vec![problem] }
    }
}

impl<P: fmt::Display> fmt::Display for SetupError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.problems.iter().enumerate() {
            write!(f, "{}{problem}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

impl<P: fmt::Debug + fmt::Display> std::error::Error for SetupError<P> {}

/// One thing wrong with a setup. A `key` is the config's, even where a builder set the value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupProblem<P = Infallible> {
    /// The config is not JSON.
    #[error("the config is not valid JSON: {0}")]
    NotJson(String),
    /// The config is over [`MAX_CONFIG_BYTES`].
    #[error("the config is over the limit of {MAX_CONFIG_BYTES} bytes")]
    ConfigTooLarge,
    /// A key has a value that it cannot have.
    #[error("`{key}` is {found}; it must be {allowed}")]
    #[non_exhaustive]
    Invalid {
        /// The key, such as `roles[1].count`.
        key: String,
        /// What it holds, shortened and quoted.
        found: String,
        /// What it may hold.
        allowed: String,
    },
    /// One of several roles does not say how many hold it.
    #[error(
        "`roles[{index}].count` is missing: with several roles, give {role:?} a count, such as 1, or -1 for everyone else"
    )]
    #[non_exhaustive]
    MissingCount {
        /// The role's place in the list, from 0.
        index: usize,
        /// The role's name.
        role: String,
    },
    /// Two roles have one name.
    #[error("`roles[{index}].name` repeats {role:?}; each role needs a name of its own")]
    #[non_exhaustive]
    RepeatedRole {
        /// The second role's place in the list, from 0.
        index: usize,
        /// The name.
        role: String,
    },
    /// Two roles are for everyone else.
    #[error(
        "`roles[{index}].count` makes {role:?} a second rest role; only one role may have the count -1 or \"*\""
    )]
    #[non_exhaustive]
    SecondRestRole {
        /// The second role's place in the list, from 0.
        index: usize,
        /// Its name.
        role: String,
    },
    /// A player is listed twice.
    #[error("`players` lists {0} more than once; each player has one seat")]
    RepeatedPlayer(P),
    /// A score or the first turn is given to someone who is not listed.
    #[error("{0} is given a score or the first turn, but is not in `players`")]
    UnknownPlayer(P),
    /// The rules rotate by team, and this player has none.
    #[error("{0} has no team, and these rules rotate by team; list every player in a team")]
    NoTeam(P),
    /// There are more than [`MAX_PLAYERS`].
    #[error("`players` lists more than the limit of {MAX_PLAYERS}")]
    TooManyPlayers,
    /// There are more than [`MAX_TEAMS`].
    #[error("there are more teams than the limit of {MAX_TEAMS}")]
    TooManyTeams,
}

impl<P> SetupProblem<P> {
    pub(crate) fn invalid(
        key: impl Into<String>,
        found: impl fmt::Display,
        allowed: impl Into<String>,
    ) -> Self {
        Self::Invalid {
            key: key.into(),
            found: shorten(&found.to_string()),
            allowed: allowed.into(),
        }
    }
}

/// Keeps a huge or hostile value from flooding or steering the terminal that shows the message.
pub(crate) fn shorten(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let mut short: String = chars.by_ref().take(60).collect();
    short.extend(chars.next().map(|_| '…'));
    short
}
