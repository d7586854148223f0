#![doc = include_str!("../README.md")]

mod conformance;
#[cfg(feature = "discord")]
pub mod discord;
mod faults;
#[cfg(feature = "samples")]
mod samples;
mod simulation;

pub use conformance::{StoreFlaw, StoreFlaws, StoreRule, check_store};
pub use faults::{Call, Damage, Fault, Faults, Faulty};
#[cfg(feature = "samples")]
pub use samples::sample_announcements;
pub use showrunner::ManualClock;
pub use simulation::{Disturbance, Simulation, SimulationError, SimulationReport};
