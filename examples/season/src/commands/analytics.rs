//! `analytics`: figures across a guild's seasons.

use std::io;

use serde_json::{Value, json};
use showrunner::castlist::{self, Standing};

use super::GuildChoice;
use crate::terminal::{say, say_json};
use crate::{Bot, Result};

const STANDINGS: [(Standing, &str); 5] = [
    (Standing::Majority, "majority"),
    (Standing::Even, "even"),
    (Standing::Minority, "minority"),
    (Standing::Alone, "alone"),
    (Standing::Intact, "intact"),
];

#[derive(clap::Args)]
pub(crate) struct Analytics {
    #[command(flatten)]
    guild: GuildChoice,
    /// How many of the closest pairs to list.
    #[arg(long, value_name = "N", default_value_t = 10)]
    pairs: usize,
}

type Figures = castlist::Analytics<String, String>;

impl Analytics {
    pub(super) async fn run(&self, bot: &Bot, json: bool) -> Result {
        let (_, castlists) = self.guild.load(bot).await?;
        let figures = Figures::new(castlists.seasons());
        if json {
            return Ok(say_json(&self.as_json(&figures))?);
        }
        Ok(self.print(&figures)?)
    }

    fn print(&self, figures: &Figures) -> io::Result<()> {
        say("Shape    Times  Median episode  Median players left")?;
        for shape in figures.shapes() {
            let name = format!("{} → {}", shape.from, shape.to);
            say(format!(
                "{name:<7} {:>6} {:>15} {:>20}",
                shape.count, shape.episode, shape.players_left
            ))?;
        }
        say("")?;
        say("After a swap  Players  Out before the next swap or merge")?;
        for (standing, name) in STANDINGS {
            let fortunes = figures.fortunes(standing);
            if let Some(percent) =
                (fortunes.voted_out * 100 + fortunes.players / 2).checked_div(fortunes.players)
            {
                say(format!(
                    "{name:<12} {:>8}  {} ({percent}%)",
                    fortunes.players, fortunes.voted_out
                ))?;
            }
        }
        say("")?;
        say("Left without a former tribemate")?;
        for (swap, fate) in figures.left_alone() {
            let finish = fate
                .placement
                .map_or("no finish on record".to_owned(), |place| format!("place {place}"));
            say(format!(
                "  {}, episode {}: {}, {} → {}, {finish}",
                swap.season_name, swap.episode, fate.player, fate.from, fate.to
            ))?;
        }
        say("")?;
        say("Most episodes together")?;
        for pair in figures.closest_pairs(self.pairs) {
            let [first, second] = pair.players;
            say(format!("  {first} and {second}: {} (seasons: {})", pair.episodes, pair.seasons))?;
        }
        Ok(())
    }

    fn as_json(&self, figures: &Figures) -> Value {
        let shapes = figures.shapes().into_iter().map(|it| {
            json!({"from": it.from, "to": it.to, "count": it.count, "episode": it.episode, "players_left": it.players_left})
        });
        let fortunes = STANDINGS.into_iter().map(|(standing, name)| {
            let it = figures.fortunes(standing);
            (name, json!({"players": it.players, "voted_out": it.voted_out, "won": it.won, "mean_placement": it.mean_placement}))
        });
        let left_alone = figures.left_alone().map(|(swap, it)| {
            json!({"season": swap.season_name, "episode": swap.episode, "player": it.player, "placement": it.placement})
        });
        let pairs = figures.closest_pairs(self.pairs).into_iter();
        let pairs = pairs.map(
            |it| json!({"players": it.players, "episodes": it.episodes, "seasons": it.seasons}),
        );
        json!({
            "shapes": shapes.collect::<Value>(),
            "fortunes": fortunes.collect::<Value>(),
            "left_alone": left_alone.collect::<Value>(),
            "pairs": pairs.collect::<Value>(),
        })
    }
}
