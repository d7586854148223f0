//! Object-safe twins of the ports, so that `Showrunner` needs no type parameter for each.

use std::fmt;
use std::sync::Arc;
use std::time::SystemTime;

use futures_util::future::BoxFuture;

use crate::{
    Announcement, Announcer, ChannelId, Clock, Commit, Due, GuildId, GuildMember, GuildRole, Key,
    PortError, Record, Roster, Store,
};

type Reply<'a, R = ()> = BoxFuture<'a, Result<R, PortError>>;

/// Any [`Store`], for a bot that chooses one at run time. Clones share it.
///
/// ```
/// use showrunner::{AnyStore, MemoryStore};
///
/// let stores: Vec<AnyStore> = vec![AnyStore::new(MemoryStore::new())];
/// ```
#[derive(Clone)]
pub struct AnyStore(Arc<dyn DynStore>);

impl AnyStore {
    /// Hides the type of `store`.
    pub fn new(store: impl Store) -> Self {
        Self(Arc::new(store))
    }
}

impl fmt::Debug for AnyStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyStore").finish_non_exhaustive()
    }
}

impl Store for AnyStore {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        self.0.load(key).await
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        self.0.list(guild, kind).await
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        self.0.commit(commit).await
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        self.0.due(limit).await
    }

    async fn guilds(
        &self,
        after: Option<&GuildId>,
        limit: usize,
    ) -> Result<Vec<GuildId>, PortError> {
        self.0.guilds(after, limit).await
    }

    async fn search(&self, kinds: &[&str], text: &str) -> Result<Vec<Record>, PortError> {
        self.0.search(kinds, text).await
    }

    async fn wait_for_work(&self) {
        self.0.wait_for_work().await;
    }
}

trait DynStore: Send + Sync {
    fn load<'a>(&'a self, key: &'a Key) -> Reply<'a, Option<Record>>;
    fn list<'a>(&'a self, guild: &'a GuildId, kind: Option<&'a str>) -> Reply<'a, Vec<Record>>;
    fn commit<'a>(&'a self, commit: &'a Commit) -> Reply<'a>;
    fn due(&self, limit: usize) -> Reply<'_, Vec<Due>>;
    fn guilds<'a>(&'a self, after: Option<&'a GuildId>, limit: usize) -> Reply<'a, Vec<GuildId>>;
    fn search<'a>(&'a self, kinds: &'a [&'a str], text: &'a str) -> Reply<'a, Vec<Record>>;
    fn wait_for_work(&self) -> BoxFuture<'_, ()>;
}

impl<S: Store> DynStore for S {
    fn load<'a>(&'a self, key: &'a Key) -> Reply<'a, Option<Record>> {
        Box::pin(Store::load(self, key))
    }

    fn list<'a>(&'a self, guild: &'a GuildId, kind: Option<&'a str>) -> Reply<'a, Vec<Record>> {
        Box::pin(Store::list(self, guild, kind))
    }

    fn commit<'a>(&'a self, commit: &'a Commit) -> Reply<'a> {
        Box::pin(Store::commit(self, commit))
    }

    fn due(&self, limit: usize) -> Reply<'_, Vec<Due>> {
        Box::pin(Store::due(self, limit))
    }

    fn guilds<'a>(&'a self, after: Option<&'a GuildId>, limit: usize) -> Reply<'a, Vec<GuildId>> {
        Box::pin(Store::guilds(self, after, limit))
    }

    fn search<'a>(&'a self, kinds: &'a [&'a str], text: &'a str) -> Reply<'a, Vec<Record>> {
        Box::pin(Store::search(self, kinds, text))
    }

    fn wait_for_work(&self) -> BoxFuture<'_, ()> {
        Box::pin(Store::wait_for_work(self))
    }
}

pub(crate) trait DynAnnouncer<P, T>: Send + Sync {
    fn announce<'a>(&'a self, announcement: &'a Announcement<P, T>) -> Reply<'a>;
    fn check_channel<'a>(&'a self, guild: &'a GuildId, channel: &'a ChannelId) -> Reply<'a>;
}

impl<P: 'static, T: 'static, A: Announcer<P, T>> DynAnnouncer<P, T> for A {
    fn announce<'a>(&'a self, announcement: &'a Announcement<P, T>) -> Reply<'a> {
        Box::pin(Announcer::announce(self, announcement))
    }

