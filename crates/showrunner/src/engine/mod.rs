//! What all the use cases share: transactions, leases, outboxes and the scheduler.

mod backup;
mod builder;
mod damage;
mod envelope;
mod forget;
mod guard;
mod health;
mod inspection;
mod kind;
mod lease;
mod line;
mod outbox;
mod scheduler;
mod stuck;
mod task;
mod timekeeper;
mod transaction;
mod trouble;
mod turn;
mod upkeep;
mod watch;
mod whole_store;
mod worker;
mod workload;

use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use event_listener::Event;
use rand::SeedableRng;
use rand::rngs::StdRng;

pub use backup::{BackupError, MAX_BACKUP_BYTES};
pub use builder::Builder;
pub use damage::{DamagedRecord, SetAsideRecord};
pub(crate) use envelope::{Schedule, State};
pub use forget::Forgotten;
pub(crate) use guard::contain;
use guard::{Guard, Guarded};
pub use health::{Health, TroubledRecord};
pub(crate) use kind::Kind;
pub(crate) use lease::Lease;
pub use outbox::{Backlog, BacklogStep, OutboxId};
pub(crate) use outbox::{Effect, IfRefused};
pub use stuck::{StuckWork, Work};
#[doc(hidden)]
pub use task::off_thread;
pub(crate) use transaction::Transaction;
pub use trouble::{Trouble, TroubleCause};
pub use whole_store::StoreReport;

use crate::memory::lock;
use crate::port::{DynAnnouncer, DynRoster};
use crate::{
    Announcer, AnyStore, GuildId, GuildMember, GuildRole, Id, PortError, Roster, Store, UnixMillis,
};

/// The use cases, over a bot's ports. `P` is the id of a player, and `T` that of a tribe or role.
///
/// Clones are cheap and share everything. Every game lives in the store, so any number of
/// processes can serve one.
///
/// ```
/// use showrunner::{MemoryAnnouncer, MemoryRoster, MemoryStore, Showrunner};
///
/// let (announcer, roster) = (MemoryAnnouncer::new(), MemoryRoster::<u64, u64>::new());
/// let show = Showrunner::builder(MemoryStore::new(), announcer, roster.clone()).build();
/// ```
///
/// The methods' examples start from such a `show` and `roster`, or use
/// [`NoRoster`](crate::NoRoster) if they need no roles. `guild` is a [`GuildId`] and `channel` a
/// [`ChannelId`](crate::ChannelId). Players (`ana`, `bo`, `cy`, `dee`, `host`) and roles (`reef`,
/// `dune`, `ember`, `tide`) are `u64`s.
#[derive(Clone)]
pub struct Showrunner<P, T>(Arc<Shared<P, T>>);

struct Shared<P, T> {
    store: AnyStore,
    /// Where this process's transactions wait for their turn on a record.
    lines: line::Lines<crate::Key>,
    announcer: Box<dyn DynAnnouncer<P, T>>,
    roster: Box<dyn DynRoster<P, T>>,
    clock: Arc<timekeeper::Timekeeper>,
    #[cfg(all(feature = "castlist", feature = "swap"))]
    beacon: Option<Box<dyn crate::swaps::DynBeacon>>,
    /// `None` takes each generator from the system.
    seeded: Option<Mutex<StdRng>>,
    #[cfg(feature = "rotation")]
    rotation_orders: crate::rotations::CustomOrders<P>,
    host_rule: Option<crate::hosts::HostRule<P, T>>,
    hooks: Vec<crate::events::Hook<P, T>>,
    lease: Duration,
    poll_interval: Duration,
    call_deadline: Duration,
    width: usize,
    process_name: Option<String>,
    /// Tells this run's leases from those of an earlier run under the same name.
    run: i64,
    /// Fired by every commit of this process that may change what is due.
    changed: Event,
    watches: watch::Watches,
    #[cfg(all(feature = "castlist", feature = "swap"))]
    plans: crate::swaps::PlanCache,
}

