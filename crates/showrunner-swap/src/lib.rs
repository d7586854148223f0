#![doc = include_str!("../README.md")]

mod ceremony;
mod format_version;
mod draw;
mod plan;
mod problem;

pub use ceremony::{
    Announcement, Ceremony, CeremonyError, CeremonySetup, DEFAULT_PACE, MAX_REASON_CHARS, Next,
    Outcome, Progress, RoleChange, Script, Skipped, Step, StepKey, ceremony_duration,
pub use draw::{
    Conflict, DEFAULT_WORK_LIMIT, Draw, DrawError, DrawSetup, Fallback, MAX_CATEGORIES,
    MAX_PLAYERS, MAX_RULES, MAX_TRIBES, OddPlayers, Rule,
};
pub use plan::{Method, Plan};
pub use problem::{SetupError, SetupProblem};
