//! A short, whole program for each game. This module exists only in the documentation.

#[cfg(feature = "avalon")]
#[doc = include_str!("../tutorials/avalon.md")]
pub mod avalon {}

#[cfg(feature = "castlist")]
#[doc = include_str!("../tutorials/castlist.md")]
pub mod castlist {}

#[cfg(feature = "rotation")]
#[doc = include_str!("../tutorials/rotation.md")]
pub mod rotation {}

#[cfg(all(feature = "castlist", feature = "swap"))]
#[doc = include_str!("../tutorials/swap.md")]
pub mod swap {}
