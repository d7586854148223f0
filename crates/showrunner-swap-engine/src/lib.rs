//! The draw over indices. No id reaches this crate, so it is compiled once, and optimised alone.
//!
//! It is the inside of `showrunner-swap` and has no stable API: depend on that crate instead.
//!
//! A `model` and some of its rules become a `puzzle`. To count, its units are put in `order` and
//! the `needs` of the tribes `build` a `graph`, whose paths a `table` counts and ranks. `uniform`
//! draws and `odds` come from tables; `tribewise` draws from the lighter count in `columns`.
//! `search`, `balance` and the `walk` work on a `board` instead. `strategy` chooses among them. An
//! allocation is each player's place: a tribe's index, or the number of tribes for a leftover.

#![doc(hidden)]
#![allow(
    missing_debug_implementations,
    missing_docs,
    reason = "`showrunner-swap` is the only caller"
)]
#![allow(clippy::missing_errors_doc, clippy::missing_panics_doc, reason = "as above")]

mod audit;
mod balance;
mod board;
mod budget;
mod build;
mod columns;
mod conflict;
mod counted;
mod dice;
mod estimate;
mod exchange;
mod floors;
mod gap;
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
mod transfer;
mod tribewise;
mod uniform;
mod walk;

pub use audit::Audit;
pub use balance::{LeastGap, balance, least_gap};
pub use budget::{Budget, Stop};
pub use conflict::{Verdict, decide, minimise};
pub use counted::Counting;
pub use dice::Dice;
pub use estimate::{RUNS, sample};
pub use lineup::Lineup;
pub use model::{Category, Constraint, Model, Seating, Tier};
pub use odds::OddsTable;
pub use strategy::{Strategy, count, uniform};
pub use transfer::Transfer;
pub use uniform::Uniform;

/// The single methods, for the tests that pin the work that each spends.
pub mod parts {
    pub use crate::build::Patience;
    pub use crate::conflict::TEST_COST;
    pub use crate::counted::Counted;
    pub use crate::dice::fixed_noise;
    pub use crate::order::orders;
    pub use crate::puzzle::Puzzle;
    pub use crate::refute::{fill_single_tribes, place_few_units, refute};
    pub use crate::search::search;
    pub use crate::tribewise::Tribewise;
    pub use crate::walk::Walker;
}

/// Why there is no way to draw.
pub enum Failure {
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
