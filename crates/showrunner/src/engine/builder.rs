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
use crate::{AnyStore, Clock, SystemClock, Version};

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
            announcer,
            roster,
            clock: Arc::new(Timekeeper::new(SystemClock)),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            beacon: None,
            seeded: None,
            #[cfg(feature = "rotation")]
            rotation_orders: Vec::new(),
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
