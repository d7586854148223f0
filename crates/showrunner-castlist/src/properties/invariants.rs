//! What holds for every guild, whatever was done to it.

use std::collections::BTreeSet;
use std::fmt::Debug;

use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Castlists, Event, Status};

/// Everyone in the game is on exactly one tribe in play or is listed as unplaced, and the active
/// castlist shows no player and no tribe twice.
///
/// # Errors
/// If that does not hold.
pub fn nobody_is_lost_or_doubled<P, T>(guild: &Castlists<P, T>) -> Result<(), TestCaseError>
where
    P: Clone + Ord + Debug,
    T: Clone + Ord + Debug,
{
    let lineup = guild.lineup();
    let (mut tribes, mut shown) = (BTreeSet::new(), BTreeSet::new());
    for listed in guild.tribes_on(guild.active()) {
        prop_assert!(tribes.insert(listed.id), "tribe {:?} is shown twice", listed.id);
        for player in listed.members.into_iter().flatten() {
            prop_assert!(!listed.is_former, "{:?} is shown on a former tribe", player);
            prop_assert!(shown.insert(player), "{:?} is shown twice", player);
        }
    }
    for player in lineup.unplaced() {
        prop_assert!(shown.insert(player), "{:?} is both unplaced and on a tribe", player);
    }
    shown.retain(|player| lineup.status(player) != Some(Status::Eliminated));
    let in_game: BTreeSet<&P> =
        lineup.players().filter(|(_, status)| status.is_in_game()).map(|(id, _)| id).collect();
    prop_assert_eq!(in_game.len(), lineup.players_left());
    prop_assert_eq!(shown, in_game);
    Ok(())
}

/// Every archive of `before` is the same in `after`, unless an undo has withdrawn it.
///
/// # Errors
/// If that does not hold.
pub fn archives_never_change<P, T>(
    before: &Castlists<P, T>,
    after: &Castlists<P, T>,
) -> Result<(), TestCaseError>
where
    P: Clone + Ord + Debug,
    T: Clone + Ord + Debug,
{
    let mut withdrawn = BTreeSet::new();
    for season in after.seasons() {
        let undone = season.undone();
        withdrawn.extend(season.history().iter().filter_map(|entry| match &entry.event {
            Event::Swapped { swap, archive } if undone.contains(&swap.number) => archive.as_ref(),
            _ => None,
        }));
    }
    for archive in before.archives() {
        let expected = (!withdrawn.contains(archive.id())).then_some(archive);
        prop_assert_eq!(after.castlist(archive.id()), expected);
        if let Some(later) = after.castlist(archive.id()) {
            prop_assert_eq!(after.tribes_on(later), before.tribes_on(archive));
        }
    }
    Ok(())
}

/// Every season's history in `after` begins with the whole of its history in `before`.
///
/// # Errors
/// If that does not hold.
pub fn history_only_grows<P, T>(
    before: &Castlists<P, T>,
    after: &Castlists<P, T>,
) -> Result<(), TestCaseError>
where
    P: Clone + Ord + Debug,
    T: Clone + Ord + Debug,
{
    for season in before.seasons() {
        let later = after.find_season(season.id());
        let has_grown = later.is_some_and(|later| later.history().starts_with(season.history()));
        prop_assert!(has_grown, "the history of {} was rewritten", season.id());
    }
    Ok(())
}

/// Each season's history leads to its lineup, and each path ends where its player is.
///
/// # Errors
/// If that does not hold.
pub fn history_explains_the_lineup<P, T>(guild: &Castlists<P, T>) -> Result<(), TestCaseError>
where
    P: Clone + Ord + Debug,
    T: Clone + Ord + Debug,
{
    for season in guild.seasons() {
        prop_assert_eq!(&season.as_of(season.episode()), season.lineup());
        let paths = season.paths();
        for (player, _) in season.lineup().players() {
            let stints = paths.get(player).into_iter().flatten();
            let open: Vec<&T> =
                stints.filter(|stint| stint.until.is_none()).map(|stint| &stint.tribe).collect();
            prop_assert_eq!(open, Vec::from_iter(season.lineup().tribe_of(player)), "{:?}", player);
        }
    }
    Ok(())
}

/// Saving a guild as JSON and loading it gives an equal one.
///
/// # Errors
/// If that does not hold.
pub fn survives_saving<P, T>(guild: &Castlists<P, T>) -> Result<(), TestCaseError>
where
    P: Clone + Ord + Debug + Serialize + DeserializeOwned,
    T: Clone + Ord + Debug + Serialize + DeserializeOwned,
{
    let loaded: Castlists<P, T> = serde_json::from_str(&serde_json::to_string(guild)?)?;
    prop_assert_eq!(&loaded, guild);
    Ok(())
}
