//! The engine's tests that start from a `DrawSetup`, which the engine's own crate cannot name.

mod conflict;
#[cfg(feature = "proptest")]
mod refute;
mod samplers;
mod work_spent;
