//! Discord's ids.

use std::fmt::{self, Display};
use std::num::NonZeroU64;
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use showrunner::PortError;

/// The first moment of 2015, from which a snowflake counts its milliseconds.
const DISCORD_EPOCH_MILLIS: u64 = 1_420_070_400_000;

/// Text that is not a Discord id.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a Discord id is a whole number above zero, of at most 20 digits")]
#[non_exhaustive]
pub struct ParseIdError;

macro_rules! snowflake {
    ($(#[$doc:meta])* $vis:vis $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis struct $name(u64);

        impl $name {
            /// The id with this number.
            $vis const fn new(id: u64) -> Self {
                Self(id)
            }

            /// Its number.
            $vis const fn get(self) -> u64 {
                self.0
            }
        }

        impl Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseIdError;

            fn from_str(text: &str) -> Result<Self, ParseIdError> {
                let id: NonZeroU64 = text.parse().map_err(|_| ParseIdError)?;
                Ok(Self(id.get()))
            }
        }

        // As text, like Discord: JSON readers that use floats would round a number.
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // Unlike `from_str` this takes zero: whatever `new` made and a store saved has to load.
                let id = String::deserialize(deserializer)?.parse();
                id.map(Self).map_err(|_| de::Error::custom(ParseIdError))
            }
        }
    };
}

snowflake! {
    /// A player. It is stored as twilight's and serenity's ids are, and converts from both.
    ///
    /// ```
    /// let id: showrunner_discord::UserId = "80351110224678912".parse()?;
    /// assert_eq!(id.get(), 80_351_110_224_678_912);
    /// # Ok::<(), showrunner_discord::ParseIdError>(())
    /// ```
    pub UserId
}

snowflake! {
    /// A role, and so a tribe. It is stored as twilight's and serenity's ids are, and converts
    /// from both.
    pub RoleId
}

snowflake! {
    /// The id of anything else: a guild, a channel, a message.
    pub(crate) Snowflake
}

impl Snowflake {
    /// Reads an id that the use cases keep as text. Nothing else may become part of a path.
    pub(crate) fn of(id: &impl Display) -> Result<Self, PortError> {
        let text = id.to_string();
        text.parse().map_err(|error| PortError::refused(format!("{text:?} is no id: {error}")))
    }

    /// An id below that of everything made after `time`.
    pub(crate) fn at(time: SystemTime) -> Self {
        let millis = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let millis = u64::try_from(millis).unwrap_or(u64::MAX);
        Self::new(millis.saturating_sub(DISCORD_EPOCH_MILLIS).saturating_mul(1 << 22).max(1))
    }
}
