//! Placing players by hand: choose a tribe, then who goes there.

use serde::{Deserialize, Serialize};
use showrunner::castlist::Castlists;

use super::Hub;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Card, Choice, MAX_CHOICES, Markdown, Select, md};
use crate::{RoleId, UserId};

const ROOM: usize = 3200;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Placing {
    Show,
    PickTribe,
    Place(RoleId),
}

impl Action for Placing {
    const AREA: &'static str = "put";

    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let tribe = match self {
            Self::Show => None,
            Self::PickTribe => Some(cx.value()?),
            Self::Place(tribe) => {
                let players: Vec<UserId> = cx.values()?;
                // They lose the role of any other tribe in play.
                cx.check_host_may_grant(cx.show.castlists(cx.guild).await?.lineup().tribes())
                    .await?;
                cx.show.place_players(cx.guild, &players, &tribe).await?;
                Some(tribe)
            }
        };
        Ok(cx.privately(screen(&cx.show.castlists(cx.guild).await?, tribe)))
    }
}

fn screen(castlists: &Castlists<UserId, RoleId>, chosen: Option<RoleId>) -> Card {
    let lineup = castlists.lineup();
    let chosen = chosen.filter(|tribe| lineup.tribes().contains(tribe));
    let room = ROOM / (lineup.tribes().len() + 1);
    let mut lines: Vec<Markdown> = Vec::new();
    if lineup.unplaced().next().is_some() {
        lines.push(md!("**Waiting:** {}", Markdown::list(lineup.unplaced(), " ", room)));
    }
    for tribe in lineup.tribes() {
        let members = Markdown::list(lineup.members(tribe), " ", room);
        lines.push(md!("{} ({}) {}", tribe, lineup.members(tribe).count(), members));
    }
    let tribes = if lineup.tribes().len() > MAX_CHOICES {
        Select::roles(chosen.as_slice())
    } else {
        Select::of(lineup.tribes().iter().map(|tribe| {
            let name = castlists.tribe(tribe).and_then(|look| look.name.clone());
            Choice::new(tribe, &name.unwrap_or_else(|| tribe.to_string()))
                .selected(chosen == Some(*tribe))
        }))
    };
    let mut card =
        Card::from(md!("## ✋ Place players\nEach gains the tribe's role, and loses any other's."))
            .text(Markdown::join(lines, "\n"))
            .select(&Placing::PickTribe, tribes.placeholder("Choose a tribe"));
    if let Some(tribe) = chosen {
        let players = Select::users(&[]).pick(1, MAX_CHOICES).placeholder("Choose who joins it");
        card = card.select(&Placing::Place(tribe), players);
    }
    card.buttons([Hub::back()])
}
