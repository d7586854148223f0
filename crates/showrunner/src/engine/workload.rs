//! Which of the due records a scheduler starts on, and when it looks again.

use std::collections::BTreeMap;
use std::time::Duration;

use super::trouble::backoff;
use crate::{Due, Key, UnixMillis};

/// How many records are started for one look at the store. The next look queues behind their
/// first calls, so however wide the scheduler is, it cannot bury a slow store or a host's command.
const BATCH: usize = 32;

/// Work that has taken this long gives up its place, so slow guilds cannot crowd out the rest.
const SLOW: Duration = Duration::from_secs(1);

/// A store that is back should be noticed sooner than a rate limit that is over.
const LONGEST_STORE_BACKOFF: Duration = Duration::from_secs(15);

pub(super) fn store_backoff(failures: u32) -> Duration {
    backoff(failures).min(LONGEST_STORE_BACKOFF)
}

/// What one scheduler has in hand.
pub(super) struct Workload {
    width: usize,
    started: BTreeMap<Key, UnixMillis>,
    /// Records whose failure could not be saved, with how often in a row, and their next turn.
    resting: BTreeMap<Key, (u32, UnixMillis)>,
    /// How many due records the last look had to pass over, because they are started or resting.
    passed_over: usize,
}

impl Workload {
    pub(super) fn new(width: usize) -> Self {
        Self { width, started: BTreeMap::new(), resting: BTreeMap::new(), passed_over: 0 }
    }

    pub(super) fn started(&self) -> impl ExactSizeIterator<Item = &Key> {
        self.started.keys()
    }

    /// How many records the next look should ask for.
    pub(super) fn limit(&self) -> usize {
        2 * self.passed_over + BATCH + 1
    }

    pub(super) fn finish(&mut self, key: Key, has_failed: bool, now: UnixMillis) {
        self.started.remove(&key);
        let failures = self.resting.remove(&key).map_or(0, |(failures, _)| failures);
        if has_failed {
            let failures = failures.saturating_add(1);
            self.resting.insert(key, (failures, now.plus(store_backoff(failures))));
        }
    }

    /// Picks the records to start on from a look of [`limit`](Self::limit) records, and says when
    /// to look again: `now` if more is due already.
    pub(super) fn admit(&mut self, due: &[Due], now: UnixMillis) -> (Vec<Key>, Option<UnixMillis>) {
        self.resting.retain(|_, (_, until)| until.plus(LONGEST_STORE_BACKOFF) > now);
        let places = self.started.values().map(|at| at.plus(SLOW)).filter(|free| *free > now);
        let room = self.width.saturating_sub(places.clone().count());
        let next_place = places.min().unwrap_or(now.plus(SLOW));
        // Whatever the look did not reach is due no sooner than the last record that it did.
        let beyond = due.last().filter(|_| due.len() >= self.limit()).map(Due::at);

        let (mut keys, mut wakes) = (Vec::new(), Vec::from_iter(beyond));
        self.passed_over = 0;
        for due in due {
            let rest = self.resting.get(due.key());
            let at = rest.map_or(due.at(), |(_, until)| due.at().max(*until));
            let is_started = self.started.contains_key(due.key());
            self.passed_over += usize::from(due.at() <= now && (is_started || at > now));
            if is_started {
                continue;
            }
            if at <= now && keys.len() < room.min(BATCH) {
                keys.push(due.key().clone());
            } else {
                wakes.push(at);
            }
        }
        let soonest = if keys.len() < room { now } else { next_place };
        self.started.extend(keys.iter().map(|key| (key.clone(), now)));
        (keys, wakes.into_iter().min().map(|wake| wake.max(soonest)))
    }
}
