//! Queues within one process: first come, first served, and one queue for each key.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use event_listener::Event;
use futures_timer::Delay;
use futures_util::future::{Either, select};

use crate::memory::lock;

/// A line for each key that somebody waits for. Clones share them.
#[derive(Clone)]
pub(super) struct Lines<K> {
    /// How many at the front of each line have their turn at once.
    width: usize,
    lines: Arc<Mutex<BTreeMap<K, Line>>>,
}

#[derive(Default)]
struct Line {
    /// How to wake each of those in it.
    places: VecDeque<Arc<Event>>,
    departures: u64,
}

impl<K: Clone + Ord> Lines<K> {
    pub(super) fn new(width: usize) -> Self {
        Self { width, lines: Arc::default() }
    }

    /// Goes to the back of the line for `key`.
    pub(super) fn join(&self, key: K) -> Place<K> {
        let call = Arc::new(Event::new());
        lock(&self.lines).entry(key.clone()).or_default().places.push_back(Arc::clone(&call));
        Place { lines: self.clone(), key, call }
    }

    /// Waits for a turn, which lasts until the place is dropped.
    pub(super) async fn turn(&self, key: K) -> Place<K> {
        let place = self.join(key);
        loop {
            let called = place.call.listen();
            if place.waiting().is_none() {
                return place;
            }
            called.await;
        }
    }
}

/// A place in a line. Dropping it leaves the line, before or during its turn.
pub(super) struct Place<K: Ord> {
    lines: Lines<K>,
    key: K,
    call: Arc<Event>,
}

impl<K: Ord> Place<K> {
    /// How many have left the line so far, or `None` once this place has its turn.
    fn waiting(&self) -> Option<u64> {
        let lines = lock(&self.lines.lines);
        let line = lines.get(&self.key)?;
        let mut front = line.places.iter().take(self.lines.width);
        (!front.any(|call| Arc::ptr_eq(call, &self.call))).then_some(line.departures)
    }

    /// Waits for its turn, but no longer once the line has stood still for `patience` of real time.
    pub(super) async fn turn_or_standstill(&self, patience: Duration) {
        loop {
            let called = self.call.listen();
            let Some(departures) = self.waiting() else { return };
            if let Either::Right(_) = select(called, Delay::new(patience)).await
                && self.waiting() == Some(departures)
            {
                return;
            }
        }
    }
}

impl<K: Ord> Drop for Place<K> {
    fn drop(&mut self) {
        let mut lines = lock(&self.lines.lines);
        let Some(line) = lines.get_mut(&self.key) else { return };
        if let Some(index) = line.places.iter().position(|call| Arc::ptr_eq(call, &self.call)) {
            line.places.remove(index);
        }
        line.departures += 1;
        let next = line.places.get(self.lines.width - 1).cloned();
        if line.places.is_empty() {
            lines.remove(&self.key);
        }
        drop(lines);
        if let Some(next) = next {
            next.notify(1);
        }
    }
}
