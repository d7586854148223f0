//! A captains' draft: each public turn, and the private list to pick from.

use showrunner::castlist::SwapNumber;
use showrunner::{DraftEvent, DraftStatus, DuePick};

use super::actions::{Draft, Withdrawal};
use super::captains;
use crate::prelude::*;

impl<P: Id, T: Id> Handler<P, T> for Draft {
    fn access(&self) -> Access {
        match self {
            Self::Show(..) | Self::Pick(..) => Access::Anyone,
            _ => Access::Host,
        }
    }

    fn form(&self, _: &Request<P>) -> Option<Form> {
        let Self::AskTerms(previewed) = *self else { return None };
        Some(captains::form(previewed))
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (show, guild) = (cx.show, cx.guild);
        Ok(cx.privately(match self {
            Self::Ask(previewed) | Self::AskTerms(previewed) => {
                captains::screen(previewed, &previewed.panel(cx).await?)
            }
            Self::Terms(previewed) => captains::set_terms(cx, previewed).await?,
            Self::Start(previewed, order) => {
                let request = previewed.draft_request(cx).await?;
                let status = show.start_draft(guild, &request, &cx.values()?, order).await?;
                previewed.close(cx).await;
                screen(cx, &status, 0)
            }
            Self::Show(number, page) => screen(cx, &show.draft(guild, number).await?, page),
            Self::Pick(number, turn) => {
                // Anyone else picks as themselves, so that the refusal says whose turn it is.
                let before = show.draft(guild, number).await?;
                let captain = before.picks_as(cx.user, cx.is_host()).unwrap_or(cx.user);
                let status = show.pick_in_draft(guild, number, turn, captain, &cx.value()?).await?;
                screen(cx, &status, 0)
            }
            Self::AskToCancel(number) => Card::from(msg!("draft-cancel-question")).buttons([
                Button::new(&Self::Cancel(number), msg!("swap-yes-cancel")).danger(),
                Button::new(&Self::Show(number, 0), msg!("back")),
            ]),
            Self::Cancel(number) => {
                show.cancel_draft(guild, number, cx.user).await?;
                msg!("draft-cancelled").into()
            }
        }))
    }
}

pub(super) fn screen<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    status: &DraftStatus<P, T>,
    page: usize,
) -> Card {
    let number = status.number;
    let mut tribes = msg!("draft-title");
    for (tribe, members) in &status.tribes {
        let names = members.iter().map(|member| &member.name);
        let names = Text::list(names, ", ", 2500 / status.tribes.len());
        tribes.push_line(&md!("**{}**: {}", tribe.name, names));
    }
    let mut card = Card::from(tribes);
    let Some(due) = &status.due else { return card.text(msg!("draft-complete")) };
    card = card.text(whose_turn(due));

    let mut buttons = Vec::new();
    if status.picks_as(cx.user, cx.is_host()).is_some() {
        let mut available: Vec<_> = status.offered.iter().collect();
        available.sort_by_cached_key(|player| player.name.to_lowercase());
        let withheld = status.available.len().saturating_sub(available.len());
        if withheld > 0 {
            card = card.text(msg!("draft-withheld", count = withheld));
        }
        let pager = Pager::new(available.len(), cx.limits.choices, page);
        let shown = pager.of(&available).iter().map(|player| Choice::new(&player.id, &player.name));
        let select = Select::of(shown).placeholder(msg!("draft-pick"));
        card = card.select(&Draft::Pick(number, due.position), select);
        if pager.count > 1 {
            let next = Draft::Show(number, (pager.page + 1) % pager.count);
            buttons.push(Button::new(&next, msg!("draft-more-players")));
        }
    }
    buttons.push(Button::new(&Draft::Show(number, 0), msg!("refresh")));
    if cx.is_host() {
        let players = Select::users::<P>(&[]).placeholder(msg!("draft-withdraw"));
        card = card.select(&Withdrawal::<P>::Ask(number), players);
        buttons.push(Button::new(&Draft::AskToCancel(number), msg!("draft-cancel")).danger());
    }
    card.buttons(buttons)
}

fn whose_turn<P: Id, T>(due: &DuePick<P, T>) -> Text {
    let captain = named_player(&due.captain.id, &due.captain.name);
    let tribe = &due.tribe.name;
    let mut text =
        msg!("draft-turn", pick = due.position, of = due.of, captain = captain, tribe = tribe);
    if let Some(deadline) = due.deadline {
        text.push_line(&msg!("draft-deadline", time = deadline));
    }
    text
}

pub(super) fn card<P: Id, T: Id>(number: SwapNumber, event: &DraftEvent<P, T>) -> Card {
    let (card, due) = match event {
        DraftEvent::Opened { captains, due, .. } => {
            let lines =
                captains.iter().map(|(who, tribe)| md!("- **{}**: {}", tribe.name, who.name));
            (Card::from(msg!("draft-opened", captains = Text::list(lines, "\n", 3000))), Some(due))
        }
        DraftEvent::Picked { player, tribe, due, .. } => {
            let text = msg!("draft-picked", tribe = tribe.name, player = player.name);
            (Card::new().accent(tribe.color).portrait(text, player.avatar.as_deref()), Some(due))
        }
        DraftEvent::Drawn { player, tribe, due, .. } => {
            let text = msg!("draft-drawn", tribe = tribe.name, player = player.name);
            (Card::new().accent(tribe.color).portrait(text, player.avatar.as_deref()), due.as_ref())
        }
        DraftEvent::Withdrawn { player, new_captain, due, .. } => {
            let mut text = msg!("draft-withdrawn", player = player.name);
            if let Some((captain, tribe)) = new_captain.as_deref() {
                text.push_line(&msg!(
                    "draft-new-captain",
                    captain = captain.name,
                    tribe = tribe.name
                ));
            }
            (Card::from(text), due.as_ref())
        }
        DraftEvent::Cancelled => return msg!("draft-called-off").into(),
        _ => return unworded().into(),
    };
    let Some(due) = due else { return card.text(msg!("draft-complete")) };
    let open = Button::new(&Draft::Show(number, 0), msg!("draft-open")).primary();
    card.beside(whose_turn(due), open).ping([&due.captain.id])
}
