//! A test's handle on a member: who they are and what they see.

use serde_json::Value;

use super::world::{ChannelState, MemberState, Shared, UserState};
use super::{Channel, Guild, Message, Permissions, Role};

/// A user in a [`Guild`], looking at one of its channels.
#[derive(Clone, Debug)]
pub struct Member {
    pub(super) world: Shared,
    pub(super) guild: u64,
    pub(super) channel: u64,
    pub(super) id: u64,
}

impl Member {
    pub(super) fn new(guild: &Guild, id: u64) -> Self {
        Self { world: guild.world.clone(), guild: guild.id, channel: guild.general, id }
    }

    /// Their user id.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The same member, running commands in another channel.
    #[must_use]
    pub fn in_channel(&self, channel: &Channel) -> Self {
        Self { channel: channel.id(), ..self.clone() }
    }

    /// Sets their nickname in this guild.
    pub fn set_nick(&self, nick: &str) {
        self.edit(|member| member.nick = Some(nick.into()));
    }

    /// Sets the display name that they have in every guild.
    pub fn set_global_name(&self, name: &str) {
        self.edit_user(|user| user.global_name = Some(name.into()));
    }

    /// Gives them an avatar, whose hash is `hash` as 32 hexadecimal digits.
    pub fn set_avatar(&self, hash: u128) {
        self.edit_user(|user| user.avatar = Some(format!("{hash:032x}")));
    }

    /// Gives them an avatar for this guild alone.
    pub fn set_guild_avatar(&self, hash: u128) {
        self.edit(|member| member.avatar = Some(format!("{hash:032x}")));
    }

    /// Marks them as another bot.
    pub fn set_bot(&self, bot: bool) {
        self.edit_user(|user| user.bot = bot);
    }

    /// Opens or closes their direct messages. They start open.
    pub fn set_dms_open(&self, open: bool) {
        self.edit_user(|user| user.dms_closed = !open);
    }

    /// Gives them a role, as an administrator would.
    pub fn give(&self, role: &Role) {
        self.edit(|member| _ = member.roles.insert(role.id()));
    }

    /// Takes a role from them, as an administrator would.
    pub fn take(&self, role: &Role) {
        self.edit(|member| _ = member.roles.remove(&role.id()));
    }

    /// Whether they hold this role.
    pub fn has(&self, role: &Role) -> bool {
        self.roles().contains(&role.id())
    }

    /// The ids of their roles, in order and without `@everyone`.
    pub fn roles(&self) -> Vec<u64> {
        let world = self.world.lock();
        world.member(self.guild, self.id).into_iter().flat_map(|m| &m.roles).copied().collect()
    }

    /// Removes them from the guild.
    pub fn leave(&self) {
        if let Some(guild) = self.world.lock().guilds.get_mut(&self.guild) {
            guild.members.remove(&self.id);
        }
    }

    /// Every message that they can see, oldest first: those in this guild's channels that they
    /// may view, their own ephemeral ones, and their direct messages.
    pub fn sees(&self) -> Vec<Message> {
        let world = self.world.lock();
        let visible = |message: &&Message| {
            let guild = world.channels.get(&message.channel).and_then(ChannelState::guild);
            let permissions = world.channel_permissions(message.channel, self.id);
            guild.is_none_or(|guild| guild == self.guild)
                && message.only_for.is_none_or(|user| user == self.id)
                && permissions.contains(Permissions::VIEW_CHANNEL)
        };
        world.messages.values().filter(visible).cloned().collect()
    }

    /// The bot's direct messages to them, oldest first.
    pub fn dms(&self) -> Vec<Message> {
        let world = self.world.lock();
        let channel = world.direct_channel(self.id);
        channel.into_iter().flat_map(|channel| world.public_messages(channel)).cloned().collect()
    }

    /// The `data` of the modal that they have open.
    pub fn modal(&self) -> Option<Value> {
        self.world.lock().modals.get(&self.id).map(|(modal, _)| modal.clone())
    }

    fn edit(&self, change: impl FnOnce(&mut MemberState)) {
        let mut world = self.world.lock();
        let guild = world.guilds.get_mut(&self.guild);
        if let Some(member) = guild.and_then(|guild| guild.members.get_mut(&self.id)) {
            change(member);
        }
    }

    fn edit_user(&self, change: impl FnOnce(&mut UserState)) {
        if let Some(user) = self.world.lock().users.get_mut(&self.id) {
            change(user);
        }
    }
}
