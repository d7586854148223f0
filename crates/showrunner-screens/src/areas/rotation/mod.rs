//! `/rotation`: whose turn it is in a channel.

// It names any variant that the library has and a match here leaves to its last arm.
#![warn(clippy::wildcard_enum_match_arm)]

mod actions;
mod cards;
mod scores;
mod start;
mod turns;

pub(crate) use cards::announcement as cards;
pub(crate) use turns::definition;

use crate::prelude::*;

pub(crate) fn areas<P: Id, T: Id>() -> Vec<Area<P, T>> {
    vec![Area::of::<actions::RotationAction<P>>()]
}
