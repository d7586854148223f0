//! `picture`: the whole cast, or the chart, as a PNG.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use showrunner::castlist::{Phrase, ViewOptions};
use showrunner_picture::{Avatar, Fonts};

use super::{GuildChoice, find_season, read_file};
use crate::terminal::{printable, write_line};
use crate::{Bot, Result};

#[derive(clap::Args)]
pub(crate) struct Picture {
    #[command(flatten)]
    guild: GuildChoice,
    /// The season, by its number or name. By default the last.
    #[arg(long)]
    season: Option<String>,
    /// Shows the tribes as they were after this episode.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    episode: Option<u32>,
    /// Draws the season's chart instead.
    #[arg(long, conflicts_with_all = ["episode", "avatars"])]
    chart: bool,
    /// Adds a font, for emoji or for scripts beyond Latin, Greek and Cyrillic. May be repeated.
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    /// A folder of pictures, each named for a player's id, such as ana.png.
    #[arg(long, value_name = "FOLDER")]
    avatars: Option<PathBuf>,
    /// Prints the text form, for a screen reader, in place of the PNG.
    #[arg(long)]
    text: bool,
}

impl Picture {
    pub(super) async fn run(&self, bot: &Bot, json: bool) -> Result {
        if json {
            return Err("a picture has no JSON form; leave out --json, or use --text".into());
        }
        if !self.text && io::stdout().is_terminal() {
            return Err("a terminal cannot show a PNG; add `> cast.png`, or use --text".into());
        }
        let (_, castlists) = self.guild.load(bot).await?;
        let season = find_season(&castlists, self.season.as_deref())?;
        let english = |phrase: Phrase<'_>| phrase.to_string();
        let picture = if self.chart {
            let chart = castlists.chart_in(season.id(), english)?;
            if self.text {
                return print(chart.text());
            }
            showrunner_picture::Picture::of_chart(&chart, &self.fonts()?)?
        } else {
            let options = ViewOptions::new(bot.show.now()).everyone();
            let view = if self.episode.is_none() && season.id() == castlists.season().id() {
                castlists.view(castlists.active().id(), &options)?
            } else {
                let episode = self.episode.unwrap_or(season.episode());
                castlists.view_episode(season.id(), episode, &options)?
            };
            let poster = view.poster(english);
            if self.text {
                return print(&poster.to_string());
            }
            let avatars = self.avatars.as_deref().map(avatars).transpose()?.unwrap_or_default();
            showrunner_picture::Picture::of_poster(&poster, &avatars, &self.fonts()?)?
        };
        let mut out = io::stdout().lock();
        out.write_all(&picture.png)?;
        Ok(out.flush()?)
    }

    fn fonts(&self) -> Result<Fonts> {
        let mut fonts = Fonts::new();
        for path in &self.font {
            fonts.add(read_file(path)?).map_err(|error| format!("{}: {error}", path.display()))?;
        }
        Ok(fonts)
    }
}

fn print(text: &str) -> Result {
    Ok(text.lines().try_for_each(|line| write_line(printable(line)))?)
}

/// A file that is no avatar is passed over with a warning, and its player gets initials.
fn avatars(folder: &Path) -> Result<BTreeMap<String, Avatar>> {
    let unreadable = |error| format!("cannot read {}: {error}", folder.display());
    let mut avatars = BTreeMap::new();
    for entry in folder.read_dir().map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let player = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        match read_file(&path).and_then(|file| Ok(Avatar::new(file)?)) {
            Ok(avatar) => drop(avatars.insert(player, avatar)),
            Err(error) => {
                let warning = printable(&format!("{}: {error}", path.display()));
                writeln!(io::stderr(), "warning: {warning}")?;
            }
        }
    }
    Ok(avatars)
}
