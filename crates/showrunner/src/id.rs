//! The ids that a bot gives to the use cases.

use std::fmt::{self, Debug, Display};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The longest text, in bytes, that may name a guild or anything stored under one.
pub const MAX_ID_BYTES: usize = 256;

/// What a player or tribe id must be able to do to be stored, logged and sent between tasks.
///
/// Integers, `String`, `Uuid`, twilight's `Id` and serenity's `UserId` all qualify as they are.
pub trait Id:
    Clone + Ord + Debug + Display + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<I> Id for I where
    I: Clone + Ord + Debug + Display + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

macro_rules! text_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(String);

        impl $name {
            /// Names it by the text that `id` prints as.
            pub fn new(id: impl Display) -> Self {
                Self(id.to_string())
            }

            /// The id as text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

text_id! {
    /// A Discord server, or whatever else keeps one community's games apart from another's.
    ///
    /// ```
    /// assert_eq!(showrunner::GuildId::new(81_384_788_765_712_384_u64).as_str(), "81384788765712384");
    /// ```
    GuildId
}

text_id! {
    /// Where an [`Announcer`](crate::Announcer) posts public messages.
    ChannelId
}

#[cfg(any(feature = "avalon", feature = "rotation"))]
macro_rules! table_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name {
            pub(crate) channel: ChannelId,
            pub(crate) number: u32,
        }

        impl $name {
            /// Puts an id together again from its two parts.
            pub fn new(channel: ChannelId, number: u32) -> Self {
                Self { channel, number }
            }

            /// Where it is played.
            pub fn channel(&self) -> &ChannelId {
                &self.channel
            }

            /// What tells it from the channel's earlier and later ones. It is random, not a count.
            pub fn number(&self) -> u32 {
                self.number
            }
        }
    };
}

#[cfg(feature = "avalon")]
table_id! {
    /// Names one game of Avalon, so that a button left over from it cannot act on the channel's next.
    AvalonId
}

#[cfg(feature = "rotation")]
table_id! {
    /// Names one rotation, so that a button left over from it cannot act on the channel's next.
    RotationId
}
