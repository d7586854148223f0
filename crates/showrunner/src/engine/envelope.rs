//! The stored form of every record: its state, inside what the scheduler needs to know of it.

use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::Kind;
use super::trouble::Backoff;
use crate::{Key, Record, RecordError, UnixMillis, Version};

/// What a record holds.
pub(crate) trait State: Serialize {
    /// The lowest format of its kind of record that can hold this value.
    ///
    /// It rises with the format of anything inside, so that an earlier release calls the record
    /// newer, and not damaged.
    fn format(&self) -> u32;
}

/// What is to become of a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Schedule {
    /// It waits for a person.
    Idle,
    /// The scheduler has work to do on it from this time on.
    Due(UnixMillis),
    /// It ended at this time, and may be pruned.
    Finished(UnixMillis),
}

impl Schedule {
    pub(crate) fn due(time: SystemTime) -> Self {
        Self::Due(time.into())
    }

    pub(crate) fn finished(time: SystemTime) -> Self {
        Self::Finished(time.into())
    }
}

/// Who is working on a record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Holder {
    pub(super) token: i64,
    pub(super) run: i64,
    pub(super) process: Option<String>,
    pub(super) until: UnixMillis,
    /// A host has acted since the step in flight began, and does not want to wait for it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_interrupted: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Envelope {
    pub(super) format: u32,
    pub(super) schedule: Schedule,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) holder: Option<Holder>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) backoff: Option<Backoff>,
    /// Since when an effect may have been made that is not recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) attempted: Option<UnixMillis>,
    /// Left unparsed, so that taking a lease costs the same whatever the record holds.
    pub(super) state: Box<RawValue>,
}

impl Envelope {
    pub(super) fn new(format: u32, state: Box<RawValue>, schedule: Schedule) -> Self {
        Self { format, schedule, holder: None, backoff: None, attempted: None, state }
    }

    pub(super) fn open(record: &Record) -> Result<Self, RecordError> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }

        let key = record.key();
        let parsed = serde_json::from_str::<Self>(record.body());
        let format = match &parsed {
            Ok(envelope) => Some(envelope.format),
            Err(_) => serde_json::from_str::<Header>(record.body()).ok().map(|head| head.format),
        };
        if let Some(format) = format {
            check_format(key, format)?;
        }
        parsed.map_err(|error| unreadable(key, &error))
    }

    pub(super) fn state<S: DeserializeOwned>(&self, key: &Key) -> Result<S, RecordError> {
        serde_json::from_str(self.state.get()).map_err(|error| unreadable(key, &error))
    }

    /// When a process that does not hold the lease should next look at the record.
    pub(super) fn due(&self) -> Option<UnixMillis> {
        match (&self.holder, self.schedule) {
            (Some(holder), _) => Some(holder.until),
            (None, Schedule::Due(at)) => {
                Some(self.backoff.as_ref().map_or(at, |wait| at.max(wait.until)))
            }
            (None, Schedule::Idle | Schedule::Finished(_)) => None,
        }
    }

    /// The record to store, under a new version.
    pub(super) fn seal(&self, key: &Key) -> Result<Record, RecordError> {
        let body = serde_json::to_string(self).map_err(|error| unwritable(key, &error))?;
        Ok(Record::new(key.clone(), Version::unique(), body, self.due()))
    }
}

/// Refuses a format that this release cannot read for the kind of record at `key`.
pub(super) fn check_format(key: &Key, format: u32) -> Result<(), RecordError> {
    // A later release's kind starts at 1 too, and its envelope is then one that we know.
    if format > Kind::of(key).map_or(1, Kind::newest_format) {
        return Err(RecordError::NewerFormat { key: key.clone(), format });
    }
    Ok(())
}

pub(super) fn unwritable(key: &Key, error: &serde_json::Error) -> RecordError {
    RecordError::Unwritable { key: key.clone(), reason: error.to_string() }
}

fn unreadable(key: &Key, error: &serde_json::Error) -> RecordError {
    let text = error.to_string();
    // These messages quote the value that was found, which may be a role or an undrawn reveal.
    let quotes = ["invalid type", "invalid value", "unknown variant"];
    let reason = if error.classify() == Category::Data && quotes.iter().any(|q| text.starts_with(q))
    {
        format!("an unexpected value at column {}", error.column())
    } else {
        text
    };
    RecordError::Unreadable { key: key.clone(), reason }
}
