//! The plans of large ceremonies, kept between reveals so that each is read once.
//!
//! A plan is valid for as long as its progress record bears the same stamp. The first driver of a
//! large ceremony puts one there, and whatever may rewrite the plan changes it. A small plan is
//! cheap to read, so it gets no stamp and takes no memory.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Staged;
use crate::memory::lock;
use crate::{Id, Key, UnixMillis, Version};

/// A ceremony of more players than this is large.
pub(super) const SMALL_CAST: usize = 50;

/// A plan that has not been asked for in this long is paused, or was finished by another process.
const KEPT_FOR: Duration = Duration::from_hours(1);

struct Cached {
    stamp: Version,
    /// A `Staged`. Naming its ids here would make `Showrunner` `Send` only when they are.
    staged: Arc<dyn Any + Send + Sync>,
    last_used: UnixMillis,
}

/// By the key of the progress record.
pub(crate) struct PlanCache(Mutex<BTreeMap<Key, Cached>>);

impl PlanCache {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    pub(super) fn get<P: Id, T: Id>(
        &self,
        key: &Key,
        stamp: Version,
        now: UnixMillis,
    ) -> Option<Arc<Staged<P, T>>> {
        let mut plans = lock(&self.0);
        let cached = plans.get_mut(key).filter(|cached| cached.stamp == stamp)?;
        cached.last_used = now;
        Arc::clone(&cached.staged).downcast().ok()
    }

    /// Keeps a plan that was read after its `stamp` was.
    pub(super) fn keep<P: Id, T: Id>(
        &self,
        key: &Key,
        stamp: Version,
        staged: Arc<Staged<P, T>>,
        now: UnixMillis,
    ) {
        let mut plans = lock(&self.0);
        plans.retain(|_, cached| cached.last_used.plus(KEPT_FOR) > now);
        plans.insert(key.clone(), Cached { stamp, staged, last_used: now });
    }

    pub(super) fn remove(&self, key: &Key) {
        lock(&self.0).remove(key);
    }
}
