//! Where the members' roles and the active castlist tell different stories.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use crate::lineup::Seat;
use crate::roster::by_id;
use crate::{CastlistError, Castlists, Member, Status};

/// A member whose tribe roles do not match their place on the active castlist.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement<P, T> {
    /// Who it is.
    pub player: P,
    /// Where the castlist says that they stand, or `None` if they are not in the season.
    pub status: Option<Status>,
    /// The tribe that the castlist has them on.
    pub tribe: Option<T>,
    /// The tribes in play whose roles they hold, in id order.
    pub roles: Vec<T>,
    /// Whether a swap would deal them in though they have lost their tribe's role. That is how
    /// some hosts vote a player out, so ask before going on.
    pub is_doubtful: bool,
}

impl<P: Clone + Ord, T: Clone + Ord> Castlists<P, T> {
    /// Everyone on the guild's whole `roster` whose roles disagree with the active castlist, in id
    /// order. Bots and hosts play in no swap, and are passed over.
    ///
    /// A player who has lost both tribe and role is among them, so a [sync](Self::sync) hides nobody.
    ///
    /// # Errors
    /// If the roster repeats a member.
    pub fn disagreements(
        &self,
        roster: &[Member<P, T>],
    ) -> Result<Vec<Disagreement<P, T>>, CastlistError<P, T>> {
        let lineup = self.lineup();
        let in_play: BTreeSet<&T> = lineup.tribes().iter().collect();
        let mut members = by_id(roster)?;
        members.retain(|_, member| !member.is_bot && !member.is_host);
        // Straight after a manual swap nobody has a tribe, and that puts nobody in doubt.
        let are_tribes_filled = members.iter().any(|(id, member)| {
            lineup.status(id).is_some_and(Status::is_in_game)
                && !member.roles_among(&in_play).is_empty()
        });
        let paths = LazyCell::new(|| self.season().paths());

        let mut found = Vec::new();
        for (id, member) in members {
            let (seat, held) = (lineup.seats.get(id), member.roles_among(&in_play));
            let tribe = seat.and_then(Seat::tribe);
            let has_lost_tribe = |seat: &Seat<T>| {
                seat.status == Status::Unplaced
                    && (seat.last_tribe.is_some() || are_tribes_filled && paths.contains_key(id))
            };
            let has_lost_both = held.is_empty() && seat.is_some_and(has_lost_tribe);
            if has_lost_both || !held.iter().copied().eq(tribe) {
                found.push(Disagreement {
                    player: id.clone(),
                    status: lineup.status(id),
                    tribe: tribe.cloned(),
                    // Someone with several roles is left out of a swap as it is.
                    is_doubtful: has_lost_both || tribe.is_some() && held.len() < 2,
                    roles: held.into_iter().cloned().collect(),
                });
            }
        }
        Ok(found)
    }
}
