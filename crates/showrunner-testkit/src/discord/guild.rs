//! A test's handles on a guild, its roles and its channels.

use std::collections::{BTreeMap, BTreeSet};

use super::world::{BOT, ChannelState, GuildState, MemberState, RoleState, Shared, UserState};
use super::{Member, Message, Permissions};

const BOT_POSITION: u16 = 100;

/// A server on the local Discord.
#[derive(Clone, Debug)]
pub struct Guild {
    pub(super) world: Shared,
    pub(super) id: u64,
    pub(super) general: u64,
    owner: u64,
    bot_role: u64,
}

impl Guild {
    pub(super) fn create(shared: &Shared, name: &str) -> Self {
        let mut world = shared.lock();
        let [id, general, owner, bot_role] = [(); 4].map(|()| world.new_id());
        let everyone = RoleState {
            name: "@everyone".into(),
            permissions: Permissions::VIEW_CHANNEL
                | Permissions::SEND_MESSAGES
                | Permissions::SEND_MESSAGES_IN_THREADS
                | Permissions::ATTACH_FILES
                | Permissions::READ_MESSAGE_HISTORY,
            ..RoleState::default()
        };
        let managed = RoleState {
            name: "bot".into(),
            position: BOT_POSITION,
            permissions: Permissions::MANAGE_ROLES,
            managed: true,
            ..RoleState::default()
        };
        let roles = BTreeMap::from([(id, everyone), (bot_role, managed)]);
        let state = GuildState {
            name: name.into(),
            owner,
            requires_two_factor: false,
            roles,
            members: BTreeMap::new(),
        };
        world.guilds.insert(id, state);
        world.users.insert(owner, UserState { name: "owner".into(), ..UserState::default() });
        let overwrites = BTreeMap::new();
        let channel = ChannelState::Text { guild: id, name: "general".into(), overwrites };
        world.channels.insert(general, channel);
        drop(world);

        let guild = Self { world: shared.clone(), id, general, owner, bot_role };
        guild.join(owner);
        guild.join(BOT).give(&guild.bot_role());
        guild
    }

    /// Its id, which is also that of its `@everyone` role.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The channel that it starts with, where members act unless told otherwise.
    pub fn general(&self) -> Channel {
        Channel { world: self.world.clone(), guild: self.id, id: self.general }
    }

    /// The owner, who has every permission and no role.
    pub fn owner(&self) -> Member {
        Member::new(self, self.owner)
    }

    /// The bot under test.
    pub fn bot(&self) -> Member {
        Member::new(self, BOT)
    }

    /// The bot's managed role. It starts at position 100, with Manage Roles.
    pub fn bot_role(&self) -> Role {
        self.role(self.bot_role)
    }

    /// The `@everyone` role. It starts able to view, read history, send and attach.
    pub fn everyone(&self) -> Role {
        self.role(self.id)
    }

    /// Adds a role with no permissions at position 1, which is below the roles added before it.
    pub fn add_role(&self, name: &str) -> Role {
        let mut world = self.world.lock();
        let id = world.new_id();
        if let Some(guild) = world.guilds.get_mut(&self.id) {
            let role = RoleState { name: name.into(), position: 1, ..RoleState::default() };
            guild.roles.insert(id, role);
        }
        self.role(id)
    }

    /// Adds a text channel.
    pub fn add_channel(&self, name: &str) -> Channel {
        let overwrites = BTreeMap::new();
        self.general().add(ChannelState::Text { guild: self.id, name: name.into(), overwrites })
    }

    /// Adds a new user as a member.
    pub fn add_member(&self, username: &str) -> Member {
        let mut world = self.world.lock();
        let id = world.new_id();
        world.users.insert(id, UserState { name: username.into(), ..UserState::default() });
        drop(world);
        self.join(id)
    }

    /// Requires two-factor authentication for moderation. The bot may then change roles only if
    /// [its owner has it](super::LocalDiscord::set_owner_two_factor).
    pub fn set_requires_two_factor(&self, required: bool) {
        if let Some(guild) = self.world.lock().guilds.get_mut(&self.id) {
            guild.requires_two_factor = required;
        }
    }

    /// Lets in a member of another guild, or one who left. They arrive with no roles.
    pub fn admit(&self, user: &Member) -> Member {
        self.join(user.id())
    }

    fn join(&self, user: u64) -> Member {
        let mut world = self.world.lock();
        let joined = world.now();
        if let Some(guild) = world.guilds.get_mut(&self.id) {
            let member = MemberState { nick: None, avatar: None, roles: BTreeSet::new(), joined };
            guild.members.entry(user).or_insert(member);
        }
        Member::new(self, user)
    }

