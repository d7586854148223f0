//! What a store keeps, and how it is changed.

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};

use crate::format_version::FormatVersion;
use crate::{GuildId, UnixMillis};

/// Where a [`Record`] is kept. To a store, all three parts are opaque, case-sensitive text.
///
/// The use cases never pass a part that is longer than [`MAX_ID_BYTES`](crate::MAX_ID_BYTES) or
/// holds a NUL. A part may be empty, and may hold any other character.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key {
    guild: GuildId,
    kind: String,
    id: String,
}

impl Key {
    /// The key with these parts.
    pub fn new(guild: GuildId, kind: impl Into<String>, id: impl Into<String>) -> Self {
        Self { guild, kind: kind.into(), id: id.into() }
    }

    /// Whose record it is.
    pub fn guild(&self) -> &GuildId {
        &self.guild
    }

    /// What sort of record it is. Later releases add kinds, so a store accepts any.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Which one of its kind it is.
    pub fn id(&self) -> &str {
        &self.id
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.guild.as_str().escape_debug(), self.kind.escape_debug())?;
        if self.id.is_empty() { Ok(()) } else { write!(f, "/{}", self.id.escape_debug()) }
    }
}

/// Tells one saved state of a record from every other.
///
/// Versions are compared only for equality. They are not counted up, because a counter would
/// start again when a record is deleted and made anew, and let a stale writer through.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Version(i64);

impl Version {
    /// The version that [`get`](Self::get) gave `value` for.
    pub fn new(value: i64) -> Self {
        Self(value)
    }

    /// The number to store. It uses all 64 bits, so it does not survive a trip through a float.
    pub fn get(self) -> i64 {
        self.0
    }

    pub(crate) fn unique() -> Self {
        // Each `RandomState` has keys of its own, which come from the system.
        Self(RandomState::new().hash_one(()).cast_signed())
    }
}

/// One saved document. A store may keep its four parts in columns, or serialise it whole.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    format: FormatVersion<1>,
    key: Key,
    version: Version,
    body: String,
    due: Option<UnixMillis>,
}

impl Record {
    /// The record with these parts.
    pub fn new(key: Key, version: Version, body: String, due: Option<UnixMillis>) -> Self {
        Self { format: FormatVersion::FIRST, key, version, body, due }
    }

    /// Where it is kept.
    pub fn key(&self) -> &Key {
        &self.key
    }

    /// The version that the next change must name.
    pub fn version(&self) -> Version {
        self.version
    }

    /// JSON text, to be given back byte for byte. It may hold secrets: never log it.
    pub fn body(&self) -> &str {
        &self.body
    }

    /// When the scheduler should next look at it, if ever.
    pub fn due(&self) -> Option<UnixMillis> {
        self.due
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record")
            .field("key", &self.key)
            .field("version", &self.version)
            .field("due", &self.due)
            .finish_non_exhaustive()
    }
}

/// One change, with the condition under which it may happen.
///
/// A store has to implement all of them, so this list will not grow.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Write {
    /// Adds a record. It conflicts if the key is taken.
    Insert(Record),
    /// Replaces a record. It conflicts if the record is missing or has another version.
    Update {
        /// The record as it will be, with its new version.
        record: Record,
        /// The version it must have now.
        expected: Version,
    },
    /// Removes a record. It conflicts if the record is missing or has another version.
    Delete {
        /// The record to remove.
        key: Key,
        /// The version it must have now.
        expected: Version,
    },
}

impl Write {
    /// The key that it changes.
    pub fn key(&self) -> &Key {
        match self {
            Self::Insert(record) | Self::Update { record, .. } => record.key(),
            Self::Delete { key, .. } => key,
        }
    }

    /// The version that the key must have now, or `None` if it must be free.
    pub fn expected(&self) -> Option<Version> {
        match self {
            Self::Insert(_) => None,
            Self::Update { expected, .. } | Self::Delete { expected, .. } => Some(*expected),
        }
    }

    /// The record that the key will hold, or `None` if it will be free.
    pub fn record(&self) -> Option<&Record> {
        match self {
            Self::Insert(record) | Self::Update { record, .. } => Some(record),
            Self::Delete { .. } => None,
        }
    }
}

/// Writes that happen together or not at all. They may span guilds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Commit {
    writes: Vec<Write>,
    adds_work: bool,
}

impl Commit {
    /// A commit of `writes`. Of several writes to one key, the first is kept.
    pub fn new(writes: impl IntoIterator<Item = Write>) -> Self {
        let mut writes: Vec<Write> = writes.into_iter().collect();
        writes.sort_by(|a, b| a.key().cmp(b.key()));
        writes.dedup_by(|a, b| a.key() == b.key());
        let adds_work = writes.iter().filter_map(Write::record).any(|record| record.due.is_some());
        Self { writes, adds_work }
    }

    /// Marks a commit whose work this process is already seeing to.
    pub(crate) fn quiet(mut self) -> Self {
        self.adds_work = false;
        self
    }

    /// The writes, one to a key and sorted by key. Stores that lock in this order never deadlock.
    pub fn writes(&self) -> &[Write] {
        &self.writes
    }

    /// Whether other processes should be woken: see [`Store::wait_for_work`](crate::Store::wait_for_work).
    pub fn adds_work(&self) -> bool {
        self.adds_work
    }
}

/// A record that has a due time.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Due {
    at: UnixMillis,
    key: Key,
}

impl Due {
    /// Says that the record at `key` is due `at` that time.
    pub fn new(key: Key, at: UnixMillis) -> Self {
        Self { at, key }
    }

    /// Which record.
    pub fn key(&self) -> &Key {
        &self.key
    }

    /// When it is due.
    pub fn at(&self) -> UnixMillis {
        self.at
    }
}
