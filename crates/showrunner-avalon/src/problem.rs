//! Why a game cannot be set up. No problem names a player, so none can give a role away.

use std::fmt;

use crate::{MAX_PLAYERS, MIN_PLAYERS, MerlinMode, Role, Step, Token};

pub(crate) const NO_VISIBLE_EVIL: &str =
    "No visible evil players. Mordred and/or Oberon Chaos hide all evil from Merlin.";

/// Everything that is wrong with a configuration, a table of roles or a saved game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SetupError {
    pub(crate) problems: Vec<SetupProblem>,
    pub(crate) warnings: Vec<SetupWarning>,
}

impl SetupError {
    #[inline]
    pub(crate) fn unless_empty(problems: Vec<SetupProblem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self { problems, warnings: Vec::new() }) }
    }

    /// Every problem found. Never empty.
    pub fn problems(&self) -> &[SetupProblem] {
        &self.problems
    }

    /// What a check of the configuration would have warned of, had there been no problem.
    pub fn warnings(&self) -> &[SetupWarning] {
        &self.warnings
    }
}

impl From<SetupProblem> for SetupError {
    fn from(problem: SetupProblem) -> Self {
        Self { problems: vec![problem], warnings: Vec::new() }
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.problems.iter().enumerate() {
            write!(f, "{}{problem}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

/// One reason to refuse a setup. Each message is whole sentences, to show a host as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupProblem {
    /// There are only this many players.
    #[error("Avalon needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {0}.")]
    TooFewPlayers(usize),
    /// There are more than [`MAX_PLAYERS`].
    #[error("Avalon needs {MIN_PLAYERS} to {MAX_PLAYERS} players, and there are more.")]
    TooManyPlayers,
    /// These two seats, counted from 0, hold the same player.
    #[error("Seats {0} and {1} hold the same player. List each player once.")]
    RepeatedPlayer(usize, usize),
    /// More evil roles are chosen than there are evil seats.
    #[error("{chosen} evil roles are chosen for {seats} evil seats. Drop a role or add players.")]
    #[non_exhaustive]
    TooManyEvilRoles {
        /// How many are chosen.
        chosen: usize,
        /// How many fit.
        seats: usize,
    },
    /// This role is chosen for a table of 5 or 6.
    #[error("The {0} needs 7 or more players. Drop the role or add players.")]
    RoleNeedsSevenPlayers(Role),
    /// JSON set both of these modes.
    #[error("Cannot enable both {0} and {1}. Choose one.")]
    ModesClash(MerlinMode, MerlinMode),
    /// This mode is set in a game without Merlin.
    #[error("{0} needs Merlin. Deal Merlin or turn the mode off.")]
    ModeNeedsMerlin(MerlinMode),
    /// Split Intel is set, but Merlin can see no evil player.
    #[error(
        "{NO_VISIBLE_EVIL} Cannot use Split Intel Mode with current roles. \
         Disable Split Intel or change role configuration."
    )]
    NoVisibleEvil,
    /// Oberon Split Intel is set without the standard Oberon.
    #[error("Oberon Split Intel Mode needs the standard Oberon. Deal him or turn the mode off.")]
    ModeNeedsStandardOberon,
    /// The Evil Ring would have only this many members.
    #[error(
        "The Evil Ring needs 3 evil players besides Oberon, and would have {0}. \
         Add players, drop Oberon or turn the ring off."
    )]
    RingTooSmall(usize),
    /// The given roles hold the wrong number of evil players.
    #[error("A table of this size has {needed} evil players, but the roles hold {given}.")]
    #[non_exhaustive]
    WrongEvilCount {
        /// How many the rules call for.
        needed: usize,
        /// How many there are.
        given: usize,
    },
    /// The given roles hold this one twice. The two Oberons count as one role.
    #[error("Only one player can be {0}.")]
    RepeatedRole(Role),
    /// The given roles are not those that the configuration chooses.
    #[error("The roles at the table are not the ones that the configuration chooses.")]
    RolesContradictConfig,
    /// The assassin's duty is missing, misplaced, or given in a game without Merlin.
    #[error(
        "With Merlin, the assassin's duty goes to the Assassin or, without that card, \
         to an evil player who knows the others, and not to Morgana if Moregano is dealt. \
         Without Merlin or another target it goes to nobody."
    )]
    InvalidAssassin,
    /// The groups or the decoy that this mode needs are missing, in whole or in part.
    #[error("{0} is on, but the players that it shows to Merlin are not all given.")]
    IntelMissing(MerlinMode),
    /// Groups or a decoy are given that this mode has no use for.
    #[error("Groups or a decoy are given that {0} does not use.")]
    IntelUnexpected(MerlinMode),
    /// The Certain Evil group contradicts the roles.
    #[error(
        "The Certain Evil group contradicts the roles: it must hold the right number of \
         different evil players, all visible to Merlin and none in the mixed pair."
    )]
    InvalidCertainGroup,
    /// The evil member of the mixed pair contradicts the roles.
    #[error(
        "The mixed pair contradicts the roles: its evil member must be visible to Merlin, \
         and Oberon in Oberon Split Intel Mode."
    )]
    InvalidMixedEvil,
    /// The good member of the mixed pair contradicts the roles.
    #[error("The mixed pair contradicts the roles: its good member must be good, and not Merlin.")]
    InvalidMixedGood,
    /// The decoy contradicts the roles.
    #[error("The decoy contradicts the roles: it must be a good player other than Merlin.")]
    InvalidDecoy,
    /// The ring is missing, contradicts the roles, or is given while the option is off.
    #[error("A ring is given only with the Evil Ring on, and lists all evil but Oberon once each.")]
    InvalidRing,
    /// The first leader has no seat.
    #[error("The first leader must be one of the players.")]
    LeaderNotSeated,
    /// A saved game could not have been played as it is recorded at this step.
    #[error("The saved game breaks the rules at step {0}.")]
    IllegalHistory(Step),
    /// More good roles are chosen than there are good seats.
    #[error("{chosen} good roles are chosen for {seats} good seats. Drop a role or add players.")]
    #[non_exhaustive]
    TooManyGoodRoles {
        /// How many are chosen.
        chosen: usize,
        /// How many fit.
        seats: usize,
    },
    /// The first role is dealt without the second.
    #[error("{0} needs {1}. Deal both, or drop {0}.")]
    RoleNeedsRole(Role, Role),
    /// The first role needs the one whose place the second takes.
    #[error("{0} cannot be dealt with {1}. Choose one.")]
    RolesClash(Role, Role),
    /// This mode has no rule for this role.
    #[error("{0} cannot be used with {1}. Drop the role or turn the mode off.")]
    ModeExcludesRole(MerlinMode, Role),
    /// These tokens take the same place.
    #[error("The {0} and the {1} cannot both be in play. Choose one.")]
    TokensClash(Token, Token),
    /// The quiz is on in a game without Merlin or Merlin Pure.
    #[error("The Merlin quiz needs Merlin. Deal Merlin or turn the quiz off.")]
    QuizNeedsMerlin,
    /// The game has a target, and these roles, none of which may be the assassin, fill evil's seats.
    #[error(
        "Nobody can be the assassin: {} fill the evil seats. The duty needs an evil player who \
         knows the others, and not Morgana if Moregano is dealt. Drop a role or add players.",
        names(.0)
    )]
    NobodyCanStrike(Vec<Role>),
    /// The Evil Ring would be too small, with this role outside it.
    #[error(
        "The Evil Ring needs 3 evil players, and {0} is not part of it. \
         Add players, drop the role or turn the ring off."
    )]
    RingLeavesOut(Role),
    /// A false sight is missing, is given for another role, or is not shaped like the true one.
    #[error(
        "Melron and Moregano, and nobody else, each need one false sight: other players, \
         as many as Merlin or Morgana sees, and with the same labels."
    )]
    InvalidFalseSight,
    /// The loyalty deck is missing, has the wrong cards, or is given without the Lancelots.
    #[error("A loyalty deck is given only with the Lancelots, and has 2 switches and 3 blanks.")]
    InvalidLoyaltyDeck,
    /// The Troublemaker's disguise is missing, contradicts the roles, or is of no use.
    #[error(
        "A disguise is given only with the Troublemaker and the Lady of the Sea, \
         and is an evil role in play other than the Trickster."
    )]
    InvalidDisguise,
}

