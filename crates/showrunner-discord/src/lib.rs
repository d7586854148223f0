#![doc = include_str!("../README.md")]

#[macro_use]
mod doctest;

mod announcer;
mod areas;
mod bridge;
mod command;
mod discord;
mod id;
mod interaction;
mod permission;
mod rest;
mod roster;
mod router;
mod ui;
mod words;

pub use command::Command;
pub use discord::Discord;
pub use id::{ParseIdError, RoleId, UserId};
pub use interaction::{Incoming, Interaction, InteractionError, MAX_INTERACTION_BYTES};
pub use rest::{Call, Method, Response, Transport};
pub use router::{Routed, Router};
pub use words::Words;

/// The use cases, with Discord's ids.
pub type Show = showrunner::Showrunner<UserId, RoleId>;

/// How a use case of a [`Show`] fails.
pub type Error = showrunner::Error<UserId, RoleId>;

/// Something for [`Discord`] to post.
pub type Announcement = showrunner::Announcement<UserId, RoleId>;
