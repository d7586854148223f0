//! How each event changes a lineup, and when it is refused.

use std::collections::BTreeSet;

use super::{Lineup, Seat, Status};
use crate::limits::{check_count, first_repeat};
use crate::{CastlistError, Event, FinishedSwap, MAX_PLAYERS, MAX_TRIBES, SwapEffect};

impl<P: Clone + Ord, T: Clone + Ord> Lineup<P, T> {
    /// Applies an event, or refuses it and changes nothing. An undo is the replay's to apply.
    pub(crate) fn apply(&mut self, event: &Event<P, T>) -> Result<(), CastlistError<P, T>> {
        match event {
            Event::TribeAdded(tribe) => self.add_tribe(tribe)?,
            Event::TribeRemoved(tribe) => self.remove_tribe(tribe)?,
            Event::FormerTribeShown(tribe) => {
                if self.tribes.contains(tribe) || self.former_tribes.contains(tribe) {
                    return Err(CastlistError::RepeatedTribe(tribe.clone()));
                }
                check_count("tribes", self.former_tribes.len() + 1, MAX_TRIBES)?;
                self.former_tribes.push(tribe.clone());
            }
            Event::Joined(player) => self.join(player)?,
            Event::Placed(player, tribe) => self.place(player, tribe)?,
            Event::Unplaced(player) => self.seat_in_game(player)?.status = Status::Unplaced,
            Event::Exiled(player) => self.seat_in_game(player)?.status = Status::Exiled,
            Event::Eliminated(players) => self.eliminate(players)?,
            Event::Returned(player) => {
                if self.seat(player)?.status.is_in_game() {
                    return Err(CastlistError::NotEliminated(player.clone()));
                }
                self.revive(player)?;
            }
            Event::Removed(player) => {
                if !self.seat(player)?.status.is_in_game() {
                    self.revive(player)?;
                }
                self.seats.remove(player);
            }
            Event::Swapped { swap, .. } => {
                swap.check()?;
                self.swap(swap);
            }
            Event::SplitEnded if self.groups.is_empty() => return Err(CastlistError::NotSplit),
            Event::SplitEnded => self.end_split(),
            Event::Cancelled(cancelled) => cancelled.check()?,
            Event::Juror(player, is_juror) => {
                let seat = self.seat(player)?;
                if seat.status.is_in_game() {
                    return Err(CastlistError::NotEliminated(player.clone()));
                }
                seat.is_juror = *is_juror;
            }
            Event::Finale(ranks) => self.rank(ranks)?,
            Event::Undone { .. } | Event::Retracted { .. } | Event::Renumbered => {}
        }
        Ok(())
    }

    fn seat(&mut self, player: &P) -> Result<&mut Seat<T>, CastlistError<P, T>> {
        self.seats.get_mut(player).ok_or_else(|| CastlistError::UnknownPlayer(player.clone()))
    }

    fn seat_in_game(&mut self, player: &P) -> Result<&mut Seat<T>, CastlistError<P, T>> {
        let seat = self.seat(player)?;
        if seat.status.is_in_game() {
            Ok(seat)
        } else {
            Err(CastlistError::Eliminated(player.clone()))
        }
    }

    fn add_tribe(&mut self, tribe: &T) -> Result<(), CastlistError<P, T>> {
        if self.tribes.contains(tribe) {
            return Err(CastlistError::RepeatedTribe(tribe.clone()));
        }
        check_count("tribes", self.tribes.len() + 1, MAX_TRIBES)?;
        self.former_tribes.retain(|former| former != tribe);
        self.tribes.push(tribe.clone());
        Ok(())
    }

    fn remove_tribe(&mut self, tribe: &T) -> Result<(), CastlistError<P, T>> {
        if !self.tribes.contains(tribe) && !self.former_tribes.contains(tribe) {
            return Err(CastlistError::UnknownTribe(tribe.clone()));
        }
        self.tribes.retain(|other| other != tribe);
        self.former_tribes.retain(|other| other != tribe);
        for seat in self.seats.values_mut() {
            seat.former_tribes.retain(|other| other != tribe);
            if seat.last_tribe.take_if(|last| last == tribe).is_some()
                && seat.status == Status::Placed
            {
                seat.status = Status::Unplaced;
            }
        }
        Ok(())
    }

