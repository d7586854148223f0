//! What happened in a season, and one player's path through it.

use std::collections::BTreeSet;
use std::time::SystemTime;

use showrunner::castlist::{
    CancelledSwap, Castlists, Event, FinishedSwap, Season, SwapEffect, SwapMethod, SwapNumber,
};

use super::actions::History;
use super::names::{ordinal, player_name, tribe_name};
use crate::errors::{season_name, template_name};
use crate::prelude::*;

const PAGE_ROOM: usize = 2500;
const LIST_ROOM: usize = 400;

impl<P: Id, T: Id> Handler<P, T> for History<P> {
    fn access(&self) -> Access {
        Access::Anyone
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let castlists = cx.show.current_castlists(cx.guild).await?;
        let seasons: Vec<_> = castlists.seasons().collect();
        let (at, page, who) = match self {
            Self::Show(at, page, who) => (at.unwrap_or(seasons.len() - 1), page, who),
            Self::Pick(who) => (cx.value()?, 0, who),
        };
        let story = Story { castlists: &castlists, season: seasons.get(at).ok_or(Fault::Stale)? };
        let (title, lines) = match &who {
            Some(who) => (story.player(who), story.path(who)),
            None => (msg!("history"), story.events()),
        };
        let pages = cx.pages(lines, PAGE_ROOM);
        let paging = Pager::new(pages.len(), 1, page);
        let text = pages.get(paging.page).cloned().unwrap_or_else(|| msg!("history-empty"));
        let season = season_name(story.season.name());
        let mut card =
            Card::from(msg!("history-title", subject = title, season = season)).text(text);
        if seasons.len() > 1 {
            let offered = Pager::new(seasons.len(), 1, at).around(cx.limits.choices).rev();
            let choice =
                |n: usize| Choice::new(n, season_name(seasons[n].name())).selected(n == at);
            let select = Select::of(offered.map(choice)).placeholder(msg!("history-season"));
            card = card.select(&Self::Pick(who.clone()), select);
        }
        if paging.count > 1 {
            let turn = |to| Self::Show(Some(at), to, who.clone());
            card = card.buttons(paging.turns(turn, msg!("newer"), msg!("older")));
        }
        Ok(cx.privately(card))
    }
}

struct Story<'a, P, T> {
    castlists: &'a Castlists<P, T>,
    season: &'a Season<P, T>,
}

