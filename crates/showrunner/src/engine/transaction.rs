//! Load, apply, and retry on a conflict.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::envelope::{self, Envelope};
use super::task::yield_now;
use super::turn::Turn;
use super::{Kind, Lease, Schedule, State};
use crate::{
    Commit, Error, GuildId, Id, Key, MAX_ID_BYTES, PortError, PortErrorKind, Record, RecordError,
    Showrunner, Store, Version, Write,
};

/// Each conflict means that another writer got through, so this many can race for one record.
pub(super) const MAX_ATTEMPTS: usize = 500;

/// A record as it was loaded.
#[derive(Clone)]
pub(super) struct Loaded {
    pub(super) version: Version,
    pub(super) envelope: Envelope,
}

impl Loaded {
    pub(super) fn open(record: &Record) -> Result<Self, RecordError> {
        Ok(Self { version: record.version(), envelope: Envelope::open(record)? })
    }
}

/// Changes that are saved together, and only if no record that they change has changed.
///
/// A record that is loaded but not changed is not checked, unless it is [touched](Self::touch).
pub(crate) struct Transaction<'a, P, T> {
    pub(super) show: &'a Showrunner<P, T>,
    lease: Option<&'a Lease<'a, P, T>>,
    /// `None` for one that does not queue behind this process's others.
    turn: Option<Arc<Turn>>,
    /// Whether it deals with damaged records itself, so that loading one must not rebuild it.
    pub(super) expects_damage: bool,
    pub(super) loaded: BTreeMap<Key, Option<Loaded>>,
    /// `None` deletes.
    pub(super) changed: BTreeMap<Key, Option<Envelope>>,
}

pub(super) fn check_key(key: &Key) -> Result<(), RecordError> {
    let fits = |part: &str| part.len() <= MAX_ID_BYTES && !part.contains('\0');
    let parts = [key.guild().as_str(), key.kind(), key.id()];
    if parts.into_iter().all(fits) { Ok(()) } else { Err(RecordError::BadId) }
}

impl<P: Id, T: Id> Error<P, T> {
    pub(crate) fn is_port(&self, kind: PortErrorKind) -> bool {
        matches!(self, Self::Port(error) if error.kind() == kind)
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Runs `attempt` again for as long as its commit meets a conflict.
    ///
    /// Write it as `|mut tx| async move { …; tx.commit().await?; Ok(…) }`, capturing references.
    pub(crate) async fn transact<'a, R, F>(
        &'a self,
        mut attempt: impl FnMut(Transaction<'a, P, T>) -> F,
    ) -> Result<R, Error<P, T>>
    where
        F: Future<Output = Result<R, Error<P, T>>>,
    {
        let turn = Arc::new(Turn::default());
        let mut attempts = 0;
        loop {
            attempts += 1;
            let tx = Transaction { turn: Some(Arc::clone(&turn)), ..Transaction::new(self) };
            // Boxed, or every use case's future would hold its attempt twice.
            match turn.watch(Box::pin(attempt(tx))).await {
                Err(error) if error.is_port(PortErrorKind::Conflict) && attempts < MAX_ATTEMPTS => {
                }
                result => return result,
            }
            yield_now().await;
        }
    }

    pub(super) async fn fetch(&self, key: &Key) -> Result<Option<Loaded>, Error<P, T>> {
        check_key(key)?;
        Ok(self.store().load(key).await?.as_ref().map(Loaded::open).transpose()?)
    }

    /// The state at `key`, for a caller that changes nothing.
    pub(crate) async fn read<S: DeserializeOwned>(
        &self,
        key: &Key,
    ) -> Result<Option<S>, Error<P, T>> {
        Transaction::new(self).load(key).await
    }

    pub(super) async fn records(
        &self,
        guild: &GuildId,
        kind: Option<Kind>,
    ) -> Result<Vec<Record>, Error<P, T>> {
        check_key(&Key::new(guild.clone(), "", ""))?;
        let mut records = self.store().list(guild, kind.map(Kind::name)).await?;
        records.sort_by(|a, b| a.key().cmp(b.key()));
        Ok(records)
    }

    /// The id and state of each of a guild's records of one kind, sorted by id.
    pub(crate) async fn read_all<S: DeserializeOwned>(
        &self,
        guild: &GuildId,
        kind: Kind,
    ) -> Result<Vec<(String, S)>, Error<P, T>> {
        let read = |record: &Record| {
            Ok((record.key().id().to_owned(), Envelope::open(record)?.state(record.key())?))
        };
        self.records(guild, Some(kind)).await?.iter().map(read).collect()
    }

    pub(super) async fn commit(&self, commit: &Commit) -> Result<(), Error<P, T>> {
        let result = self.store().commit(commit).await;
        // A failed commit may have been saved all the same.
        if commit.adds_work() {
            self.0.changed.notify(usize::MAX);
            commit.writes().iter().for_each(|write| self.0.watches.notify(write.key()));
        }
        Ok(result?)
    }
}

impl<'a, P: Id, T: Id> Transaction<'a, P, T> {
    pub(super) fn new(show: &'a Showrunner<P, T>) -> Self {
        let (loaded, changed) = (BTreeMap::new(), BTreeMap::new());
        Self { show, lease: None, turn: None, expects_damage: false, loaded, changed }
    }

