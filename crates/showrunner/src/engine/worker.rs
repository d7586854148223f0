//! One turn on one record: lease it, work on it, and deal with failure.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Lease;
use super::transaction::Loaded;
use crate::{Commit, Error, Id, Key, PortErrorKind, Record, Showrunner, Store, Write};

/// How long a record that this build cannot read is left to a process that can.
const SET_ASIDE: Duration = Duration::from_mins(1);

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Leases a record if it is due, and works on it. Only a failure of the store is returned.
    pub(super) async fn work(&self, key: &Key, stopping: &AtomicBool) -> Result<(), Error<P, T>> {
        let Some(record) = self.store().load(key).await? else { return Ok(()) };
        if record.due().is_none_or(|at| at > self.now_millis()) {
            return Ok(());
        }
        let loaded = match Loaded::open(&record) {
            Ok(loaded) => loaded,
            Err(_) if self.rebuild(key).await? => return Ok(()),
            Err(error) => {
                tracing::error!(%error, "a record is set aside");
                return self.set_aside(&record).await;
            }
        };
        let Some(lease) = Lease::take(self, key.clone(), loaded, stopping).await? else {
            return Ok(());
        };
        let wait = match Box::pin(self.work_on(&lease)).await {
            _ if !lease.is_held() => return Ok(()),
            Some(Ok(())) => Duration::ZERO,
            Some(Err(error)) => {
                tracing::warn!(record = %key, %error, "a step failed, and will be tried again");
                match error {
                    Error::Port(error) => error.retry_after().unwrap_or_default(),
                    _ => SET_ASIDE,
                }
            }
            None => {
                tracing::warn!(record = %key, "this build lacks the feature for a due record");
                SET_ASIDE
            }
        };
        match lease.back_off(wait).await {
            Err(_) if !lease.is_held() => Ok(()),
            result => result,
        }
    }

    /// Moves a record back in the queue, and leaves its body as it is.
    async fn set_aside(&self, record: &Record) -> Result<(), Error<P, T>> {
        let (expected, later) = (record.version(), self.now_millis().plus(SET_ASIDE));
        let record = Record::new(record.key().clone(), expected, record.body().into(), Some(later));
        self.commit_unless_changed(Commit::new([Write::Update { record, expected }]).quiet()).await
    }

    async fn commit_unless_changed(&self, commit: Commit) -> Result<(), Error<P, T>> {
        match self.commit(&commit).await {
            Err(error) if error.is_port(PortErrorKind::Conflict) => Ok(()),
            result => result,
        }
    }

    /// Releases the leases that an earlier run of this process left behind.
    pub(super) async fn reclaim_leases(&self) -> Result<(), Error<P, T>> {
        if self.0.process_name.is_none() {
            return Ok(());
        }
        // A leased record is due when its lease ends, so none lies past this.
        let horizon = self.now_millis().plus(self.0.lease);
        let mut limit = 64;
        let due = loop {
            let due = self.store().due(limit).await?;
            if due.len() < limit || due.last().is_some_and(|last| last.at() > horizon) {
                break due;
            }
            limit *= 4;
        };
        let now = self.now_millis();
        for due in due.iter().filter(|due| now < due.at() && due.at() <= horizon) {
            self.reclaim_lease(due.key()).await?;
        }
        Ok(())
    }

    pub(super) async fn reclaim_lease(&self, key: &Key) -> Result<(), Error<P, T>> {
        let Some(name) = &self.0.process_name else { return Ok(()) };
        let record = self.store().load(key).await?;
        let Some(Ok(Loaded { version: expected, mut envelope })) =
            record.as_ref().map(Loaded::open)
        else {
            return Ok(());
        };
        let ours = envelope
            .holder
            .take_if(|holder| holder.process.as_ref() == Some(name) && holder.run != self.0.run);
        if ours.is_none() {
            return Ok(());
        }
        let record = envelope.seal(key)?;
        self.commit_unless_changed(Commit::new([Write::Update { record, expected }])).await
    }
}