    fn join(&mut self, player: &P) -> Result<(), CastlistError<P, T>> {
        if self.seats.contains_key(player) {
            return Err(CastlistError::AlreadyInSeason(player.clone()));
        }
        check_count("players", self.seats.len() + 1, MAX_PLAYERS)?;
        self.seats.insert(player.clone(), Seat::new());
        Ok(())
    }

    fn place(&mut self, player: &P, tribe: &T) -> Result<(), CastlistError<P, T>> {
        if !self.tribes.contains(tribe) {
            return Err(CastlistError::UnknownTribe(tribe.clone()));
        }
        if !self.seats.contains_key(player) {
            self.join(player)?;
        }
        let seat = self.seat_in_game(player)?;
        seat.status = Status::Placed;
        seat.last_tribe = Some(tribe.clone());
        Ok(())
    }

    fn eliminate(&mut self, players: &[P]) -> Result<(), CastlistError<P, T>> {
        players.iter().try_for_each(|player| self.seat_in_game(player).map(drop))?;
        if let Some(player) = first_repeat(players) {
            return Err(CastlistError::RepeatedPlayer(player.clone()));
        }
        self.eliminated += players.len();
        let out_by_then = self.eliminated;
        for player in players {
            let seat = self.seat(player)?;
            seat.status = Status::Eliminated;
            seat.out_by_then = out_by_then;
        }
        Ok(())
    }

    fn rank(&mut self, ranks: &[Vec<P>]) -> Result<(), CastlistError<P, T>> {
        ranks.iter().flatten().try_for_each(|player| self.seat_in_game(player).map(drop))?;
        if let Some(player) = first_repeat(ranks.iter().flatten()) {
            return Err(CastlistError::RepeatedPlayer(player.clone()));
        }
        let mut place = 1;
        for rank in ranks {
            for player in rank {
                self.seat(player)?.finish = Some(place);
            }
            place += rank.len();
        }
        Ok(())
    }

    /// Takes a player off the list of the eliminated; those who went out since drop a place.
    fn revive(&mut self, player: &P) -> Result<(), CastlistError<P, T>> {
        let seat = self.seat(player)?;
        seat.status = Status::Returned;
        (seat.is_juror, seat.finish) = (false, None);
        let out_by_then = std::mem::take(&mut seat.out_by_then);
        self.eliminated -= 1;
        for later in self.seats.values_mut().filter(|seat| seat.out_by_then >= out_by_then) {
            later.out_by_then -= 1;
        }
        Ok(())
    }

    fn end_split(&mut self) {
        self.groups.clear();
        self.seats.values_mut().for_each(|seat| seat.group = None);
    }

    /// Cannot fail, whatever was edited since the swap was drawn.
    pub(crate) fn swap(&mut self, swap: &FinishedSwap<P, T>) {
        self.end_split();
        if swap.effect == SwapEffect::Split {
            self.groups.clone_from(&swap.destinations);
        } else {
            let vanity = matches!(swap.effect, SwapEffect::Replace { vanity: true, .. });
            self.replace_tribes(&swap.destinations, vanity);
            for player in &swap.unplaced {
                if let Some(seat) =
                    self.seats.get_mut(player).filter(|seat| seat.status.is_in_game())
                {
                    seat.status = Status::Unplaced;
                    seat.last_tribe = None;
                }
            }
        }
        for (player, tribe) in &swap.seats {
            match self.seats.get_mut(player).filter(|seat| seat.status.is_in_game()) {
                Some(seat) if swap.effect == SwapEffect::Split => seat.group = Some(tribe.clone()),
                Some(seat) => {
                    seat.status = Status::Placed;
                    seat.last_tribe = Some(tribe.clone());
                }
                None => {}
            }
        }
    }

    /// Empties the old tribes, except that players stay on one that is a destination again.
    fn replace_tribes(&mut self, destinations: &[T], vanity: bool) {
        let kept: BTreeSet<&T> = destinations.iter().collect();
        let old = std::mem::replace(&mut self.tribes, destinations.to_vec());
        self.former_tribes.extend(old);
        self.former_tribes.retain(|tribe| vanity && !kept.contains(tribe));
        for seat in self.seats.values_mut() {
            if !vanity {
                seat.former_tribes.clear();
            } else if let Some(last) = &seat.last_tribe
                && !seat.former_tribes.contains(last)
            {
                seat.former_tribes.push(last.clone());
            }
            if !seat.tribe().is_some_and(|tribe| kept.contains(tribe)) {
                seat.last_tribe = None;
                if seat.status == Status::Placed {
                    seat.status = Status::Unplaced;
                }
            }
        }
    }
}
