//! Turns a panic or a hang in a bot's own code into a failure that may pass.
//!
//! A panic is a bug that one guild's data set off, and a restart would meet it again. Backing that
//! record off keeps the others going, and loses nothing once the bug is fixed.

use std::future;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{Either, select};

use super::timekeeper::Timekeeper;
use crate::port::{DynAnnouncer, DynRoster};
use crate::{
    Announcement, AnyStore, ChannelId, Commit, Due, GuildId, GuildMember, GuildRole, Key,
    PortError, Record, Store, TroubleCause, UnixMillis,
};

type Reply<R = ()> = Result<R, PortError>;

/// What every call of a port goes through.
#[derive(Clone)]
pub(crate) struct Guard {
    pub(super) clock: Arc<Timekeeper>,
    pub(super) deadline: Duration,
}

impl Guard {
    /// Makes a call of `who`, such as "the roster", and drops it at the deadline.
    pub(crate) async fn call<R, F: Future<Output = Reply<R>>>(
        self,
        who: &str,
        call: impl FnOnce() -> F,
    ) -> Reply<R> {
        let call = AssertUnwindSafe(async { call().await }).catch_unwind();
        // Lazy, so that a call which answers at once starts no timer.
        let deadline = async {
            self.clock.timer(UnixMillis::from(self.clock.now()).plus(self.deadline)).await;
        };
        match select(pin!(call), pin!(deadline)).await {
            Either::Left((reply, _)) => reply.unwrap_or_else(|_| Err(panicked(who))),
            Either::Right(_) => {
                let message = format!("{who} gave no answer in {:?}", self.deadline);
                Err(PortError::retry(message).because(TroubleCause::Unanswered))
            }
        }
    }
}

/// Runs code that calls `who` and does not wait, such as a custom rotation order.
pub(crate) fn contain<R>(who: &str, run: impl FnOnce() -> R) -> Reply<R> {
    catch_unwind(AssertUnwindSafe(run)).map_err(|_| panicked(who))
}

/// Leaves the panic's own text out: hosts read this, and it may quote a role or a reveal.
pub(super) fn panicked(who: &str) -> PortError {
    PortError::retry(format!("{who} panicked; tell whoever runs the bot"))
        .because(TroubleCause::Panicked)
}

/// A port behind a [`Guard`].
pub(crate) struct Guarded<Port>(pub(super) Port, pub(super) Guard);

const STORE: &str = "the store";
const ANNOUNCER: &str = "the announcer";
const ROSTER: &str = "the roster";

impl Store for Guarded<AnyStore> {
    async fn load(&self, key: &Key) -> Reply<Option<Record>> {
        self.1.clone().call(STORE, || self.0.load(key)).await
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Reply<Vec<Record>> {
        self.1.clone().call(STORE, || self.0.list(guild, kind)).await
    }

    async fn commit(&self, commit: &Commit) -> Reply {
        self.1.clone().call(STORE, || self.0.commit(commit)).await
    }

    async fn due(&self, limit: usize) -> Reply<Vec<Due>> {
        self.1.clone().call(STORE, || self.0.due(limit)).await
    }

    async fn guilds(&self, after: Option<&GuildId>, limit: usize) -> Reply<Vec<GuildId>> {
        self.1.clone().call(STORE, || self.0.guilds(after, limit)).await
    }

    async fn search(&self, kinds: &[&str], text: &str) -> Reply<Vec<Record>> {
        self.1.clone().call(STORE, || self.0.search(kinds, text)).await
    }

    /// This one may take for ever. After a panic the scheduler's next poll stands in for it.
    async fn wait_for_work(&self) {
        if AssertUnwindSafe(self.0.wait_for_work()).catch_unwind().await.is_err() {
            future::pending::<()>().await;
        }
    }
}

impl<P, T> Guarded<&dyn DynAnnouncer<P, T>> {
    pub(crate) async fn announce(self, announcement: &Announcement<P, T>) -> Reply {
        self.1.call(ANNOUNCER, || self.0.announce(announcement)).await
    }

    pub(crate) async fn check_channel(self, guild: &GuildId, channel: &ChannelId) -> Reply {
        self.1.call(ANNOUNCER, || self.0.check_channel(guild, channel)).await
    }
}

impl<P, T> Guarded<&dyn DynRoster<P, T>> {
    pub(crate) async fn members(self, guild: &GuildId) -> Reply<Vec<GuildMember<P, T>>> {
        self.1.call(ROSTER, || self.0.members(guild)).await
    }

    #[cfg(feature = "castlist")]
    pub(crate) async fn members_including(
        self,
        guild: &GuildId,
        players: &[P],
    ) -> Reply<Vec<GuildMember<P, T>>> {
        self.1.call(ROSTER, || self.0.members_including(guild, players)).await
    }

    pub(crate) async fn has_left(self, guild: &GuildId, player: &P) -> Reply<bool> {
        self.1.call(ROSTER, || self.0.has_left(guild, player)).await
    }

    pub(crate) async fn grant(self, guild: &GuildId, player: &P, role: &T) -> Reply {
        self.1.call(ROSTER, || self.0.grant(guild, player, role)).await
    }

    pub(crate) async fn revoke(self, guild: &GuildId, player: &P, role: &T) -> Reply {
        self.1.call(ROSTER, || self.0.revoke(guild, player, role)).await
    }

    pub(crate) async fn roles(self, guild: &GuildId) -> Reply<Vec<GuildRole<T>>> {
        self.1.call(ROSTER, || self.0.roles(guild)).await
    }

    pub(crate) async fn create_role(
        self,
        guild: &GuildId,
        name: &str,
        color: Option<u32>,
    ) -> Reply<GuildRole<T>> {
        self.1.call(ROSTER, || self.0.create_role(guild, name, color)).await
    }

    pub(crate) async fn edit_role(self, guild: &GuildId, role: &GuildRole<T>) -> Reply {
        self.1.call(ROSTER, || self.0.edit_role(guild, role)).await
    }

    pub(crate) async fn check_roles(self, guild: &GuildId, roles: &[T]) -> Reply {
        self.1.call(ROSTER, || self.0.check_roles(guild, roles)).await
    }

    pub(crate) async fn check_host(self, guild: &GuildId, host: &P, roles: &[T]) -> Reply {
        self.1.call(ROSTER, || self.0.check_host(guild, host, roles)).await
    }

    pub(crate) async fn check_appointed_host(
        self,
        guild: &GuildId,
        host: &P,
        roles: &[T],
    ) -> Reply {
        self.1.call(ROSTER, || self.0.check_appointed_host(guild, host, roles)).await
    }

    pub(crate) fn has_roles(self) -> bool {
        self.0.has_roles()
    }
}
