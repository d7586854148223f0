//! Giving many players a category's value, or a strength, at once.

use crate::limits::checked_name;
use crate::{CastlistError, Castlists, Profile};

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Gives each of `players` this value in a category, or with `None` takes theirs away.
    ///
    /// # Errors
    /// If one is not in the season, or a text is blank or too long. Then nobody's is changed.
    pub fn set_category(
        &mut self,
        players: &[P],
        category: &str,
        value: Option<&str>,
    ) -> Result<(), CastlistError<P, T>> {
        let category = checked_name("category's name", category)?;
        let value = value.map(|value| checked_name("category's value", value)).transpose()?;
        self.edit_profiles(players, |mut profile| {
            profile.several.remove(&category);
            profile.categories.remove(&category);
            profile.categories.extend(value.clone().map(|value| (category.clone(), value)));
            profile
        })
    }

    /// Gives each of `players` this strength, or with `None` takes theirs away.
    ///
    /// # Errors
    /// If one is not in the season, or the strength is not finite. Then nobody's is changed.
    pub fn set_strength(
        &mut self,
        players: &[P],
        strength: Option<f64>,
    ) -> Result<(), CastlistError<P, T>> {
        self.edit_profiles(players, |mut profile| {
            profile.strength = None;
            strength.into_iter().fold(profile, Profile::strength)
        })
    }

    fn edit_profiles(
        &mut self,
        players: &[P],
        edit: impl Fn(Profile<T>) -> Profile<T>,
    ) -> Result<(), CastlistError<P, T>> {
        let mut edited = Vec::new();
        for player in players {
            if self.lineup().status(player).is_none() {
                return Err(CastlistError::UnknownPlayer(player.clone()));
            }
            let profile = edit(self.profile(player).cloned().unwrap_or_default());
            profile.check()?;
            edited.push((player.clone(), profile));
        }
        edited.into_iter().try_for_each(|(player, profile)| self.set_profile(player, profile))
    }
}
