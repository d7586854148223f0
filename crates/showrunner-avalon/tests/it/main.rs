//! Avalon from the outside, one file a scenario.

mod absence;
mod accessors;
mod cards;
mod combinations;
mod configuration;
mod endings;
mod faults;
mod given_roles;
mod leaks;
mod play;
mod reference;
mod roles;
mod saving;
mod secrecy;
mod seeds;
mod sight;
mod table;
mod uniformity;
mod wording;
