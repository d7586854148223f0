#![doc = include_str!("../README.md")]

#[cfg(feature = "discord")]
pub mod discord;
