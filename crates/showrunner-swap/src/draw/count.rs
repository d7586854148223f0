//! Exact numbers of allocations, and exact chances.
//!
//! A count can have 20,000 digits. It has a type of its own, since a big integer in a signature
//! would tie every user to one version of another crate.

use std::fmt;

use num_bigint::BigUint;

/// A number of allocations, exact at any size. It displays in decimal.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(super) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An exact chance: the allocations in which something happens, out of all valid ones.
///
/// It displays as a percentage, which is `0%` or `100%` only when that is exact.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Chance {
    favourable: Count,
    total: Count,
}

impl Chance {
    pub(super) fn new(favourable: &BigUint, total: &BigUint) -> Self {
        Self { favourable: Count(favourable.clone()), total: Count(total.clone()) }
    }

    /// The allocations in which it happens.
    pub fn favourable(&self) -> &Count {
        &self.favourable
    }

    /// All the valid allocations; never zero.
    pub fn total(&self) -> &Count {
        &self.total
    }

    /// Whether it happens in every allocation.
    pub fn is_certain(&self) -> bool {
        self.favourable == self.total
    }

    /// Whether it happens in none.
    pub fn is_impossible(&self) -> bool {
        self.favourable.0 == BigUint::ZERO
    }

    /// The chance from 0 to 1, to within rounding.
    pub fn to_f64(&self) -> f64 {
        // Both numbers may be far past the range of a float, so only their leading digits are used.
        let dropped = self.total.0.bits().saturating_sub(960);
        let leading = |count: &Count| {
            let digits = (&count.0 >> dropped).to_u32_digits();
            digits.iter().rev().fold(0.0, |high, &digit| high * 2_f64.powi(32) + f64::from(digit))
        };
        leading(&self.favourable) / leading(&self.total)
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match 100.0 * self.to_f64() {
            _ if self.is_impossible() => f.pad("0%"),
            _ if self.is_certain() => f.pad("100%"),
            ..0.1 => f.pad("<0.1%"),
            percent @ ..=99.9 => f.pad(&format!("{percent:.1}%")),
            _ => f.pad(">99.9%"),
        }
    }
}
