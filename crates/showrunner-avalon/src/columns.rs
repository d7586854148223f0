//! Merlin's intel as a site stores it beside its own games.

use serde::{Deserialize, Serialize};

use crate::{
    Deal, MerlinMode, Role, SetupProblem, intel::Intel, lineup::certain_count, opaque_debug,
    seats::Seats,
};

/// Who is in which Split Intel group. It says which of the pair is evil, so not even Merlin may
/// see it before the game is over. [`DealSetup::check`](crate::DealSetup::check) validates it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SplitIntelGroups<P> {
    /// The Certain Evil group.
    pub certain_evil_ids: Vec<P>,
    /// The evil member of the mixed pair.
    pub mixed_evil_id: P,
    /// The good member of the mixed pair.
    pub mixed_good_id: P,
}
opaque_debug!(SplitIntelGroups);

/// The nullable columns of a `games` row that hold Merlin's intel. A missing key reads as null.
///
/// ```
/// use showrunner_avalon::IntelColumns;
///
/// let old_row: IntelColumns<u64> = serde_json::from_str(r#"{"phase": "voting"}"#)?;
/// assert_eq!(old_row, IntelColumns::default());
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct IntelColumns<P> {
    /// The Certain Evil group, in either Split Intel mode. It can be empty.
    pub split_intel_certain_evil_ids: Option<Vec<P>>,
    /// The evil member of the mixed pair.
    pub split_intel_mixed_evil_id: Option<P>,
    /// The good member of the mixed pair.
    pub split_intel_mixed_good_id: Option<P>,
    /// The good player on Merlin's list, in Decoy mode.
    pub merlin_decoy_player_id: Option<P>,
}
opaque_debug!(IntelColumns);

impl<P> Default for IntelColumns<P> {
    fn default() -> Self {
        Self {
            split_intel_certain_evil_ids: None,
            split_intel_mixed_evil_id: None,
            split_intel_mixed_good_id: None,
            merlin_decoy_player_id: None,
        }
    }
}

impl<P> From<SplitIntelGroups<P>> for IntelColumns<P> {
    fn from(groups: SplitIntelGroups<P>) -> Self {
        Self {
            split_intel_certain_evil_ids: Some(groups.certain_evil_ids),
            split_intel_mixed_evil_id: Some(groups.mixed_evil_id),
            split_intel_mixed_good_id: Some(groups.mixed_good_id),
            merlin_decoy_player_id: None,
        }
    }
}

impl<P: Clone> IntelColumns<P> {
    /// The groups, if all three of their columns are set.
    pub fn groups(&self) -> Option<SplitIntelGroups<P>> {
        Some(SplitIntelGroups {
            certain_evil_ids: self.split_intel_certain_evil_ids.clone()?,
            mixed_evil_id: self.split_intel_mixed_evil_id.clone()?,
            mixed_good_id: self.split_intel_mixed_good_id.clone()?,
        })
    }

    fn has_any_group(&self) -> bool {
        self.split_intel_certain_evil_ids.is_some()
            || self.split_intel_mixed_evil_id.is_some()
            || self.split_intel_mixed_good_id.is_some()
    }

    pub(crate) fn is_null(&self) -> bool {
        !self.has_any_group() && self.merlin_decoy_player_id.is_none()
    }
}

impl<P: Clone + Ord> Deal<P> {
    pub(crate) fn columns(&self) -> IntelColumns<P> {
        match self.choices.intel {
            Intel::Plain => IntelColumns::default(),
            Intel::Decoy(decoy) => {
                IntelColumns { merlin_decoy_player_id: self.one(decoy), ..IntelColumns::default() }
            }
            Intel::Split { certain, evil, good } => IntelColumns {
                split_intel_certain_evil_ids: Some(self.list(certain)),
                split_intel_mixed_evil_id: self.one(evil),
                split_intel_mixed_good_id: self.one(good),
                merlin_decoy_player_id: None,
            },
        }
    }

    /// The intel that `columns` describe, if it fits this table's roles and mode.
    pub(crate) fn read_columns(
        &self,
        columns: &IntelColumns<P>,
        problems: &mut Vec<SetupProblem>,
    ) -> Option<Intel> {
        let mode = self.config.mode();
        let splits = matches!(mode, MerlinMode::SplitIntel | MerlinMode::OberonSplitIntel);
        let decoy = columns.merlin_decoy_player_id.as_ref();
        if columns.has_any_group() && !splits || decoy.is_some() && mode != MerlinMode::Decoy {
            problems.push(SetupProblem::IntelUnexpected(mode));
        }
        match (mode, decoy, columns.groups()) {
            (MerlinMode::Standard, ..) => Some(Intel::Plain),
            (MerlinMode::Decoy, Some(decoy), _) => {
                let seat = self.seat_if(decoy, Role::can_be_framed);
                problems.extend(seat.is_none().then_some(SetupProblem::InvalidDecoy));
                seat.map(Intel::Decoy)
            }
            (_, _, Some(groups)) if splits => self.read_groups(&groups, problems),
            // Falling back to the plain list would show Merlin what the mode is there to hide.
            _ => {
                problems.push(SetupProblem::IntelMissing(mode));
                None
            }
        }
    }

    fn read_groups(
        &self,
        groups: &SplitIntelGroups<P>,
        problems: &mut Vec<SetupProblem>,
    ) -> Option<Intel> {
        let oberon_only = self.config.mode() == MerlinMode::OberonSplitIntel;
        let visible = self.holding(Role::is_seen_by_merlin).len();
        let size = if oberon_only { visible - 1 } else { certain_count(visible) };
        let certain = self
            .exact_seats(&groups.certain_evil_ids, size, Role::is_seen_by_merlin)
            .filter(|_| !groups.certain_evil_ids.contains(&groups.mixed_evil_id));
        let evil = self.seat_if(&groups.mixed_evil_id, |role| {
            if oberon_only { role == Role::OberonStandard } else { role.is_seen_by_merlin() }
        });
        let good = self.seat_if(&groups.mixed_good_id, Role::can_be_framed);
        problems.extend(certain.is_none().then_some(SetupProblem::InvalidCertainGroup));
        problems.extend(evil.is_none().then_some(SetupProblem::InvalidMixedEvil));
        problems.extend(good.is_none().then_some(SetupProblem::InvalidMixedGood));
        Some(Intel::Split { certain: certain?, evil: evil?, good: good? })
    }

    pub(crate) fn seat_if(&self, player: &P, wanted: impl Fn(Role) -> bool) -> Option<Seats> {
        self.seat_of(player).filter(|&seat| wanted(self.roles()[seat])).map(Seats::only)
    }

    /// The seats of `players`, if they are `size` different players who all have a wanted role.
    pub(crate) fn exact_seats(
        &self,
        players: &[P],
        size: usize,
        wanted: fn(Role) -> bool,
    ) -> Option<Seats> {
        if players.len() != size {
            return None;
        }
        let seats = players
            .iter()
            .try_fold(Seats::NONE, |seats, id| Some(seats | self.seat_if(id, wanted)?));
        seats.filter(|seats| seats.len() == size)
    }
}
