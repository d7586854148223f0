//! `/rotation`: whose turn it is in a channel.

mod cards;
mod start;
mod turns;

pub(super) use cards::announcement;
pub(super) use turns::Turns;

type Table = showrunner::RotationTable<crate::UserId, crate::RoleId>;
