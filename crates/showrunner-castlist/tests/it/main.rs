//! The crate, used as a bot would use it.

mod analytics;
mod castbot;
mod chart;
mod corrections;
mod custom_castlists;
mod disagreements;
mod edits_during_a_ceremony;
mod error_texts;
mod history;
mod island;
mod limits;
mod model;
mod new_guild;
mod outline;
mod posters;
mod profiles;
mod roster;
mod season_plan;
mod stored_format;
mod swaps;
mod tribes_filled_by_hand;
mod undo;
mod views;
