//! Fair choices from a stream of bytes.
//!
//! Receipts depend on exactly how the bytes are used, so nothing here may change.

use num_bigint::BigUint;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A fast generator for the methods that need millions of numbers. No receipt depends on it.
pub(crate) type Noise = Xoshiro256PlusPlus;

pub struct Dice<'a> {
    fill: &'a mut dyn FnMut(&mut [u8]),
    buffer: [u8; 64],
    used: usize,
}

impl<'a> Dice<'a> {
    /// Each call of `fill` continues the stream. It may be read further than it is used.
    pub fn new(fill: &'a mut dyn FnMut(&mut [u8])) -> Self {
        Self { fill, buffer: [0; 64], used: 64 }
    }

    fn byte(&mut self) -> u8 {
        if self.used == self.buffer.len() {
            (self.fill)(&mut self.buffer);
            self.used = 0;
        }
        self.used += 1;
        self.buffer[self.used - 1]
    }

    /// Reads as many bits as `bound - 1` has, big-endian in whole bytes, until they are in range.
    pub(crate) fn below_big(&mut self, bound: &BigUint) -> BigUint {
        let bits = (bound - 1_u8).bits();
        loop {
            let mut bytes: Vec<u8> = (0..bits.div_ceil(8)).map(|_| self.byte()).collect();
            if let Some(first) = bytes.first_mut() {
                *first &= u8::MAX >> (bits.next_multiple_of(8) - bits);
            }
            let number = BigUint::from_bytes_be(&bytes);
            if number < *bound {
                return number;
            }
        }
    }

    /// The same as `below_big`, without allocating.
    fn below(&mut self, bound: usize) -> usize {
        let range = bound.next_power_of_two();
        loop {
            let bytes = 0..range.ilog2().div_ceil(8);
            let number = bytes.fold(0, |high, _| high << 8 | usize::from(self.byte())) % range;
            if number < bound {
                return number;
            }
        }
    }

    pub(crate) fn shuffle<Item>(&mut self, items: &mut [Item]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub(crate) fn noise(&mut self) -> Noise {
        Noise::from_seed(std::array::from_fn(|_| self.byte()))
    }
}

/// For trial runs, which must not depend on the caller's randomness.
pub fn fixed_noise() -> Noise {
    Noise::seed_from_u64(0)
}

/// Exactly uniform below `bound`, by Lemire's method, which seldom needs to divide.
pub(crate) fn below(noise: &mut Noise, bound: u64) -> u64 {
    loop {
        let (low, high) = noise.next_u64().carrying_mul(bound, 0);
        if low >= bound || low >= bound.wrapping_neg() % bound {
            return high;
        }
    }
}

/// An index into something of this length, which is not 0.
#[allow(clippy::cast_possible_truncation, reason = "it is below a `usize`")]
pub(crate) fn index(noise: &mut Noise, length: usize) -> usize {
    below(noise, length as u64) as usize
}

pub(crate) fn with_fixed_dice<R>(roll: impl FnOnce(&mut Dice<'_>) -> R) -> R {
    let mut noise = fixed_noise();
    roll(&mut Dice::new(&mut |bytes: &mut [u8]| noise.fill_bytes(bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Past 256, a number takes more than one byte.
    #[test]
    fn small_and_big_numbers_read_the_stream_alike() {
        let (mut one, mut other) = (fixed_noise(), fixed_noise());
        let mut fill_one = |bytes: &mut [u8]| one.fill_bytes(bytes);
        let mut fill_other = |bytes: &mut [u8]| other.fill_bytes(bytes);
        let (mut small, mut big) = (Dice::new(&mut fill_one), Dice::new(&mut fill_other));
        for bound in (1..=600).chain([65_535, 65_536, 65_537]) {
            assert_eq!(BigUint::from(small.below(bound)), big.below_big(&bound.into()), "{bound}");
        }
    }
}
