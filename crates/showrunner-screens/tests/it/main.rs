//! The screens, as a front end and a bot's author use them.

// A test often plays a step only for its effect.
#![allow(unused_must_use)]

mod room;
mod variants;

mod announcements;
mod swap_basics;
mod wording;

mod avalon;
mod backlog;
mod default_language;
mod drafts_and_draws;
mod errors;
mod rotation;
mod season;
mod season_edits;
mod season_setup;
mod swap_slips;
