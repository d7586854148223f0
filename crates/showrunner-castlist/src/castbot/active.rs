//! What CastBot's active castlist means: which tribes are in play, and whose finishes count.

use std::collections::BTreeSet;

use super::DEFAULT;
use super::listing::Listing;
use super::shapes::TribeData;
use crate::Sort;

/// How a tribe stands on the active castlist.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    InPlay,
    /// In play, though an earlier swap left `isVanity` on it. CastBot never clears that.
    Reused,
    History,
}

/// The active castlist's tribes, by their place among the file's `tribes`.
pub(super) fn standings(
    active: &Listing<'_>,
    tribes: &[(&str, &TribeData)],
) -> Vec<(usize, Standing)> {
    let exported = active.tribe_order();
    let is_flagged = |tribe: &TribeData| tribe.is_vanity.text() == Some("true");
    let standing = |&place: &usize| {
        let (key, tribe) = tribes[place];
        let by_name = tribe.castlist.text();
        let first =
            tribe.castlist_id.text().or(by_name.filter(|_| !tribe.castlist_ids.is_absent()));
        // `export_castbot` gives a former tribe that has no archive the same `castlistId` as a
        // reused one. But it lists the tribe in its own order, and never writes `castlist`.
        let is_ours = exported.contains_key(key) && by_name.is_none();
        let standing = if !is_flagged(tribe) {
            Standing::InPlay
        } else if first == Some(DEFAULT) && !is_ours {
            Standing::Reused
        } else {
            Standing::History
        };
        (place, standing)
    };
    // `export_castbot_over` takes former tribes off the castlist, and leaves them in its order.
    let listed: BTreeSet<_> = active.tribes.iter().collect();
    let mut former: Vec<_> = (0..tribes.len())
        .filter(|place| !listed.contains(place) && is_flagged(tribes[*place].1))
        .filter_map(|place| Some((exported.get(tribes[place].0)?, place)))
        .collect();
    former.sort_unstable();
    let former = former.into_iter().map(|(_, place)| (place, Standing::History));
    active.tribes.iter().map(standing).chain(former).collect()
}

/// Whether the `global` placements are finishes of the active cast, if its castlist has no season.
///
/// CastBot shows them only on a castlist that is sorted by placement. Where the active one has no
/// sort saved, they are its own unless there is another castlist that they were entered for.
pub(super) fn owns_global_finishes(
    active: &Listing<'_>,
    others: &[Listing<'_>],
    tribes: &[(&str, &TribeData)],
) -> bool {
    let by_placement = |sort| matches!(sort, Sort::Placements | Sort::PlacementsAlpha);
    let is_alumni = |&place: &usize| tribes[place].1.kind.text() == Some("alumni_placements");
    let shows_them = |other: &Listing<'_>| {
        other.season().is_none()
            && other.sort().map_or_else(|| other.tribes.iter().any(is_alumni), by_placement)
    };
    active.sort().map_or_else(|| !others.iter().any(shows_them), by_placement)
}
