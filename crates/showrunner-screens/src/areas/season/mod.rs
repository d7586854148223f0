//! `/season`: a season from nothing to its winner, its castlists, and its history.

// It names any variant that the library has and a match here leaves to its last arm.
#![warn(clippy::wildcard_enum_match_arm)]

mod actions;
mod castlist;
mod command;
#[cfg(feature = "picture")]
mod drawing;
mod editing;
mod edits;
mod export;
mod figure_actions;
mod history;
mod import;
mod lists;
mod names;
#[cfg(feature = "swap")]
pub(super) mod overview;
mod picture;
mod profile;
mod reports;
mod rounds;
mod stats;

use std::str::FromStr;

pub(crate) use actions::{castlist_button, history_button};
#[cfg(feature = "swap")]
pub(crate) use castlist::head_count;
pub(crate) use command::definition;
#[cfg(feature = "swap")]
pub(crate) use names::mention;
pub(crate) use reports::announcement;

use crate::prelude::*;

/// An import reads the ids in CastBot's file with `FromStr`.
pub(crate) fn areas<P: Id + FromStr, T: Id + FromStr>() -> Vec<Area<P, T>> {
    vec![
        Area::of::<actions::Season<P, T>>(),
        Area::of::<actions::Viewing>(),
        Area::of::<figure_actions::Showing>(),
        Area::of::<figure_actions::Stats>(),
        Area::of::<actions::History<P>>(),
        Area::of::<actions::Editing>(),
        Area::of::<actions::Listing>(),
    ]
}