fn names(roles: &[Role]) -> String {
    roles.iter().map(Role::to_string).collect::<Vec<_>>().join(", ")
}

/// Something that a host may not have meant, but that does not stop the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupWarning {
    /// Percival is dealt, and Morgana is not.
    PercivalWithoutMorgana,
    /// Morgana is dealt, and Percival is not.
    MorganaWithoutPercival,
    /// Percival is dealt, and Merlin is not.
    PercivalWithoutMerlin,
    /// The Lady of the Lake is used by 5 or 6 players.
    LadyUnderSevenPlayers,
    /// Two evil players are hidden from Merlin.
    MordredWithChaosOberon,
    /// The JSON has this key, which was ignored.
    UnknownKey(String),
    /// This role fools checks, and the game has none.
    NoCheckToFool(Role),
}

impl fmt::Display for SetupWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PercivalWithoutMorgana => "Without Morgana, nobody can mislead Percival.",
            Self::MorganaWithoutPercival => "Without Percival, Morgana has nobody to mislead.",
            Self::PercivalWithoutMerlin => "Without Merlin, Percival has nobody to protect.",
            Self::LadyUnderSevenPlayers => "The Lady of the Lake is meant for 7 or more players.",
            Self::MordredWithChaosOberon => "Mordred and chaos Oberon both hide from Merlin.",
            Self::NoCheckToFool(role) => {
                return write!(
                    f,
                    "Without a token or the Cleric, the {role} has no check to fool."
                );
            }
            Self::UnknownKey(key) => {
                return write!(f, "The key \"{}\" is unknown, and ignored.", key.escape_debug());
            }
        })
    }
}
