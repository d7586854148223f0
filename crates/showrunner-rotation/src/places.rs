//! Keeping a leaver's place, so that leaving and rejoining dodges nothing.
//!
//! The seat stays where it is for a lap, and the order goes on treating it as a seat. If its turn
//! comes up meanwhile, that is noted as missed. A player who is back takes their missed turns
//! before the order deals anyone else, and those turns move the order no further. So everyone ends
//! up with the turns that they would have had. None of this depends on how the order chooses, so it
//! holds for a custom order too.

use serde::{Deserialize, Serialize};

use crate::{
    Rotation,
    team::{Dealer, Team},
};

/// What is kept with the seat of a player who may come back.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Kept {
    /// The last round in which they can.
    pub(crate) until: u64,
    /// `None` once they have taken it to another team, so only their latest seat has one.
    pub(crate) score: Option<i64>,
}

impl<P: Clone + Ord, T: Clone + Ord> Rotation<P, T> {
    /// Takes out what describes a player: their score goes back to 0, and any seat that they have
    /// left is no longer remembered. A seat that they hold stays. Says whether anything changed.
    pub fn forget(&mut self, player: &P) -> bool {
        let mut changed = false;
        for team in &mut self.teams {
            team.seats.retain_mut(|seat| {
                if seat.player != *player {
                    return true;
                }
                changed |= std::mem::take(&mut seat.score) != 0 || !seat.is_member();
                seat.is_member()
            });
        }
        changed
    }

    /// The team in which a leaver last sat, if their place is still kept, and their score. It is
    /// for someone who is about to sit down, so the kept seat gives the score up.
    pub(crate) fn reclaim(&mut self, player: &P) -> Option<(usize, i64)> {
        self.teams.iter_mut().enumerate().find_map(|(index, team)| {
            let seat = team.seats.iter_mut().find(|seat| seat.player == *player)?;
            Some((index, seat.kept.as_mut()?.score.take()?))
        })
    }

    /// Gives up the places of those who have been gone for more than a lap.
    pub(crate) fn release_places(&mut self) {
        let (rules, round) = (&self.rules, self.round);
        for team in &mut self.teams {
            let deals = team.deals;
            team.seats.retain_mut(|seat| {
                if seat.kept.take_if(|kept| kept.until < round).is_none() {
                    return true;
                }
                seat.missed.clear();
                seat.retire(deals, rules)
            });
        }
    }
}

impl<P: Clone + Ord, T> Team<P, T> {
    /// For each of the first `open` slots, a seat that has a turn to make up in it, if any has.
    pub(crate) fn pick_make_ups(
        &mut self,
        open: usize,
        dealer: &mut Dealer<'_, '_, P>,
    ) -> Vec<Option<usize>> {
        let mut picks = vec![None; open];
        if dealer.rules.keeps_places() {
            for slot in 0..open {
                let owes = |&it: &usize| self.seats[it].owes(slot) && !picks.contains(&Some(it));
                let among = self.taking_turns().filter(owes).collect();
                picks[slot] = self.choose(dealer.rules.rotating[slot], among, dealer);
            }
        }
        picks
    }
}
