//! `/season stats`: what all of a guild's seasons add up to.

use showrunner::castlist::{Analytics, Castlists, Shape, Standing, Together};
use showrunner::off_thread;

use super::figure_actions::{Stats, chart_button, picture_button};
use super::names::{ordinal, player_name};
use crate::errors::season_name;
use crate::prelude::*;

const PAGE_ROOM: usize = 3000;
const PAIRS: usize = 10;
const STANDINGS: [(Standing, &str); 5] = [
    (Standing::Majority, "majority"),
    (Standing::Even, "even"),
    (Standing::Minority, "minority"),
    (Standing::Alone, "alone"),
    (Standing::Intact, "intact"),
];

impl<P: Id, T: Id> Handler<P, T> for Stats {
    fn access(&self) -> Access {
        Access::Anyone
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let castlists = cx.show.current_castlists(cx.guild).await?;
        // A large cast has a great many pairs.
        let pages = cx.pages(off_thread(cx.guild, move || lines(&castlists)).await?, PAGE_ROOM);
        let paging = Pager::new(pages.len(), 1, self.0);
        let text = pages.get(paging.page).cloned().unwrap_or_else(|| msg!("stats-empty"));
        let turns = paging.turns(Self, msg!("previous"), msg!("next"));
        let turns = turns.into_iter().filter(|_| paging.count > 1);
        let card = Card::from(msg!("stats-title")).text(text);
        Ok(cx.privately(card.buttons(turns.chain([picture_button(), chart_button()]))))
    }
}

fn lines<P: Id, T: Id>(castlists: &Castlists<P, T>) -> Vec<Text> {
    let figures = Analytics::new(castlists.seasons());
    let name = |id: &P| player_name(id, castlists.profile(id).and_then(|it| it.name.as_ref()));
    let pair = |Together { players: [first, second], episodes, seasons, .. }| {
        let (first, second) = (name(first), name(second));
        msg!("stats-pair", first = first, second = second, episodes = episodes, seasons = seasons)
    };
    let fortunes = STANDINGS.into_iter().filter_map(|(standing, keyword)| {
        let fortunes = Some(figures.fortunes(standing)).filter(|it| it.players > 0)?;
        Some(msg!(
            "stats-fortunes",
            standing = Keyword(keyword),
            players = msg!("players", count = fortunes.players),
            out = fortunes.voted_out,
            won = fortunes.won,
        ))
    });
    let left_alone = figures.left_alone().map(|(swap, fate)| {
        let (who, season) = (name(&fate.player), season_name(&swap.season_name));
        let line = msg!("stats-alone", player = who, season = season, episode = swap.episode);
        let finish = fate.placement.map(|it| msg!("history-finished", place = ordinal(it)));
        Text::join([line].into_iter().chain(finish), " · ")
    });
    let sections: [(Text, Vec<Text>); 4] = [
        (msg!("stats-shapes"), figures.shapes().into_iter().map(shape).collect()),
        (msg!("stats-after-a-swap"), fortunes.collect()),
        (msg!("stats-closest"), figures.closest_pairs(PAIRS).into_iter().map(pair).collect()),
        (msg!("stats-left-alone"), left_alone.collect()),
    ];
    let mut lines = Vec::new();
    for (heading, entries) in sections.into_iter().filter(|(_, entries)| !entries.is_empty()) {
        lines.push(md!("### {}", heading));
        lines.extend(entries.iter().map(|entry| md!("- {}", entry)));
    }
    lines
}

fn shape(Shape { from, to, count, episode, players_left, .. }: Shape) -> Text {
    let change = msg!("stats-change", from = from, to = to);
    msg!("stats-shape", change = change, count = count, episode = episode, left = players_left)
}
