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
mod next_step;
mod opening;
pub(super) mod overview;
mod pending;
mod picture;
mod planning;
mod profile;
mod reports;
mod rounds;
mod stats;
mod traits;
mod tribes;
mod typed;

use std::str::FromStr;

#[cfg(feature = "swap")]
pub(crate) use actions::traits_button;
pub(crate) use actions::{Hub, Selected, View, castlist_button, history_button};
pub(crate) use castlist::head_count;
pub(crate) use command::definition;
#[cfg(feature = "swap")]
pub(crate) use names::mention;
pub(crate) use reports::announcement;
#[cfg(feature = "swap")]
pub(crate) use typed::decimal;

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
        Area::of::<actions::Opening<T>>(),
        Area::of::<actions::Traits>(),
        Area::of::<actions::Planning>(),
        Area::of::<actions::OwnProfile>(),
    ]
}
