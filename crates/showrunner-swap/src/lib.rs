#![doc = include_str!("../README.md")]

mod ceremony;
mod format_version;
mod plan;

pub use ceremony::{
    Announcement, Ceremony, CeremonyError, CeremonySetup, DEFAULT_PACE, MAX_REASON_CHARS, Next,
    Outcome, Progress, RoleChange, Script, Skipped, Step, StepKey, ceremony_duration,
};
pub use plan::{Method, Plan};
