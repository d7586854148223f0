//! Who may do what, and where.

use std::cmp::Reverse;
use std::ops::BitOr;

use super::world::{BOT, ChannelState, GuildState, World};

/// A set of Discord's permissions. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Permissions(u64);

impl Permissions {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Every permission, whatever a channel's overwrites say.
    pub const ADMINISTRATOR: Self = Self(1 << 3);
    /// Manage Channels.
    pub const MANAGE_CHANNELS: Self = Self(1 << 4);
    /// Manage Server.
    pub const MANAGE_GUILD: Self = Self(1 << 5);
    /// View Channel.
    pub const VIEW_CHANNEL: Self = Self(1 << 10);
    /// Send Messages.
    pub const SEND_MESSAGES: Self = Self(1 << 11);
    /// Attach Files.
    pub const ATTACH_FILES: Self = Self(1 << 15);
    /// Read Message History.
    pub const READ_MESSAGE_HISTORY: Self = Self(1 << 16);
    /// Manage Roles.
    pub const MANAGE_ROLES: Self = Self(1 << 28);
    /// Send Messages in Threads.
    pub const SEND_MESSAGES_IN_THREADS: Self = Self(1 << 38);

    const MANAGE_THREADS: Self = Self(1 << 34);
    const ALL: Self = Self((1 << 51) - 1);

    /// The set with these bits, as Discord numbers them.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The bits, as Discord numbers them.
    pub const fn bits(self) -> u64 {
        self.0
    }

    pub(super) fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    fn overwritten(self, (allow, deny): (Self, Self)) -> Self {
        Self(self.0 & !deny.0 | allow.0)
    }
}

impl BitOr for Permissions {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl GuildState {
    /// Greater is higher. Of two roles at one position, the older is higher.
    fn rank(&self, role: u64) -> Option<(u16, Reverse<u64>)> {
        self.roles.get(&role).map(|state| (state.position, Reverse(role)))
    }

    pub(super) fn outranks(&self, user: u64, role: u64) -> bool {
        let held = self.members.get(&user).into_iter().flat_map(|member| &member.roles);
        held.filter_map(|&held| self.rank(held)).max() > self.rank(role)
    }
}

impl World {
    pub(super) fn guild_permissions(&self, guild: u64, user: u64) -> Permissions {
        let (Some(state), Some(member)) = (self.guilds.get(&guild), self.member(guild, user))
        else {
            return Permissions::NONE;
        };
        let roles = member.roles.iter().chain([&guild]).filter_map(|role| state.roles.get(role));
        let granted = roles.fold(Permissions::NONE, |all, role| all | role.permissions);
        if state.owner == user || granted.contains(Permissions::ADMINISTRATOR) {
            return Permissions::ALL;
        }
        granted
    }

    pub(super) fn channel_permissions(&self, channel: u64, user: u64) -> Permissions {
        let (guild, overwrites) = match self.channels.get(&channel) {
            Some(ChannelState::Text { guild, overwrites, .. }) => (*guild, overwrites),
            Some(ChannelState::Thread { parent, invited, .. }) => {
                let inherited = self.channel_permissions(*parent, user);
                let is_in = invited.as_ref().is_none_or(|invited| invited.contains(&user))
                    || inherited.contains(Permissions::MANAGE_THREADS);
                return if is_in { inherited } else { Permissions::NONE };
            }
            Some(ChannelState::Direct { user: recipient }) if [*recipient, BOT].contains(&user) => {
                return Permissions::VIEW_CHANNEL
                    | Permissions::SEND_MESSAGES
                    | Permissions::ATTACH_FILES
                    | Permissions::READ_MESSAGE_HISTORY;
            }
            _ => return Permissions::NONE,
        };
        let base = self.guild_permissions(guild, user);
        let Some(member) = self.member(guild, user).filter(|_| base != Permissions::ALL) else {
            return base;
        };
        let of = |id: &u64| overwrites.get(id).copied().unwrap_or_default();
        let by_roles = member.roles.iter().map(of).reduce(|a, b| (a.0 | b.0, a.1 | b.1));
        base.overwritten(of(&guild))
            .overwritten(by_roles.unwrap_or_default())
            .overwritten(of(&user))
    }
}
