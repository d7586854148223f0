//! Pruning, backing up and restoring every guild of a store, one guild at a time.
//!
//! A store's backup is lines of JSON: a [`Heading`], each guild's own backup, and an [`Ending`],
//! which shows that the file is not cut off.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::backup::{self, Backup};
use super::task::yield_now;
use crate::port::GUILDS_PER_PAGE;
use crate::{BackupError, DamagedRecord, Error, GuildId, Id, MAX_BACKUP_BYTES, Showrunner, Store};

const FORMAT: u32 = 1;

/// After this many guilds in a row, it is the store that fails and not the guilds.
const MAX_FAILURES_IN_A_ROW: usize = 10;

/// What was done to a whole store.
#[derive(Debug)]
#[non_exhaustive]
#[must_use = "it names the guilds that were skipped"]
pub struct StoreReport<P: Id, T: Id> {
    /// How many guilds were done.
    pub guilds: usize,
    /// How many of their records were deleted, backed up or restored.
    pub records: usize,
    /// The damaged records that were met.
    pub damaged: Vec<DamagedRecord>,
    /// The guilds that were not done, and why.
    pub skipped: Vec<(GuildId, Error<P, T>)>,
}

impl<P: Id, T: Id> StoreReport<P, T> {
    fn new() -> Self {
        Self { guilds: 0, records: 0, damaged: Vec::new(), skipped: Vec::new() }
    }

    fn add(&mut self, records: usize, damaged: impl IntoIterator<Item = DamagedRecord>) {
        self.guilds += 1;
        self.records += records;
        self.damaged.extend(damaged);
    }

    fn skip(&mut self, guild: GuildId, error: Error<P, T>) {
        tracing::warn!(%guild, %error, "a guild was skipped");
        self.skipped.push((guild, error));
    }
}

