//! The bot's clock, made safe to rely on.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, SystemTime};

use futures_timer::Delay;
use futures_util::FutureExt;
use futures_util::future::select;

use crate::memory::lock;
use crate::port::DynClock;
use crate::{Clock, UnixMillis};

/// How soon a clock that panicked is asked again.
const AFTER_A_PANIC: Duration = Duration::from_millis(100);

/// Smaller steps back are ordinary corrections, or two threads reading at once.
const NOTABLE_STEP: Duration = Duration::from_secs(5);

pub(super) struct Timekeeper {
    clock: Box<dyn DynClock>,
    last_reading: Mutex<Option<SystemTime>>,
    skips_waits: OnceLock<bool>,
}

impl Timekeeper {
    pub(super) fn new(clock: impl Clock) -> Self {
        let (last_reading, skips_waits) = (Mutex::new(None), OnceLock::new());
        Self { clock: Box::new(clock), last_reading, skips_waits }
    }

    /// The clock's time. While it panics, time stands still.
    pub(super) fn now(&self) -> SystemTime {
        let reading = catch_unwind(AssertUnwindSafe(|| self.clock.now()));
        let mut last = lock(&self.last_reading);
        let Ok(now) = reading else {
            tracing::error!("the clock panicked");
            return last.unwrap_or_else(SystemTime::now);
        };
        let back = last.replace(now).and_then(|last| last.duration_since(now).ok());
        if let Some(back) = back.filter(|back| *back > NOTABLE_STEP) {
            tracing::warn!(?back, "the clock stepped back; what waits will wait that much longer");
        }
        now
    }

    pub(super) async fn sleep_until(&self, deadline: SystemTime) {
        let sleep = || AssertUnwindSafe(async { self.clock.sleep_until(deadline).await });
        while sleep().catch_unwind().await.is_err() && self.now() < deadline {
            Delay::new(AFTER_A_PANIC).await;
        }
    }

    /// Completes at `deadline`, for a wait that is raced against other work.
    ///
    /// A test's clock may jump ahead instead of waiting. It would win every race, and so time
    /// every call out at once. Beside such a clock the wait is in real time.
    pub(super) async fn timer(&self, deadline: UnixMillis) {
        let skips_waits = self.skips_waits.get_or_init(|| {
            let soon = UnixMillis::from(self.now()).plus(Duration::from_millis(1));
            self.sleep_until(soon.into()).now_or_never().is_some()
        });
        if *skips_waits {
            let left = SystemTime::from(deadline).duration_since(self.now());
            Delay::new(left.unwrap_or_default()).await;
        } else {
            self.sleep_until(deadline.into()).await;
        }
    }

    /// Completes after `time` on the clock or in real time, so also if the clock stands still.
    pub(super) async fn grace(&self, time: Duration) {
        let end = UnixMillis::from(self.now()).plus(time);
        select(pin!(self.timer(end)), Delay::new(time)).await;
    }
}
