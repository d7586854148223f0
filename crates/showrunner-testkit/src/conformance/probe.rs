//! The store under test, with the questions that every rule asks of it.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use showrunner::{
    AnyStore, Commit, GuildId, Key, PortError, PortErrorKind, Record, Store, UnixMillis, Version,
    Write,
};

use super::StoreRule;

/// What a store did wrong.
pub(super) struct Detail(pub(super) String);

pub(super) type Verdict<R = ()> = Result<R, Detail>;

impl From<PortError> for Detail {
    fn from(error: PortError) -> Self {
        Self(format!("a call that should work gave a {:?} error: {error}", error.kind()))
    }
}

pub(super) fn require(holds: bool, otherwise: impl Display) -> Verdict {
    if holds { Ok(()) } else { Err(Detail(otherwise.to_string())) }
}

/// A record whose body repeats its version, so that a mix of two records shows.
pub(super) fn record(key: &Key, version: i64, due: Option<i64>) -> Record {
    Record::new(
        key.clone(),
        Version::new(version),
        format!("[{version}]"),
        due.map(UnixMillis::new),
    )
}

pub(super) fn update(record: Record, expected: i64) -> Write {
    Write::Update { record, expected: Version::new(expected) }
}

pub(super) fn delete(key: &Key, expected: i64) -> Write {
    Write::Delete { key: key.clone(), expected: Version::new(expected) }
}

/// Whether a commit was saved, as against meeting a conflict.
pub(super) fn won(result: Result<(), PortError>) -> Verdict<bool> {
    match result {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == PortErrorKind::Conflict => Ok(false),
        Err(error) => Err(Detail(format!(
            "expected success or `PortError::conflict()`, and got a {:?} error: {error}",
            error.kind()
        ))),
    }
}

pub(super) struct Probe {
    handles: [AnyStore; 2],
    /// Each rule has its own, so that what one leaves behind does not fail the next.
    pub(super) guild: GuildId,
    written: Mutex<BTreeSet<Key>>,
}

impl Probe {
    pub(super) fn new(first: AnyStore, second: AnyStore, rule: StoreRule) -> Self {
        let guild = GuildId::new(format!("conformance-{rule:?}"));
        Self { handles: [first, second], guild, written: Mutex::default() }
    }

    pub(super) fn handle(&self, turn: usize) -> &AnyStore {
        &self.handles[turn % 2]
    }

    pub(super) fn key(&self, id: impl Display) -> Key {
        Key::new(self.guild.clone(), "record", id.to_string())
    }

    pub(super) fn other_guild(&self) -> GuildId {
        GuildId::new(format!("{}2", self.guild))
    }

    /// A commit whose keys will be cleared afterwards.
    pub(super) fn commit_of(&self, writes: impl IntoIterator<Item = Write>) -> Commit {
        let commit = Commit::new(writes);
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        written.extend(commit.writes().iter().map(|write| write.key().clone()));
        commit
    }

    pub(super) async fn commit(&self, writes: Vec<Write>) -> Result<(), PortError> {
        self.handle(0).commit(&self.commit_of(writes)).await
    }

    pub(super) async fn insert(&self, records: &[Record]) -> Result<(), PortError> {
        self.commit(records.iter().cloned().map(Write::Insert).collect()).await
    }

    /// Requires both handles to load `expected` at `key`.
    pub(super) async fn expect(&self, key: &Key, expected: Option<&Record>, when: &str) -> Verdict {
        for handle in &self.handles {
            let found = handle.load(key).await?;
            if found.as_ref() != expected {
                let bodies =
                    found.as_ref().zip(expected).is_some_and(|(a, b)| a.body() != b.body());
                let bodies = if bodies { ", with another body" } else { "" };
                return Err(Detail(format!(
                    "{when}: expected {expected:?}, loaded {found:?}{bodies}"
                )));
            }
        }
        Ok(())
    }

    /// What the handle that did not write lists, sorted by key.
    pub(super) async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Verdict<Vec<Record>> {
        let mut records = self.handle(1).list(guild, kind).await?;
        records.sort_by(|a, b| a.key().cmp(b.key()));
        Ok(records)
    }

    pub(super) async fn clear(&self) -> Verdict {
        let keys = self.written.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut deletes = Vec::new();
        for key in keys {
            let found = self.handle(0).load(&key).await?;
            deletes.extend(found.map(|record| delete(record.key(), record.version().get())));
        }
        Ok(self.commit(deletes).await?)
    }
}
