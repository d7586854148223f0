//! Who is where at one moment of a season.

mod events;

use std::collections::{BTreeMap, BTreeSet};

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
///
/// ```
/// use showrunner_castlist::{CastlistId, Castlists, Status};
///
/// let mut guild = Castlists::new();
/// guild.add_tribe(&CastlistId::active(), "Reef")?;
/// guild.place("Ana", "Reef")?;
/// guild.place("Bo", "Reef")?;
/// guild.exile("Bo")?;
///
/// let lineup = guild.lineup();
/// assert!(lineup.members(&"Reef").eq([&"Ana"]));
/// assert_eq!((lineup.status(&"Bo"), lineup.players_left()), (Some(Status::Exiled), 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    pub(crate) is_juror: bool,
    /// Their place in the finale. It counts while they are in the game.
    finish: Option<usize>,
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
            is_juror: false,
            finish: None,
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

    /// The finish that the finale or the order of eliminations gives a player.
    pub(crate) fn placement(&self, player: &P) -> Option<u32> {
        let seat = self.seats.get(player)?;
        if seat.status.is_in_game() {
            let is_last_left = self.players_left() == 1 && self.eliminated > 0;
            return if is_last_left { Some(1) } else { seat.finish?.try_into().ok() };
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
}
