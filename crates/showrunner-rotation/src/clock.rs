use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

/// The end of the year 9999, which every platform's `SystemTime` can hold.
pub(crate) const LAST_MILLIS: u64 = 253_402_300_799_999;

/// A timed turn's clock, in milliseconds. It stops while the table is paused or short of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Clock {
    RunningUntil(u64),
    StoppedWith(u64),
}

impl Clock {
    pub(crate) fn remaining(self, now: SystemTime) -> u64 {
        match self {
            Self::RunningUntil(deadline) => deadline.saturating_sub(unix_millis(now)),
            Self::StoppedWith(remaining) => remaining,
        }
    }

    pub(crate) fn deadline(self) -> Option<SystemTime> {
        match self {
            Self::RunningUntil(at) => Some(SystemTime::UNIX_EPOCH + Duration::from_millis(at)),
            Self::StoppedWith(_) => None,
        }
    }

    /// Starts or stops the clock. `period` caps the remainder, in case `now` has jumped back.
    pub(crate) fn running(self, run: bool, period: Duration, now: SystemTime) -> Self {
        match (self, run) {
            (Self::StoppedWith(remaining), true) => {
                Self::RunningUntil((unix_millis(now) + remaining).min(LAST_MILLIS))
            }
            (Self::RunningUntil(_), false) => {
                Self::StoppedWith(self.remaining(now).min(whole_millis(period)))
            }
            _ => self,
        }
    }
}

pub(crate) fn whole_millis(duration: Duration) -> u64 {
    u64::try_from(duration.as_millis()).unwrap_or(u64::MAX).min(LAST_MILLIS)
}

fn unix_millis(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, whole_millis)
}
