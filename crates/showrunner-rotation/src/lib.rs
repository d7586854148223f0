#![doc = include_str!("../README.md")]

mod bag;
mod clock;
mod command;
mod config;
mod game;
mod laps;
mod matching;
mod order;
mod places;
mod play;
mod problem;
#[cfg(feature = "proptest")]
pub mod properties;
mod queue;
mod role;
mod rotation;
mod rules;
mod rules_setup;
mod seat;
mod seating;
mod setup;
mod standings;
mod stored;
mod team;
mod turn;

pub use command::{Change, Command, CommandError, Outcome, Status};
pub use game::{Cause, Length, Timer, TurnSecret};
pub use order::{Candidate, Choice, CustomOrder, Order};
pub use problem::{SetupError, SetupProblem};
pub use role::{Count, Role};
pub use rotation::{Holder, Player, Rotation};
pub use rules::{RotationType, Rules, Scope, Trigger};
pub use rules_setup::RulesSetup;
pub use setup::RotationSetup;
pub use standings::{Standing, TeamStanding};
pub use turn::Turn;

/// The most players in one rotation.
pub const MAX_PLAYERS: usize = 100_000;
/// The most teams in one rotation.
pub const MAX_TEAMS: usize = 100;
/// The most roles in one set of rules.
pub const MAX_ROLES: usize = 32;
/// The most that the counts of all roles may add up to.
pub const MAX_SLOTS: usize = 32;
/// The most characters in the name of a role or of a custom order.
pub const MAX_NAME_CHARS: usize = 100;
/// The most characters in a role's description.
pub const MAX_DESCRIPTION_CHARS: usize = 1000;
/// The largest JSON config.
pub const MAX_CONFIG_BYTES: usize = 1 << 20;
/// The most rounds or laps in a game's [`Length`].
pub const MAX_LENGTH: u32 = 10_000;
/// The largest [`TurnSecret`].
pub const MAX_SECRET_BYTES: usize = 4096;
/// The longest timed turn: 366 days. The shortest is one second.
pub const MAX_TURN: std::time::Duration = std::time::Duration::from_hours(366 * 24);
