//! The client libraries.

#[cfg(feature = "bypass")]
mod bypass;
#[cfg(feature = "serenity")]
mod serenity;
#[cfg(feature = "twilight")]
mod twilight;

#[cfg(feature = "bypass")]
pub use bypass::Bypass;

/// The libraries' own errors hold the request's address, and so an interaction's token.
#[cfg(any(feature = "bypass", feature = "serenity", feature = "twilight"))]
fn unreachable_discord() -> showrunner::PortError {
    showrunner::PortError::retry("Discord cannot be reached; try again soon")
}
