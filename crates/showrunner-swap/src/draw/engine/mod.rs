//! The draw over indices. No id reaches this module, so it is compiled once, with this crate.
//!
//! A `model` and some of its rules become a `puzzle`. To count, its units are put in `order` and
//! the `needs` of the tribes `build` a `graph`, whose paths a `table` counts and ranks. `uniform`
//! draws and `odds` come from tables; `search` and `balance` work on a `board` instead. An
//! allocation is each player's place: a tribe's index, or the number of tribes for a leftover.

mod audit;
mod balance;
mod board;
mod budget;
mod build;
mod conflict;
mod counted;
mod dice;
mod floors;
mod graph;
mod interner;
mod lineup;
mod model;
mod needs;
mod odds;
mod order;
mod puzzle;
mod redeal;
mod refute;
mod search;
mod strategy;
mod sweep;
mod table;
mod tally;
mod uniform;
// Some costs follow from `size_of`.
#[cfg(all(test, target_pointer_width = "64"))]
mod work_spent;

pub(super) use audit::Audit;
pub(super) use balance::balance;
pub(super) use budget::{Budget, Stop};
pub(super) use conflict::minimise;
pub(super) use counted::Counting;
pub(super) use dice::Dice;
pub(super) use lineup::Lineup;
pub(super) use model::{Category, Constraint, Model, Seating};
pub(super) use odds::OddsTable;
pub(super) use strategy::{Strategy, count, uniform};
pub(super) use uniform::Uniform;

/// Why there is no way to draw.
pub(super) enum Failure {
    /// These rules cannot all hold.
    Impossible(Vec<usize>),
    Unknown,
}

impl Failure {
    fn new(stop: Stop, rules: &[usize]) -> Self {
        match stop {
            Stop::Impossible => Self::Impossible(rules.to_vec()),
            Stop::OutOfWork => Self::Unknown,
        }
    }
}

/// For numbers that the limits on input and memory keep far below 2^32.
fn narrow(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
