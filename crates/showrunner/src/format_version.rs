//! The first field of everything that is stored.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Writes `1`, and refuses any other number before the fields after it can confuse the error.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct FormatVersion;

const CURRENT: u64 = 1;

impl Serialize for FormatVersion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CURRENT.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for FormatVersion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u64::deserialize(deserializer)? {
            CURRENT => Ok(Self),
            other => Err(de::Error::custom(format_args!(
                "this was saved in format {other}, and this release of showrunner reads \
                 format {CURRENT}; upgrade it"
            ))),
        }
    }
}
