//! `history`: the swaps, one player's path, or the tribes as of an episode.

use std::collections::BTreeMap;
use std::time::SystemTime;

use serde_json::{Value, json};
use showrunner::castlist::{Entry, Event, Season, SwapEffect};

use super::{GuildChoice, find_season};
use crate::terminal::{say, say_json};
use crate::{Bot, Result};

#[derive(clap::Args)]
pub(crate) struct History {
    #[command(flatten)]
    guild: GuildChoice,
    /// One season, by its number or name. By default every one, or the last for --episode.
    #[arg(long)]
    season: Option<String>,
    /// Shows this player's path through the tribes.
    #[arg(long, value_name = "ID")]
    player: Option<String>,
    /// Shows the tribes as they were at the end of this episode.
    #[arg(long, value_name = "N", conflicts_with = "player")]
    episode: Option<u32>,
}

/// One line of output, in words and as JSON.
type Line = (String, Value);

impl History {
    pub(super) async fn run(&self, bot: &Bot, json: bool) -> Result {
        let (_, castlists) = self.guild.load(bot).await?;
        let seasons = match (&self.season, self.episode) {
            (None, None) => castlists.seasons().collect(),
            _ => vec![find_season(&castlists, self.season.as_deref())?],
        };
        if let Some(player) = &self.player
            && seasons.iter().all(|season| season.lineup().status(player).is_none())
        {
            return Err(format!("{player} did not play").into());
        }
        for season in seasons {
            let lines: Vec<Line> = match (&self.player, self.episode) {
                (Some(player), _) => path(season, player),
                (_, Some(episode)) => tribes(season, episode),
                _ => season.history().iter().filter_map(ceremony).collect(),
            };
            if !json && (!lines.is_empty() || self.player.is_none()) {
                say(season.name())?;
            }
            for (text, mut value) in lines {
                value["season"] = season.name().into();
                if json { say_json(&value) } else { say(format!("  {text}")) }?;
            }
        }
        Ok(())
    }
}

fn ceremony(entry: &Entry<String, String>) -> Option<Line> {
    let episode = entry.episode;
    let (kind, number, by, at, how) = match &entry.event {
        Event::Swapped { swap, .. } => {
            let kind = match swap.effect {
                SwapEffect::Split => "split",
                _ if swap.is_merge() => "merge",
                _ => "swap",
            };
            (
                kind,
                swap.number,
                &swap.by,
                swap.at,
                Some((swap.method, &swap.destinations, &swap.receipt)),
            )
        }
        Event::Cancelled(swap) => (
            "cancelled",
            swap.number,
            &swap.by,
            swap.at,
            Some((swap.method, &swap.destinations, &swap.receipt)),
        ),
        Event::Undone { number, by, at, .. } => ("undone", *number, by, *at, None),
        _ => return None,
    };
    let at = utc(at);
    let mut text = vec![format!("Episode {episode}: #{number} {kind} by {by} at {at}")];
    let mut value =
        json!({"episode": episode, "event": kind, "number": number, "by": by, "at": at});
    if let Some((method, tribes, receipt)) = how {
        text.extend([format!("{method:?}").to_lowercase(), format!("into {}", tribes.join(" + "))]);
        text.extend(receipt.iter().map(|receipt| format!("receipt {receipt}")));
        (value["method"], value["tribes"], value["receipt"]) =
            (json!(method), json!(tribes), json!(receipt));
    }
    Some((text.join(", "), value))
}

fn utc(time: SystemTime) -> String {
    jiff::Timestamp::try_from(time)
        .map_or_else(|_| "an unknown time".to_owned(), |time| format!("{time:.0}"))
}

fn path(season: &Season<String, String>, player: &String) -> Vec<Line> {
    let stints = season.path(player).into_iter().map(|stint| {
        let (tribe, from, until) = (stint.tribe, stint.from, stint.until);
        let end = until.map_or_else(|| "on".to_owned(), |episode| format!("to {episode}"));
        (
            format!("{tribe}, from episode {from} {end}"),
            json!({"tribe": tribe, "from": from, "until": until}),
        )
    });
    let finish = season
        .placement(player)
        .map(|place| (format!("Finished in place {place}"), json!({"placement": place})));
    stints.chain(finish).collect()
}

fn tribes(season: &Season<String, String>, episode: u32) -> Vec<Line> {
    let lineup = season.as_of(episode);
    let mut members = BTreeMap::<_, Vec<&str>>::new();
    for (player, _) in lineup.players().filter(|(_, status)| status.is_in_game()) {
        members.entry(lineup.tribe_of(player)).or_default().push(player);
    }
    let unplaced = members.contains_key(&None).then_some(None);
    let line = |tribe: Option<&String>| {
        let players = members.get(&tribe).map_or(&[][..], Vec::as_slice);
        let text =
            format!("{}: {}", tribe.map_or("On no tribe", String::as_str), players.join(", "));
        (text, json!({"episode": episode, "tribe": tribe, "players": players}))
    };
    lineup.tribes().iter().map(Some).chain(unplaced).map(line).collect()
}