    pub(crate) fn show(&self) -> &'a Showrunner<P, T> {
        self.show
    }

    /// Makes the commit depend on the lease, whose record was `loaded`.
    pub(super) fn fenced(mut self, lease: &'a Lease<'a, P, T>, loaded: Loaded) -> Self {
        self.loaded.insert(lease.key().clone(), Some(loaded));
        self.lease = Some(lease);
        self.touch(lease.key());
        self
    }

    /// Awaits something slow, such as a large guild's roster, and keeps any lease alive meanwhile.
    pub(crate) async fn wait_for<R>(
        &mut self,
        call: impl Future<Output = Result<R, PortError>>,
    ) -> Result<R, Error<P, T>> {
        let Some(lease) = self.lease else { return Ok(call.await?) };
        let result = lease.during(call).await??;
        let renewed = lease.last_seen()?;
        // Our own renewals are no conflict, but a host's change to the record still is.
        if let Some(Some(loaded)) = self.loaded.get_mut(lease.key())
            && loaded.envelope.schedule == renewed.envelope.schedule
            && loaded.envelope.state.get() == renewed.envelope.state.get()
        {
            *loaded = renewed;
        }
        Ok(result)
    }

    pub(super) fn current(&self, key: &Key) -> Option<&Envelope> {
        match self.changed.get(key) {
            Some(changed) => changed.as_ref(),
            None => self.loaded.get(key)?.as_ref().map(|loaded| &loaded.envelope),
        }
    }

    /// The state at `key`, with this transaction's own changes.
    ///
    /// A damaged record that follows from the guild's others is rebuilt first.
    pub(crate) async fn load<S: DeserializeOwned>(
        &mut self,
        key: &Key,
    ) -> Result<Option<S>, Error<P, T>> {
        let unreadable = match self.load_as_stored(key).await {
            Err(error @ Error::Record(RecordError::Unreadable { .. })) => error,
            result => return result,
        };
        if self.expects_damage || !self.show.rebuild(key).await? {
            return Err(unreadable);
        }
        // What was changed on the strength of the damaged one, its lease included, is void.
        if self.changed.contains_key(key) {
            return Err(PortError::conflict().into());
        }
        self.loaded.remove(key);
        self.load_as_stored(key).await
    }

    async fn load_as_stored<S: DeserializeOwned>(
        &mut self,
        key: &Key,
    ) -> Result<Option<S>, Error<P, T>> {
        if !self.loaded.contains_key(key) {
            if let Some(turn) = self.turn.as_ref().filter(|_| self.loaded.is_empty()) {
                turn.take(self.show.0.lines.join(key.clone())).await;
            }
            let _kept = self.turn.as_deref().map(Turn::keep);
            let loaded = self.show.fetch(key).await?;
            self.loaded.insert(key.clone(), loaded);
        }
        Ok(self.current(key).map(|envelope| envelope.state(key)).transpose()?)
    }

