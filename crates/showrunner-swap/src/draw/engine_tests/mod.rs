//! The engine's tests that start from a `DrawSetup`, which the engine's own crate cannot name.

mod conflict;
#[cfg(feature = "proptest")]
mod refute;
// Some costs follow from `size_of`.
#[cfg(target_pointer_width = "64")]
mod work_spent;
