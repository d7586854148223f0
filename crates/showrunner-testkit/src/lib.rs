#![doc = include_str!("../README.md")]

mod conformance;
#[cfg(feature = "discord")]
pub mod discord;
mod faults;
mod simulation;

pub use conformance::{StoreFlaw, StoreFlaws, StoreRule, check_store};
pub use faults::{Call, Fault, Faults, Faulty};
pub use showrunner::ManualClock;
pub use simulation::{Disturbance, Simulation, SimulationError, SimulationReport};
