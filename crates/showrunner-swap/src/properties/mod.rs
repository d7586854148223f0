//! Strategies and invariants for property tests, this crate's and a bot's own.
//!
//! Generated players are `u32` and tribes `u8`. The invariants take any ids.
//!
//! ```
//! use proptest::test_runner::{Config, TestRunner};
//! use rand::{SeedableRng, rngs::StdRng};
//! use showrunner_swap::properties::{plan_matches_preview, swaps};
//!
//! TestRunner::new(Config::with_cases(16)).run(&swaps(), |swap| {
//!     let plan = swap.draw(&mut StdRng::seed_from_u64(1))?;
//!     plan_matches_preview(&swap, &plan)
//! })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ceremony;
mod draw;
mod swap;

pub use self::ceremony::{
    Command, ceremony_keeps_its_promises, command_runs, commands, held_roles,
};

#[cfg(test)]
pub(crate) use self::draw::placings;
pub use self::draw::{
    balance_matches_brute_force, conflict_is_minimal, odds_match_brute_force, plan_obeys_the_rules,
    ranks_give_each_allocation_once, rules, small_draws, small_swap_draws,
};

pub use self::swap::{drafts, plan_matches_preview, survives_saving, swaps};
