//! Every port in memory, for tests and for games that need not outlive the process.

mod announcer;
mod clock;
mod roster;
mod store;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use announcer::MemoryAnnouncer;
pub use clock::ManualClock;
pub use roster::MemoryRoster;
pub use store::MemoryStore;

/// Locks despite poison: no holder in this crate leaves its data half changed.
pub(crate) fn lock<V>(mutex: &Mutex<V>) -> MutexGuard<'_, V> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
