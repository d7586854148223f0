#![doc = include_str!("../README.md")]

mod columns;
mod config;
mod deal;
mod event;
mod flags;
mod game;
mod given;
mod intel;
mod lineup;
mod moves;
mod problem;
#[cfg(feature = "proptest")]
pub mod properties;
mod quest;
mod reveal;
mod role;
mod saved;
mod seats;
mod sight;
mod view;
mod words;

pub use columns::{IntelColumns, SplitIntelGroups};
pub use config::{MerlinMode, Oberon, RoleConfig};
pub use deal::Deal;
pub use event::{Event, PrivateEvent, PublicEvent};
pub use flags::RoleFlags;
pub use game::Game;
pub use given::DealSetup;
pub use lineup::{Lineup, MAX_PLAYERS, MIN_PLAYERS, SplitIntelViability};
pub use moves::{Card, Move, MoveError, Prompt, Step, Vote};
pub use problem::{SetupError, SetupProblem, SetupWarning};
pub use quest::{Ballot, Outcome, Proposal, Quest, QuestResult, WinReason};
pub use reveal::{GameOverView, GamePlayer, Secrets};
pub use role::{Role, Side};
pub use saved::SavedGame;
pub use sight::{NamedPlayer, PlayerList, RoleView, Sight, SplitIntel, SplitIntelVisibility};
pub use view::{Finding, Inspection, Phase, PublicView, SeatView};

/// Implements `Debug` with the type's name alone, for a type whose every field is a secret.
macro_rules! opaque_debug {
    ($name:ident) => {
        impl<P> std::fmt::Debug for $name<P> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
use opaque_debug;
