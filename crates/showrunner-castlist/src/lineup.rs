//! Who is where at one moment of a season, and the rules for changing that.

use std::collections::{BTreeMap, BTreeSet};

use crate::limits::{check_count, first_repeat};
use crate::{CastlistError, Event, FinishedSwap, MAX_PLAYERS, MAX_TRIBES, SwapEffect};

/// Where a player stands in a season.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// In the game, on a tribe.
    Placed,
    /// In the game on no tribe: new, or left over by a swap.
    Unplaced,
    /// In the game on no tribe, sent to exile.
    Exiled,
    /// In the game on no tribe, back from elimination.
    Returned,
    /// Out of the game.
    Eliminated,
}

impl Status {
    /// Whether the player can still win, and so takes part in the next swap.
    pub fn is_in_game(self) -> bool {
        self != Self::Eliminated
    }
}

/// The tribes in play and where each player stands, at one moment of a season.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup<P, T> {
    pub(crate) tribes: Vec<T>,
    pub(crate) former_tribes: Vec<T>,
    /// The groups of a temporary split; empty when there is none.
    pub(crate) groups: Vec<T>,
    pub(crate) seats: BTreeMap<P, Seat<T>>,
    eliminated: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Seat<T> {
    pub(crate) status: Status,
    /// The last tribe they were on since the last swap, which is where its archive will list them.
    pub(crate) last_tribe: Option<T>,
    pub(crate) group: Option<T>,
    pub(crate) former_tribes: Vec<T>,
    /// Once eliminated: how many went out before or with them, themselves included.
    out_by_then: usize,
}

impl<T> Seat<T> {
    const fn new() -> Self {
        Self {
            status: Status::Unplaced,
            last_tribe: None,
            group: None,
            former_tribes: Vec::new(),
            out_by_then: 0,
        }
    }

    pub(crate) fn tribe(&self) -> Option<&T> {
        self.last_tribe.as_ref().filter(|_| self.status == Status::Placed)
    }

    /// The tribe that a host gave them by role alone, as after a manual swap: they have been on
    /// none since the last swap, and of the tribes in play they hold one role.
    pub(crate) fn tribe_by_role<'a>(&self, held: &BTreeSet<&'a T>) -> Option<&'a T>
    where
        T: Ord,
    {
        let waits = self.status == Status::Unplaced && self.last_tribe.is_none();
        held.first().copied().filter(|_| waits && held.len() == 1)
    }
}

impl<P, T> Lineup<P, T> {
    pub(crate) const fn new() -> Self {
        Self {
            tribes: Vec::new(),
            former_tribes: Vec::new(),
            groups: Vec::new(),
            seats: BTreeMap::new(),
            eliminated: 0,
        }
    }

    /// The tribes in play, in the host's order.
    pub fn tribes(&self) -> &[T] {
        &self.tribes
    }

    /// The tribes out of play that are shown as history, oldest first.
    pub fn former_tribes(&self) -> &[T] {
        &self.former_tribes
    }

    /// The groups of the temporary split, or none if the tribes are not split.
    pub fn groups(&self) -> &[T] {
        &self.groups
    }

    /// Everyone in the season, eliminated or not, in id order.
    pub fn players(&self) -> impl ExactSizeIterator<Item = (&P, Status)> {
        self.seats.iter().map(|(player, seat)| (player, seat.status))
    }

    /// How many players are still in the game.
    pub fn players_left(&self) -> usize {
        self.seats.len() - self.eliminated
    }

    /// The players who are in the game on no tribe, in id order.
    pub fn unplaced(&self) -> impl Iterator<Item = &P> {
        self.players()
            .filter(|(_, status)| status.is_in_game() && *status != Status::Placed)
            .map(|(player, _)| player)
    }
}

impl<P: Clone + Ord, T: Clone + Ord> Lineup<P, T> {
    /// Where a player stands, or `None` if they are not in the season.
    pub fn status(&self, player: &P) -> Option<Status> {
        self.seats.get(player).map(|seat| seat.status)
    }

    /// The one tribe that a player is playing on.
    pub fn tribe_of(&self, player: &P) -> Option<&T> {
        self.seats.get(player)?.tribe()
    }

    /// A player's group in the temporary split. They stay on their tribe meanwhile.
    pub fn group_of(&self, player: &P) -> Option<&T> {
        self.seats.get(player).filter(|seat| seat.status.is_in_game())?.group.as_ref()
    }

    /// The other tribes that swaps with vanity on have left on a player's card, oldest first.
    pub fn former_tribes_of<'a>(
        &'a self,
        player: &P,
    ) -> impl Iterator<Item = &'a T> + use<'a, P, T> {
        self.seats.get(player).into_iter().flat_map(|seat| {
            seat.former_tribes.iter().filter(|tribe| seat.last_tribe.as_ref() != Some(tribe))
        })
    }

    /// The players who are playing on a tribe, in id order.
    pub fn members<'a>(&'a self, tribe: &T) -> impl Iterator<Item = &'a P> {
        self.seats.iter().filter(move |(_, seat)| seat.tribe() == Some(tribe)).map(|(id, _)| id)
    }

    /// The finish that the order of eliminations gives a player.
    pub(crate) fn placement(&self, player: &P) -> Option<u32> {
        let seat = self.seats.get(player)?;
        if seat.status.is_in_game() {
            return (self.players_left() == 1 && self.eliminated > 0).then_some(1);
        }
        u32::try_from(self.seats.len() - seat.out_by_then + 1).ok()
    }

    /// Each tribe in play with everyone whose last tribe it is: what an archive keeps.
    pub(crate) fn everyone_by_last_tribe(&self) -> Vec<(&T, Vec<&P>)> {
        self.by_last_tribe(|_| true)
    }

    /// Each tribe in play with its players and those voted out of it: what a castlist shows.
    pub(crate) fn cast_by_tribe(&self) -> Vec<(&T, Vec<&P>)> {
        self.by_last_tribe(|status| matches!(status, Status::Placed | Status::Eliminated))
    }

    fn by_last_tribe(&self, include: impl Fn(Status) -> bool) -> Vec<(&T, Vec<&P>)> {
        let mut members = BTreeMap::<&T, Vec<&P>>::new();
        for (player, seat) in &self.seats {
            if let Some(tribe) = seat.last_tribe.as_ref().filter(|_| include(seat.status)) {
                members.entry(tribe).or_default().push(player);
            }
        }
        self.tribes.iter().map(|tribe| (tribe, members.remove(tribe).unwrap_or_default())).collect()
    }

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
            Event::Undone { .. } => {}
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

    /// Takes a player off the list of the eliminated; those who went out since drop a place.
    fn revive(&mut self, player: &P) -> Result<(), CastlistError<P, T>> {
        let seat = self.seat(player)?;
        seat.status = Status::Returned;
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
        if let SwapEffect::Replace { vanity, .. } = swap.effect {
            self.replace_tribes(&swap.destinations, vanity);
            for player in &swap.unplaced {
                if let Some(seat) =
                    self.seats.get_mut(player).filter(|seat| seat.status.is_in_game())
                {
                    seat.status = Status::Unplaced;
                    seat.last_tribe = None;
                }
            }
        } else {
            self.groups.clone_from(&swap.destinations);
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
