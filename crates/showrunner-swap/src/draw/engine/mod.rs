//! The draw over indices. Nothing here is generic, so it is compiled once, with this crate.

mod deal;
mod model;

pub(super) use deal::Lineup;
pub(super) use model::{Category, Constraint, Model, Seating};
