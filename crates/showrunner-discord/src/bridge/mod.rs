//! The client libraries.

#[cfg(feature = "serenity")]
mod serenity;
#[cfg(feature = "twilight")]
mod twilight;

/// The libraries' own errors hold the request's address, and so an interaction's token.
#[cfg(any(feature = "serenity", feature = "twilight"))]
fn unreachable_discord() -> showrunner::PortError {
    showrunner::PortError::retry("Discord cannot be reached; try again soon")
}
