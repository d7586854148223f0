//! The test kit's own tests.

mod broken_stores;
#[cfg(feature = "discord")]
mod discord;
mod faults;
mod simulation;
