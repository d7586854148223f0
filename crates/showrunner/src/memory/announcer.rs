use std::mem;
use std::sync::{Arc, Mutex};

use super::lock;
use crate::{Announcement, Announcer, Id, PortError};

/// An [`Announcer`] that keeps what it is given, repeats included. Clones share the list.
#[derive(Debug, Clone)]
pub struct MemoryAnnouncer<P, T>(Arc<Mutex<Vec<Announcement<P, T>>>>);

impl<P: Id, T: Id> MemoryAnnouncer<P, T> {
    /// An announcer that has been given nothing.
    pub fn new() -> Self {
        Self(Arc::default())
    }

    /// Everything it holds, oldest first.
    pub fn announcements(&self) -> Vec<Announcement<P, T>> {
        lock(&self.0).clone()
    }

    /// Everything it holds, oldest first, which it then forgets.
    pub fn take(&self) -> Vec<Announcement<P, T>> {
        mem::take(&mut lock(&self.0))
    }
}

impl<P: Id, T: Id> Default for MemoryAnnouncer<P, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Id, T: Id> Announcer<P, T> for MemoryAnnouncer<P, T> {
    async fn announce(&self, announcement: &Announcement<P, T>) -> Result<(), PortError> {
        lock(&self.0).push(announcement.clone());
        Ok(())
    }
}
