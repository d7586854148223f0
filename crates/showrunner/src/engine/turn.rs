//! The transactions of one process take turns on a record, where they would otherwise race for it.
//!
//! Of a hundred that load a record together only one can save it, so racing costs five thousand
//! commits. Each therefore queues for the first record that it loads. This only saves work: the
//! store's versions still decide who may write. So a turn is given up whenever holding it could
//! make others wait for long, which is when its holder awaits anything but the store. And those
//! behind a holder whose store does not answer go ahead without a turn.

use std::future;
use std::pin::Pin;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::line::Place;
use crate::Key;
use crate::memory::lock;

/// How long a line may stand still before those in it stop waiting.
const PATIENCE: Duration = Duration::from_secs(1);

/// One attempt's turn.
#[derive(Default)]
pub(super) struct Turn {
    place: Mutex<Option<Place<Key>>>,
    is_kept: AtomicBool,
}

impl Turn {
    pub(super) async fn take(&self, place: Place<Key>) {
        place.turn_or_standstill(PATIENCE).await;
        *lock(&self.place) = Some(place);
    }

    /// Keeps the turn through a call to the store, for as long as the guard lives.
    pub(super) fn keep(&self) -> Kept<'_> {
        self.is_kept.store(true, Ordering::Relaxed);
        Kept(self)
    }

    /// Runs the attempt that takes this turn, and ends the turn when it ends or waits elsewhere.
    pub(super) async fn watch<R>(&self, mut attempt: Pin<Box<impl Future<Output = R>>>) -> R {
        future::poll_fn(|context| {
            let poll = attempt.as_mut().poll(context);
            if poll.is_ready() || !self.is_kept.load(Ordering::Relaxed) {
                lock(&self.place).take();
            }
            poll
        })
        .await
    }
}

pub(super) struct Kept<'a>(&'a Turn);

impl Drop for Kept<'_> {
    fn drop(&mut self) {
        self.0.is_kept.store(false, Ordering::Relaxed);
    }
}
