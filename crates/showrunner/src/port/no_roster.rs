use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{GuildId, GuildMember, Id, PortError, Roster};

/// The roster of a bot that hands out no roles: one for Avalon, or for rotations that are only
/// announced. It has no tribe ids, so for seasons and swaps wrap it in [`CastlistOnly`].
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

/// No text is one. It lets `NoRole` stand where ids are read from text.
impl FromStr for NoRole {
    type Err = PortError;

    fn from_str(_: &str) -> Result<Self, PortError> {
        Err(PortError::refused("this bot has no roles"))
    }
}

impl<P: Id> Roster<P, NoRole> for NoRoster {
    fn has_roles(&self) -> bool {
        false
    }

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

/// The roster of a bot that has tribes but no roles. The castlist is then the only truth about who
/// is on which tribe, and a tribe's id is whatever the bot likes.
///
/// It wraps [`NoRoster`], or a roster that lists members and so gives their names and pictures.
/// Players come in through [`seat_player`](crate::Showrunner::seat_player).
///
/// ```
/// use showrunner::*;
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let (guild, roster) = (GuildId::new("island"), CastlistOnly::new(NoRoster));
/// let show = Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), roster).build();
/// show.add_tribe(&guild, &'A', None).await?;
/// for (id, name) in (1..).zip(["Ana", "Bo", "Cy", "Dee"]) {
///     show.seat_player(&guild, &GuildMember::new(id, name, []), &'A').await?;
/// }
///
/// let swap = SwapRequest::new(0, ChannelId::new("camp"), ['B', 'C']).archive_name("Day One");
/// show.start_swap(&guild, &swap.pace(std::time::Duration::ZERO)).await?;
/// show.run_until_idle().await?;
/// assert_eq!(show.castlists(&guild).await?.lineup().members(&'B').count(), 2);
/// # Ok(()) }
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct CastlistOnly<R = NoRoster>(R);

impl<R> CastlistOnly<R> {
    /// Takes names and pictures from `members`, if it can list them.
    pub fn new(members: R) -> Self {
        Self(members)
    }
}

fn no_roles() -> PortError {
    PortError::refused("this bot has no roles to hand out")
}

impl<P: Id, T: Id, R: Roster<P, NoRole>> Roster<P, T> for CastlistOnly<R> {
    fn has_roles(&self) -> bool {
        false
    }

    async fn members(&self, guild: &GuildId) -> Result<Vec<GuildMember<P, T>>, PortError> {
        let retyped = |member| {
            let GuildMember { id, name, roles: _, is_bot, is_host, avatar, joined_at } = member;
            GuildMember { id, name, roles: Vec::new(), is_bot, is_host, avatar, joined_at }
        };
        Ok(self.0.members(guild).await?.into_iter().map(retyped).collect())
    }

    async fn has_left(&self, guild: &GuildId, player: &P) -> Result<bool, PortError> {
        self.0.has_left(guild, player).await
    }

    async fn grant(&self, _: &GuildId, _: &P, _: &T) -> Result<(), PortError> {
        Err(no_roles())
    }

    async fn revoke(&self, _: &GuildId, _: &P, _: &T) -> Result<(), PortError> {
        Err(no_roles())
    }

    async fn check_roles(&self, _: &GuildId, roles: &[T]) -> Result<(), PortError> {
        if roles.is_empty() { Ok(()) } else { Err(no_roles()) }
    }

    async fn check_host(&self, guild: &GuildId, host: &P, _: &[T]) -> Result<(), PortError> {
        self.0.check_host(guild, host, &[]).await
    }

    async fn check_appointed_host(
        &self,
        guild: &GuildId,
        host: &P,
        _: &[T],
    ) -> Result<(), PortError> {
        self.0.check_appointed_host(guild, host, &[]).await
    }
}
