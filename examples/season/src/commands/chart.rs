//! `chart`: a season as SVG.

use serde_json::json;

use super::{GuildChoice, find_season};
use crate::terminal::{say_json, write_line};
use crate::{Bot, Result};

#[derive(clap::Args)]
pub(crate) struct Chart {
    #[command(flatten)]
    guild: GuildChoice,
    /// The season, by its number or name. By default the last.
    #[arg(long)]
    season: Option<String>,
}

impl Chart {
    pub(super) async fn run(&self, bot: &Bot, json: bool) -> Result {
        let (_, castlists) = self.guild.load(bot).await?;
        let season = find_season(&castlists, self.season.as_deref())?;
        let svg = castlists.chart(season.id())?;
        if json {
            return Ok(say_json(&json!({"season": season.name(), "svg": svg}))?);
        }
        Ok(write_line(svg.trim_end().to_owned())?)
    }
}
