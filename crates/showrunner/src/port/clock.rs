use std::time::{Duration, SystemTime};

use futures_timer::Delay;

/// Tells the time, and waits for it.
///
/// ```
/// # use std::time::{Duration, SystemTime, UNIX_EPOCH};
/// # use showrunner::{Clock, ManualClock};
/// /// Corrects a clock that is known to be slow.
/// struct Ahead<C>(C, Duration);
///
/// impl<C: Clock> Clock for Ahead<C> {
///     fn now(&self) -> SystemTime {
///         self.0.now() + self.1
///     }
///     async fn sleep_until(&self, deadline: SystemTime) {
///         self.0.sleep_until(deadline - self.1).await;
///     }
/// }
///
/// let lag = Duration::from_secs(2);
/// assert_eq!(Ahead(ManualClock::new(UNIX_EPOCH), lag).now(), UNIX_EPOCH + lag);
/// ```
pub trait Clock: Send + Sync + 'static {
    /// The time now. Processes that share a store must agree on it to well within a lease.
    fn now(&self) -> SystemTime;

    /// Completes once [`now`](Self::now) has reached `deadline`.
    fn sleep_until(&self, deadline: SystemTime) -> impl Future<Output = ()> + Send;
}

/// The system's clock, which is the default. It works under any async runtime.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct SystemClock;

/// A timer does not notice a suspended machine or a corrected clock, so long waits are split.
const LONGEST_TIMER: Duration = Duration::from_mins(1);

impl Clock for SystemClock {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    async fn sleep_until(&self, deadline: SystemTime) {
        while let Ok(left) = deadline.duration_since(self.now())
            && !left.is_zero()
        {
            Delay::new(left.min(LONGEST_TIMER)).await;
        }
    }
}
