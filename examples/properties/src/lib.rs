//! A little of a bot's own code, one piece for each game. `tests/kits.rs` checks each piece with
//! that game's `properties` kit: `cargo test -p example-properties`.

use rand::Rng;
use showrunner::avalon::Game;
use showrunner::castlist::{CastlistError, Castlists};
use showrunner::rotation::{Candidate, Choice, CustomOrder};
use showrunner::swap::Ceremony;

/// A ceremony as the bot's table keeps it: the script is written once, the progress at each step.
pub struct CeremonyRow {
    script: String,
    progress: String,
}

impl CeremonyRow {
    /// The row for a ceremony.
    ///
    /// # Errors
    /// If it cannot be written as JSON.
    pub fn save(ceremony: &Ceremony<u32, u8>) -> serde_json::Result<Self> {
        Ok(Self {
            script: serde_json::to_string(ceremony.script())?,
            progress: serde_json::to_string(ceremony.progress())?,
        })
    }

    /// The ceremony in this row.
    ///
    /// # Errors
    /// If the row is damaged.
    pub fn load(&self) -> Result<Ceremony<u32, u8>, Box<dyn std::error::Error>> {
        let script = serde_json::from_str(&self.script)?;
        Ok(Ceremony::from_parts(script, serde_json::from_str(&self.progress)?)?)
    }
}

/// Leaves out the script, which holds the reveals to come.
impl std::fmt::Debug for CeremonyRow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CeremonyRow").field("progress", &self.progress).finish_non_exhaustive()
    }
}

/// A house rule: everyone who has no tribe joins whichever is smallest.
///
/// # Errors
/// If the castlists refuse a placing.
pub fn seat_the_unplaced(guild: &mut Castlists<u8, u8>) -> Result<(), CastlistError<u8, u8>> {
    for player in guild.lineup().unplaced().copied().collect::<Vec<_>>() {
        let lineup = guild.lineup();
        let smallest = lineup.tribes().iter().min_by_key(|tribe| lineup.members(tribe).count());
        if let Some(&tribe) = smallest {
            guild.place(player, tribe)?;
        }
    }
    Ok(())
}

/// What the bot's `/status` tells one viewer of an Avalon game.
pub fn status(game: &Game<usize>, viewer: usize) -> String {
    let table = game.public_view();
    let public = format!("Player {} leads, after {} rejections.", table.leader, table.rejections);
    match game.seat_view(&viewer) {
        Some(seat) => format!("{public} You are {:?}.", seat.role.role),
        None => public,
    }
}

/// An order that lets the newest player go first.
#[derive(Debug)]
pub struct NewestFirst;

impl<P> CustomOrder<P> for NewestFirst {
    fn name(&self) -> &'static str {
        "newest"
    }

    fn pick<'a>(&self, choice: Choice<'a, P>, _: &mut dyn Rng) -> Option<&'a Candidate<'a, P>> {
        choice.candidates.last()
    }
}
