use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, Mutex};

use super::lock;
use crate::{GuildId, GuildMember, GuildRole, Id, PortError, Roster};

/// A [`Roster`] in memory. Clones share their members.
///
/// ```
/// use showrunner::{GuildId, GuildMember, MemoryRoster};
///
/// let (guild, roster) = (GuildId::new(1), MemoryRoster::new());
/// roster.add_member(&guild, GuildMember::new(7_u64, "Wren", [100_u64]));
/// assert_eq!(roster.member(&guild, &7).unwrap().roles, [100]);
/// ```
#[derive(Debug, Clone)]
pub struct MemoryRoster<P, T>(Arc<Mutex<BTreeMap<GuildId, Guild<P, T>>>>);

#[derive(Debug)]
struct Guild<P, T> {
    members: BTreeMap<P, GuildMember<P, T>>,
    left: BTreeSet<P>,
    roles: BTreeMap<T, GuildRole<T>>,
    spare_ids: VecDeque<T>,
}

impl<P: Id, T: Id> MemoryRoster<P, T> {
    /// A roster on which every guild is empty.
    pub fn new() -> Self {
        Self(Arc::default())
    }

    /// Adds a member, or replaces the one with that id.
    pub fn add_member(&self, guild: &GuildId, member: GuildMember<P, T>) {
        self.with(guild, |guild| {
            guild.left.remove(&member.id);
            guild.members.insert(member.id.clone(), member);
        });
    }

    /// Has a member leave. Only those who are removed here count as [having left](Roster::has_left).
    pub fn remove_member(&self, guild: &GuildId, player: &P) {
        self.with(guild, |guild| {
            guild.members.remove(player);
            guild.left.insert(player.clone());
        });
    }

    /// A member, with the roles they hold now.
    pub fn member(&self, guild: &GuildId, player: &P) -> Option<GuildMember<P, T>> {
        self.with(guild, |guild| guild.members.get(player).cloned())
    }

    /// Says how a role looks. Roles can be granted without this.
    pub fn add_role(&self, guild: &GuildId, role: GuildRole<T>) {
        self.with(guild, |guild| guild.roles.insert(role.id.clone(), role));
    }

    /// Gives it the ids for the roles that it [creates](Roster::create_role), in order.
    pub fn add_role_ids(&self, guild: &GuildId, ids: impl IntoIterator<Item = T>) {
        self.with(guild, |guild| guild.spare_ids.extend(ids));
    }

    fn with<R>(&self, guild: &GuildId, visit: impl FnOnce(&mut Guild<P, T>) -> R) -> R {
        let empty = || Guild {
            members: BTreeMap::new(),
            left: BTreeSet::new(),
            roles: BTreeMap::new(),
            spare_ids: VecDeque::new(),
        };
        visit(lock(&self.0).entry(guild.clone()).or_insert_with(empty))
    }

    fn set_role(&self, guild: &GuildId, player: &P, role: &T, held: bool) -> Result<(), PortError> {
        self.with(guild, |guild| {
            let member = guild.members.get_mut(player).ok_or_else(PortError::member_left)?;
            if !held {
                member.roles.retain(|other| other != role);
            } else if !member.roles.contains(role) {
                member.roles.push(role.clone());
            }
            Ok(())
        })
    }
}

impl<P: Id, T: Id> Default for MemoryRoster<P, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Id, T: Id> Roster<P, T> for MemoryRoster<P, T> {
    async fn members(&self, guild: &GuildId) -> Result<Vec<GuildMember<P, T>>, PortError> {
        Ok(self.with(guild, |guild| guild.members.values().cloned().collect()))
    }

    async fn has_left(&self, guild: &GuildId, player: &P) -> Result<bool, PortError> {
        Ok(self.with(guild, |guild| guild.left.contains(player)))
    }

    async fn grant(&self, guild: &GuildId, player: &P, role: &T) -> Result<(), PortError> {
        self.set_role(guild, player, role, true)
    }

    async fn revoke(&self, guild: &GuildId, player: &P, role: &T) -> Result<(), PortError> {
        self.set_role(guild, player, role, false)
    }

    async fn roles(&self, guild: &GuildId) -> Result<Vec<GuildRole<T>>, PortError> {
        Ok(self.with(guild, |guild| guild.roles.values().cloned().collect()))
    }

    async fn create_role(
        &self,
        guild: &GuildId,
        name: &str,
        color: Option<u32>,
    ) -> Result<GuildRole<T>, PortError> {
        let id = self.with(guild, |guild| guild.spare_ids.pop_front());
        let id = id.ok_or_else(|| PortError::refused("this roster has no id for a new role"))?;
        let role = GuildRole { id, name: name.to_owned(), color };
        self.add_role(guild, role.clone());
        Ok(role)
    }

    async fn edit_role(&self, guild: &GuildId, role: &GuildRole<T>) -> Result<(), PortError> {
        self.add_role(guild, role.clone());
        Ok(())
    }
}
