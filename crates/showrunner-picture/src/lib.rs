#![doc = include_str!("../README.md")]

// Each module imports only those above it.
mod color;
mod fonts;
mod svg;

mod avatar;
mod text;

mod canvas;

mod chart;
mod layout;
mod poster;

mod picture;

pub use avatar::{Avatar, AvatarError, MAX_AVATAR_BYTES, MAX_AVATAR_SIDE};
pub use fonts::{FontError, Fonts};
pub use picture::{MAX_PICTURE_PIXELS, MAX_PICTURE_PLAYERS, Picture, PictureError};
