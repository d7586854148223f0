//! Telling a worker that waits on a slow call that this process has changed its record.

use std::hash::{BuildHasher, RandomState};

use event_listener::{Event, EventListener};

use crate::Key;

/// Keys share this many events. Two that meet on one cost each other a needless load.
const EVENTS: usize = 256;

pub(super) struct Watches {
    events: Vec<Event>,
    hasher: RandomState,
}

impl Watches {
    pub(super) fn new() -> Self {
        Self { events: (0..EVENTS).map(|_| Event::new()).collect(), hasher: RandomState::new() }
    }

    pub(super) fn listen(&self, key: &Key) -> EventListener {
        self.event(key).listen()
    }

    pub(super) fn notify(&self, key: &Key) {
        self.event(key).notify(usize::MAX);
    }

    fn event(&self, key: &Key) -> &Event {
        let [slot, ..] = self.hasher.hash_one(key).to_le_bytes();
        &self.events[usize::from(slot)]
    }
}
