//! Strategies and invariants for a bot's own property tests.
//!
//! A [`Game`] is a table and what happens at it. [`game_keeps_its_promises`] plays it and holds it to every
//! property that its rules promise. To test your own config or [`CustomOrder`](crate::CustomOrder):
//!
//! ```
//! use proptest::{strategy::Just, test_runner::TestRunner};
//! use showrunner_rotation::{Role, RulesSetup, properties};
//!
//! let rules = RulesSetup::new().role(Role::rotating("czar", 1)).role(Role::rest("player")).check()?;
//! TestRunner::deterministic().run(&properties::games(Just(rules)), |game| {
//!     properties::game_keeps_its_promises(&game, game.setup())
//! })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod invariants;
mod ledger;
mod strategies;
mod whole_games;

pub use invariants::{
    every_player_has_one_role, game_keeps_its_promises, outcome_tells_the_truth, survives_saving,
};
pub use strategies::{
    Command, Game, command_runs, commands, games, rotations, rules, whole_game_rules,
};
pub use whole_games::{abandoned_table_stops, rejoining_dodges_nothing};
