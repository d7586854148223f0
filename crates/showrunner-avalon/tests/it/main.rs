//! Avalon from the outside, one file a scenario.

mod configuration;
mod faults;
mod given_roles;
mod play;
mod reference;
mod saving;
mod secrecy;
mod sight;
mod table;
mod uniformity;
mod wording;
