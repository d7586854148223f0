//! Times as whole Unix milliseconds, which is how they are kept and stored.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The start of the year 9999, which every platform and calendar can represent.
const LATEST: u64 = 253_370_764_800_000;

pub(crate) fn from_time(time: SystemTime) -> u64 {
    let since_epoch = time.duration_since(UNIX_EPOCH).unwrap_or_default();
    u64::try_from(since_epoch.as_millis()).map_or(LATEST, |millis| millis.min(LATEST))
}

pub(crate) fn to_time(millis: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_millis(millis.min(LATEST))
}

/// The time as it will be after saving and loading.
pub(crate) fn whole(time: SystemTime) -> SystemTime {
    to_time(from_time(time))
}

/// The length of time as it will be after saving and loading.
pub(crate) fn whole_span(span: Duration) -> Duration {
    Duration::from_millis(span_millis(span))
}

fn span_millis(span: Duration) -> u64 {
    u64::try_from(span.as_millis()).unwrap_or(u64::MAX)
}

fn checked<E: de::Error>(millis: u64) -> Result<SystemTime, E> {
    if millis > LATEST {
        return Err(E::custom(format_args!("the time {millis} is past the year 9998")));
    }
    Ok(to_time(millis))
}

pub(crate) fn serialize<S: Serializer>(time: &SystemTime, to: S) -> Result<S::Ok, S::Error> {
    from_time(*time).serialize(to)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<SystemTime, D::Error> {
    checked(u64::deserialize(from)?)
}

pub(crate) mod optional {
    use super::{Deserialize, Deserializer, Serialize, Serializer, SystemTime};

    #[expect(clippy::ref_option, reason = "serde's `with` passes a reference to the field")]
    pub(crate) fn serialize<S: Serializer>(
        time: &Option<SystemTime>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        time.map(super::from_time).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<SystemTime>, D::Error> {
        Option::deserialize(from)?.map(super::checked).transpose()
    }
}

pub(crate) mod optional_span {
    use super::{Deserialize, Deserializer, Duration, Serialize, Serializer};

    #[expect(clippy::ref_option, reason = "serde's `with` passes a reference to the field")]
    pub(crate) fn serialize<S: Serializer>(
        span: &Option<Duration>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        span.map(super::span_millis).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Duration>, D::Error> {
        Ok(Option::deserialize(from)?.map(Duration::from_millis))
    }
}
