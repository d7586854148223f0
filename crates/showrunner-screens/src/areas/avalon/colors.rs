//! The edges of Avalon's cards.

pub(super) const GOLD: u32 = 0xc9_a227;
pub(super) const GOOD: u32 = 0x34_98db;
pub(super) const EVIL: u32 = 0xc0_392b;
