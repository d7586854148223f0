//! The checks on a whole guild that no single history shows.

use std::collections::{BTreeMap, BTreeSet};

use crate::limits::first_repeat;
use crate::{Castlist, CastlistId, CastlistKind, Castlists, Event, Season, SeasonId};

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Whatever a history's replay does not check. Ids are left out, as they need not be printable.
    pub(crate) fn check(&self) -> Result<(), String> {
        if let Some(index) =
            self.profiles.values().position(|profile| profile.check::<P>().is_err())
        {
            return Err(format!("profile {} is past a limit", index + 1));
        }
        if let Some(index) =
            self.tribes.values().position(|record| record.tribe.check::<P, T>().is_err())
        {
            return Err(format!("tribe {} is past a limit", index + 1));
        }
        let by_season = self.seasons().map(|season| &season.placements);
        let by_tribe = self.tribes.values().map(|record| &record.placements);
        if by_season
            .chain(by_tribe)
            .chain([&self.placements])
            .flat_map(BTreeMap::values)
            .any(|n| *n == 0)
        {
            return Err("a placement is 0".to_owned());
        }
        if let Some(id) = first_repeat(self.seasons().map(Season::id)) {
            return Err(format!("two seasons have the id {:?}", id.as_str()));
        }
        if let Some(number) = first_repeat(self.seasons().flat_map(|season| &season.ceremonies)) {
            return Err(format!("swap {number} is in two seasons"));
        }
        if !self.plan.is_sound() {
            return Err("the season plan has an impossible entry".to_owned());
        }
        self.check_castlists()
    }

    fn check_castlists(&self) -> Result<(), String> {
        if !self.active.id.is_active() || self.active.season() != Some(self.season().id()) {
            return Err("the first castlist is not the current season's active one".to_owned());
        }
        if let Some(id) = first_repeat(self.castlists().map(Castlist::id).chain(&self.retired)) {
            return Err(format!("two castlists have the id {:?}", id.as_str()));
        }
        let seasons: BTreeSet<&SeasonId> = self.seasons().map(Season::id).collect();
        for castlist in self.castlists() {
            let fault = if castlist.id.is_active() != (castlist.kind() == CastlistKind::Active) {
                "is of the wrong kind"
            } else if castlist.season().is_some_and(|season| !seasons.contains(season)) {
                "names a season that is missing"
            } else if castlist.check().is_err() {
                "is unnamed, repeats an id, or is past a limit"
            } else {
                continue;
            };
            return Err(format!("castlist {:?} {fault}", castlist.id.as_str()));
        }
        let archives: BTreeSet<&CastlistId> = self.archives().map(Castlist::id).collect();
        for season in self.seasons() {
            let undone = season.undone();
            for entry in &season.history {
                if let Event::Swapped { swap, archive: Some(id) } = &entry.event
                    && archives.contains(id) == undone.contains(&swap.number)
                {
                    return Err(format!(
                        "the archives disagree with the history of swap {}",
                        swap.number
                    ));
                }
            }
        }
        Ok(())
    }
}
