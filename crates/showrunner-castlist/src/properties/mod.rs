//! Strategies and invariants for property tests, a bot's own included.
//!
//! Ids are small numbers, so that commands often meet the same player or tribe.
//!
//! ```
//! use proptest::test_runner::{Config, TestRunner};
//! use showrunner_castlist::{Castlists, properties};
//!
//! TestRunner::new(Config::with_cases(8)).run(&properties::command_runs(), |commands| {
//!     let mut guild = Castlists::new();
//!     for command in &commands {
//!         let before = guild.clone();
//!         command.apply(&mut guild);
//!         properties::nobody_is_lost_or_doubled(&guild)?;
//!         properties::archives_never_change(&before, &guild)?;
//!     }
//!     Ok(())
//! })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod invariants;
mod strategies;

pub use invariants::{
    archives_never_change, history_explains_the_lineup, history_only_grows,
    nobody_is_lost_or_doubled, survives_saving,
};
pub use strategies::{
    Command, archive_names, castlists, command_runs, commands, finished_swaps, planned_swaps,
    rosters,
};
