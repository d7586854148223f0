//! A guild's whole data as one JSON file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::envelope::{self, Envelope};
use super::inspection::Condition;
use super::transaction::check_key;
use super::{Kind, Schedule, Transaction};
use crate::{DamagedRecord, Error, GuildId, Id, Key, Record, Showrunner, UnixMillis, Version};

/// Format 2 lets an entry be in a format other than its kind's first, and names damaged records.
const NEWEST_FORMAT: u32 = 2;

/// The largest backup that [`Showrunner::restore_backup`] reads.
pub const MAX_BACKUP_BYTES: usize = 256 << 20;

/// Why a backup was not restored.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackupError {
    /// The file is past [`MAX_BACKUP_BYTES`].
    #[error("a backup may have at most {} MB; check that this is the right file", MAX_BACKUP_BYTES >> 20)]
    TooLarge,
    /// The file is cut off, or is something else.
    #[error("this is not a whole Showrunner backup: it goes wrong at line {line}, column {column}")]
    #[non_exhaustive]
    Malformed {
        /// Counted from 1.
        line: usize,
        /// Counted from 1.
        column: usize,
    },
    /// The file was written by a later release.
    #[error("the backup has format {0}, which is newer than this; upgrade showrunner")]
    NewerFormat(u32),
    /// The file holds one record twice.
    #[error("the backup holds the record {0} twice; make a new backup")]
    Repeated(Key),
    /// A whole store's backup cannot be written or read.
    #[error("the backup's file cannot be used: {0}")]
    Io(String),
    /// The backup of a whole store does not hold this guild, for the reason given.
    #[error("this guild was left out of the backup: {0}")]
    LeftOut(String),
    /// The guild has data, which a restore would mix with or overwrite.
    #[error("this guild already has data; delete it first, then restore the backup")]
    GuildNotEmpty,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Backup {
    format: u32,
    pub(super) guild: GuildId,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    damaged: Vec<DamagedEntry>,
    records: Vec<Entry>,
}

impl Backup {
    fn to_json<P: Id, T: Id>(&self) -> Result<String, Error<P, T>> {
        let unwritable =
            |error| envelope::unwritable(&Key::new(self.guild.clone(), "", ""), &error);
        Ok(serde_json::to_string_pretty(self).map_err(unwritable)?)
    }

    pub(super) fn len(&self) -> usize {
        self.records.len() + self.damaged.len()
    }

