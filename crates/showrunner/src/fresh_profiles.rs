//! What a stored profile cannot know: the time of year, and who else has its name.
//!
//! Both are worked out on a copy of the castlists that is shown or drawn from, and never saved.

use std::time::SystemTime;

use jiff::Timestamp;
use jiff::tz::TimeZoneDatabase;
use showrunner_castlist::{CastlistError, Castlists, MAX_NAME_CHARS, Profile};

use crate::{Id, distinct_names};

/// Gives each profile that has a time zone the offset which that zone has at `now`. A zone that
/// the bundled database lacks keeps its stored offset.
pub(crate) fn follow_time_zones<P: Id, T: Id>(
    castlists: &mut Castlists<P, T>,
    now: SystemTime,
) -> Result<(), CastlistError<P, T>> {
    let moved = |(player, profile): (&P, &Profile<T>)| {
        let zone = TimeZoneDatabase::bundled().get(profile.time_zone.as_ref()?).ok()?;
        let minutes = zone.to_offset(Timestamp::try_from(now).ok()?).seconds() / 60;
        let mut profile = profile.clone();
        profile.utc_offset_minutes = Some(minutes.try_into().ok()?);
        Some((player.clone(), profile))
    };
    let moved: Vec<_> = castlists.profiles().filter_map(moved).collect();
    moved.into_iter().try_for_each(|(player, profile)| castlists.set_profile(player, profile))
}

/// Gives the profiles that share a name [labels that differ](distinct_names).
pub(crate) fn tell_namesakes_apart<P: Id, T: Id>(
    castlists: &mut Castlists<P, T>,
) -> Result<(), CastlistError<P, T>> {
    let names = castlists.profiles().filter_map(|(id, it)| Some((id.clone(), it.name.clone()?)));
    for (player, label) in distinct_names(names) {
        if castlists.profile(&player).is_some_and(|it| it.name.as_ref() != Some(&label)) {
            let label: String = label.chars().take(MAX_NAME_CHARS).collect();
            castlists.edit_profile(player, |profile| profile.name(label))?;
        }
    }
    Ok(())
}
