//! Moving in from CastBot's `playerData.json`, and back out.

mod active;
mod document;
mod export;
mod file;
mod import;
mod listing;
mod loose;
mod notes;
mod overlay;
mod people;
mod remark;
mod shapes;

pub use export::CastBotExport;
pub use file::{CastBotFile, CastBotFileError, CastBotGuild, MAX_CASTBOT_BYTES};
pub use import::ImportReport;
pub use notes::{Note, NoteKind};
pub use remark::{NoteTopic, Remark};

/// The id that CastBot gives the active castlist, as we do.
const DEFAULT: &str = "default";
/// The key of the placements that belong to no season.
const GLOBAL: &str = "global";
