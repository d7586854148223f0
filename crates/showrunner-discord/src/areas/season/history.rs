//! What happened in a season, and one player's path through it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use showrunner::castlist::{
    CancelledSwap, Event, FinishedSwap, Season, SwapEffect, SwapMethod, SwapNumber,
};

use super::{Castlists, ordinal, player_name, tribe_name};
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Choice, MAX_CHOICES, Markdown, Select, md};
use crate::{RoleId, UserId};

const PAGE_ROOM: usize = 2500;
const LIST_ROOM: usize = 400;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum History {
    /// The position of a season, or `None` for the current one; a page; and whose path it is.
    Show(Option<usize>, usize, Option<UserId>),
    Pick(Option<UserId>),
}

impl History {
    pub(super) fn latest(player: Option<UserId>) -> Self {
        Self::Show(None, 0, player)
    }

    pub(crate) fn button() -> Button {
        Button::new(&Self::latest(None), "History")
    }
}

impl Action for History {
    const AREA: &'static str = "his";

    fn access(&self) -> Access {
        Access::Anyone
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let castlists = cx.show.castlists(cx.guild).await?;
        let seasons: Vec<_> = castlists.seasons().collect();
        let (at, page, player) = match self {
            Self::Show(at, page, player) => (at.unwrap_or(seasons.len() - 1), page, player),
            Self::Pick(player) => (cx.value()?, 0, player),
        };
        let story = Story { castlists: &castlists, season: seasons.get(at).ok_or(Fault::Stale)? };
        let (title, lines) = match player {
            Some(player) => (story.player(player), story.path(player)),
            None => (md!("History"), story.events()),
        };
        let pages = Markdown::pages(lines, PAGE_ROOM);
        let page = page.min(pages.len().saturating_sub(1));
        let text = pages.get(page).cloned().unwrap_or_else(|| md!("Nothing has happened yet."));
        let mut card = Card::from(md!("## 📜 {}: {}", title, story.season.name())).text(text);
        if seasons.len() > 1 {
            // A select holds only so many, so it offers the seasons around this one.
            let end = (at + MAX_CHOICES / 2).max(MAX_CHOICES).min(seasons.len());
            let choices =
                (0..end).rev().map(|n| Choice::new(n, seasons[n].name()).selected(n == at));
            card = card.select(&Self::Pick(player), Select::of(choices).placeholder("Season"));
        }
        if pages.len() > 1 {
            let turn = |to, text| Button::new(&Self::Show(Some(at), to, player), text);
            card = card.buttons([
                turn(page.saturating_sub(1), "Newer").enabled(page > 0),
                turn(page + 1, "Older").enabled(page + 1 < pages.len()),
            ]);
        }
        Ok(cx.privately(card))
    }
}

struct Story<'a> {
    castlists: &'a Castlists,
    season: &'a Season<UserId, RoleId>,
}

impl Story<'_> {
    fn player(&self, id: UserId) -> Markdown {
        player_name(id, self.castlists.profile(&id).and_then(|profile| profile.name.as_ref()))
    }

    fn tribe(&self, id: RoleId) -> Markdown {
        md!("**{}**", tribe_name(id, self.castlists.tribe(&id).and_then(|it| it.name.as_ref())))
    }

    fn tribes(&self, ids: &[RoleId]) -> Markdown {
        Markdown::list(ids.iter().map(|&id| self.tribe(id)), ", ", LIST_ROOM)
    }

    /// Newest first, as in [`events`](Self::events).
    fn path(&self, player: UserId) -> Vec<Markdown> {
        let finish = self.season.placement(&player).map(|place| md!("Finished {}", ordinal(place)));
        let stints = self.season.path(&player).into_iter().rev().map(|stint| match stint.until {
            None => md!("{} since episode {}", self.tribe(stint.tribe), stint.from),
            Some(until) if until == stint.from => {
                md!("{} in episode {}", self.tribe(stint.tribe), until)
            }
            Some(until) => {
                md!("{} in episodes {} to {}", self.tribe(stint.tribe), stint.from, until)
            }
        });
        finish.into_iter().chain(stints).map(|line| md!("- {}", line)).collect()
    }

    /// Newest first. Who was placed where is left to each player's path.
    fn events(&self) -> Vec<Markdown> {
        let standing: BTreeSet<SwapNumber> =
            self.season.swaps().map(|(_, swap)| swap.number).collect();
        let line = |event: &Event<UserId, RoleId>| {
            Some(match event {
                Event::Swapped { swap, .. } => self.swap(swap, standing.contains(&swap.number)),
                Event::Cancelled(cancelled) => self.cancelled(cancelled),
                Event::Undone { number, by, at, .. } => {
                    md!("↩️ {} undid swap {} {}", by, number, at)
                }
                Event::SplitEnded => md!("The temporary split ended"),
                Event::TribeAdded(tribe) => md!("{} came into play", self.tribe(*tribe)),
                Event::TribeRemoved(tribe) => {
                    md!("{} was taken off the castlist", self.tribe(*tribe))
                }
                Event::Eliminated(out) => {
                    md!(
                        "{} went out",
                        Markdown::list(out.iter().map(|&id| self.player(id)), ", ", LIST_ROOM)
                    )
                }
                Event::Exiled(player) => md!("{} was exiled", self.player(*player)),
                Event::Returned(player) => md!("{} came back", self.player(*player)),
                Event::Removed(player) => {
                    md!("{} was struck from the season", self.player(*player))
                }
                _ => return None,
            })
        };
        let entries = self.season.history().iter().rev();
        entries
            .filter_map(|entry| Some(md!("- `Ep {}` {}", entry.episode, line(&entry.event)?)))
            .collect()
    }

    fn swap(&self, swap: &FinishedSwap<UserId, RoleId>, stands: bool) -> Markdown {
        let kind = match swap.effect {
            SwapEffect::Split => " (a temporary split)",
            _ if swap.is_merge() => " (the merge)",
            _ => "",
        };
        md!(
            "🔀 Swap {}{} into {}{}\n  -# By {} {} · {}",
            swap.number,
            Markdown::trusted(kind),
            self.tribes(&swap.destinations),
            Markdown::trusted(if stands { "" } else { ", later undone" }),
            swap.by,
            swap.at,
            how(swap.method, swap.template.as_deref(), swap.receipt.as_deref()),
        )
    }

    fn cancelled(&self, swap: &CancelledSwap<UserId, RoleId>) -> Markdown {
        md!(
            "🚫 Swap {} into {} was cancelled with {} revealed\n  -# By {} {} · {}",
            swap.number,
            self.tribes(&swap.destinations),
            swap.revealed,
            swap.by,
            swap.at,
            how(swap.method, swap.template.as_deref(), swap.receipt.as_deref()),
        )
    }
}

fn how(method: SwapMethod, template: Option<&str>, receipt: Option<&str>) -> Markdown {
    let method = Markdown::trusted(match method {
        SwapMethod::Uniform => "a uniform draw",
        SwapMethod::Search => "a random search, which is not uniform",
        SwapMethod::Balanced => "balanced by strength",
        SwapMethod::Draft => "a captains' draft",
        SwapMethod::Mutiny => "a mutiny",
        SwapMethod::Trade => "a trade",
        SwapMethod::Host => "the host's allocation",
        _ => "placed by hand",
    });
    let template = template.map(|name| md!("template {}", name));
    let receipt = receipt.map(|reference| md!("receipt {}", reference));
    Markdown::join([method].into_iter().chain(template).chain(receipt), " · ")
}
