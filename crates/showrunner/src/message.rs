//! Everything that an announcer may be asked to show.

use std::convert::Infallible;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

/// Something that happened, as plain data for an [`Announcer`](crate::Announcer) to put in words.
///
/// An announcer should answer `Ok(())` to a message that it does not know.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound = "P: crate::Id, T: crate::Id")]
#[non_exhaustive]
pub enum Message<P, T> {
    /// A step of a swap's ceremony.
    #[cfg(all(feature = "castlist", feature = "swap"))]
    #[non_exhaustive]
    Ceremony {
        /// The swap's number, which is unique within the guild.
        number: u64,
        /// What happened.
        event: crate::CeremonyEvent<P, T>,
    },

    // Castlists

    // Drafts and verifiable draws

    /// News of an Avalon game. Some of it is for one player: heed the audience.
    #[cfg(feature = "avalon")]
    #[non_exhaustive]
    Avalon {
        /// Which game.
        game: crate::AvalonId,
        /// What happened.
        event: crate::AvalonEvent<P>,
    },

    // Rotations

    // Keeps both parameters in use whichever features are on. It cannot be made.
    #[doc(hidden)]
    #[serde(skip)]
    Never(Infallible, PhantomData<(P, T)>),
}
