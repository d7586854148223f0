//! Who may do what in a guild, by Discord's rules.

use std::cmp::Reverse;
use std::ops::BitOr;

use serde::{Deserialize, Deserializer, de};

use crate::rest::{Channel, Guild, GuildRole};
use crate::{RoleId, UserId};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Permissions(u128);

impl Permissions {
    const ALL: Self = Self(u128::MAX);
    const ADMINISTRATOR: Self = Self(1 << 3);
    const MANAGE_CHANNELS: Self = Self(1 << 4);
    pub(crate) const VIEW_CHANNEL: Self = Self(1 << 10);
    pub(crate) const SEND_MESSAGES: Self = Self(1 << 11);
    pub(crate) const READ_HISTORY: Self = Self(1 << 16);
    pub(crate) const MANAGE_ROLES: Self = Self(1 << 28);
    pub(crate) const SEND_IN_THREADS: Self = Self(1 << 38);

    /// Reads decimal digits of any number. Wrapping keeps the low 128 bits exact.
    pub(crate) fn parse(digits: &str) -> Option<Self> {
        let push =
            |bits: u128, c: char| Some(bits.wrapping_mul(10).wrapping_add(c.to_digit(10)?.into()));
        digits.chars().try_fold(0, push).map(Self)
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// No channel's overwrite can give this one.
    pub(crate) fn is_administrator(self) -> bool {
        self.contains(Self::ADMINISTRATOR)
    }

    /// Whether they make someone a host.
    pub(crate) fn can_host(self) -> bool {
        self.0 & (Self::ADMINISTRATOR | Self::MANAGE_ROLES | Self::MANAGE_CHANNELS).0 != 0
    }
}

impl BitOr for Permissions {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<'de> Deserialize<'de> for Permissions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("permissions are decimal digits"))
    }
}

/// A member's place in a guild.
pub(crate) struct Standing<'a> {
    pub(crate) guild: &'a Guild,
    pub(crate) user: UserId,
    pub(crate) roles: &'a [RoleId],
}

impl Guild {
    pub(crate) fn role(&self, id: RoleId) -> Option<&GuildRole> {
        self.roles.iter().find(|role| role.id == id)
    }

    /// The @everyone role has its guild's id.
    pub(crate) fn everyone(&self) -> RoleId {
        RoleId::new(self.id.get())
    }
}

impl Standing<'_> {
    fn is_owner(&self) -> bool {
        self.guild.owner_id == self.user
    }

    fn held(&self) -> impl Iterator<Item = &GuildRole> {
        let everyone = self.guild.everyone();
        self.guild
            .roles
            .iter()
            .filter(move |role| role.id == everyone || self.roles.contains(&role.id))
    }

    /// In the guild as a whole. An interaction's own bits are a channel's, where Manage Roles
    /// means no more than editing that channel's permissions.
    pub(crate) fn permissions(&self) -> Permissions {
        let held = self.held().fold(Permissions::default(), |all, role| all | role.permissions);
        if self.is_owner() || held.contains(Permissions::ADMINISTRATOR) {
            Permissions::ALL
        } else {
            held
        }
    }

    pub(crate) fn permissions_in(&self, channel: &Channel) -> Permissions {
        let base = self.permissions();
        if base == Permissions::ALL {
            return base;
        }
        let layers: [&dyn Fn(u64) -> bool; 3] =
            [&|id| id == self.guild.id.get(), &|id| self.roles.contains(&RoleId::new(id)), &|id| {
                id == self.user.get()
            }];
        layers.into_iter().fold(base, |before, applies| {
            let layer = channel.permission_overwrites.iter().filter(|o| applies(o.id.get()));
            let (allow, deny) = layer.fold((0, 0), |(a, d), o| (a | o.allow.0, d | o.deny.0));
            Permissions(before.0 & !deny | allow)
        })
    }

    /// Administrator is no help here. Of two roles at one position, the older is higher.
    pub(crate) fn outranks(&self, role: &GuildRole) -> bool {
        let rank = |role: &GuildRole| (role.position, Reverse(role.id));
        self.is_owner() || self.held().any(|held| rank(held) > rank(role))
    }
}
