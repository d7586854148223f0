//! The test kit's own tests.

mod broken_stores;
#[cfg(feature = "discord")]
mod discord;
mod faults;
#[cfg(feature = "samples")]
mod own_announcer;
mod simulation;
