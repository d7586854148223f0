#![doc = include_str!("../README.md")]

mod plan;

pub use plan::{Method, Plan};