    /// Saves `state` at `key`. Load the key first, unless it is certain to be free.
    pub(crate) fn put(
        &mut self,
        key: &Key,
        state: &impl State,
        schedule: Schedule,
    ) -> Result<(), RecordError> {
        check_key(key)?;
        let format = state.format();
        // Whatever is saved has to load again.
        envelope::check_format(key, format)?;
        let state =
            serde_json::value::to_raw_value(state).map_err(|e| envelope::unwritable(key, &e))?;
        let mut envelope = Envelope::new(format, state, schedule);
        // A host's command must not end a driver's lease, or cut a rate limit short.
        if let Some(current) = self.current(key) {
            envelope.holder.clone_from(&current.holder);
            // A queue of steps goes on with the step that failed. A timer that was reset does not.
            let is_queue = !matches!(Kind::of(key), Some(Kind::Alarm | Kind::Rotation));
            if is_queue || schedule == current.schedule {
                envelope.backoff.clone_from(&current.backoff);
            }
            envelope.attempted = current.attempted;
        }
        self.changed.insert(key.clone(), Some(envelope));
        Ok(())
    }

    /// Changes what is to become of a record, if there is one, without parsing its state.
    pub(crate) async fn reschedule(
        &mut self,
        key: &Key,
        schedule: Schedule,
    ) -> Result<(), Error<P, T>> {
        self.load::<IgnoredAny>(key).await?;
        self.amend(key, |envelope| envelope.schedule = schedule);
        Ok(())
    }

    /// Changes the envelope of a loaded record, if there is one.
    pub(super) fn amend(&mut self, key: &Key, change: impl FnOnce(&mut Envelope)) {
        if let Some(mut envelope) = self.current(key).cloned() {
            change(&mut envelope);
            self.changed.insert(key.clone(), Some(envelope));
        }
    }

    /// When the record at `key` ended, if it has.
    pub(crate) async fn finished_at(
        &mut self,
        key: &Key,
    ) -> Result<Option<std::time::SystemTime>, Error<P, T>> {
        self.load::<IgnoredAny>(key).await?;
        Ok(match self.current(key).map(|envelope| envelope.schedule) {
            Some(Schedule::Finished(at)) => Some(at.into()),
            _ => None,
        })
    }

    /// Deletes a loaded record.
    pub(crate) fn delete(&mut self, key: &Key) {
        self.changed.insert(key.clone(), None);
    }

    /// Makes the commit fail if a loaded record has changed, by writing it back as it is.
    pub(crate) fn touch(&mut self, key: &Key) {
        self.amend(key, |_| {});
    }

    /// Saves the changes. With none, the store is not called.
    pub(crate) async fn commit(mut self) -> Result<(), Error<P, T>> {
        let mut writes = Vec::with_capacity(self.changed.len());
        let mut still_leased = None;
        let mut adds_work = false;
        for (key, mut envelope) in self.changed {
            let before = self.loaded.remove(&key).flatten();
            let lease = self.lease.filter(|lease| *lease.key() == key);
            if let (Some(lease), Some(envelope)) = (lease, &mut envelope) {
                lease.settle(envelope);
            }
            let record = envelope.as_ref().map(|envelope| envelope.seal(&key)).transpose()?;
            if let (Some(record), Some(envelope)) = (&record, envelope) {
                if lease.is_none() {
                    adds_work |= record.due().is_some();
                } else if envelope.holder.is_some() {
                    still_leased = Some(Loaded { version: record.version(), envelope });
                }
            }
            writes.extend(match (record, before.map(|before| before.version)) {
                (Some(record), None) => Some(Write::Insert(record)),
                (Some(record), Some(expected)) => Some(Write::Update { record, expected }),
                (None, Some(expected)) => Some(Write::Delete { key, expected }),
                (None, None) => None,
            });
        }
        if !writes.is_empty() {
            let commit = Commit::new(writes);
            let _kept = self.turn.as_deref().map(Turn::keep);
            self.show.commit(&if adds_work { commit } else { commit.quiet() }).await?;
        }
        if let Some(lease) = self.lease {
            lease.saved(still_leased);
        }
        Ok(())
    }
}
