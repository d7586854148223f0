#![doc = include_str!("../README.md")]

#[macro_use]
mod doctest;

// Each module imports only those above it.
mod id;
mod permission;

mod rest;

mod interaction;
mod render;
mod standing;

mod bridge;
mod command;
mod watchers;
mod words;

mod discord;

mod answer;
#[cfg(feature = "picture")]
mod avatars;
mod direct;
mod registration;
mod roster;

mod announcer;

mod front_end;

mod router;

#[cfg(feature = "bypass")]
pub use bridge::Bypass;
pub use command::Command;
pub use discord::Discord;
pub use id::{ParseIdError, RoleId, UserId};
pub use interaction::{Incoming, Interaction, InteractionError, MAX_INTERACTION_BYTES};
pub use rest::{Call, Method, Response, Transport};
pub use router::{Routed, Router};
pub use showrunner_screens as screens;
pub use words::Words;

/// The use cases, with Discord's ids.
pub type Show = showrunner::Showrunner<UserId, RoleId>;

/// The commands, screens and wording, with Discord's ids. [`Discord::screens`] takes a bot's own.
pub type Screens = screens::Screens<UserId, RoleId>;

/// How a use case of a [`Show`] fails.
pub type Error = showrunner::Error<UserId, RoleId>;

/// Something for [`Discord`] to post.
pub type Announcement = showrunner::Announcement<UserId, RoleId>;
