use serde::{Deserialize, Serialize};

/// How many players hold a role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Count {
    /// This many: in each playing team, if there are teams.
    Exactly(usize),
    /// Every player who holds no other role. A config writes `-1` or `"*"`.
    Rest,
    /// The teams that sit out while one team plays. A config writes `0`.
    Inactive,
}

/// A part that players take in a game.
///
/// ```
/// use showrunner_rotation::{Count, Role};
///
/// let singers = Role::rotating("singer", 2).described_as("Sings the duet");
/// assert_eq!((singers.count(), singers.rotates()), (Count::Exactly(2), true));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Role {
    pub(crate) name: String,
    pub(crate) description: Option<String>,
    pub(crate) count: Count,
    pub(crate) rotates: bool,
}

impl Role {
    /// A role that `count` players hold for a turn, and then pass on.
    pub fn rotating(name: impl Into<String>, count: usize) -> Self {
        Self { rotates: true, ..Self::fixed(name, count) }
    }

    /// A role that `count` players are dealt and keep until they leave.
    pub fn fixed(name: impl Into<String>, count: usize) -> Self {
        Self::new(name.into(), Count::Exactly(count))
    }

    /// The role of everyone who holds no other.
    pub fn rest(name: impl Into<String>) -> Self {
        Self::new(name.into(), Count::Rest)
    }

    /// The role of the teams that sit out, under [`Scope::OneTeamAtATime`](crate::Scope).
    pub fn inactive(name: impl Into<String>) -> Self {
        Self::new(name.into(), Count::Inactive)
    }

    pub(crate) fn new(name: String, count: Count) -> Self {
        Self { name, description: None, count, rotates: false }
    }

    /// Adds text for a bot to show.
    #[must_use]
    pub fn described_as(mut self, description: impl Into<String>) -> Self {
        self.description = Some(description.into());
        self
    }

    /// The name, which no other role in the same rules has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text for a bot to show, if there is any.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// How many players hold it.
    pub fn count(&self) -> Count {
        self.count
    }

    /// Whether it passes on when a turn ends.
    pub fn rotates(&self) -> bool {
        self.rotates
    }

    pub(crate) fn slots(&self) -> usize {
        if let Count::Exactly(count) = self.count { count } else { 0 }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Count", rename_all = "snake_case")]
enum StoredCount {
    Exactly(usize),
    Rest,
    Inactive,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Role")]
struct RoleFields {
    name: String,
    description: Option<String>,
    #[serde(with = "StoredCount")]
    count: Count,
    rotates: bool,
}

/// A role is stored only inside rules, which carry the format's version.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct StoredRole(#[serde(with = "RoleFields")] pub(crate) Role);
