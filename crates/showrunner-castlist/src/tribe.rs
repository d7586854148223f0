//! A tribe's looks, and a tribe as a castlist lists it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::limits::{check_length, checked_name};
use crate::{CastlistError, MAX_NAME_CHARS, stored};

/// How a tribe looks. Every part is optional, because its id is what identifies it.
///
/// ```
/// use showrunner_castlist::Tribe;
///
/// let tribe = Tribe::new().name("Ember").emoji("🔥").color(0xE6_7E_22);
/// assert_eq!(tribe.name.as_deref(), Some("Ember"));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tribe {
    /// The name to show.
    pub name: Option<String>,
    /// A Unicode emoji, or a chat service's markup for a custom one.
    pub emoji: Option<String>,
    /// The colour, as `0xRRGGBB`.
    pub color: Option<u32>,
}

impl Tribe {
    /// A tribe with no name, emoji or colour.
    pub const fn new() -> Self {
        Self { name: None, emoji: None, color: None }
    }

    /// Sets the name to show.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the emoji.
    #[must_use]
    pub fn emoji(self, emoji: impl Into<String>) -> Self {
        Self { emoji: Some(emoji.into()), ..self }
    }

    /// Sets the colour, as `0xRRGGBB`.
    #[must_use]
    pub fn color(self, rgb: u32) -> Self {
        Self { color: Some(rgb), ..self }
    }

    /// The same look without the spaces around its name, for a look that a host typed.
    ///
    /// # Errors
    /// If the name is blank, or [`set_tribe`](crate::Castlists::set_tribe) would refuse it.
    pub fn checked<P, T>(mut self) -> Result<Self, CastlistError<P, T>> {
        self.name = self.name.map(|name| checked_name("tribe's name", &name)).transpose()?;
        self.check()?;
        Ok(self)
    }

    pub(crate) fn check<P, T>(&self) -> Result<(), CastlistError<P, T>> {
        check_length("tribe's name", self.name.as_deref(), MAX_NAME_CHARS)?;
        check_length("tribe's emoji", self.emoji.as_deref(), MAX_NAME_CHARS)?;
        if self.color.is_some_and(|rgb| rgb > 0xFF_FF_FF) {
            let range = "0x000000 to 0xFFFFFF";
            return Err(CastlistError::OutOfRange { what: "tribe's colour", range });
        }
        Ok(())
    }
}

/// One tribe of a castlist, from [`Castlists::tribes_on`](crate::Castlists::tribes_on).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedTribe<'a, P, T> {
    /// The tribe's id.
    pub id: &'a T,
    /// How it looks; on an archive, how it looked when it was archived.
    pub tribe: &'a Tribe,
    /// Its members in id order, with those voted out of it. `None` if they were never known, as
    /// after an import without a member list.
    pub members: Option<Vec<&'a P>>,
    /// Whether the active castlist shows it as history only. It then has no members there.
    pub is_former: bool,
}

/// What the guild knows of a tribe, whichever castlists it is on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound(serialize = "P: Serialize", deserialize = "P: Ord + Deserialize<'de>"))]
pub(crate) struct TribeRecord<P> {
    pub(crate) tribe: Tribe,
    /// Who holds its role. This counts only while the tribe is out of play.
    pub(crate) members: Option<BTreeSet<P>>,
    /// Finishes that an older CastBot kept on the tribe rather than on a season.
    #[serde(with = "stored::pairs")]
    pub(crate) placements: BTreeMap<P, u32>,
}

impl<P> Default for TribeRecord<P> {
    fn default() -> Self {
        Self { tribe: Tribe::new(), members: None, placements: BTreeMap::new() }
    }
}
