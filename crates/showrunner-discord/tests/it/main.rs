//! The adapter against the local Discord, as members use it.

mod avalon;
#[cfg(any(feature = "serenity", feature = "twilight"))]
mod bridges;
mod mutated;
mod roster;
mod routing;
mod secrets;
mod season;
mod swap;
mod world;
