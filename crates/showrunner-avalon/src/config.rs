//! The host's choice of roles and house rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Role, RoleFlags};

/// What Merlin is told about evil.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MerlinMode {
    /// One list of every visible evil player.
    #[default]
    Standard,
    /// That list, with one good player slipped in.
    Decoy,
    /// Up to two certain evil players, and a pair of whom one is evil and one good.
    SplitIntel,
    /// Like `SplitIntel`, but the pair holds Oberon, and all other visible evil is certain.
    OberonSplitIntel,
}

impl fmt::Display for MerlinMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "Standard Mode",
            Self::Decoy => "Merlin Decoy Mode",
            Self::SplitIntel => "Split Intel Mode",
            Self::OberonSplitIntel => "Oberon Split Intel Mode",
        })
    }
}

/// Which Oberon is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Oberon {
    /// Hidden from evil, but seen by Merlin.
    Standard,
    /// Hidden from everyone.
    Chaos,
}

/// The roles and house rules of a game, not yet checked against a number of players.
///
/// It is stored as the JSON that [`RoleFlags`] describes. JSON that sets two of Merlin's modes is
/// refused.
///
/// ```
/// use showrunner_avalon::{MerlinMode, RoleConfig};
///
/// let json = r#"{"mordred": true, "merlin_split_intel_enabled": true}"#;
/// let config = RoleConfig::new().mordred(true).merlin_mode(MerlinMode::SplitIntel);
/// assert_eq!(serde_json::from_str::<RoleConfig>(json)?, config);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "RoleFlags", into = "RoleFlags")]
pub struct RoleConfig {
    /// A bit for each chosen role. Merlin's is inverted, so that the default includes him.
    roles: u16,
    mode: MerlinMode,
    lady: bool,
    ring: bool,
    fifth_passes: bool,
}

/// The roles that a host chooses, in the order of a summary. The rest fill the free seats.
pub(crate) const OPTIONAL_ROLES: [Role; 8] = [
    Role::Merlin,
    Role::Percival,
    Role::Morgana,
    Role::Mordred,
    Role::OberonStandard,
    Role::OberonChaos,
    Role::Lunatic,
    Role::Brute,
];

impl RoleConfig {
    /// The basic game: Merlin, the Assassin, servants and minions.
    pub fn new() -> Self {
        Self::default()
    }

    /// The configuration that chooses exactly the special roles among `roles`.
    pub fn for_roles(roles: impl IntoIterator<Item = Role>) -> Self {
        roles.into_iter().fold(Self::new().merlin(false), |config, role| match role {
            Role::OberonStandard => config.oberon(Some(Oberon::Standard)),
            Role::OberonChaos => config.oberon(Some(Oberon::Chaos)),
            _ => config.choose(role, OPTIONAL_ROLES.contains(&role)),
        })
    }

    fn choose(mut self, role: Role, dealt: bool) -> Self {
        let bit = 1 << role as u16;
        self.roles &= !bit;
        if dealt != (role == Role::Merlin) {
            self.roles |= bit;
        }
        self
    }

    /// Deals Merlin, as is the default. Without him there is no assassin.
    #[must_use]
    pub fn merlin(self, dealt: bool) -> Self {
        self.choose(Role::Merlin, dealt)
    }

    /// Deals Percival.
    #[must_use]
    pub fn percival(self, dealt: bool) -> Self {
        self.choose(Role::Percival, dealt)
    }

    /// Deals Morgana.
    #[must_use]
    pub fn morgana(self, dealt: bool) -> Self {
        self.choose(Role::Morgana, dealt)
    }

    /// Deals Mordred.
    #[must_use]
    pub fn mordred(self, dealt: bool) -> Self {
        self.choose(Role::Mordred, dealt)
    }

    /// Deals one of the two Oberons, or neither.
    #[must_use]
    pub fn oberon(self, oberon: Option<Oberon>) -> Self {
        self.choose(Role::OberonStandard, oberon == Some(Oberon::Standard))
            .choose(Role::OberonChaos, oberon == Some(Oberon::Chaos))
    }

    /// Deals the Lunatic, who needs 7 players.
    #[must_use]
    pub fn lunatic(self, dealt: bool) -> Self {
        self.choose(Role::Lunatic, dealt)
    }

    /// Deals the Brute, who needs 7 players.
    #[must_use]
    pub fn brute(self, dealt: bool) -> Self {
        self.choose(Role::Brute, dealt)
    }

    /// Sets what Merlin is told, replacing the earlier mode.
    #[must_use]
    pub fn merlin_mode(self, mode: MerlinMode) -> Self {
        Self { mode, ..self }
    }

    /// After quests 2, 3 and 4, the Lady's holder learns one player's side and passes her to them.
    #[must_use]
    pub fn lady_of_the_lake(self, lady: bool) -> Self {
        Self { lady, ..self }
    }

    /// Evil players, Oberon aside, form a ring in which each sees only the next. It takes three.
    #[must_use]
    pub fn evil_ring(self, ring: bool) -> Self {
        Self { ring, ..self }
    }

    /// A quest's fifth proposal goes ahead without a vote, so rejections never end the game.
    #[must_use]
    pub fn fifth_proposal_passes(self, fifth_passes: bool) -> Self {
        Self { fifth_passes, ..self }
    }

    /// Whether `role` was chosen. Servants, minions and the Assassin fill the seats that are left
    /// and are never chosen: [`Lineup::roles`](crate::Lineup::roles) lists those.
    #[inline]
    pub fn has_role(self, role: Role) -> bool {
        (self.roles >> role as u16 & 1 == 1) != (role == Role::Merlin)
    }

    /// What Merlin is told.
    pub fn mode(self) -> MerlinMode {
        self.mode
    }

    /// Whether the Lady of the Lake is in play.
    pub fn has_lady_of_the_lake(self) -> bool {
        self.lady
    }

    /// Whether evil players see only the next in a ring.
    pub fn has_evil_ring(self) -> bool {
        self.ring
    }

    /// Whether a quest's fifth proposal goes ahead without a vote.
    pub fn passes_fifth_proposal(self) -> bool {
        self.fifth_passes
    }

    pub(crate) fn chooses_same_roles(self, other: Self) -> bool {
        self.roles == other.roles
    }
}
