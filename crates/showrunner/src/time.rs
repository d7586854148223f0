//! Time as it is stored.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// The end of the year 9999, which every platform's `SystemTime` can hold.
const LATEST: i64 = 253_402_300_799_999;

/// A time as a [`Store`](crate::Store) keeps it: whole milliseconds since 1970.
///
/// Times before 1970 or after 9999 are clamped.
///
/// ```
/// use std::time::{Duration, SystemTime, UNIX_EPOCH};
/// use showrunner::UnixMillis;
///
/// let time = UNIX_EPOCH + Duration::from_secs(2);
/// assert_eq!(UnixMillis::from(time).get(), 2_000);
/// assert_eq!(SystemTime::from(UnixMillis::new(2_000)), time);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "i64")]
pub struct UnixMillis(i64);

impl UnixMillis {
    /// The time `millis` after the start of 1970.
    pub fn new(millis: i64) -> Self {
        Self(millis.clamp(0, LATEST))
    }

    /// Milliseconds since the start of 1970.
    pub fn get(self) -> i64 {
        self.0
    }

    pub(crate) fn plus(self, duration: Duration) -> Self {
        Self::new(self.0.saturating_add(whole_millis(duration)))
    }

    pub(crate) fn minus(self, duration: Duration) -> Self {
        Self::new(self.0.saturating_sub(whole_millis(duration)))
    }
}

fn whole_millis(duration: Duration) -> i64 {
    i64::try_from(duration.as_millis()).unwrap_or(i64::MAX)
}

impl From<i64> for UnixMillis {
    fn from(millis: i64) -> Self {
        Self::new(millis)
    }
}

impl From<SystemTime> for UnixMillis {
    fn from(time: SystemTime) -> Self {
        Self::new(time.duration_since(UNIX_EPOCH).map_or(0, whole_millis))
    }
}

impl From<UnixMillis> for SystemTime {
    fn from(time: UnixMillis) -> Self {
        UNIX_EPOCH + Duration::from_millis(time.0.unsigned_abs())
    }
}

/// Stores a `Duration` as whole milliseconds.
pub(crate) mod duration_millis {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(value: &Duration, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_i64(super::whole_millis(*value))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
        u64::deserialize(from).map(Duration::from_millis)
    }
}
