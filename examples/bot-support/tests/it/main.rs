//! What both example bots share.

mod addresses;
mod upkeep;
