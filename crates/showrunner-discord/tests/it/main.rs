//! The adapter against the local Discord, as members use it.

mod roster;
mod routing;
mod world;
