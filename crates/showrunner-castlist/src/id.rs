//! The identities of castlists, seasons and planned swaps. A name is never an identity.

use std::fmt;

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

/// Names a [planned swap](crate::PlannedSwap). It is not the number that the swap gets if it starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlannedSwapId(u64);

impl PlannedSwapId {
    /// The id that prints as `id`.
    pub const fn new(id: u64) -> Self {
        Self(id)
    }

    /// The id as a number.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl fmt::Display for PlannedSwapId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
