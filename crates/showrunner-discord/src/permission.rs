//! Discord's permission bits.

use std::ops::BitOr;

use serde::{Deserialize, Deserializer, de};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Permissions(pub(crate) u128);

impl Permissions {
    pub(crate) const ALL: Self = Self(u128::MAX);
    pub(crate) const ADMINISTRATOR: Self = Self(1 << 3);
    const MANAGE_CHANNELS: Self = Self(1 << 4);
    pub(crate) const VIEW_CHANNEL: Self = Self(1 << 10);
    pub(crate) const SEND_MESSAGES: Self = Self(1 << 11);
    pub(crate) const READ_HISTORY: Self = Self(1 << 16);
    pub(crate) const MANAGE_ROLES: Self = Self(1 << 28);
    pub(crate) const SEND_IN_THREADS: Self = Self(1 << 38);

    /// Reads decimal digits of any number. Wrapping keeps the low 128 bits exact.
    pub(crate) fn parse(digits: &str) -> Option<Self> {
        let push =
            |bits: u128, c: char| Some(bits.wrapping_mul(10).wrapping_add(c.to_digit(10)?.into()));
        digits.chars().try_fold(0, push).map(Self)
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// No channel's overwrite can give this one.
    pub(crate) fn is_administrator(self) -> bool {
        self.contains(Self::ADMINISTRATOR)
    }

    /// Whether they make someone a host.
    pub(crate) fn can_host(self) -> bool {
        self.0 & (Self::ADMINISTRATOR | Self::MANAGE_ROLES | Self::MANAGE_CHANNELS).0 != 0
    }
}

impl BitOr for Permissions {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<'de> Deserialize<'de> for Permissions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("permissions are decimal digits"))
    }
}
