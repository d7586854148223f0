//! The random choices of a deal besides the roles: the duty, Merlin's intel and the ring.

use arrayvec::ArrayVec;
use rand::{Rng, RngExt, seq::SliceRandom};

use crate::{
    MAX_PLAYERS, MerlinMode, Role,
    lineup::certain_count,
    seats::{Seat, Seats},
};

/// What blurs Merlin's view.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Intel {
    Plain,
    Decoy(Seat),
    Split { certain: Seats, evil: Seat, good: Seat },
}

/// The evil players in the order in which each sees the next, from the lowest seat.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Ring(ArrayVec<Seat, 4>);

impl Ring {
    /// `cycle` holds at most four seats, since no table has more evil ones.
    pub(crate) fn new(cycle: &[Seat]) -> Self {
        let mut ring: ArrayVec<Seat, 4> = cycle.iter().copied().collect();
        let lowest = (0..ring.len()).min_by_key(|&index| ring[index]);
        ring.rotate_left(lowest.unwrap_or(0));
        Self(ring)
    }

    pub(crate) fn seats(&self) -> &[Seat] {
        &self.0
    }

    #[inline]
    pub(crate) fn after(&self, seat: Seat) -> Option<Seat> {
        let index = self.0.iter().position(|&member| member == seat)?;
        Some(self.0[(index + 1) % self.0.len()])
    }
}

/// A legal table of roles to choose seats from.
pub(crate) struct Draw<'a> {
    pub(crate) roles: &'a [Role],
    /// The seats by player id, so that the order in which players were listed changes no choice.
    pub(crate) by_id: &'a [Seat],
}

/// Seats to choose among.
struct Pool {
    seats: [Seat; MAX_PLAYERS],
    len: usize,
}

impl Pool {
    /// Removes a uniformly chosen seat. The checks on a configuration keep pools from running dry.
    fn take(&mut self, rng: &mut (impl Rng + ?Sized)) -> Seat {
        let index = rng.random_range(0..self.len);
        self.len -= 1;
        self.seats.swap(index, self.len);
        self.seats[self.len]
    }
}

impl Draw<'_> {
    #[inline]
    fn pool(&self, wanted: impl Fn(Role) -> bool) -> Pool {
        let mut pool = Pool { seats: [0; MAX_PLAYERS], len: 0 };
        // Writing every seat and counting only some avoids a branch that no processor can predict.
        for &seat in self.by_id {
            pool.seats[pool.len] = seat;
            pool.len += usize::from(wanted(self.roles[seat]));
        }
        pool
    }

    /// Who names Merlin at a table that has no Assassin card.
    pub(crate) fn duty(&self, rng: &mut (impl Rng + ?Sized)) -> Seat {
        self.pool(Role::conspires).take(rng)
    }

    pub(crate) fn intel(&self, mode: MerlinMode, rng: &mut (impl Rng + ?Sized)) -> Intel {
        if mode == MerlinMode::Standard {
            return Intel::Plain;
        }
        let good = self.pool(Role::can_be_framed).take(rng);
        if mode == MerlinMode::Decoy {
            return Intel::Decoy(good);
        }
        let mut visible = self.pool(Role::is_seen_by_merlin);
        let everyone: Seats = visible.seats[..visible.len].iter().copied().collect();
        let certain_count = certain_count(visible.len);
        let oberon_only = mode == MerlinMode::OberonSplitIntel;
        let evil = if oberon_only {
            self.pool(|role| role == Role::OberonStandard).take(rng)
        } else {
            visible.take(rng)
        };
        let mut certain = everyone.except(Seats::only(evil));
        while !oberon_only && visible.len > certain_count {
            certain = certain.except(Seats::only(visible.take(rng)));
        }
        Intel::Split { certain, evil, good }
    }

    /// Every cycle comes from the same number of orders, so a uniform order is a uniform cycle.
    pub(crate) fn ring(&self, rng: &mut (impl Rng + ?Sized)) -> Ring {
        let mut pool = self.pool(Role::conspires);
        let cycle = &mut pool.seats[..pool.len];
        cycle.shuffle(rng);
        Ring::new(cycle)
    }
}
