//! Sharing a runtime with the rest of a bot, whichever runtime it is.

use std::future;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::thread;

use event_listener::Event;

use crate::PortError;
use crate::memory::lock;

/// Lets other futures run, even when every port answers without waiting.
pub(super) async fn yield_now() {
    let mut yielded = false;
    future::poll_fn(|context| {
        if std::mem::replace(&mut yielded, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

/// Each computation may take 256 MB, so a process runs only this many at once.
const MAX_THREADS: usize = 4;

static RUNNING: Mutex<usize> = Mutex::new(0);
static ENDED: Event = Event::new();

/// One of the [`MAX_THREADS`].
struct Turn;

impl Turn {
    async fn wait() -> Self {
        loop {
            let ended = ENDED.listen();
            if let Some(turn) = Self::take() {
                return turn;
            }
            ended.await;
        }
    }

    fn take() -> Option<Self> {
        let mut running = lock(&RUNNING);
        (*running < MAX_THREADS).then(|| {
            *running += 1;
            Self
        })
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        *lock(&RUNNING) -= 1;
        ENDED.notify(usize::MAX);
    }
}

/// Runs a long computation, such as a draw under rules, on a thread of its own.
pub(crate) async fn off_thread<R: Send + 'static>(
    compute: impl FnOnce() -> R + Send + 'static,
) -> Result<R, PortError> {
    let turn = Turn::wait().await;
    let shared = Arc::new((Mutex::new(None), Event::new()));
    let theirs = Arc::clone(&shared);
    thread::Builder::new()
        .name("showrunner-draw".into())
        .spawn(move || {
            let result = panic::catch_unwind(AssertUnwindSafe(compute));
            drop(turn);
            *lock(&theirs.0) = Some(result);
            theirs.1.notify(1);
        })
        .map_err(|error| PortError::retry("no thread could be started").caused_by(error))?;
    loop {
        let done = shared.1.listen();
        let result = lock(&shared.0).take();
        match result {
            Some(result) => return Ok(result.unwrap_or_else(|cause| panic::resume_unwind(cause))),
            None => done.await,
        }
    }
}
