//! One file, to which every process appends what its players would see.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use showrunner::{
    Announcement, Announcer, Builder, CeremonyEvent, GuildId, GuildMember, Message, PortError,
    Roster, Showrunner, Store,
};

use crate::{Fallible, PLAYERS, castaway};

/// Lines of this length never straddle a page, so a kill cannot tear one.
const LINE: usize = 256;

/// One effect of a ceremony.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    /// The opening is posted.
    Opening,
    /// A player's tribe is posted.
    Reveal(u64, u64),
    /// A player gets a tribe's role.
    Grant(u64, u64),
    /// The summary is posted.
    Summary,
    /// Something that none of these ceremonies should do.
    Other,
}

/// One line of a journal.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entry {
    /// The id of the process that wrote it.
    pub process: u32,
    /// Where it happened.
    pub guild: GuildId,
    /// What happened.
    pub step: Step,
    /// A message's key.
    pub key: Option<String>,
    /// Whether it is a message that claims to be a first delivery.
    pub claims_first: bool,
}

/// An announcer and a roster that write to a file.
#[derive(Debug, Clone)]
pub struct Journal {
    path: PathBuf,
    file: Arc<File>,
    latency: Duration,
}

impl Journal {
    /// Opens a journal, whose calls take `latency` to arrive and as long to be answered.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn open(path: &Path, latency: Duration) -> io::Result<Self> {
        let file = Arc::new(File::options().append(true).create(true).open(path)?);
        Ok(Self { path: path.to_owned(), file, latency })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The use cases over `store` and this journal.
    pub fn builder(&self, store: impl Store) -> Builder<u64, u64> {
        Showrunner::builder(store, self.clone(), self.clone())
    }

    /// How many entries all processes have written.
    pub fn count(&self) -> usize {
        let bytes = self.file.metadata().map_or(0, |file| file.len());
        usize::try_from(bytes).unwrap_or(usize::MAX) / LINE
    }

    /// Every entry, oldest first.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn entries(&self) -> Fallible<Vec<Entry>> {
        let bytes = fs::read(&self.path)?;
        Ok(bytes.chunks_exact(LINE).map(serde_json::from_slice).collect::<Result<_, _>>()?)
    }

    async fn write(
        &self,
        guild: &GuildId,
        step: Step,
        message: Option<&Announcement<u64, u64>>,
    ) -> Result<(), PortError> {
        let entry = Entry {
            process: std::process::id(),
            guild: guild.clone(),
            step,
            key: message.map(|message| message.key.clone()),
            claims_first: message.is_some_and(|message| message.earlier_attempt.is_none()),
        };
        let line = format!("{:<1$}\n", serde_json::json!(entry).to_string(), LINE - 1);
        self.travel().await;
        let written = (&*self.file).write_all(line.as_bytes());
        self.travel().await;
        written.map_err(|error| PortError::refused(error.to_string()))
    }

    async fn travel(&self) {
        if !self.latency.is_zero() {
            tokio::time::sleep(self.latency).await;
        }
    }
}

impl Announcer<u64, u64> for Journal {
    async fn announce(&self, announcement: &Announcement<u64, u64>) -> Result<(), PortError> {
        let step = match &announcement.message {
            Message::Ceremony { event, .. } => match event {
                CeremonyEvent::Opening { .. } => Step::Opening,
                CeremonyEvent::Reveal { player, tribe, .. } => Step::Reveal(player.id, tribe.id),
                CeremonyEvent::Summary(_) => Step::Summary,
                _ => Step::Other,
            },
            _ => Step::Other,
        };
        self.write(&announcement.guild, step, Some(announcement)).await
    }
}

impl Roster<u64, u64> for Journal {
    async fn members(&self, _: &GuildId) -> Result<Vec<GuildMember<u64, u64>>, PortError> {
        Ok(PLAYERS.map(castaway).collect())
    }

    async fn grant(&self, guild: &GuildId, player: &u64, role: &u64) -> Result<(), PortError> {
        self.write(guild, Step::Grant(*player, *role), None).await
    }

    async fn revoke(&self, guild: &GuildId, _: &u64, _: &u64) -> Result<(), PortError> {
        self.write(guild, Step::Other, None).await
    }
}
