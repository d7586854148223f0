//! `/season`: a season from nothing, its castlists, and its history.

// It names any variant that the library has and a match here leaves to its last arm.
#![warn(clippy::wildcard_enum_match_arm)]

mod actions;
mod castlist;
mod command;
mod edits;
mod history;
mod import;
mod names;

use std::str::FromStr;

pub(crate) use actions::{castlist_button, history_button};
pub(crate) use command::definition;

use crate::prelude::*;

/// An import reads the ids in CastBot's file with `FromStr`.
pub(crate) fn areas<P: Id + FromStr, T: Id + FromStr>() -> Vec<Area<P, T>> {
    vec![
        Area::of::<actions::Season<P, T>>(),
        Area::of::<actions::Viewing>(),
        Area::of::<actions::History<P>>(),
    ]
}
