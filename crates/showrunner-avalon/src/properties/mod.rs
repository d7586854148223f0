//! Strategies and invariants for property tests, this crate's and your bot's.
//!
//! Players are numbered from 0 by seat. The most useful to a bot is [`reveals_nothing`]: give it
//! the function that renders your messages, and it fails if they differ between two games that the
//! reader should be unable to tell apart. [`announcements_reveal_nothing`] does the same for what
//! you send after each move.
//!
//! [`configs`], [`lineups`], [`deals`] and [`games`] keep to the options of format 1, which a bot
//! can play with five kinds of prompt. [`all_configs`], [`all_deals`], [`all_games`] and [`twins`]
//! use every role and card.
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

mod knowledge;
mod play;
mod scenes;
mod script;
mod secrecy;
mod strategies;
mod twins;

pub use play::{ends_with_the_right_winner, legal_move, refusal_changes_nothing, survives_saving};
pub use secrecy::{announcements_reveal_nothing, keeps_secrets, reveals_nothing};
pub use strategies::{
    Command, all_configs, all_deals, all_games, commands, configs, deals, games, lineups,
};
pub use twins::{Twins, twins};
