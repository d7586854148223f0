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
    /// A step of the ceremony of a swap, or of a marooning, which its number
    /// [tells](crate::castlist::SwapNumber::is_marooning).
    #[cfg(all(feature = "castlist", feature = "swap"))]
    #[non_exhaustive]
    Ceremony {
        /// Which swap it is.
        number: crate::castlist::SwapNumber,
        /// What happened.
        event: crate::CeremonyEvent<P, T>,
    },

    /// A host undid a swap. It goes to the channel of that swap's ceremony.
    #[cfg(all(feature = "castlist", feature = "swap"))]
    #[non_exhaustive]
    SwapUndone {
        /// The swap's number.
        number: crate::castlist::SwapNumber,
        /// Who undid it.
        by: P,
    },

    /// A planned swap came due, and waits for a host to
    /// [start](crate::Showrunner::start_planned_swap) or drop it. It goes to the host who planned
    /// it, and an overdue one to its channel as well.
    #[cfg(all(feature = "castlist", feature = "swap"))]
    #[non_exhaustive]
    PlannedSwapHeld {
        /// Its id in the season plan.
        id: crate::castlist::PlannedSwapId,
        /// Why it did not start.
        why: crate::Hold,
    },

    /// A step of a captains' draft.
    #[cfg(all(feature = "castlist", feature = "swap"))]
    #[non_exhaustive]
    Draft {
        /// Which swap it is.
        number: crate::castlist::SwapNumber,
        /// What happened.
        event: crate::DraftEvent<P, T>,
    },

    /// A step of a verifiable draw, before or after its ceremony.
    #[cfg(all(feature = "castlist", feature = "swap"))]
    #[non_exhaustive]
    Commitment {
        /// Which swap it is.
        number: crate::castlist::SwapNumber,
        /// What happened.
        event: crate::CommitmentEvent<P>,
    },

    /// News of an Avalon game. Some of it is for one player: heed the audience.
    #[cfg(feature = "avalon")]
    #[non_exhaustive]
    Avalon {
        /// Which game.
        id: crate::AvalonId,
        /// What happened.
        event: crate::AvalonEvent<P>,
        /// What the players are called, as far as the table was told.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        names: Vec<crate::AvalonName<P>>,
        /// When an attended table's lobby or open step runs out, as of this news.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        deadline: Option<crate::UnixMillis>,
    },

    /// A player's role could not be sent to them, so the table is told that they should look it up.
    #[cfg(feature = "avalon")]
    #[non_exhaustive]
    AvalonRoleUndelivered {
        /// Which game.
        id: crate::AvalonId,
        /// Whose role it is. [`avalon_seat`](crate::Showrunner::avalon_seat) has it.
        player: P,
    },

    /// News of a rotation.
    #[cfg(feature = "rotation")]
    #[non_exhaustive]
    Rotation {
        /// Which rotation.
        id: crate::RotationId,
        /// What happened.
        event: crate::RotationEvent<P>,
    },

    /// A host announced an elimination, a finale or a correction.
    #[cfg(feature = "castlist")]
    #[non_exhaustive]
    Season {
        /// What happened.
        event: crate::SeasonEvent<P>,
    },

    // Keeps both parameters in use whichever features are on. It cannot be made.
    #[doc(hidden)]
    #[serde(skip)]
    Never(Infallible, PhantomData<(P, T)>),
}

impl<P, T> Message<P, T> {
    /// The lowest format of a record that can hold it.
    pub(crate) fn stored_format(&self) -> u32 {
        match self {
            #[cfg(feature = "castlist")]
            Self::Season { .. } => 2,
            #[cfg(feature = "avalon")]
            Self::AvalonRoleUndelivered { .. } => 2,
            #[cfg(feature = "avalon")]
            Self::Avalon { event, names, deadline, .. } => {
                if names.is_empty() && deadline.is_none() { event.stored_format() } else { 2 }
            }
            #[cfg(feature = "rotation")]
            Self::Rotation { event, .. } => event.stored_format(),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Self::Ceremony { event: crate::CeremonyEvent::Summary(summary), .. } => {
                summary.effect.stored_format()
            }
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Self::PlannedSwapHeld { why: crate::Hold::Doubtful(_), .. } => 2,
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Self::Draft { event, .. } => event.stored_format(),
            #[cfg(all(feature = "castlist", feature = "swap"))]
            Self::Commitment { event, .. } => event.stored_format(),
            _ => 1,
        }
    }
}
