//! The character cards, and what follows from holding one.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Target,
    traits::{Dealt, EVIL, GOOD, Hand, Power, Sees, Traits},
};

/// The side that a player wins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Wins with three successful quests, if Merlin survives.
    Good,
    /// Wins with three failed quests, five rejections in a row, or Merlin's death.
    Evil,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Good => "good",
            Self::Evil => "evil",
        })
    }
}

/// Declares [`Role`] from a list that describes each role once.
macro_rules! roles {
    ($($(#[$attribute:meta])* $role:ident { $($field:ident: $value:expr,)* ..$base:ident })*) => {
        /// A character card.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Role {
            $($(#[$attribute])* $role,)*
        }

        impl Role {
            pub(crate) const ALL: &[Self] = &[$(Self::$role),*];
            const TRAITS: &[Traits] = &[$(Traits { $($field: $value,)* ..$base }),*];
        }
    };
}

// A new role goes at the end: the order decides which player a seed gives which card.
roles! {
    /// Good. Sees evil, except Mordred, the Mordred-Assassin and chaos Oberon.
    Merlin {
        name: "Merlin",
        sees: Sees::Evil,
        seen_by: &[Sees::Merlins],
        target: Some(Target::Merlin),
        ..GOOD
    }
    /// Good. Sees Merlin and Morgana, but not which is which.
    Percival { name: "Percival", sees: Sees::Merlins, ..GOOD }
    /// Good. Sees nobody.
    Servant { name: "Loyal Servant", dealt: Dealt::AsFiller, ..GOOD }
    /// Evil. Carries the duty of naming Merlin; without this card, another evil player does.
    Assassin { name: "Assassin", dealt: Dealt::AsFiller, ..EVIL }
    /// Evil. Looks like Merlin to Percival.
    Morgana { name: "Morgana", seen_by: &[Sees::Evil, Sees::Cabal, Sees::Merlins], ..EVIL }
    /// Evil. Hidden from Merlin.
    Mordred { name: "Mordred", seen_by: &[Sees::Cabal], ..EVIL }
    /// Evil. Sees nobody, and is seen only by Merlin.
    #[serde(alias = "oberon")]
    OberonStandard { name: "Oberon", sees: Sees::Nobody, seen_by: &[Sees::Evil], ..EVIL }
    /// Evil. Sees nobody, and is seen by nobody.
    OberonChaos {
        name: "Oberon (chaos)",
        sees: Sees::Nobody,
        seen_by: &[],
        replaces: Some(Role::OberonStandard),
        ..EVIL
    }
    /// Evil. Must fail every quest.
    Lunatic { name: "Lunatic", hand: Hand::Fail, min_players: 7, ..EVIL }
    /// Evil. Cannot fail the fourth or fifth quest.
    Brute { name: "Brute", hand: Hand::EitherUntil(3), min_players: 7, ..EVIL }
    /// Evil, with no power.
    Minion { name: "Minion", dealt: Dealt::AsFiller, ..EVIL }
    /// Good. Knows Isolde. The assassin may win by naming them both.
    Tristan {
        name: "Tristan",
        dealt: Dealt::ByKey("tristan_isolde"),
        partner: Some(Role::Isolde),
        ..LOVER
    }
    /// Good. Knows Tristan. The assassin may win by naming them both.
    Isolde {
        name: "Isolde",
        dealt: Dealt::ByKey("tristan_isolde"),
        partner: Some(Role::Tristan),
        ..LOVER
    }
    /// Evil. Takes the Assassin's place, and is hidden from Merlin.
    MordredAssassin {
        name: "Mordred-Assassin",
        dealt: Dealt::ByKey("mordred_assassin"),
        seen_by: &[Sees::Cabal],
        replaces: Some(Role::Assassin),
        ..EVIL
    }
    /// Evil. Sees nobody, but the other evil players know him by name.
    Hitberon {
        name: "Hitberon",
        dealt: Dealt::ByKey("hitberon"),
        sees: Sees::Nobody,
        named_to: Some(Sees::Cabal),
        ..EVIL
    }
    /// Good. Is told that he is Merlin, and shown players at random.
    Melron { name: "Melron", dealt: Dealt::ByKey("melron"), believes: Some(Role::Merlin), ..GOOD }
    /// Good. Is told that she is Morgana, and shown players at random. Her fail counts as a
    /// success.
    Moregano {
        name: "Moregano",
        dealt: Dealt::ByKey("moregano"),
        believes: Some(Role::Morgana),
        ..GOOD
    }
    /// Good. Takes Merlin's place, and is told the role of each evil player whom he sees.
    MerlinPure {
        name: "Merlin Pure",
        dealt: Dealt::ByKey("merlin_pure"),
        sees: Sees::Evil,
        reads_roles: true,
        seen_by: &[Sees::Merlins],
        target: Some(Target::Merlin),
        replaces: Some(Role::Merlin),
        ..GOOD
    }
    /// Good. Sees nobody. The loyalty deck may make him the Evil Lancelot.
    GoodLancelot {
        name: "Good Lancelot",
        dealt: Dealt::ByKey("lancelots"),
        seen_by: &[Sees::Lancelots],
        power: Some(Power::SwitchesSides),
        partner: Some(Role::EvilLancelot),
        ..GOOD
    }
    /// Evil. Sees nobody, must fail, and is known by name to the other evil players. The loyalty
    /// deck may make him the Good Lancelot.
    EvilLancelot {
        name: "Evil Lancelot",
        dealt: Dealt::ByKey("lancelots"),
        sees: Sees::Nobody,
        seen_by: &[Sees::Evil, Sees::Cabal, Sees::Lancelots],
        named_to: Some(Sees::Cabal),
        hand: Hand::Fail,
        power: Some(Power::SwitchesSides),
        partner: Some(Role::GoodLancelot),
        ..EVIL
    }
    /// Good. Sees both Lancelots, but not which is which. The assassin may win by naming her.
    Guinevere {
        name: "Guinevere",
        dealt: Dealt::ByKey("guinevere"),
        sees: Sees::Lancelots,
        target: Some(Target::Guinevere),
        needs: Some(Role::GoodLancelot),
        ..GOOD
    }
    /// Good. Every check shows evil.
    Troublemaker {
        name: "Troublemaker",
        dealt: Dealt::ByKey("troublemaker"),
        checks_as: Some(Side::Evil),
        ..GOOD
    }
    /// Evil. Every check shows good.
    Trickster {
        name: "Trickster",
        dealt: Dealt::ByKey("trickster"),
        checks_as: Some(Side::Good),
        ..EVIL
    }
    /// Good. Checks the leader whose team went on the first quest. The assassin may win by naming
    /// him, and then another good player's role.
    Cleric {
        name: "Cleric",
        dealt: Dealt::ByKey("cleric"),
        power: Some(Power::ChecksFirstLeader),
        target: Some(Target::Cleric),
        ..GOOD
    }
    /// Evil. Is shown to everyone when a second quest fails.
    Revealer {
        name: "Revealer",
        dealt: Dealt::ByKey("revealer"),
        power: Some(Power::ShownAtSecondFailure),
        ..EVIL
    }
}

const LOVER: Traits = Traits {
    sees: Sees::Lover,
    reads_roles: true,
    seen_by: &[Sees::Lover],
    target: Some(Target::Lovers),
    ..GOOD
};

impl Role {
    /// Every role.
    pub fn all() -> &'static [Self] {
        Self::ALL
    }

    /// The side that this role wins with. A Lancelot who changes sides changes roles too.
    #[inline]
    pub const fn side(self) -> Side {
        self.traits().side
    }

    /// Whether a host chooses this role. The others fill the seats that are left.
    pub const fn is_optional(self) -> bool {
        !matches!(self.traits().dealt, Dealt::AsFiller)
    }

    /// The role that is always dealt with this one: the other lover, or the other Lancelot.
    pub const fn partner(self) -> Option<Self> {
        self.traits().partner
    }

    #[inline]
    pub(crate) const fn traits(self) -> &'static Traits {
        &Self::TRAITS[self as usize]
    }

    /// The role that its holder is told they have.
    #[inline]
    pub(crate) fn believed(self) -> Self {
        self.traits().believes.unwrap_or(self)
    }

    /// The role whose place at the table this one takes, or itself.
    #[inline]
    pub(crate) fn place(self) -> Self {
        self.traits().replaces.unwrap_or(self)
    }

    /// What this role becomes when the Lancelots switch.
    pub(crate) fn switched(self) -> Self {
        self.partner().filter(|_| self.traits().power == Some(Power::SwitchesSides)).unwrap_or(self)
    }

    pub(crate) const fn is_seen_by_merlin(self) -> bool {
        let mut seen_by = self.traits().seen_by;
        while let [sees, rest @ ..] = seen_by {
            if matches!(sees, Sees::Evil) {
                return true;
            }
            seen_by = rest;
        }
        false
    }

    /// Whether this role is in the cabal: the evil players who know one another.
    #[inline]
    pub(crate) const fn conspires(self) -> bool {
        matches!(self.traits().sees, Sees::Cabal)
    }

    /// Whether this role may be shown to Merlin as a false lead.
    #[inline]
    pub(crate) fn can_be_framed(self) -> bool {
        self.side() == Side::Good && self != Self::Merlin
    }

    /// Sorts for a summary: good before evil, and servants and minions last on their side.
    pub(crate) fn sort(roles: &mut [Self]) {
        roles.sort_unstable_by_key(|&role| (role.side(), role.can_repeat(), role));
    }

    pub(crate) fn can_repeat(self) -> bool {
        matches!(self, Self::Servant | Self::Minion)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.traits().name)
    }
}
