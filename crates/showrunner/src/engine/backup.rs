//! A guild's whole data as one JSON file.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::envelope::{self, Envelope};
use super::transaction::check_key;
use super::{Kind, Schedule};
use crate::{Commit, Error, GuildId, Id, Key, Showrunner, Write};

/// Format 2 lets an entry be in a format other than its kind's first.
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
    /// The guild has data, which a restore would mix with or overwrite.
    #[error("this guild already has data; delete it first, then restore the backup")]
    GuildNotEmpty,
}

#[derive(Serialize, Deserialize)]
struct Backup {
    format: u32,
    guild: GuildId,
    records: Vec<Entry>,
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

fn parse(json: &[u8]) -> Result<Backup, BackupError> {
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
    /// come, so it is for the bot's operator, and not for players or hosts who play.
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
    /// If the store fails, or a record cannot be read.
    pub async fn backup_with_secrets(&self, guild: &GuildId) -> Result<String, Error<P, T>> {
        let mut records = Vec::new();
        for record in self.records(guild, None).await? {
            let Envelope { format, schedule, state, .. } = Envelope::open(&record)?;
            let (kind, id) = (record.key().kind().into(), record.key().id().into());
            records.push(Entry {
                kind,
                id,
                format: (format > 1).then_some(format),
                schedule,
                state,
            });
        }
        let format = if records.iter().any(|entry| entry.format.is_some()) { 2 } else { 1 };
        let backup = Backup { format, guild: guild.clone(), records };
        let unwritable = |error| envelope::unwritable(&Key::new(guild.clone(), "", ""), &error);
        Ok(serde_json::to_string_pretty(&backup).map_err(unwritable)?)
    }

    /// Restores a [backup](Self::backup_with_secrets) into a guild that has no data, all or
    /// nothing, and says how many records it held. What was in progress goes on.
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
    /// [`Error::Backup`] if the file or the guild is unfit, [`Error::Record`] if a record in the
    /// file is damaged, or a failure of the store.
    pub async fn restore_backup(&self, guild: &GuildId, json: &[u8]) -> Result<usize, Error<P, T>> {
        let mut keys = BTreeSet::new();
        let mut writes = Vec::new();
        for Entry { kind, id, format, schedule, state } in parse(json)?.records {
            let key = Key::new(guild.clone(), kind, id);
            check_key(&key)?;
            let format = format.unwrap_or(1);
            envelope::check_format(&key, format)?;
            let envelope = Envelope::new(format, state, schedule);
            if let Some(kind) = Kind::of(&key) {
                Self::check_state(kind, &key, &envelope)?;
            }
            writes.push(Write::Insert(envelope.seal(&key)?));
            if let Some(repeated) = keys.replace(key) {
                return Err(BackupError::Repeated(repeated).into());
            }
        }
        let commit = &Commit::new(writes);
        self.transact(|_| async move {
            if !self.records(guild, None).await?.is_empty() {
                return Err(BackupError::GuildNotEmpty.into());
            }
            if !commit.writes().is_empty() {
                self.commit(commit).await?;
            }
            Ok(commit.writes().len())
        })
        .await
    }

    /// Loads a record as its use cases would. One whose feature is off is kept unchecked, but an
    /// outbox that still holds such a game's messages is refused, since it could not be delivered.
    fn check_state(kind: Kind, key: &Key, envelope: &Envelope) -> Result<(), Error<P, T>> {
        match kind {
            Kind::Outbox => drop(envelope.state::<super::outbox::Outbox<P, T>>(key)?),
            Kind::OutboxPage => drop(envelope.state::<super::outbox::Page<P, T>>(key)?),
            #[cfg(feature = "rotation")]
            Kind::Rotation => drop(envelope.state::<crate::rotations::Stored<P, T>>(key)?),
            #[cfg(feature = "avalon")]
            Kind::Avalon => drop(envelope.state::<crate::avalon_games::Stored<P>>(key)?),
            #[cfg(feature = "castlist")]
            Kind::Castlists => drop(envelope.state::<crate::castlist::Castlists<P, T>>(key)?),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Kind::Desk => drop(envelope.state::<crate::swaps::Desk>(key)?),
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
