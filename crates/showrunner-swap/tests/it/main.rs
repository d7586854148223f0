//! The crate's integration tests, a module for each scenario.

mod captains_draft;
mod ceremony_cancelled;
mod ceremony_in_order;
mod ceremony_interrupted;
mod draft_options;
mod draw_at_scale;
mod draw_is_uniform;
mod draw_odds;
mod draw_properties;
mod draw_refused;
mod estimated_odds;
mod format_options;
mod formats;
mod formats_refused;
mod logged;
mod receipts;
mod receipts_2;
mod saved_and_loaded;
mod several_values;
mod stage;
mod strength_rules;
mod swap_properties;
mod verifiable_draw;
