#![doc = include_str!("../README.md")]
// With no game switched on, nothing calls the machinery that the games share.
#![cfg_attr(
    not(all(feature = "avalon", feature = "castlist", feature = "rotation", feature = "swap")),
    allow(dead_code, unused_imports, clippy::unused_async)
)]

#[macro_use]
mod doctest;

mod departures;
mod engine;
mod error;
mod events;
mod form;
mod format_version;
mod hosts;
mod id;
mod memory;
mod message;
mod names;
mod port;
mod settings;
mod time;
#[cfg(any(doc, doctest))]
pub mod tutorial;

/// The screens draw their pictures on the threads that the use cases share.
#[doc(hidden)]
pub use engine::off_thread;
pub use engine::{
    Backlog, BacklogStep, BackupError, Builder, MAX_BACKUP_BYTES, OutboxId, Showrunner, StuckWork,
    Trouble, TroubleCause, Work,
};
pub use engine::{DamagedRecord, Forgotten, Health, SetAsideRecord, StoreReport, TroubledRecord};
pub use error::{Error, RecordError};
pub use events::GameEvent;
pub use id::{ChannelId, GuildId, Id, MAX_ID_BYTES};
pub use memory::{ManualClock, MemoryAnnouncer, MemoryRoster, MemoryStore};
pub use message::Message;
#[doc(hidden)]
pub use names::distinct_names;
pub use port::CastlistOnly;
pub use port::{
    Announcement, Announcer, AnyStore, Audience, Clock, Commit, Due, GuildMember, GuildRole, Key,
    NoRole, NoRoster, PortError, PortErrorKind, Record, Roster, Store, SystemClock, Version, Write,
};
pub use time::UnixMillis;

#[cfg(feature = "avalon")]
mod avalon_games;
#[cfg(feature = "avalon")]
pub use avalon_games::{
    AVALON_QUIZ_TIME, AvalonClosure, AvalonError, AvalonEvent, AvalonId, AvalonLeaving, AvalonName,
    AvalonRecord, AvalonRequest, AvalonState, AvalonTable, AvalonTally, AvalonTimers, AvalonTotals,
    EndVote, MerlinRecord, SeatOffer,
};
#[cfg(feature = "avalon")]
pub use showrunner_avalon as avalon;

#[cfg(feature = "castlist")]
mod castlists;
#[cfg(feature = "castlist")]
mod ending;
#[cfg(feature = "castlist")]
mod fresh_profiles;
#[cfg(feature = "castlist")]
mod import;
#[cfg(feature = "castlist")]
mod season_edits;
#[cfg(feature = "castlist")]
mod tribe_roles;
#[cfg(feature = "castlist")]
mod tribes;
#[cfg(feature = "castlist")]
pub use season_edits::{EditReport, EditRequest, Finish, SeasonEdit, SeasonEvent, SeasonRevision};
#[cfg(feature = "castlist")]
pub use showrunner_castlist as castlist;

#[cfg(feature = "rotation")]
mod rotations;
#[cfg(feature = "rotation")]
pub use rotations::{
    RotationError, RotationEvent, RotationId, RotationRequest, RotationTable, RotationUpdate,
    TurnPoints, TurnView,
};
#[cfg(feature = "rotation")]
pub use showrunner_rotation as rotation;

#[cfg(feature = "swap")]
pub use showrunner_swap as swap;

#[cfg(all(feature = "castlist", feature = "swap"))]
mod season;
#[cfg(all(feature = "castlist", feature = "swap"))]
pub use season::{Hold, OVERDUE_AFTER};

#[cfg(all(feature = "castlist", feature = "swap"))]
mod swaps;
#[cfg(all(feature = "castlist", feature = "swap"))]
pub use swaps::{
    Activity, CeremonyEvent, CeremonyState, CeremonyStatus, CurrentSwap, Portrait, RoleAction,
    SkippedRole, SwapError, SwapPreview, SwapRequest, SwapSummary,
};

#[cfg(all(feature = "castlist", feature = "swap"))]
pub use swaps::{
    Beacon, CommitmentEvent, CommitmentState, CommitmentStatus, DraftEvent, DraftStatus,
    DraftWithdrawal, DuePick, MAX_TEMPLATES, MemoryBeacon,
};
