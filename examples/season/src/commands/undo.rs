//! `undo`: takes the last swap back.

use std::time::Duration;

use serde_json::json;
use showrunner::castlist::UndoError;

use super::GuildChoice;
use crate::season::{HOST, fill_roster};
use crate::terminal::{Listing, say, say_json};
use crate::{Bot, Result, seconds};

#[derive(clap::Args)]
pub(crate) struct Undo {
    #[command(flatten)]
    guild: GuildChoice,
    /// How long after its ceremony a swap can still be undone.
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    window: Duration,
}

impl Undo {
    pub(super) async fn run(&self, bot: &Bot, json: bool) -> Result {
        let (guild, castlists) = self.guild.load(bot).await?;
        // During a ceremony the use case says why it refuses, whether or not there is a swap yet.
        let under_way = bot.show.current_swap(&guild).await?.map(|swap| swap.number);
        let last = under_way.or(castlists.last_swap().map(|swap| swap.number));
        let number = last.ok_or(UndoError::<String, String>::NothingToUndo)?;
        fill_roster(bot, &guild).await?;
        bot.show.undo_swap(&guild, number, &HOST.to_owned(), self.window).await?;
        bot.show.run_due().await?;

        let castlists = bot.show.castlists(&guild).await?;
        let active = Listing::of(&castlists, castlists.active());
        if json {
            return Ok(say_json(&json!({"undone": number, "tribes": active.tribes}))?);
        }
        say(format!("Swap {number} is undone, and stays in the history. The tribes are back:"))?;
        for (tribe, members) in active.tribes {
            say(format!("  {tribe}: {}", members.join(", ")))?;
        }
        Ok(())
    }
}
