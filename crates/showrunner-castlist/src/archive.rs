//! Freezing the tribes in play under a name.

use std::fmt;
use std::str::FromStr;
use std::time::SystemTime;

use jiff::{Timestamp, tz::TimeZone};
use serde::{Deserialize, Serialize};

use crate::castlist::{Contents, FrozenTribe};
use crate::limits::is_blank;
use crate::{Castlist, CastlistId, Castlists, millis};

/// The name of an archive: 1 to 50 characters, without outer spaces.
///
/// It is a type of its own so that a bad name is refused before anything is drawn.
///
/// ```
/// use showrunner_castlist::{ArchiveName, ArchiveNameError};
///
/// assert_eq!(ArchiveName::new(" Pre-Merge ")?.as_str(), "Pre-Merge");
/// assert_eq!(ArchiveName::new("  "), Err(ArchiveNameError::Blank));
/// # Ok::<(), ArchiveNameError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ArchiveName(String);

/// Why a text cannot name an archive.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArchiveNameError {
    /// It would show as nothing.
    #[error("the archive's name is blank; name the old tribes, such as \"Pre-Swap Tribes\"")]
    Blank,
    /// It has more than [`ArchiveName::MAX_CHARS`] characters.
    #[error("the archive's name is too long; use at most {} characters", ArchiveName::MAX_CHARS)]
    TooLong,
}

impl ArchiveName {
    /// The most characters in a name.
    pub const MAX_CHARS: usize = 50;

    /// Checks a name.
    ///
    /// # Errors
    /// If it is blank or too long once its outer spaces are dropped.
    pub fn new(name: impl AsRef<str>) -> Result<Self, ArchiveNameError> {
        let name = name.as_ref().trim();
        if name.chars().nth(Self::MAX_CHARS).is_some() {
            Err(ArchiveNameError::TooLong)
        } else if is_blank(name) {
            Err(ArchiveNameError::Blank)
        } else {
            Ok(Self(name.to_owned()))
        }
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for ArchiveName {
    type Err = ArchiveNameError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::new(name)
    }
}

impl TryFrom<String> for ArchiveName {
    type Error = ArchiveNameError;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Self::new(name)
    }
}

impl From<ArchiveName> for String {
    fn from(name: ArchiveName) -> Self {
        name.0
    }
}

impl fmt::Display for ArchiveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// An archive of the tribes in play, not yet listed, or `None` if there are no tribes.
    pub(crate) fn freeze(
        &self,
        name: &ArchiveName,
        occasion: &str,
        by: P,
        now: SystemTime,
    ) -> Option<Castlist<P, T>> {
        let lineup = self.lineup();
        if lineup.tribes().is_empty() {
            return None;
        }
        let frozen = lineup.everyone_by_last_tribe().into_iter().map(|(id, members)| FrozenTribe {
            id: id.clone(),
            tribe: self.tribe_or_blank(id).clone(),
            members: Some(members.into_iter().cloned().collect()),
        });
        let id = self.unused_id(now, |stamp| format!("castlist_archive_{stamp}"));
        Some(Castlist {
            description: Some(format!("Archived from {occasion} on {}", us_date(now))),
            emoji: Some("📦".to_owned()),
            season: Some(self.season().id().clone()),
            created_by: Some(by),
            created_at: Some(millis::from_time(now)),
            sort: self.active.sort,
            order: self.active.order.clone(),
            ..Castlist::new(id, name.0.clone(), Contents::Archive(frozen.collect()))
        })
    }

    /// The id for the first millisecond from `now` that no castlist has, or ever had.
    pub(crate) fn unused_id(&self, now: SystemTime, id_at: impl Fn(u64) -> String) -> CastlistId {
        let mut stamp = millis::from_time(now);
        loop {
            let id = CastlistId::from(id_at(stamp));
            if self.castlist(&id).is_none() && !self.retired.contains(&id) {
                return id;
            }
            stamp += 1;
        }
    }
}

/// The date in UTC, the way CastBot writes it: 11/3/2024.
fn us_date(time: SystemTime) -> String {
    let timestamp = Timestamp::try_from(millis::whole(time)).unwrap_or(Timestamp::MAX);
    let date = TimeZone::UTC.to_datetime(timestamp);
    format!("{}/{}/{}", date.month(), date.day(), date.year())
}
