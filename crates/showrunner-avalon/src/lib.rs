#![doc = include_str!("../README.md")]

mod absence;
mod columns;
mod config;
mod deal;
mod draws;
mod event;
mod flags;
mod game;
mod given;
mod intel;
mod lineup;
mod moves;
mod preset;
mod problem;
#[cfg(feature = "proptest")]
pub mod properties;
mod quest;
mod quiz;
mod reveal;
mod role;
mod rounds;
mod saved;
mod seats;
mod sight;
mod strike;
mod token;
mod traits;
mod view;
mod words;

pub use absence::StepKind;
pub use columns::{IntelColumns, SplitIntelGroups};
pub use config::{MerlinMode, Oberon, RoleConfig};
pub use deal::Deal;
pub use draws::{Draws, FalseSight, LoyaltyCard};
pub use event::{Event, PrivateEvent, PublicEvent};
pub use flags::RoleFlags;
pub use game::Game;
pub use given::DealSetup;
pub use lineup::{Lineup, MAX_PLAYERS, MIN_PLAYERS, SplitIntelViability};
pub use moves::{Card, Move, MoveError, Prompt, Step, Vote};
pub use preset::Preset;
pub use problem::{SetupError, SetupProblem, SetupWarning};
pub use quest::{Ballot, Outcome, Proposal, Quest, QuestResult, TurnedCard, WinReason};
pub use quiz::QuizResult;
pub use reveal::{GameOverView, GamePlayer, PlayedCard, Secrets};
pub use role::{Role, Side};
pub use saved::SavedGame;
pub use sight::{
    KnownRole, NamedPlayer, PlayerList, RoleView, Sight, SplitIntel, SplitIntelVisibility,
};
pub use strike::{Strike, Target};
pub use token::{Finding, Inspection, Source, Token};
pub use view::{Phase, PublicView, SeatView};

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