#[derive(Serialize, Deserialize)]
struct Heading {
    format: u32,
    showrunner_store: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Ending {
    guilds: usize,
    /// Each with the reason.
    left_out: Vec<(GuildId, String)>,
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
fn io_failed(error: io::Error) -> BackupError {
    BackupError::Io(error.to_string())
}

fn line(value: &impl Serialize) -> Result<Vec<u8>, BackupError> {
    let mut line = serde_json::to_vec(value).map_err(|error| io_failed(error.into()))?;
    // A record that was restored from a reformatted file keeps that file's line breaks.
    line.retain(|&byte| byte != b'\n');
    line.push(b'\n');
    if line.len() > MAX_BACKUP_BYTES { Err(BackupError::TooLarge) } else { Ok(line) }
}

/// Reads a store's backup, a guild at a time.
struct Reader<R> {
    file: BufReader<R>,
    line: Vec<u8>,
    line_number: usize,
    guilds: usize,
    left_out: Vec<(GuildId, String)>,
}

impl<R: Read> Reader<R> {
    fn open(file: R) -> Result<Self, BackupError> {
        let (file, line) = (BufReader::new(file), Vec::new());
        let mut reader = Self { file, line, line_number: 0, guilds: 0, left_out: Vec::new() };
        reader.read_line()?;
        let heading = reader.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&reader.line);
        match serde_json::from_slice(heading) {
            Ok(Heading { format: FORMAT, .. }) => Ok(reader),
            Ok(Heading { format, .. }) if format > FORMAT => Err(BackupError::NewerFormat(format)),
            _ => Err(reader.malformed(1)),
        }
    }

    fn malformed(&self, column: usize) -> BackupError {
        BackupError::Malformed { line: self.line_number, column: column.max(1) }
    }

    /// Reads the next line that is not blank, and says whether there was one.
    fn read_line(&mut self) -> Result<bool, BackupError> {
        loop {
            self.line.clear();
            self.line_number += 1;
            let mut limited = self.file.by_ref().take(MAX_BACKUP_BYTES as u64 + 1);
            let length = limited.read_until(b'\n', &mut self.line).map_err(io_failed)?;
            if length == 0 || !self.line.trim_ascii().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    /// The next guild, or `None` at the file's proper end.
    fn next_guild(&mut self) -> Result<Option<Backup>, BackupError> {
        self.read_line()?;
        if let Ok(Ending { guilds, left_out }) = serde_json::from_slice(&self.line) {
            self.left_out = left_out;
            let is_whole = guilds == self.guilds && !self.read_line()?;
            return if is_whole { Ok(None) } else { Err(self.malformed(1)) };
        }
        self.guilds += 1;
        backup::parse(&self.line).map(Some).map_err(|error| match error {
            BackupError::Malformed { column, .. } => self.malformed(column),
            other => other,
        })
    }
}

/// Goes through a store's guilds, and holds one page of them at a time.
#[derive(Default)]
struct Walk {
    page: std::vec::IntoIter<GuildId>,
    last: Option<GuildId>,
}

impl Walk {
    async fn next<P: Id, T: Id>(
        &mut self,
        show: &Showrunner<P, T>,
    ) -> Result<Option<GuildId>, Error<P, T>> {
        yield_now().await;
        if self.page.len() == 0 {
            self.page = show.guilds(self.last.as_ref()).await?.into_iter();
        }
        self.last = self.page.next();
        Ok(self.last.clone())
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// A page of the guilds that have anything stored, those that the bot has left included. Pass
    /// the last of one page to get the next, until one is empty.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let page = show.guilds(None).await?;
    /// assert_eq!(page, [guild]);
    /// assert!(show.guilds(page.last()).await?.is_empty());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or [cannot list its guilds](Store::guilds).
    pub async fn guilds(&self, after: Option<&GuildId>) -> Result<Vec<GuildId>, Error<P, T>> {
        Ok(self.store().guilds(after, GUILDS_PER_PAGE).await?)
    }

    /// [Prunes](Self::prune) every guild. It also checks every record that stays, rebuilds those
    /// that can be rebuilt, and reports the other [damaged ones](Self::damaged_records).
    ///
    /// A guild that fails is skipped, and the rest go on.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let report = show.prune_store(show.now() - Duration::from_hours(30 * 24)).await?;
    /// assert_eq!((report.guilds, report.records), (1, 0));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store cannot list its guilds, or fails for ten in a row. What was pruned stays so.
    pub async fn prune_store(&self, before: SystemTime) -> Result<StoreReport<P, T>, Error<P, T>> {
        let (mut report, mut walk, mut failures) = (StoreReport::new(), Walk::default(), 0);
        while let Some(guild) = walk.next(self).await? {
            match self.prune_and_check(&guild, before).await {
                Ok((records, damaged)) => {
                    failures = 0;
                    report.add(records, damaged);
                }
                Err(error) => {
                    failures += 1;
                    if failures == MAX_FAILURES_IN_A_ROW {
                        return Err(error);
                    }
                    report.skip(guild, error);
                }
            }
        }
        Ok(report)
    }

    async fn prune_and_check(
        &self,
        guild: &GuildId,
        before: SystemTime,
    ) -> Result<(usize, Vec<DamagedRecord>), Error<P, T>> {
        let pruned = self.prune(guild, before).await?;
        let mut left = Vec::new();
        for damaged in self.damaged_records(guild).await? {
            if !self.rebuild(&damaged.key).await? {
                left.push(damaged);
            }
        }
        Ok((pruned, left))
    }

    /// Writes every guild's [backup](Self::backup_with_secrets) to one file, for
    /// [`restore_store`](Self::restore_store). Keep it from anyone who plays.
    ///
    /// It holds one guild in memory at a time, and each guild is as of one moment, so the bot may
    /// keep running. A guild with a record from a later release is skipped, and the file says so.
    /// Writing blocks the task for as long as `file` does.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let mut file = Vec::new();
    /// let report = show.backup_store_with_secrets(&mut file).await?;
    /// assert_eq!((report.guilds, report.skipped.len()), (1, 0));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store cannot list its guilds or fails, or `file` cannot be written. What was written
    /// by then is refused by a restore.
    pub async fn backup_store_with_secrets(
        &self,
        file: impl Write + Send,
    ) -> Result<StoreReport<P, T>, Error<P, T>> {
        let (mut report, mut walk) = (StoreReport::new(), Walk::default());
        let mut file = BufWriter::new(file);
        let heading = Heading { format: FORMAT, showrunner_store: true };
        file.write_all(&line(&heading)?).map_err(io_failed)?;
        while let Some(guild) = walk.next(self).await? {
            match self.backup(&guild).await.and_then(|backup| Ok((line(&backup)?, backup))) {
                Ok((line, backup)) => {
                    file.write_all(&line).map_err(io_failed)?;
                    report.add(backup.len(), backup.damaged_in(&guild));
                }
                Err(error @ Error::Port(_)) => return Err(error),
                Err(error) => report.skip(guild, error),
            }
        }
        let left_out = report.skipped.iter().map(|(guild, why)| (guild.clone(), why.to_string()));
        let ending = Ending { guilds: report.guilds, left_out: left_out.collect() };
        file.write_all(&line(&ending)?).and_then(|()| file.flush()).map_err(io_failed)?;
        Ok(report)
    }

    /// [Restores](Self::restore_backup) each guild of a
    /// [store's backup](Self::backup_store_with_secrets), into this store of whatever kind.
    ///
    /// It reads the file twice, one guild at a time: first to check all of it, so that a bad file
    /// changes nothing. A guild that already has data is skipped, so a restore that was interrupted
    /// can simply be run again. Reading blocks the task for as long as `file` does.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// let mut file = Vec::new();
    /// assert!(show.backup_store_with_secrets(&mut file).await?.skipped.is_empty());
    ///
    /// let moved = Showrunner::builder(MemoryStore::new(), announcer, roster).build();
    /// assert_eq!(moved.restore_store(std::io::Cursor::new(file)).await?.guilds, 1);
    /// assert_eq!(moved.castlists(&guild).await?, show.castlists(&guild).await?);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::Backup`] or [`Error::Record`] if the file is unfit, or a failure of the store.
    pub async fn restore_store(
        &self,
        mut file: impl Read + Seek + Send,
    ) -> Result<StoreReport<P, T>, Error<P, T>> {
        let start = file.stream_position().map_err(io_failed)?;
        let mut reader = Reader::open(&mut file)?;
        let mut previous = None;
        while let Some(backup) = reader.next_guild()? {
            // Guilds are written in order, so one that comes twice shows without a list of them.
            let guild = backup.guild.clone();
            if previous.as_ref() >= Some(&guild) {
                return Err(reader.malformed(1).into());
            }
            Self::unpack(&guild, backup)?;
            previous = Some(guild);
            yield_now().await;
        }

        file.seek(SeekFrom::Start(start)).map_err(io_failed)?;
        let (mut reader, mut report) = (Reader::open(file)?, StoreReport::new());
        while let Some(backup) = reader.next_guild()? {
            let guild = backup.guild.clone();
            let damaged: Vec<_> = backup.damaged_in(&guild).collect();
            match self.restore(&guild, backup).await {
                Ok(records) => report.add(records, damaged),
                Err(error @ Error::Port(_)) => return Err(error),
                Err(error) => report.skip(guild, error),
            }
            yield_now().await;
        }
        for (guild, reason) in reader.left_out {
            report.skip(guild, BackupError::LeftOut(reason).into());
        }
        Ok(report)
    }
}
