//! Strategies and invariants for property tests, this crate's and your bot's.
//!
//! Players are numbered from 0 by seat. The most useful to a bot is [`reveals_nothing`]: give it
//! the function that renders your messages, and it fails if they differ between two games that the
//! reader should be unable to tell apart.
//!
//! ```
//! use proptest::test_runner::{Config, TestRunner};
//! use showrunner_avalon::properties::{reveals_nothing, twins};
//!
//! let mut runner = TestRunner::new(Config { cases: 4, failure_persistence: None, ..Config::default() });
//! let verdict = runner.run(&twins(), |twins| {
//!     reveals_nothing(&twins, |game, _viewer| format!("Now: {:?}", game.phase()))
//! });
//! assert!(verdict.is_ok());
//! ```

mod play;
mod secrecy;
mod strategies;
mod twins;

pub use play::{ends_with_the_right_winner, legal_move, refusal_changes_nothing, survives_saving};
pub use secrecy::{keeps_secrets, reveals_nothing};
pub use strategies::{Command, commands, configs, deals, games, lineups};
pub use twins::{Twins, twins};
