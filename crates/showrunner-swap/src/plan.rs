//! The outcome of a swap, however it was reached.

use std::fmt;

/// How the players of a [`Plan`] were allocated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Drawn with the same chance for every allocation that obeys the rules.
    Uniform,
    /// Found by a search, because a uniform draw was past the work limit.
    Search,
    /// Searched for the narrowest gap in strength.
    Balance,
}

/// Who goes to which tribe, and in which order that is revealed.
#[derive(Clone, PartialEq, Eq)]
pub struct Plan<P, T> {
    method: Method,
    tribes: Vec<T>,
    /// Each player with an index into `tribes`, in the order of the reveals.
    seats: Vec<(P, usize)>,
    leftovers: Vec<P>,
}

impl<P, T> Plan<P, T> {
    pub(crate) fn from_parts(
        method: Method,
        tribes: Vec<T>,
        seats: Vec<(P, usize)>,
        leftovers: Vec<P>,
    ) -> Self {
        Self { method, tribes, seats, leftovers }
    }

    /// How the players were allocated.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether every allocation that obeys the rules had exactly the same chance.
    pub fn is_uniform(&self) -> bool {
        self.method == Method::Uniform
    }

    /// The destinations, in the host's order.
    pub fn tribes(&self) -> &[T] {
        &self.tribes
    }

    /// Every seated player with their tribe, in the order of the reveals.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = (&P, &T)> {
        self.seats.iter().map(|(player, tribe)| (player, &self.tribes[*tribe]))
    }

    /// The players whom the host places later.
    pub fn leftovers(&self) -> &[P] {
        &self.leftovers
    }
}

// A plan is secret until it is revealed, so a stray `{:?}` must not print it.
impl<P, T> fmt::Debug for Plan<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("method", &self.method).finish_non_exhaustive()
    }
}
