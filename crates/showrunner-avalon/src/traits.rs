//! The terms in which a role is described. The rules read these, not a role's name.

use crate::{
    Card, MAX_PLAYERS, MIN_PLAYERS, Role, Side, Target,
    seats::{Seat, Seats},
};

/// A way of seeing other players at the deal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sees {
    Nobody,
    /// Merlin's way, which his modes blur.
    Evil,
    /// Percival's way.
    Merlins,
    /// The way of the evil players who know one another, which the Evil Ring narrows.
    Cabal,
    Lover,
    Lancelots,
}

/// The cards that a role may play.
#[derive(Clone, Copy)]
pub(crate) enum Hand {
    Success,
    Fail,
    Either,
    /// Either card up to this quest, and only success after it.
    EitherUntil(usize),
}

impl Hand {
    pub(crate) const fn on(self, quest: usize) -> &'static [Card] {
        match self {
            Self::Success => &[Card::Success],
            Self::Fail => &[Card::Fail],
            Self::EitherUntil(last) if quest > last => &[Card::Success],
            Self::Either | Self::EitherUntil(_) => &[Card::Success, Card::Fail],
        }
    }
}

/// How a role comes to be dealt.
#[derive(Clone, Copy)]
pub(crate) enum Dealt {
    /// It fills the seats that are left.
    AsFiller,
    /// By a field of [`RoleFlags`](crate::RoleFlags), whose JSON is that of format 1.
    ByField,
    /// By this key, which is written only when true. Two roles with one key come as a pair.
    ByKey(&'static str),
}

/// Something that a role does by itself during play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Power {
    /// Checks the leader whose team went on the first quest.
    ChecksFirstLeader,
    /// Is shown to everyone when a second quest fails.
    ShownAtSecondFailure,
    /// Trades roles with its partner when the loyalty deck says so.
    SwitchesSides,
}

/// All that the rules know of a role.
#[derive(Clone, Copy)]
pub(crate) struct Traits {
    pub(crate) name: &'static str,
    pub(crate) side: Side,
    pub(crate) dealt: Dealt,
    pub(crate) sees: Sees,
    /// Whether it is told the role of everyone whom it sees.
    pub(crate) reads_roles: bool,
    pub(crate) seen_by: &'static [Sees],
    /// Those who see it this way are told its role too.
    pub(crate) named_to: Option<Sees>,
    pub(crate) hand: Hand,
    /// The side that every check shows, if not the true one.
    pub(crate) checks_as: Option<Side>,
    /// The role that its holder is told they have, with a made-up sight of the same shape and the
    /// same cards. That role must be dealt too.
    pub(crate) believes: Option<Role>,
    pub(crate) power: Option<Power>,
    /// The assassin's attempt that this role brings into the game.
    pub(crate) target: Option<Target>,
    pub(crate) partner: Option<Role>,
    pub(crate) needs: Option<Role>,
    /// The role whose place it takes: no table has both.
    pub(crate) replaces: Option<Role>,
    pub(crate) min_players: usize,
}

/// A good player with no power, to describe the others from.
pub(crate) const GOOD: Traits = Traits {
    name: "",
    side: Side::Good,
    dealt: Dealt::ByField,
    sees: Sees::Nobody,
    reads_roles: false,
    seen_by: &[],
    named_to: None,
    hand: Hand::Success,
    checks_as: None,
    believes: None,
    power: None,
    target: None,
    partner: None,
    needs: None,
    replaces: None,
    min_players: MIN_PLAYERS,
};

/// An evil player with no power, who knows the cabal and is known to it and to Merlin.
pub(crate) const EVIL: Traits = Traits {
    side: Side::Evil,
    sees: Sees::Cabal,
    seen_by: &[Sees::Evil, Sees::Cabal],
    hand: Hand::Either,
    ..GOOD
};

/// The seats that each way of seeing shows.
///
/// Each way has ten bits of one word, so that seating a role is one shift whoever sees it. That
/// keeps a deal within its speed target.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Sightlines(u64);

impl Sightlines {
    /// Each role's lines when it sits in seat 0.
    const OF_ROLE: [u64; Role::ALL.len()] = {
        let mut lines = [0; Role::ALL.len()];
        let mut index = 0;
        while index < lines.len() {
            let mut seen_by = Role::ALL[index].traits().seen_by;
            while let [sees, rest @ ..] = seen_by {
                lines[index] |= 1 << (*sees as usize * MAX_PLAYERS);
                seen_by = rest;
            }
            index += 1;
        }
        lines
    };

    #[inline]
    pub(crate) const fn with(self, seat: Seat, role: Role) -> Self {
        Self(self.0 | Self::OF_ROLE[role as usize] << seat)
    }

    #[inline]
    pub(crate) const fn shown(self, sees: Sees) -> Seats {
        Seats::from_low_bits(self.0 >> (sees as usize * MAX_PLAYERS))
    }
}

/// A set of roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Roles(u32);

/// The set of roles that meet a condition, worked out when compiling.
macro_rules! roles_where {
    (|$role:ident| $condition:expr) => {{
        let (mut roles, mut index) = (Roles(0), 0);
        while index < Role::ALL.len() {
            let $role = Role::ALL[index];
            roles = roles.set($role, $condition);
            index += 1;
        }
        roles
    }};
}

impl Roles {
    pub(crate) const EVIL: Self = roles_where!(|role| matches!(role.side(), Side::Evil));
    pub(crate) const CABAL: Self = roles_where!(|role| role.conspires());
    pub(crate) const SEEN_BY_MERLIN: Self = roles_where!(|role| role.is_seen_by_merlin());
    pub(crate) const TARGETS: Self = roles_where!(|role| role.traits().target.is_some());
    pub(crate) const NEED_MORE_PLAYERS: Self =
        roles_where!(|role| role.traits().min_players > MIN_PLAYERS);
    /// The roles that format 1 cannot hold.
    pub(crate) const KEYED: Self =
        roles_where!(|role| matches!(role.traits().dealt, Dealt::ByKey(_)));

    #[inline]
    pub(crate) const fn set(self, role: Role, included: bool) -> Self {
        Self(self.0 & !(1 << role as u32) | (included as u32) << role as u32)
    }

    #[inline]
    pub(crate) const fn contains(self, role: Role) -> bool {
        self.0 >> role as u32 & 1 == 1
    }

    #[inline]
    pub(crate) const fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    #[inline]
    pub(crate) const fn except(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline]
    pub(crate) const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The roles in the order of their declaration.
    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Role> {
        std::iter::from_fn(move || {
            let role = *Role::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(role)
        })
    }
}
