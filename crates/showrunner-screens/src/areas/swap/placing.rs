//! Placing players by hand: choose a tribe, then who goes there.

use showrunner::RoleAction;
use showrunner::castlist::Castlists;

use super::actions::{Hub, Placing};
use super::names::{player_mention, tribe_mention};
use crate::prelude::*;

const ROOM: usize = 3200;

impl<P: Id, T: Id> Handler<P, T> for Placing<T> {
    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let tribe = match self {
            Self::Show => None,
            Self::PickTribe => Some(cx.value()?),
            Self::Place(tribe) => {
                let players: Vec<P> = cx.values()?;
                cx.check_roles_of(RoleAction::Place(&players, &tribe)).await?;
                cx.show.place_players(cx.guild, &players, &tribe).await?;
                Some(tribe)
            }
        };
        Ok(cx.privately(screen(cx, &cx.show.castlists(cx.guild).await?, tribe)))
    }
}

fn screen<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    castlists: &Castlists<P, T>,
    chosen: Option<T>,
) -> Card {
    let lineup = castlists.lineup();
    let chosen = chosen.filter(|tribe| lineup.tribes().contains(tribe));
    let (room, mention) = (ROOM / (lineup.tribes().len() + 1), |id| player_mention(castlists, id));
    let mut lines: Vec<Text> = Vec::new();
    if lineup.unplaced().next().is_some() {
        let waiting = Text::list(lineup.unplaced().map(mention), " ", room);
        lines.push(msg!("placing-waiting", players = waiting));
    }
    for tribe in lineup.tribes() {
        let (name, size) = (tribe_mention(castlists, tribe), lineup.members(tribe).count());
        lines.push(md!(
            "{} ({}) {}",
            name,
            size,
            Text::list(lineup.members(tribe).map(mention), " ", room)
        ));
    }
    let tribes = if lineup.tribes().len() > cx.limits.choices {
        Select::roles(chosen.as_slice())
    } else {
        Select::of(lineup.tribes().iter().map(|tribe| {
            let name = castlists.tribe(tribe).and_then(|look| look.name.clone());
            Choice::new(tribe, name.unwrap_or_else(|| tribe.to_string()))
                .selected(chosen.as_ref() == Some(tribe))
        }))
    };
    let mut title = msg!("placing-title");
    title.push_line(&cx.show.has_roles().then(|| msg!("placing-roles")).to_text());
    let mut card = Card::from(title)
        .text(Text::join(lines, "\n"))
        .select(&Placing::<T>::PickTribe, tribes.placeholder(msg!("placing-tribe")));
    if let Some(tribe) = chosen {
        let players =
            Select::users::<P>(&[]).pick(1, usize::MAX).placeholder(msg!("placing-players"));
        card = card.select(&Placing::Place(tribe), players);
    }
    card.buttons([Hub::back()])
}
