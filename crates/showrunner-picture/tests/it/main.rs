//! Pictures, read back pixel by pixel.

mod pixels;

mod avatars;
mod names;
mod posters;
