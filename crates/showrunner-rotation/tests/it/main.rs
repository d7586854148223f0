//! The crate's integration tests, a file for each scenario.

mod bad_input;
mod churn;
mod configs;
mod custom_order;
mod faults;
mod idle_tables;
mod limits;
mod orders;
mod rejoining;
mod saving;
mod several_slots;
mod table;
mod teams;
mod test_scripts;
mod timed_turns;
mod whole_games;
