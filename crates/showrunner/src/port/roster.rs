use std::future;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::{GuildId, PortError};

/// Reads a guild's members, and changes their roles. A tribe's id is the id of its role.
///
/// [`MemoryRoster`](crate::MemoryRoster) is one to copy. Every roster behaves like this:
///
/// ```
#[doc = scene!(roles)]
/// roster.grant(&guild, &ana, &dune).await?;
/// roster.revoke(&guild, &ana, &reef).await?;
/// roster.revoke(&guild, &ana, &reef).await?; // After a crash, a change may be made again.
///
/// let members = roster.members(&guild).await?;
/// assert_eq!(members.iter().find(|member| member.id == ana).unwrap().roles, [dune]);
/// # Ok(()) }
/// ```
pub trait Roster<P, T>: Send + Sync + 'static {
    /// Every member. A partial list would leave players out of a draw: fail instead.
    fn members(
        &self,
        guild: &GuildId,
    ) -> impl Future<Output = Result<Vec<GuildMember<P, T>>, PortError>> + Send;

    /// At least those of `players` who are members. It is asked before they are placed or voted
    /// out, so a roster that may not list a guild can fetch them one by one. By default it is
    /// [`members`](Self::members).
    fn members_including(
        &self,
        guild: &GuildId,
        players: &[P],
    ) -> impl Future<Output = Result<Vec<GuildMember<P, T>>, PortError>> + Send {
        let _ = players;
        self.members(guild)
    }

    /// Whether `player` is known to have left the guild. Games then give up their seat.
    ///
    /// A roster that cannot tell answers `false`, as this does by default. A failure counts as
    /// `false` too.
    fn has_left(
        &self,
        guild: &GuildId,
        player: &P,
    ) -> impl Future<Output = Result<bool, PortError>> + Send {
        let _ = (guild, player);
        future::ready(Ok(false))
    }

    /// Gives `player` the role, and succeeds if they already hold it.
    fn grant(
        &self,
        guild: &GuildId,
        player: &P,
        role: &T,
    ) -> impl Future<Output = Result<(), PortError>> + Send;

    /// Takes the role from `player`, and succeeds if they do not hold it.
    fn revoke(
        &self,
        guild: &GuildId,
        player: &P,
        role: &T,
    ) -> impl Future<Output = Result<(), PortError>> + Send;

    /// How the guild's roles look. A role that is not listed is shown by its id.
    fn roles(
        &self,
        guild: &GuildId,
    ) -> impl Future<Output = Result<Vec<GuildRole<T>>, PortError>> + Send {
        let _ = guild;
        async { Ok(Vec::new()) }
    }

    /// Says why granting or revoking any of `roles` would be refused. It is asked before a swap is
    /// planned, started or undone, players are placed, or a rotation with a holder's role opens.
    fn check_roles(
        &self,
        guild: &GuildId,
        roles: &[T],
    ) -> impl Future<Output = Result<(), PortError>> + Send {
        let _ = (guild, roles);
        future::ready(Ok(()))
    }

    /// Says why `host` may no longer have `roles` granted or revoked in their name.
    ///
    /// The use cases ask only before a planned swap starts by itself. Everything else starts with a
    /// call from the bot, which checks its user first. It does not say who is a host: that is
    /// [`Builder::hosts`](crate::Builder::hosts).
    fn check_host(
        &self,
        guild: &GuildId,
        host: &P,
        roles: &[T],
    ) -> impl Future<Output = Result<(), PortError>> + Send {
        let _ = (guild, host, roles);
        future::ready(Ok(()))
    }

    /// Takes the place of [`check_host`](Self::check_host) when the bot has its own
    /// [rule for hosts](crate::Builder::hosts). It should still keep `host` from handing out more
    /// than they may, but not ask whether they are a host by the service's standards.
    fn check_appointed_host(
        &self,
        guild: &GuildId,
        host: &P,
        roles: &[T],
    ) -> impl Future<Output = Result<(), PortError>> + Send {
        self.check_host(guild, host, roles)
    }

    /// Whether tribes are roles that members hold. If not, the castlist is the only truth: no role
    /// is changed, [`members`](Self::members) gives only names and pictures, and it may be refused.
    /// [`CastlistOnly`](crate::CastlistOnly) is such a roster.
    fn has_roles(&self) -> bool {
        true
    }
}

/// Someone in a guild. Make one with [`new`](Self::new), then set what else is known.
///
/// ```
/// let jeff = showrunner::GuildMember::new(1, "Jeff", ["Reef", "Dune"]).host(true);
/// assert!(jeff.is_host && !jeff.is_bot);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GuildMember<P, T> {
    /// Who it is.
    pub id: P,
    /// The name to show.
    pub name: String,
    /// Every role they hold, tribes or not.
    pub roles: Vec<T>,
    /// Bots are never dealt in.
    pub is_bot: bool,
    /// Nor are hosts, who often hold every tribe's role to read its channels.
    pub is_host: bool,
    /// The address of their picture.
    pub avatar: Option<String>,
    /// When they joined the guild.
    pub joined_at: Option<SystemTime>,
}

impl<P, T> GuildMember<P, T> {
    /// A person who is no host.
    pub fn new(id: P, name: impl Into<String>, roles: impl IntoIterator<Item = T>) -> Self {
        Self {
            id,
            name: name.into(),
            roles: roles.into_iter().collect(),
            is_bot: false,
            is_host: false,
            avatar: None,
            joined_at: None,
        }
    }

    /// Says whether they are a bot.
    #[must_use]
    pub fn bot(self, is_bot: bool) -> Self {
        Self { is_bot, ..self }
    }

    /// Says whether they are a host.
    #[must_use]
    pub fn host(self, is_host: bool) -> Self {
        Self { is_host, ..self }
    }

    /// Gives the address of their picture.
    #[must_use]
    pub fn avatar(self, url: impl Into<String>) -> Self {
        Self { avatar: Some(url.into()), ..self }
    }

    /// Says when they joined the guild.
    #[must_use]
    pub fn joined_at(self, time: SystemTime) -> Self {
        Self { joined_at: Some(time), ..self }
    }
}

/// How a role looks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GuildRole<T> {
    /// Which role.
    pub id: T,
    /// The name to show.
    pub name: String,
    /// Its colour as `0xRRGGBB`.
    pub color: Option<u32>,
}

impl<T> GuildRole<T> {
    /// A role with no colour.
    pub fn new(id: T, name: impl Into<String>) -> Self {
        Self { id, name: name.into(), color: None }
    }
}
