//! Sets of seats. A set has no order of its own, so a list made from one cannot hint at a role.

use std::ops::{BitOr, BitOrAssign};

/// A place at the table, from 0. Always below [`MAX_PLAYERS`](crate::MAX_PLAYERS).
pub(crate) type Seat = usize;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Seats(u16);

impl Seats {
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) const fn all(players: usize) -> Self {
        Self((1 << players) - 1)
    }

    #[inline]
    pub(crate) const fn only(seat: Seat) -> Self {
        Self(1 << seat)
    }

    /// The seats that the lowest ten bits stand for.
    #[inline]
    pub(crate) const fn from_low_bits(bits: u64) -> Self {
        Self((bits & 0x3ff) as u16)
    }

    /// Just `seat` if `included`, and nobody otherwise, without a branch.
    #[inline]
    pub(crate) fn only_if(seat: Seat, included: bool) -> Self {
        Self(u16::from(included) << seat)
    }

    #[inline]
    pub(crate) const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat & 1 == 1
    }

    #[inline]
    pub(crate) const fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat)
    }

    #[inline]
    pub(crate) const fn toggled(self, seat: Seat) -> Self {
        Self(self.0 ^ 1 << seat)
    }

    #[inline]
    pub(crate) const fn except(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline]
    pub(crate) const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(crate) fn first(self) -> Option<Seat> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    /// The seats in table order.
    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Seat> {
        std::iter::from_fn(move || {
            let seat = self.first()?;
            self.0 &= self.0 - 1;
            Some(seat)
        })
    }
}

impl BitOr for Seats {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Seats {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}