    pub(super) fn role(&self, id: u64) -> Role {
        Role { world: self.world.clone(), guild: self.id, id }
    }
}

/// A role in a [`Guild`]. Once it is deleted, changes to it do nothing.
#[derive(Clone, Debug)]
pub struct Role {
    world: Shared,
    guild: u64,
    id: u64,
}

impl Role {
    /// Its id.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The ids of the members who were given it, in order.
    pub fn holders(&self) -> Vec<u64> {
        let world = self.world.lock();
        let members = world.guilds.get(&self.guild).into_iter().flat_map(|guild| &guild.members);
        members.filter(|(_, member)| member.roles.contains(&self.id)).map(|(&id, _)| id).collect()
    }

    /// Renames it.
    pub fn set_name(&self, name: &str) {
        self.edit(|role| role.name = name.into());
    }

    /// Colours it `0xRRGGBB`. Zero is no colour.
    pub fn set_color(&self, color: u32) {
        self.edit(|role| role.colour = color);
    }

    /// Moves it in the hierarchy, where greater is higher.
    pub fn set_position(&self, position: u16) {
        self.edit(|role| role.position = position);
    }

    /// Replaces its permissions.
    pub fn set_permissions(&self, permissions: Permissions) {
        self.edit(|role| role.permissions = permissions);
    }

    /// Marks it as an integration's, which no bot can grant.
    pub fn set_managed(&self, managed: bool) {
        self.edit(|role| role.managed = managed);
    }

    /// Deletes it, and takes it from its holders.
    pub fn delete(&self) {
        if let Some(guild) = self.world.lock().guilds.get_mut(&self.guild) {
            guild.roles.remove(&self.id);
            for member in guild.members.values_mut() {
                member.roles.remove(&self.id);
            }
        }
    }

    fn edit(&self, change: impl FnOnce(&mut RoleState)) {
        let mut world = self.world.lock();
        let guild = world.guilds.get_mut(&self.guild);
        if let Some(role) = guild.and_then(|guild| guild.roles.get_mut(&self.id)) {
            change(role);
        }
    }
}

/// A text channel or thread in a [`Guild`].
#[derive(Clone, Debug)]
pub struct Channel {
    world: Shared,
    guild: u64,
    id: u64,
}

impl Channel {
    /// Its id.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its public messages, oldest first.
    pub fn messages(&self) -> Vec<Message> {
        self.world.lock().public_messages(self.id).cloned().collect()
    }

    /// Sets the overwrite of the role or member with this id. A thread has none of its own.
    pub fn overwrite(&self, id: u64, allow: Permissions, deny: Permissions) {
        if let Some(ChannelState::Text { overwrites, .. }) =
            self.world.lock().channels.get_mut(&self.id)
        {
            overwrites.insert(id, (allow, deny));
        }
    }

    /// Adds a public thread, which takes its permissions from this channel.
    #[must_use = "only this handle reaches the thread"]
    pub fn add_thread(&self, name: &str) -> Self {
        self.thread(name, None)
    }

    /// Adds a private thread, which only those who are [invited](Self::invite) or have Manage
    /// Threads can see.
    #[must_use = "only this handle reaches the thread"]
    pub fn add_private_thread(&self, name: &str) -> Self {
        self.thread(name, Some(BTreeSet::new()))
    }

    /// Adds a member, who may be the bot, to a private thread. Any other channel stays as it is.
    pub fn invite(&self, member: &Member) {
        if let Some(ChannelState::Thread { invited: Some(invited), .. }) =
            self.world.lock().channels.get_mut(&self.id)
        {
            invited.insert(member.id());
        }
    }

    /// Deletes one of its messages, as a moderator would.
    pub fn delete_message(&self, message: &Message) {
        self.world.lock().messages.retain(|&id, kept| (id, kept.channel) != (message.id, self.id));
    }

    /// Deletes it with its messages.
    pub fn delete(&self) {
        let mut world = self.world.lock();
        world.channels.remove(&self.id);
        world.messages.retain(|_, message| message.channel != self.id);
    }

    fn thread(&self, name: &str, invited: Option<BTreeSet<u64>>) -> Self {
        let (guild, parent) = (self.guild, self.id);
        self.add(ChannelState::Thread { guild, name: name.into(), parent, invited })
    }

    fn add(&self, state: ChannelState) -> Self {
        let mut world = self.world.lock();
        let id = world.new_id();
        world.channels.insert(id, state);
        Self { id, ..self.clone() }
    }
}
