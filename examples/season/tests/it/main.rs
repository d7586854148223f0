//! Runs the program as a user would.

mod commands;
mod import;
mod kills;
mod program;
mod replay;
mod season;