impl<P: Id, T: Id> Story<'_, P, T> {
    fn player(&self, id: &P) -> Text {
        player_name(id, self.castlists.profile(id).and_then(|profile| profile.name.as_ref()))
    }

    fn tribe(&self, id: &T) -> Text {
        md!("**{}**", tribe_name(id, self.castlists.tribe(id).and_then(|it| it.name.as_ref())))
    }

    fn tribes(&self, ids: &[T]) -> Text {
        Text::list(ids.iter().map(|id| self.tribe(id)), ", ", LIST_ROOM)
    }

    /// Newest first, as in [`events`](Self::events).
    fn path(&self, who: &P) -> Vec<Text> {
        let place = self.season.placement(who);
        let finish = place.map(|place| msg!("history-finished", place = ordinal(place)));
        let stints = self.season.path(who).into_iter().rev().map(|stint| {
            let (tribe, from) = (self.tribe(&stint.tribe), stint.from);
            match stint.until {
                None => msg!("history-stint-since", tribe = tribe, from = from),
                Some(until) if until == from => {
                    msg!("history-stint-in", tribe = tribe, episode = until)
                }
                Some(until) => msg!("history-stint", tribe = tribe, from = from, until = until),
            }
        });
        finish.into_iter().chain(stints).map(|line| md!("- {}", line)).collect()
    }

    /// Newest first.
    fn events(&self) -> Vec<Text> {
        let undone = self.season.story().iter().filter_map(|entry| {
            if let Event::Undone { number, .. } = entry.event { Some(number) } else { None }
        });
        let undone = undone.collect();
        let entries = self.season.story().iter().rev().filter_map(|entry| {
            let episode = msg!("history-episode", episode = entry.episode);
            Some(md!("- `{}` {}", episode, self.event(&entry.event, &undone)?))
        });
        entries.collect()
    }

    fn event(&self, event: &Event<P, T>, undone: &BTreeSet<SwapNumber>) -> Option<Text> {
        Some(match event {
            Event::Swapped { swap, .. } => self.swap(swap, undone.contains(&swap.number)),
            Event::Cancelled(cancelled) => self.cancelled(cancelled),
            Event::Undone { number, by, at, .. } => {
                msg!("history-undone", host = player(by), swap = number, when = at)
            }
            Event::SplitEnded => msg!("history-split-ended"),
            Event::TribeAdded(id) => msg!("history-tribe-added", tribe = self.tribe(id)),
            Event::TribeRemoved(id) => msg!("history-tribe-removed", tribe = self.tribe(id)),
            Event::Eliminated(out) => {
                let names = Text::list(out.iter().map(|id| self.player(id)), ", ", LIST_ROOM);
                msg!("history-eliminated", players = names, count = out.len())
            }
            Event::Exiled(id) => msg!("history-exiled", player = self.player(id)),
            Event::Returned(id) => msg!("history-returned", player = self.player(id)),
            Event::Removed(id) => msg!("history-removed", player = self.player(id)),
            Event::Juror(id, is_juror) => {
                msg!("history-juror", player = self.player(id), is_juror = is_juror)
            }
            Event::Finale(ranks) => {
                let winners = ranks.first()?.iter().map(|id| self.player(id));
                msg!("history-finale", players = Text::list(winners, ", ", LIST_ROOM))
            }
            // Who was placed where is left to each player's path, and corrections are in no story.
            Event::Joined(_)
            | Event::Placed(..)
            | Event::Unplaced(_)
            | Event::FormerTribeShown(_)
            | Event::Retracted { .. }
            | Event::Renumbered => {
                return None;
            }
            _ => unworded(),
        })
    }

    fn swap(&self, swap: &FinishedSwap<P, T>, undone: bool) -> Text {
        let (number, tribes) = (swap.number, self.tribes(&swap.destinations));
        let line = match swap.effect {
            SwapEffect::Split => {
                msg!("history-split", swap = number, tribes = tribes, undone = undone)
            }
            SwapEffect::Maroon => msg!("history-marooning", tribes = tribes, undone = undone),
            SwapEffect::Replace { .. } if swap.is_merge() => {
                msg!("history-merge", swap = number, tribes = tribes, undone = undone)
            }
            SwapEffect::Replace { .. } => {
                msg!("history-swap", swap = number, tribes = tribes, undone = undone)
            }
            _ => unworded(),
        };
        let how = how(swap.method, swap.template.as_deref(), swap.receipt.as_deref());
        signed(&line, &swap.by, swap.at, &how)
    }

    fn cancelled(&self, swap: &CancelledSwap<P, T>) -> Text {
        let (number, tribes) = (swap.number, self.tribes(&swap.destinations));
        let line = msg!("history-cancelled", swap = number, tribes = tribes, count = swap.revealed);
        let how = how(swap.method, swap.template.as_deref(), swap.receipt.as_deref());
        signed(&line, &swap.by, swap.at, &how)
    }
}

fn signed<P: Id>(line: &Text, by: &P, at: SystemTime, how: &Text) -> Text {
    md!("{}\n  -# {} · {}", line, msg!("history-by", host = player(by), when = at), how)
}

fn how(method: SwapMethod, template: Option<&str>, receipt: Option<&str>) -> Text {
    let method = match method {
        SwapMethod::Uniform => msg!("history-method-uniform"),
        SwapMethod::Search => msg!("history-method-search"),
        SwapMethod::Balanced => msg!("history-method-balanced"),
        SwapMethod::Draft => msg!("history-method-draft"),
        SwapMethod::Mutiny => msg!("history-method-mutiny"),
        SwapMethod::Trade => msg!("history-method-trade"),
        SwapMethod::Host => msg!("history-method-host"),
        SwapMethod::Manual => msg!("history-method-manual"),
        _ => unworded(),
    };
    let template = template.map(|name| msg!("history-template", name = template_name(name)));
    let receipt = receipt.map(|reference| msg!("history-receipt", reference = reference));
    Text::join([method].into_iter().chain(template).chain(receipt), " · ")
}
