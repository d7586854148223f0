//! Everything but the made-up season, a command to a file.

mod analytics;
mod chart;
mod history;
mod import;
mod picture;
mod replay;
mod undo;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use showrunner::GuildId;
use showrunner::castlist::{Castlists, Season};

use crate::terminal::Style;
use crate::{Bot, Options, Result, season};

const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Takes recorded seasons through the use cases, and prints each one's castlists.
    Replay(replay::Replay),
    /// Lists every swap, or shows a player's path or the tribes as of an episode.
    History(history::History),
    /// Undoes the last swap.
    Undo(undo::Undo),
    /// Prints a season as an SVG chart of players flowing through the tribes.
    Chart(chart::Chart),
    /// Writes the whole cast, or the chart, as a PNG to standard output.
    Picture(picture::Picture),
    /// Prints figures across all the seasons.
    Analytics(analytics::Analytics),
    /// Reads a CastBot data file. Without --db it only reports.
    Import(import::Import),
}

impl Command {
    /// Without `--db`, such a command gets the made-up season.
    pub(crate) fn needs_a_season(&self) -> bool {
        !matches!(self, Self::Replay(_) | Self::Import(_))
    }

    pub(crate) async fn run(&self, bot: &Bot, options: &Options) -> Result {
        if self.needs_a_season() && options.db.is_none() {
            season::play(bot, Duration::ZERO, options.seed, Style::Silent).await?;
        }
        match self {
            Self::Replay(replay) => replay.run(bot, options).await,
            Self::History(history) => history.run(bot, options.json).await,
            Self::Undo(undo) => undo.run(bot, options.json).await,
            Self::Chart(chart) => chart.run(bot, options.json).await,
            Self::Picture(picture) => picture.run(bot, options.json).await,
            Self::Analytics(analytics) => analytics.run(bot, options.json).await,
            Self::Import(import) => import.run(bot, options.json).await,
        }
    }
}

type Guild = Castlists<String, String>;

#[derive(clap::Args)]
struct GuildChoice {
    /// An imported guild. By default, the made-up season's or else the replayed seasons'.
    #[arg(long, value_name = "ID")]
    guild: Option<String>,
}

impl GuildChoice {
    async fn load(&self, bot: &Bot) -> Result<(GuildId, Guild)> {
        let ids = self.guild.as_deref().map_or(vec![season::GUILD, replay::GUILD], |id| vec![id]);
        for id in ids.into_iter().map(GuildId::new) {
            let castlists = bot.show.castlists(&id).await?;
            if castlists != Guild::new() {
                return Ok((id, castlists));
            }
        }
        Err("the database has no such guild; play, replay or import into it, and name an imported guild with --guild".into())
    }
}

/// The season that a name, an id or a number such as 12 for "Season 12" means; the current one
/// for `None`.
fn find_season<'a>(
    castlists: &'a Guild,
    wanted: Option<&str>,
) -> Result<&'a Season<String, String>> {
    let Some(wanted) = wanted else { return Ok(castlists.season()) };
    let numbered = format!("Season {wanted}");
    let found = castlists.seasons().find(|season| [wanted, &numbered].contains(&season.name()));
    found
        .or_else(|| castlists.find_season(&wanted.into()))
        .ok_or_else(|| format!("there is no season {wanted}").into())
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || -> Result<Vec<u8>> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        // A pipe has no length to ask for, so the read is limited too.
        let is_too_large = file.metadata()?.len() > MAX_FILE_BYTES
            || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES;
        if is_too_large {
            return Err(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20).into());
        }
        // Notepad writes a byte order mark, which is not JSON.
        if bytes.starts_with("\u{feff}".as_bytes()) {
            bytes.drain(..3);
        }
        Ok(bytes)
    };
    read().map_err(|error| format!("cannot read {}: {error}", path.display()).into())
}
