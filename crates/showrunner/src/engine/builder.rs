use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use event_listener::Event;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::guard::Guarded;
use super::timekeeper::Timekeeper;
use super::watch::Watches;
use super::{Shared, Showrunner};
use crate::port::{DynAnnouncer, DynRoster};
use crate::{AnyStore, Clock, Error, GameEvent, GuildId, GuildMember, Id, SystemClock, Version};

/// Shorter leases and polls would spend the store's time on nothing else.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);

/// A lease that ended past the last time that can be stored would always be due for renewal.
const LONGEST_LEASE: Duration = Duration::from_hours(365 * 24);

/// The options of a [`Showrunner`], from [`Showrunner::builder`].
#[must_use]
pub struct Builder<P, T>(Shared<P, T>);

impl<P, T> Builder<P, T> {
    pub(super) fn new(
        store: AnyStore,
        announcer: Box<dyn DynAnnouncer<P, T>>,
        roster: Box<dyn DynRoster<P, T>>,
    ) -> Self {
        Self(Shared {
            store,
            lines: super::line::Lines::new(1),
            announcer,
            roster,
            clock: Arc::new(Timekeeper::new(SystemClock)),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            beacon: None,
            seeded: None,
            #[cfg(feature = "rotation")]
            rotation_orders: Vec::new(),
            host_rule: None,
            hooks: Vec::new(),
            lease: Duration::from_secs(30),
            poll_interval: Duration::from_secs(5),
            call_deadline: Duration::from_mins(5),
            width: 1024,
            process_name: None,
            run: Version::unique().get(),
            changed: Event::new(),
            watches: Watches::new(),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            plans: crate::swaps::PlanCache::new(),
        })
    }

    /// Uses `clock` in place of the [`SystemClock`].
    pub fn clock(mut self, clock: impl Clock) -> Self {
        self.0.clock = Arc::new(Timekeeper::new(clock));
        self
    }

    /// Lets verifiable draws take their randomness from drand. It needs the `drand` feature too.
    #[cfg(all(feature = "castlist", feature = "swap"))]
    pub fn beacon(mut self, beacon: impl crate::Beacon) -> Self {
        self.0.beacon = Some(Box::new(beacon));
        self
    }

    /// Makes every draw and deal follow from `seed`, for tests and demonstrations.
    ///
    /// Whoever knows the seed knows every secret. Without one, each draw is seeded by the system.
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.seeded = Some(Mutex::new(StdRng::seed_from_u64(seed)));
        self
    }

    /// How long the work of a process that died stays untouched: 30 s by default, and from 10 ms
    /// to a year.
    ///
    /// A live process renews its leases, so a slow call needs no longer one.
    pub fn lease(mut self, lease: Duration) -> Self {
        self.0.lease = lease.clamp(SHORTEST_INTERVAL, LONGEST_LEASE);
        self
    }

    /// How often an idle scheduler looks for work that it was not told of: 5 s by default, 10 ms
    /// at least. Work added by this process is seen at once.
    pub fn poll_interval(mut self, interval: Duration) -> Self {
        self.0.poll_interval = interval.max(SHORTEST_INTERVAL);
        self
    }

    /// How long a call of any port may take: five minutes by default, and from 10 ms to a year.
    ///
    /// A call that takes longer is dropped, and counts as a failure that may pass.
    pub fn call_deadline(mut self, deadline: Duration) -> Self {
        self.0.call_deadline = deadline.clamp(SHORTEST_INTERVAL, LONGEST_LEASE);
        self
    }

    /// How many ceremonies and games the scheduler makes a step of at once: 1,024 by default, and
    /// one at least. A step that has taken a second no longer counts.
    pub fn scheduler_width(mut self, width: usize) -> Self {
        self.0.width = width.max(1);
        self
    }

    /// Names this process, so that after a restart it takes its own leases back at once instead
    /// of waiting for them to expire.
    ///
    /// Give each process on a store a name of its own, such as its shard number. If two share
    /// one, nothing is lost, but a step may repeat when the second starts.
    pub fn process_name(mut self, name: impl Into<String>) -> Self {
        self.0.process_name = Some(name.into());
        self
    }

    /// Registers a bot's own order for the stored rotations that name it. Every process on a store
    /// needs the same ones.
    #[cfg(feature = "rotation")]
    pub fn rotation_order(mut self, order: impl crate::rotation::CustomOrder<P> + 'static) -> Self {
        self.0.rotation_orders.push(Arc::new(order));
        self
    }

    /// Says who is a host, in place of the front end and the roster. Their verdict is in the
    /// member's [`is_host`](GuildMember::is_host), so a rule can widen it, narrow it or ignore it.
    ///
    /// Hosts may use the hosts' commands, and are not dealt in by their roles. The rule is asked
    /// about every member before a swap, so it must be quick: keep what it needs in memory.
    ///
    /// ```
    /// use showrunner::*;
    ///
    /// const PRODUCERS: u64 = 77;
    /// let roster = MemoryRoster::<u64, u64>::new();
    /// let show = Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), roster)
    ///     .hosts(|_guild, member| member.roles.contains(&PRODUCERS))
    ///     .build();
    /// assert!(show.is_host(&GuildId::new(1), &GuildMember::new(5, "Jeff", [PRODUCERS])));
    /// ```
    pub fn hosts(
        mut self,
        rule: impl Fn(&GuildId, &GuildMember<P, T>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.0.host_rule = Some(Box::new(rule));
        self
    }

    /// Has the scheduler run `hook` for everything that is announced, once it is saved. The hook
    /// may call any use case, but must not wait for the scheduler, as `run_until_idle` does.
    ///
    /// A guild's events come one at a time, in order, and at least once: after a crash one comes
    /// again with the same [`key`](GameEvent::key). A ceremony's come after their message, and the
    /// others do not wait for theirs. A message with two audiences is two events.
    ///
    /// After a [`PortError::retry`](crate::PortError::retry), a panic or a call past its
    /// [deadline](Self::call_deadline), the event comes again later, to every hook, and up to 1,000
    /// wait behind it. Any other error is logged. Every process
    /// on a store needs the same hooks: one that has none raises no events, and drops any it finds.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let show = Showrunner::builder(MemoryStore::new(), announcer, roster)
    ///     .on_event(|show, news| async move {
    ///         // When a ceremony ends, the next episode begins.
    ///         if let Message::Ceremony { event: CeremonyEvent::Summary(_), .. } = news.message {
    ///             show.edit_castlists(&news.guild, |it| it.begin_episode(2)).await?;
    ///         }
    ///         Ok(())
    ///     })
    ///     .build();
    /// show.add_tribe(&guild, &reef, None).await?;
    /// show.start_swap(&guild, &request).await?;
    /// show.run_until_idle().await?;
    /// assert_eq!(show.castlists(&guild).await?.season().episode(), 2);
    /// # Ok(()) }
    /// ```
    pub fn on_event<F>(
        mut self,
        hook: impl Fn(Showrunner<P, T>, GameEvent<P, T>) -> F + Send + Sync + 'static,
    ) -> Self
    where
        P: Id,
        T: Id,
        F: Future<Output = Result<(), Error<P, T>>> + Send + 'static,
    {
        self.0.hooks.push(crate::events::Hook::new(hook));
        self
    }

    /// The finished value. Nothing is read or written until a use case is called.
    pub fn build(mut self) -> Showrunner<P, T> {
        self.0.store = AnyStore::new(Guarded(self.0.store.clone(), self.0.guard()));
        Showrunner(Arc::new(self.0))
    }
}

impl<P, T> fmt::Debug for Builder<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").finish_non_exhaustive()
    }
}
