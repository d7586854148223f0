//! The adapter against the local Discord, as members use it.

mod avalon;
#[cfg(any(feature = "serenity", feature = "twilight"))]
mod bridges;
#[cfg(any(feature = "serenity", feature = "twilight"))]
mod client_models;
mod mutated;
mod roster;
mod rotation;
mod routing;
mod schema;
mod season;
mod secrets;
mod swap;
mod world;
