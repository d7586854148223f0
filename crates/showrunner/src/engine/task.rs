//! Sharing a runtime with the rest of a bot, whichever runtime it is.

use std::future;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, LazyLock, Mutex};
use std::task::Poll;
use std::thread;

use event_listener::Event;

use super::line::Lines;
use crate::memory::lock;
use crate::{GuildId, PortError};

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

static THREADS: LazyLock<Lines<()>> = LazyLock::new(|| Lines::new(MAX_THREADS));

/// A guild has one computation running or waiting for a thread, and the rest queue behind that one.
/// So guilds get threads in turn, however much any of them asks for.
static GUILDS: LazyLock<Lines<GuildId>> = LazyLock::new(|| Lines::new(1));

/// Runs one of a guild's long computations, such as a draw under rules, on a thread of its own.
///
/// Dropping the future drops a computation that has not begun. One that has runs to its end, which
/// its work limit keeps near.
///
/// # Errors
/// If no thread can be started.
pub async fn off_thread<R: Send + 'static>(
    guild: &GuildId,
    compute: impl FnOnce() -> R + Send + 'static,
) -> Result<R, PortError> {
    let turn = (GUILDS.turn(guild.clone()).await, THREADS.turn(()).await);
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
