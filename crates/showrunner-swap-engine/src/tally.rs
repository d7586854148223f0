//! Exact counting, in a machine integer for as long as one is wide enough.

use std::ops::{DivAssign, SubAssign};

use num_bigint::BigUint;

pub(crate) trait Tally:
    Clone + Default + Ord + From<u8> + Into<BigUint> + TryFrom<BigUint> + for<'a> SubAssign<&'a Self>
{
    /// Adds `other` × `times`, or returns `None` if that overflows.
    fn add_times(&mut self, other: &Self, times: u64) -> Option<()>;
    /// Adds `a` × `b`, or returns `None` if that overflows.
    fn add_product(&mut self, a: &Self, b: &Self) -> Option<()>;
    /// As `add_times` for each of `others`, where no sum can overflow.
    fn add_each(sums: &mut [Self], others: &[Self], times: u64) {
        for (sum, other) in sums.iter_mut().zip(others) {
            sum.add_times(other, times);
        }
    }
    fn divide(&mut self, by: u32);
    /// Memory held, which also measures the cost of an addition.
    fn bytes(&self) -> usize;
}

impl Tally for u64 {
    fn add_times(&mut self, other: &Self, times: u64) -> Option<()> {
        self.add_product(other, &times)
    }

    fn add_product(&mut self, a: &Self, b: &Self) -> Option<()> {
        *self = self.checked_add(a.checked_mul(*b)?)?;
        Some(())
    }

    fn add_each(sums: &mut [Self], others: &[Self], times: u64) {
        let pairs = sums.iter_mut().zip(others);
        if times == 1 {
            pairs.for_each(|(sum, other)| *sum += other);
        } else {
            pairs.for_each(|(sum, other)| *sum += other * times);
        }
    }

    fn divide(&mut self, by: u32) {
        self.div_assign(Self::from(by));
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

impl Tally for u128 {
    fn add_times(&mut self, other: &Self, times: u64) -> Option<()> {
        self.add_product(other, &times.into())
    }

    fn add_product(&mut self, a: &Self, b: &Self) -> Option<()> {
        *self = self.checked_add(a.checked_mul(*b)?)?;
        Some(())
    }

    fn divide(&mut self, by: u32) {
        self.div_assign(Self::from(by));
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

impl Tally for BigUint {
    fn add_times(&mut self, other: &Self, times: u64) -> Option<()> {
        if times == 1 {
            *self += other;
        } else {
            *self += other * times;
        }
        Some(())
    }

    fn add_product(&mut self, a: &Self, b: &Self) -> Option<()> {
        *self += a * b;
        Some(())
    }

    fn divide(&mut self, by: u32) {
        self.div_assign(by);
    }

    fn bytes(&self) -> usize {
        // As on a 64-bit machine, so that a work limit means the same on all.
        const HANDLE: usize = 24;
        const ALLOCATION: usize = 32;
        HANDLE + ALLOCATION + 8 * self.iter_u64_digits().len()
    }
}

/// `high! / low!`, or 1 if `high` is not above `low`. Halving keeps the factors of like size.
pub(crate) fn falling(high: usize, low: usize) -> BigUint {
    if high <= low + 16 {
        return (low + 1..=high).product();
    }
    let middle = high.midpoint(low);
    falling(high, middle) * falling(middle, low)
}

pub(crate) fn common_divisor(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

pub(crate) fn factorial(n: usize) -> BigUint {
    falling(n, 0)
}

/// The ways to deal distinct players into groups of these sizes.
pub(crate) fn multinomial(sizes: &[usize]) -> BigUint {
    factorial(sizes.iter().sum()) / sizes.iter().map(|&size| factorial(size)).product::<BigUint>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_widths_work_a_sum_out_alike() {
        fn sum<N: Tally>() -> BigUint {
            let mut sum = N::from(5);
            sum.add_times(&N::from(7), 3).unwrap();
            sum.add_product(&N::from(6), &N::from(9)).unwrap();
            sum.divide(4);
            sum.into()
        }
        assert_eq!([sum::<u64>(), sum::<u128>(), sum::<BigUint>()], [20_u8; 3].map(BigUint::from));
    }
}
