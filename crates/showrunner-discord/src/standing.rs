//! Who may do what in a guild, by Discord's rules.

use std::cmp::Reverse;

use crate::id::{RoleId, UserId};
use crate::permission::Permissions;
use crate::rest::{Channel, Guild, GuildRole};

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
