//! One turn on one record: lease it, work on it, and deal with failure.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use futures_util::FutureExt;

use super::Lease;
use super::envelope::Holder;
use super::guard::panicked;
use super::transaction::Loaded;
use crate::{
    Commit, Error, Id, Key, PortError, PortErrorKind, Record, Showrunner, Store, TroubleCause,
    Write,
};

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
        // The ports are guarded one by one. This is for the rest, such as an id's `Display`.
        let worked = AssertUnwindSafe(Box::pin(self.work_on(&lease))).catch_unwind().await;
        let error = match worked {
            _ if !lease.is_held() => return Ok(()),
            Ok(Some(Ok(()))) => PortError::retry("the step was left unfinished").into(),
            Ok(Some(Err(error))) => error,
            Ok(None) => {
                let message = "this build of the bot lacks the feature for this work";
                PortError::retry(message).after(SET_ASIDE).into()
            }
            Err(_) => panicked("a step").into(),
        };
        tracing::warn!(record = %key, %error, "a step failed, and will be tried again");
        let at_least = if matches!(error, Error::Port(_)) { Duration::ZERO } else { SET_ASIDE };
        match lease.back_off(&for_hosts(error), at_least).await {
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
        let is_ours =
            |holder: &Holder| holder.process.as_ref() == Some(name) && holder.run != self.0.run;
        self.release_lease(key, is_ours).await
    }

    /// Ends the lease on a record, if its holder is one that has stopped.
    pub(super) async fn release_lease(
        &self,
        key: &Key,
        has_stopped: impl FnOnce(&Holder) -> bool,
    ) -> Result<(), Error<P, T>> {
        let record = self.store().load(key).await?;
        let Some(Ok(Loaded { version: expected, mut envelope })) =
            record.as_ref().map(Loaded::open)
        else {
            return Ok(());
        };
        if envelope.holder.take_if(|holder| has_stopped(holder)).is_none() {
            return Ok(());
        }
        let record = envelope.seal(key)?;
        self.commit_unless_changed(Commit::new([Write::Update { record, expected }])).await
    }
}

/// What hosts may read of a failure. Some of them play, and an error that is not named here might
/// quote a role, a rule or a reveal.
fn for_hosts<P: Id, T: Id>(error: Error<P, T>) -> PortError {
    match error {
        Error::Port(error) => error,
        Error::Record(_) => PortError::retry("a stored record cannot be read or written")
            .because(TroubleCause::Unreadable),
        #[cfg(feature = "rotation")]
        Error::Rotation(error @ crate::RotationError::UnknownOrder(_)) => {
            PortError::retry(error.to_string())
        }
        #[cfg(all(feature = "castlist", feature = "swap"))]
        Error::Swap(
            error @ (crate::SwapError::NoBeacon
            | crate::SwapError::UnknownCeremony(_)
            | crate::SwapError::Ceremony(_)),
        ) => PortError::retry(error.to_string()),
        _ => PortError::retry("the step failed; the bot's log has the cause"),
    }
}
