#![doc = include_str!("../README.md")]

mod analytics;
mod apply;
mod archive;
#[cfg(feature = "castbot")]
mod castbot;
mod castlist;
mod castlists;
mod chart;
mod corrections;
mod direction;
mod disagreement;
mod error;
mod finale;
mod game;
mod history;
mod id;
mod limits;
mod lineup;
mod lists;
mod millis;
mod participants;
mod phrase;
mod plan;
mod poster;
mod profile;
mod projection;
#[cfg(feature = "proptest")]
pub mod properties;
mod roster;
mod season;
mod stored;
mod swap;
mod timeline;
mod traits;
mod tribe;
mod undo;
mod view;

pub use analytics::{Analytics, Fate, Fortunes, Shape, Standing, SwapReport, Together};
pub use apply::Applied;
pub use archive::{ArchiveName, ArchiveNameError};
#[cfg(feature = "castbot")]
pub use castbot::{
    CastBotExport, CastBotFile, CastBotFileError, CastBotGuild, ImportReport, MAX_CASTBOT_BYTES,
    Note, NoteKind, NoteTopic, Remark,
};
pub use castlist::{Castlist, CastlistKind, Sort};
pub use castlists::Castlists;
pub use chart::Chart;
#[doc(hidden)]
pub use direction::is_right_to_left;
pub use disagreement::Disagreement;
pub use error::CastlistError;
pub use history::{Entry, Event};
pub use id::{CastlistId, PlannedSwapId, SeasonId, SwapNumber};
pub use limits::{
    MAX_EPISODES, MAX_LABELS, MAX_NAME_CHARS, MAX_PLANNED_SWAPS, MAX_PLAYERS, MAX_TEXT_CHARS,
    MAX_TRIBES,
};
pub use lineup::{Lineup, Status};
pub use participants::{LeftOut, Participants};
pub use phrase::Phrase;
pub use plan::{Outline, PlanStatus, PlannedEpisode, PlannedSwap, SeasonPlan, Trigger};
pub use poster::{Poster, PosterColumn, PosterEntry};
pub use profile::{Profile, Strength};
pub use projection::{PlanWarning, ProjectedEpisode, Projection};
pub use roster::{Member, SyncReport};
pub use season::Season;
pub use swap::{CancelledSwap, FinishedSwap, SwapEffect, SwapMethod};
pub use timeline::{Stage, Stint};
pub use tribe::{ListedTribe, Tribe};
pub use undo::{Conflict, DEFAULT_UNDO_WINDOW, RolesToRestore, UndoError, Undone};
pub use view::{Card, LocalTime, NamedTribe, Page, Section, View, ViewOptions};
