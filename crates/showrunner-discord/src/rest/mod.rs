//! The requests that this crate makes, and what their answers mean.

mod call;
mod failure;
mod gate;
mod model;
mod transport;

pub use call::{Call, Method};
pub(crate) use call::{Route, Token};
pub(crate) use failure::{Code, Failure, NEEDS_TWO_FACTOR};
pub(crate) use gate::{Gate, within};
#[cfg(feature = "picture")]
pub(crate) use model::CDN;
pub(crate) use model::{Channel, CurrentUser, Guild, GuildRole, Identified, Member, Posted};
pub use transport::{Response, Transport};