impl<P, T> Shared<P, T> {
    fn guard(&self) -> Guard {
        Guard { clock: Arc::clone(&self.clock), deadline: self.call_deadline }
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Begins with the three ports that have no default.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner::{ManualClock, MemoryAnnouncer, MemoryStore, NoRole, NoRoster, Showrunner};
    ///
    /// let builder = Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), NoRoster);
    /// let show: Showrunner<u64, NoRole> = builder.clock(ManualClock::new(UNIX_EPOCH)).build();
    /// assert_eq!(show.now(), UNIX_EPOCH);
    /// ```
    pub fn builder(
        store: impl Store,
        announcer: impl Announcer<P, T>,
        roster: impl Roster<P, T>,
    ) -> Builder<P, T> {
        Builder::new(AnyStore::new(store), Box::new(announcer), Box::new(roster))
    }

    /// The time on its clock.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// let deadline = show.now() + Duration::from_secs(60);
    /// clock.advance(Duration::from_secs(60)); // The ManualClock that `show` was built with.
    /// assert_eq!(show.now(), deadline);
    /// # Ok(()) }
    /// ```
    pub fn now(&self) -> SystemTime {
        self.now_millis().into()
    }

    pub(crate) fn now_millis(&self) -> UnixMillis {
        self.0.clock.now().into()
    }

    pub(crate) fn store(&self) -> &AnyStore {
        &self.0.store
    }

    /// What a call of the bot's own code has to go through. The ports below already do.
    pub(crate) fn guard(&self) -> Guard {
        self.0.guard()
    }

    pub(crate) fn announcer(&self) -> Guarded<&dyn DynAnnouncer<P, T>> {
        Guarded(&*self.0.announcer, self.guard())
    }

    pub(crate) fn roster(&self) -> Guarded<&dyn DynRoster<P, T>> {
        Guarded(&*self.0.roster, self.guard())
    }

    #[cfg(all(feature = "castlist", feature = "swap"))]
    pub(crate) fn plans(&self) -> &crate::swaps::PlanCache {
        &self.0.plans
    }

    #[cfg(all(feature = "castlist", feature = "swap"))]
    pub(crate) fn beacon(&self) -> Option<&dyn crate::swaps::DynBeacon> {
        self.0.beacon.as_deref()
    }

    /// Whether it was given a [`Builder::beacon`], so that a verifiable draw can use drand.
    ///
    /// ```
    /// # use showrunner::*;
    /// let builder = Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), NoRoster);
    /// let show: Showrunner<u64, NoRole> = builder.beacon(MemoryBeacon::new()).build();
    /// assert!(show.has_beacon());
    /// ```
    #[cfg(all(feature = "castlist", feature = "swap"))]
    pub fn has_beacon(&self) -> bool {
        self.beacon().is_some()
    }

    #[cfg(feature = "rotation")]
    pub(crate) fn rotation_orders(&self) -> &crate::rotations::CustomOrders<P> {
        &self.0.rotation_orders
    }

    pub(crate) fn host_rule(&self) -> Option<&crate::hosts::HostRule<P, T>> {
        self.0.host_rule.as_ref()
    }

    pub(crate) fn hooks(&self) -> &[crate::events::Hook<P, T>] {
        &self.0.hooks
    }

    /// Whether its roster [has roles](Roster::has_roles). A front end offers none if not.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// assert!(!show.has_roles()); // It was built with NoRoster.
    /// # Ok(()) }
    /// ```
    pub fn has_roles(&self) -> bool {
        self.roster().has_roles()
    }

    /// Every member of a guild, from the roster, with the bot's own [hosts](Builder::hosts) marked.
    ///
    /// ```
    #[doc = scene!(roles)]
    /// let mut members = show.members(&guild).await?;
    /// members.retain(|member| member.roles.contains(&reef));
    /// assert_eq!(members.iter().map(|member| member.id).collect::<Vec<_>>(), [ana, bo]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// Whatever the roster reports.
    pub async fn members(&self, guild: &GuildId) -> Result<Vec<GuildMember<P, T>>, PortError> {
        let mut members = self.roster().members(guild).await?;
        for member in &mut members {
            member.is_host = self.is_host(guild, member);
        }
        Ok(members)
    }

    /// How a guild's roles look, from the roster.
    ///
    /// ```
    #[doc = scene!(roles)]
    /// let roles = show.roles(&guild).await?;
    /// assert_eq!(roles.iter().find(|role| role.id == reef).unwrap().name, "Reef");
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// Whatever the roster reports.
    pub async fn roles(&self, guild: &GuildId) -> Result<Vec<GuildRole<T>>, PortError> {
        self.roster().roles(guild).await
    }

    /// A generator for one draw. Unlike a thread's, it can be held across an `await`.
    pub(crate) fn rng(&self) -> StdRng {
        match &self.0.seeded {
            Some(seeded) => StdRng::from_rng(&mut *lock(seeded)),
            None => rand::make_rng(),
        }
    }
}

impl<P, T> fmt::Debug for Showrunner<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Showrunner")
            .field("process_name", &self.0.process_name)
            .field("lease", &self.0.lease)
            .finish_non_exhaustive()
    }
}