    fn check_channel<'a>(&'a self, guild: &'a GuildId, channel: &'a ChannelId) -> Reply<'a> {
        Box::pin(Announcer::check_channel(self, guild, channel))
    }
}

pub(crate) trait DynRoster<P, T>: Send + Sync {
    fn members<'a>(&'a self, guild: &'a GuildId) -> Reply<'a, Vec<GuildMember<P, T>>>;
    #[cfg(feature = "castlist")]
    fn members_including<'a>(
        &'a self,
        guild: &'a GuildId,
        players: &'a [P],
    ) -> Reply<'a, Vec<GuildMember<P, T>>>;
    fn has_left<'a>(&'a self, guild: &'a GuildId, player: &'a P) -> Reply<'a, bool>;
    fn grant<'a>(&'a self, guild: &'a GuildId, player: &'a P, role: &'a T) -> Reply<'a>;
    fn revoke<'a>(&'a self, guild: &'a GuildId, player: &'a P, role: &'a T) -> Reply<'a>;
    fn roles<'a>(&'a self, guild: &'a GuildId) -> Reply<'a, Vec<GuildRole<T>>>;
    fn check_roles<'a>(&'a self, guild: &'a GuildId, roles: &'a [T]) -> Reply<'a>;
    fn check_host<'a>(&'a self, guild: &'a GuildId, host: &'a P, roles: &'a [T]) -> Reply<'a>;
    fn check_appointed_host<'a>(
        &'a self,
        guild: &'a GuildId,
        host: &'a P,
        roles: &'a [T],
    ) -> Reply<'a>;
    fn has_roles(&self) -> bool;
}

impl<P: 'static, T: 'static, R: Roster<P, T>> DynRoster<P, T> for R {
    fn members<'a>(&'a self, guild: &'a GuildId) -> Reply<'a, Vec<GuildMember<P, T>>> {
        Box::pin(Roster::members(self, guild))
    }

    #[cfg(feature = "castlist")]
    fn members_including<'a>(
        &'a self,
        guild: &'a GuildId,
        players: &'a [P],
    ) -> Reply<'a, Vec<GuildMember<P, T>>> {
        Box::pin(Roster::members_including(self, guild, players))
    }

    fn has_left<'a>(&'a self, guild: &'a GuildId, player: &'a P) -> Reply<'a, bool> {
        Box::pin(Roster::has_left(self, guild, player))
    }

    fn grant<'a>(&'a self, guild: &'a GuildId, player: &'a P, role: &'a T) -> Reply<'a> {
        Box::pin(Roster::grant(self, guild, player, role))
    }

    fn revoke<'a>(&'a self, guild: &'a GuildId, player: &'a P, role: &'a T) -> Reply<'a> {
        Box::pin(Roster::revoke(self, guild, player, role))
    }

    fn roles<'a>(&'a self, guild: &'a GuildId) -> Reply<'a, Vec<GuildRole<T>>> {
        Box::pin(Roster::roles(self, guild))
    }

    fn check_roles<'a>(&'a self, guild: &'a GuildId, roles: &'a [T]) -> Reply<'a> {
        Box::pin(Roster::check_roles(self, guild, roles))
    }

    fn check_host<'a>(&'a self, guild: &'a GuildId, host: &'a P, roles: &'a [T]) -> Reply<'a> {
        Box::pin(Roster::check_host(self, guild, host, roles))
    }

    fn check_appointed_host<'a>(
        &'a self,
        guild: &'a GuildId,
        host: &'a P,
        roles: &'a [T],
    ) -> Reply<'a> {
        Box::pin(Roster::check_appointed_host(self, guild, host, roles))
    }

    fn has_roles(&self) -> bool {
        Roster::has_roles(self)
    }
}

pub(crate) trait DynClock: Send + Sync {
    fn now(&self) -> SystemTime;
    fn sleep_until(&self, deadline: SystemTime) -> BoxFuture<'_, ()>;
}

impl<C: Clock> DynClock for C {
    fn now(&self) -> SystemTime {
        Clock::now(self)
    }

    fn sleep_until(&self, deadline: SystemTime) -> BoxFuture<'_, ()> {
        Box::pin(Clock::sleep_until(self, deadline))
    }
}
