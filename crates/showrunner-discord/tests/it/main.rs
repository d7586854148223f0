//! The adapter against the local Discord, as members use it.

mod authors;
mod avalon;
#[cfg(any(feature = "serenity", feature = "twilight"))]
mod bridges;
#[cfg(any(feature = "serenity", feature = "twilight"))]
mod client_models;
mod languages;
mod layers;
mod mutated;
#[cfg(all(feature = "bypass", feature = "serenity", feature = "twilight"))]
mod outages;
mod posted;
mod rendering;
mod roster;
mod rotation;
mod routing;
mod schema;
mod season;
mod secrets;
mod swap;
mod wandering;
mod world;
