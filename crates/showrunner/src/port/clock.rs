use std::time::{Duration, SystemTime};

use futures_timer::Delay;

/// Tells the time, and waits for it.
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