    pub(super) fn damaged_in(&self, guild: &GuildId) -> impl Iterator<Item = DamagedRecord> {
        self.damaged.iter().map(|DamagedEntry { kind, id, reason, .. }| DamagedRecord {
            key: Key::new(guild.clone(), kind, id),
            reason: reason.clone(),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct DamagedEntry {
    kind: String,
    id: String,
    reason: String,
    /// With the due time, this is the whole record as it was found.
    body: String,
    due: Option<UnixMillis>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    kind: String,
    id: String,
    /// Left out for format 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    format: Option<u32>,
    schedule: Schedule,
    state: Box<RawValue>,
}

pub(super) fn parse(json: &[u8]) -> Result<Backup, BackupError> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }

    if json.len() > MAX_BACKUP_BYTES {
        return Err(BackupError::TooLarge);
    }
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let malformed =
        |e: serde_json::Error| BackupError::Malformed { line: e.line(), column: e.column() };
    match serde_json::from_slice::<Header>(json).map_err(malformed)?.format {
        format if format > NEWEST_FORMAT => Err(BackupError::NewerFormat(format)),
        _ => serde_json::from_slice(json).map_err(malformed),
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Everything that is stored for a guild, as of one moment, as one JSON file.
    ///
    /// It holds the secrets of whatever is in progress, such as Avalon roles and reveals yet to
    /// come, so it is for the bot's operator, and not for players or hosts who play. They can have
    /// [`backup_for_hosts`](Self::backup_for_hosts).
    ///
    /// A [damaged record](Self::damaged_records) does not stop it. That is logged, and named in the
    /// file under `damaged`, with its bytes.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let backup = show.backup_with_secrets(&guild).await?;
    /// let staging = GuildId::new("staging");
    /// show.restore_backup(&staging, backup.as_bytes()).await?;
    /// assert_eq!(show.castlists(&staging).await?.lineup().tribes(), [reef, dune]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or a record is from a later release.
    pub async fn backup_with_secrets(&self, guild: &GuildId) -> Result<String, Error<P, T>> {
        self.backup(guild).await?.to_json()
    }

    /// A backup that a host may have: the guild's seasons, castlists, profiles, plan, templates and
    /// settings. [`restore_backup`](Self::restore_backup) reads it.
    ///
    /// It leaves out whatever is in progress: a swap that is not fully revealed, every game of
    /// Avalon and rotation, and messages that have yet to go out.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let backup = show.backup_for_hosts(&guild).await?;
    /// let staging = GuildId::new("staging");
    /// show.restore_backup(&staging, backup.as_bytes()).await?;
    /// assert_eq!(show.castlists(&staging).await?.lineup().tribes(), [reef, dune]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or one of those records is from a later release.
    pub async fn backup_for_hosts(&self, guild: &GuildId) -> Result<String, Error<P, T>> {
        let is_open = |key: &Key| Kind::of(key).is_some_and(Kind::is_open_to_hosts);
        self.backup_of(guild, is_open).await?.to_json()
    }

    pub(super) async fn backup(&self, guild: &GuildId) -> Result<Backup, Error<P, T>> {
        self.backup_of(guild, |_| true).await
    }

    async fn backup_of(
        &self,
        guild: &GuildId,
        is_wanted: fn(&Key) -> bool,
    ) -> Result<Backup, Error<P, T>> {
        let (mut records, mut damaged) = (Vec::new(), Vec::new());
        let found = Transaction::new(self).inspect(guild).await?;
        for (key, (record, condition)) in found.into_iter().filter(|(key, _)| is_wanted(key)) {
            let (kind, id) = (key.kind().into(), key.id().into());
            match condition {
                Condition::Newer(error) => return Err(error.into()),
                Condition::Damaged(reason) => {
                    tracing::warn!(record = %key, reason, "a backup holds a damaged record");
                    let (body, due) = (record.body().into(), record.due());
                    damaged.push(DamagedEntry { kind, id, reason, body, due });
                }
                Condition::Intact | Condition::Unchecked => {
                    let Envelope { format, schedule, state, .. } = Envelope::open(&record)?;
                    let format = (format > 1).then_some(format);
                    records.push(Entry { kind, id, format, schedule, state });
                }
            }
        }
        let is_first = damaged.is_empty() && records.iter().all(|entry| entry.format.is_none());
        Ok(Backup { format: if is_first { 1 } else { 2 }, guild: guild.clone(), damaged, records })
    }

    /// Restores a [backup](Self::backup_with_secrets) into a guild that has no data, all or
    /// nothing, and says how many records it held. What was in progress goes on.
    ///
    /// A record that the backup names as damaged is rebuilt or
    /// [set aside](Self::set_record_aside), so the restored guild works.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let backup = show.backup_with_secrets(&guild).await?;
    /// show.delete_guild(&guild).await?;
    /// show.restore_backup(&guild, backup.as_bytes()).await?;
    /// assert_eq!(show.castlists(&guild).await?.lineup().tribe_of(&ana), Some(&reef));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Backup`] if the file or the guild is unfit, [`Error::Record`] if the file was
    /// itself damaged inside a record, or a failure of the store.
    pub async fn restore_backup(&self, guild: &GuildId, json: &[u8]) -> Result<usize, Error<P, T>> {
        self.restore(guild, parse(json)?).await
    }

    pub(super) async fn restore(
        &self,
        guild: &GuildId,
        backup: Backup,
    ) -> Result<usize, Error<P, T>> {
        let named: &BTreeSet<Key> = &backup.damaged_in(guild).map(|it| it.key).collect();
        let records = &Self::unpack(guild, backup)?;
        self.transact(|mut tx| async move {
            if !self.records(guild, None).await?.is_empty() {
                return Err(BackupError::GuildNotEmpty.into());
            }
            let found = tx.insert_and_inspect(records.clone()).await?;
            // One that was misread with the wrong id types is intact here, and stays in use.
            let damaged = named.iter().filter(|&key| found[key].1.is_damaged()).cloned().collect();
            tx.set_aside(guild, &found, damaged).await?;
            tx.commit().await?;
            Ok(records.len())
        })
        .await
    }

    /// Checks a backup, and gives the records that `guild` would have.
    pub(super) fn unpack(guild: &GuildId, backup: Backup) -> Result<Vec<Record>, Error<P, T>> {
        let mut records = BTreeMap::new();
        let mut add = |record: Record| -> Result<(), Error<P, T>> {
            check_key(record.key())?;
            match records.insert(record.key().clone(), record) {
                Some(earlier) => Err(BackupError::Repeated(earlier.key().clone()).into()),
                None => Ok(()),
            }
        };
        for Entry { kind, id, format, schedule, state } in backup.records {
            let (key, format) = (Key::new(guild.clone(), kind, id), format.unwrap_or(1));
            envelope::check_format(&key, format)?;
            let envelope = Envelope::new(format, state, schedule);
            if let Some(kind) = Kind::of(&key) {
                Self::check_state(kind, &key, &envelope)?;
            }
            add(envelope.seal(&key)?)?;
        }
        for DamagedEntry { kind, id, body, due, .. } in backup.damaged {
            let record =
                Record::new(Key::new(guild.clone(), kind, id), Version::unique(), body, due);
            if let Condition::Newer(error) = Self::condition(&record) {
                return Err(error.into());
            }
            add(record)?;
        }
        Ok(records.into_values().collect())
    }

    /// Loads a record as its use cases would. One whose feature is off is kept unchecked, but an
    /// outbox that still holds such a game's messages is refused, since it could not be delivered.
    pub(super) fn check_state(
        kind: Kind,
        key: &Key,
        envelope: &Envelope,
    ) -> Result<(), Error<P, T>> {
        match kind {
            Kind::Outbox => drop(envelope.state::<super::outbox::Outbox<P, T>>(key)?),
            Kind::OutboxPage => drop(envelope.state::<super::outbox::Page<P, T>>(key)?),
            #[cfg(feature = "rotation")]
            Kind::Rotation => drop(envelope.state::<crate::rotations::Stored<P, T>>(key)?),
            #[cfg(feature = "avalon")]
            Kind::Avalon => drop(envelope.state::<crate::avalon_games::Stored<P>>(key)?),
            #[cfg(feature = "avalon")]
            Kind::AvalonPlayer => {
                drop(envelope.state::<crate::avalon_games::Counted<crate::AvalonRecord>>(key)?);
            }
            #[cfg(feature = "avalon")]
            Kind::AvalonTotals => {
                drop(envelope.state::<crate::avalon_games::Counted<crate::AvalonTotals>>(key)?);
            }
            #[cfg(feature = "castlist")]
            Kind::Castlists => drop(envelope.state::<crate::castlist::Castlists<P, T>>(key)?),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::SwapLock => drop(envelope.state::<crate::swaps::SwapLock>(key)?),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Ceremony => drop(envelope.state::<crate::swaps::Staged<P, T>>(key)?),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Progress => drop(envelope.state::<crate::swaps::Running<P>>(key)?),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Template => drop(envelope.state::<crate::swaps::Saved<P, T>>(key)?),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Draft => drop(envelope.state::<crate::swaps::Drafting<P, T>>(key)?),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Commitment => drop(envelope.state::<crate::swaps::Committed<P, T>>(key)?),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Alarm => drop(envelope.state::<crate::season::Alarm>(key)?),
            Kind::SetAside => drop(envelope.state::<super::damage::Kept>(key)?),
            #[cfg(feature = "castlist")]
            Kind::Journal => drop(envelope.state::<crate::season_edits::Journal<P, T>>(key)?),
            Kind::Settings => drop(envelope.state::<crate::settings::Settings>(key)?),
            Kind::Events => drop(envelope.state::<crate::events::EventQueue<P, T>>(key)?),
            // Only its front end knows its shape.
            Kind::Form => {}
            // With every feature on, the compiler asks for each new kind.
            #[cfg(not(all(
                feature = "avalon",
                feature = "castlist",
                feature = "rotation",
                feature = "swap"
            )))]
            _ => {}
        }
        Ok(())
    }
}
