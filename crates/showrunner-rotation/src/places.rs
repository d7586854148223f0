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
    /// Their score. It becomes `None` when they join another team and take the score along.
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

    /// For a player who is rejoining: takes their score out of their kept seat, and returns it with
    /// that seat's team. `None` if no place is kept for them.
    pub(crate) fn take_kept_score(&mut self, player: &P) -> Option<(usize, i64)> {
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
                seat.give_up_place(deals, rules)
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
                let has_missed = |&it: &usize| {
                    self.seats[it].has_missed_turn(slot) && !picks.contains(&Some(it))
                };
                let candidates = self.taking_turns().filter(has_missed).collect();
                picks[slot] = self.choose(dealer.rules.rotating[slot], candidates, dealer);
            }
        }
        picks
    }
}
