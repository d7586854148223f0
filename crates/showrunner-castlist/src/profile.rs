//! What is known about a player, whichever season they are in.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::limits::{check_count, check_length};
use crate::{CastlistError, MAX_LABELS, MAX_NAME_CHARS, MAX_TEXT_CHARS, millis};

/// What a player's card shows, and what a draw's rules can use. Every part is optional.
///
/// ```
/// use showrunner_castlist::Castlists;
///
/// let mut guild = Castlists::<u64, u64>::new();
/// guild.edit_profile(7, |profile| profile.name("Inês").age(31).category("gender", "F"))?;
/// assert_eq!(guild.profile(&7).and_then(|profile| profile.age), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile<T> {
    /// The name to show.
    pub name: Option<String>,
    /// Their pronouns, as they write them.
    pub pronouns: Option<String>,
    /// Their age in years.
    pub age: Option<u16>,
    /// How far their clock is ahead of UTC.
    pub utc_offset_minutes: Option<i16>,
    /// Their zone's name in the IANA database, such as `America/New_York`. This crate has no such
    /// database and reads only the offset, which `showrunner` brings up to date from the zone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<String>,
    /// When they joined the guild.
    #[serde(with = "millis::optional")]
    pub joined_at: Option<SystemTime>,
    /// The address of their picture.
    pub avatar: Option<String>,
    /// Tribes that the host has pinned to their card, whatever swaps show or hide.
    pub former_tribes: Vec<T>,
    /// Their value in each category that a draw may spread evenly, such as `gender`.
    pub categories: BTreeMap<String, String>,
    /// Their values in each category in which a player can have several, such as `roles`. A draw
    /// reads these in place of any value of the same category in [`categories`](Self::categories).
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub several: BTreeMap<String, BTreeSet<String>>,
    /// Their strength, for a draw that balances tribes.
    pub strength: Option<Strength>,
}

/// How strong a player is, on any scale that the whole cast shares.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Strength(f64);

impl From<Strength> for f64 {
    fn from(strength: Strength) -> Self {
        strength.0
    }
}

// By bits, so that a profile equals itself whatever it holds.
impl PartialEq for Strength {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Strength {}

impl<T> Default for Profile<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Profile<T> {
    /// A profile that says nothing.
    pub const fn new() -> Self {
        Self {
            name: None,
            pronouns: None,
            age: None,
            utc_offset_minutes: None,
            time_zone: None,
            joined_at: None,
            avatar: None,
            former_tribes: Vec::new(),
            categories: BTreeMap::new(),
            several: BTreeMap::new(),
            strength: None,
        }
    }

    /// Sets the name to show.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the pronouns.
    #[must_use]
    pub fn pronouns(self, pronouns: impl Into<String>) -> Self {
        Self { pronouns: Some(pronouns.into()), ..self }
    }

    /// Sets the age in years.
    #[must_use]
    pub fn age(self, years: u16) -> Self {
        Self { age: Some(years), ..self }
    }

    /// Sets how far their clock is ahead of UTC: 330 for India, -300 for Peru. That then holds all
    /// year, so it clears their [`time_zone`](Self::time_zone).
    #[must_use]
    pub fn utc_offset_minutes(self, minutes: i16) -> Self {
        Self { utc_offset_minutes: Some(minutes), time_zone: None, ..self }
    }

    /// Sets when they joined the guild.
    #[must_use]
    pub fn joined_at(self, time: SystemTime) -> Self {
        Self { joined_at: Some(millis::whole(time)), ..self }
    }

    /// Sets the address of their picture.
    #[must_use]
    pub fn avatar(self, url: impl Into<String>) -> Self {
        Self { avatar: Some(url.into()), ..self }
    }

    /// Sets the tribes pinned to their card.
    #[must_use]
    pub fn former_tribes(self, tribes: impl IntoIterator<Item = T>) -> Self {
        Self { former_tribes: tribes.into_iter().collect(), ..self }
    }

    /// Sets their value in one category.
    #[must_use]
    pub fn category(mut self, category: impl Into<String>, value: impl Into<String>) -> Self {
        let category = category.into();
        self.several.remove(&category);
        self.categories.insert(category, value.into());
        self
    }

    /// Sets their values in a category in which they may have none, one or several.
    #[must_use]
    pub fn several(
        mut self,
        category: impl Into<String>,
        values: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let category = category.into();
        self.categories.remove(&category);
        self.several.insert(category, values.into_iter().map(Into::into).collect());
        self
    }

    /// Sets their strength.
    #[must_use]
    pub fn strength(self, strength: impl Into<f64>) -> Self {
        Self { strength: Some(Strength(strength.into())), ..self }
    }

    pub(crate) fn stored_format(&self) -> u32 {
        if self.several.is_empty() && self.time_zone.is_none() { 1 } else { 2 }
    }

    pub(crate) fn check<P>(&self) -> Result<(), CastlistError<P, T>> {
        check_length("player's name", self.name.as_deref(), MAX_NAME_CHARS)?;
        check_length("text of the pronouns", self.pronouns.as_deref(), MAX_NAME_CHARS)?;
        check_length("avatar's address", self.avatar.as_deref(), MAX_TEXT_CHARS)?;
        check_length("time zone's name", self.time_zone.as_deref(), MAX_NAME_CHARS)?;
        check_count("former tribes", self.former_tribes.len(), MAX_LABELS)?;
        check_count("categories", self.categories.len() + self.several.len(), MAX_LABELS)?;
        for (category, value) in &self.categories {
            check_length("category's name", Some(category), MAX_NAME_CHARS)?;
            check_length("category's value", Some(value), MAX_NAME_CHARS)?;
        }
        for (category, values) in &self.several {
            check_length("category's name", Some(category), MAX_NAME_CHARS)?;
            check_count("values in a category", values.len(), MAX_LABELS)?;
            for value in values {
                check_length("category's value", Some(value), MAX_NAME_CHARS)?;
            }
        }
        if self.utc_offset_minutes.is_some_and(|minutes| minutes.unsigned_abs() >= 24 * 60) {
            let range = "less than 24 hours either side of UTC";
            return Err(CastlistError::OutOfRange { what: "timezone offset", range });
        }
        if self.strength.is_some_and(|Strength(strength)| !strength.is_finite()) {
            return Err(CastlistError::OutOfRange { what: "strength", range: "a finite number" });
        }
        Ok(())
    }
}
