//! The first field of everything that is stored.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The format that a value is stored in. Each stored thing names its own `NEWEST`.
///
/// Every number up to that is read. A later one is refused before the fields after it can confuse
/// the error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FormatVersion<const NEWEST: u32>(u32);

impl<const NEWEST: u32> FormatVersion<NEWEST> {
    /// For a value that holds nothing which the first release lacked.
    pub(crate) const FIRST: Self = Self::new(1);

    /// Give the lowest number that the value needs, so that an earlier release can still read it.
    pub(crate) const fn new(number: u32) -> Self {
        debug_assert!(1 <= number && number <= NEWEST, "this release could not read it back");
        Self(number)
    }
}

impl<const NEWEST: u32> Serialize for FormatVersion<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        u64::from(self.0).serialize(serializer)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for FormatVersion<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u64::deserialize(deserializer)?;
        match u32::try_from(number) {
            Ok(0) => Err(de::Error::custom("there is no format 0")),
            Ok(known) if known <= NEWEST => Ok(Self(known)),
            _ => Err(de::Error::custom(format_args!(
                "this was saved in format {number}, and this release of showrunner-swap reads \
                 format {NEWEST}; upgrade it"
            ))),
        }
    }
}
