//! The requests that this crate makes, and what their answers mean.

mod call;
mod failure;
mod model;
mod transport;

pub use call::{Call, Method};
pub(crate) use call::{Route, Token};
pub(crate) use failure::{Code, Failure};
pub(crate) use model::{Channel, Guild, GuildRole, Identified, Member, Posted};
pub(crate) use transport::DynTransport;
pub use transport::{Response, Transport};
