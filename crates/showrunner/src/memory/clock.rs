use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use event_listener::Event;

use super::lock;
use crate::{Clock, UnixMillis};

/// A [`Clock`] that moves only when told to. Clones share their time.
///
/// Moving it only wakes a spawned scheduler, which acts when the runtime next polls it. A test that
/// needs the work done calls [`run_due`](crate::Showrunner::run_due) after each move instead.
///
/// ```
/// use std::time::{Duration, UNIX_EPOCH};
/// use showrunner::{Clock, ManualClock};
///
/// let clock = ManualClock::new(UNIX_EPOCH);
/// clock.advance(Duration::from_secs(15));
/// assert_eq!(clock.now(), UNIX_EPOCH + Duration::from_secs(15));
/// ```
#[derive(Debug, Clone)]
pub struct ManualClock {
    now: Arc<Mutex<SystemTime>>,
    moved: Arc<Event>,
}

impl ManualClock {
    /// A clock that stands at `now`.
    pub fn new(now: SystemTime) -> Self {
        Self { now: Arc::new(Mutex::new(now)), moved: Arc::default() }
    }

    /// Moves the clock on by whole milliseconds, and wakes the sleepers whose time has come.
    pub fn advance(&self, duration: Duration) {
        self.advance_to(UnixMillis::from(self.now()).plus(duration).into());
    }

    /// Moves the clock on to `time`. It never goes back.
    pub fn advance_to(&self, time: SystemTime) {
        let mut now = lock(&self.now);
        *now = time.max(*now);
        drop(now);
        self.moved.notify(usize::MAX);
    }
}

impl Clock for ManualClock {
    fn now(&self) -> SystemTime {
        *lock(&self.now)
    }

    async fn sleep_until(&self, deadline: SystemTime) {
        loop {
            let moved = self.moved.listen();
            if self.now() >= deadline {
                return;
            }
            moved.await;
        }
    }
}
