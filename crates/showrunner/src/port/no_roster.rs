use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{GuildId, GuildMember, Id, PortError, Roster};

/// The roster of a bot that hands out no roles: one for Avalon, or for rotations that are only
/// announced.
///
/// ```
/// use showrunner::{MemoryAnnouncer, MemoryStore, NoRole, NoRoster, Showrunner};
///
/// let show: Showrunner<u64, NoRole> =
///     Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), NoRoster).build();
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct NoRoster;

/// The type of role ids that goes with [`NoRoster`]. It has no values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum NoRole {}

impl fmt::Display for NoRole {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

impl<P: Id> Roster<P, NoRole> for NoRoster {
    async fn members(&self, _: &GuildId) -> Result<Vec<GuildMember<P, NoRole>>, PortError> {
        Err(PortError::refused("this bot has no roster to list members from; give it one"))
    }

    async fn grant(&self, _: &GuildId, _: &P, role: &NoRole) -> Result<(), PortError> {
        match *role {}
    }

    async fn revoke(&self, _: &GuildId, _: &P, role: &NoRole) -> Result<(), PortError> {
        match *role {}
    }
}
