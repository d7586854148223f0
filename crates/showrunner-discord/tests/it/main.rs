//! The adapter against the local Discord, as members use it.

#[cfg(any(feature = "serenity", feature = "twilight"))]
mod bridges;
mod roster;
mod routing;
mod swap;
mod world;
