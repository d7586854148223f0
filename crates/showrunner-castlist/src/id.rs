//! The identities of castlists, seasons and swaps. A name is never an identity.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

macro_rules! text_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(String);

        impl $name {
            /// The id as text, for a button or a command option to carry.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(id: &str) -> Self {
                Self(id.to_owned())
            }
        }

        impl From<String> for $name {
            fn from(id: String) -> Self {
                Self(id)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

text_id! {
    /// Identifies a castlist within its guild. An id is never given out twice.
    CastlistId
}

text_id! {
    /// Identifies a season within its guild.
    SeasonId
}

const ACTIVE: &str = "default";

impl CastlistId {
    /// The id of the active castlist, `default`.
    pub fn active() -> Self {
        ACTIVE.into()
    }

    /// Whether this is the id of the active castlist.
    pub fn is_active(&self) -> bool {
        self.0 == ACTIVE
    }
}

macro_rules! numeric_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(u64);

        impl $name {
            /// The one that prints as `number`.
            pub const fn new(number: u64) -> Self {
                Self(number)
            }

            /// The number that it prints as.
            pub const fn get(self) -> u64 {
                self.0
            }
        }

        impl FromStr for $name {
            type Err = ParseIntError;

            fn from_str(text: &str) -> Result<Self, ParseIntError> {
                text.parse().map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

numeric_id! {
    /// Names a swap or a marooning within its guild, from its draft or draw to its place in the
    /// history.
    SwapNumber
}

impl SwapNumber {
    /// Maroonings have a million numbers of their own, from this one, so that a guild's first swap
    /// is swap 1 however its first tribes were made.
    pub const FIRST_MAROONING: Self = Self(4_000_000_001);

    /// Whether it names a [marooning](crate::SwapEffect::Maroon). Players need not see the number
    /// of one.
    pub fn is_marooning(self) -> bool {
        (Self::FIRST_MAROONING.0..Self::FIRST_MAROONING.0 + 1_000_000).contains(&self.0)
    }
}

numeric_id! {
    /// Names a [planned swap](crate::PlannedSwap), which gets a [`SwapNumber`] only when it starts.
    PlannedSwapId
}
