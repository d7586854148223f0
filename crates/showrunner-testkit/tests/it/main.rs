//! The test kit's own tests.

#[cfg(feature = "discord")]
mod discord;
