//! A captains' draft: choosing the captains, each public turn, and the private list to pick from.

use serde::{Deserialize, Serialize};
use showrunner::castlist::SwapNumber;
use showrunner::swap::DraftOrder;
use showrunner::{DraftEvent, DraftStatus, DuePick};

use super::{Preview, Previewed};
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Choice, MAX_CHOICES, Markdown, Select, md};
use crate::{RoleId, UserId};

/// Each number is a swap's.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Draft {
    Ask(Previewed),
    Start(Previewed, DraftOrder),
    /// With the page of the players who are available.
    Show(SwapNumber, usize),
    /// With the turn that it answers.
    Pick(SwapNumber, usize),
    AskToCancel(SwapNumber),
    Cancel(SwapNumber),
}

impl Action for Draft {
    const AREA: &'static str = "dft";

    fn access(&self) -> Access {
        match self {
            Self::Show(..) | Self::Pick(..) => Access::Anyone,
            _ => Access::Host,
        }
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let (show, guild) = (cx.show, cx.guild);
        Ok(cx.privately(match self {
            Self::Ask(previewed) => captains(previewed, &previewed.panel(cx).await?.tribes),
            Self::Start(previewed, order) => {
                let request = previewed.request(cx).await?;
                let status = show.start_draft(guild, &request, &cx.values()?, order).await?;
                previewed.close(cx).await;
                screen(cx, &status, 0)
            }
            Self::Show(number, page) => screen(cx, &show.draft(guild, number).await?, page),
            Self::Pick(number, turn) => {
                let due = show.draft(guild, number).await?.due.filter(|_| cx.is_host());
                let captain = due.map_or(cx.user, |due| due.captain.id);
                let status =
                    show.pick_in_draft(guild, number, turn, &captain, &cx.value()?).await?;
                screen(cx, &status, 0)
            }
            Self::AskToCancel(number) => Card::from(md!(
                "## Cancel the draft?\nThe picks are dropped, and the history says who cancelled."
            ))
            .buttons([
                Button::new(&Self::Cancel(number), "Yes, cancel it").danger(),
                Button::new(&Self::Show(number, 0), "Back"),
            ]),
            Self::Cancel(number) => {
                show.cancel_draft(guild, number, &cx.user).await?;
                md!("The draft is cancelled.").into()
            }
        }))
    }
}

fn captains(previewed: Previewed, tribes: &[RoleId]) -> Card {
    let select = |name| Select::users(&[]).pick(tribes.len(), tribes.len()).placeholder(name);
    let start = |order| Draft::Start(previewed, order);
    Card::from(md!(
        "## Captains' draft\nChoose a captain for each tribe, in this order: {}. The draft opens \
         as soon as you have.\nA straight draft goes A, B, A, B. A snake goes A, B, B, A.",
        Markdown::list(tribes, ", ", 900)
    ))
    .select(&start(DraftOrder::Straight), select("Captains of a straight draft"))
    .select(&start(DraftOrder::Snake), select("Captains of a snake draft"))
    .buttons([Button::new(&Preview::Show(previewed.0), "Back")])
}

fn screen(cx: &Context<'_>, status: &DraftStatus<UserId, RoleId>, page: usize) -> Card {
    let number = status.number;
    let mut tribes = md!("## Captains' draft");
    for (tribe, members) in &status.tribes {
        let names = members.iter().map(|member| &member.name);
        let names = Markdown::list(names, ", ", 2500 / status.tribes.len());
        tribes.push_line(&md!("**{}**: {}", tribe.name, names));
    }
    let mut card = Card::from(tribes);
    let Some(due) = &status.due else {
        return card.text(md!("Every pick is made. The ceremony begins."));
    };
    card = card.text(whose_turn(due));

    let mut buttons = Vec::new();
    if cx.user == due.captain.id || cx.is_host() {
        let mut available: Vec<_> = status.available.iter().collect();
        available.sort_by_cached_key(|player| player.name.to_lowercase());
        let last = available.len().saturating_sub(1) / MAX_CHOICES;
        let page = page.min(last);
        let shown = available.iter().skip(page * MAX_CHOICES).take(MAX_CHOICES);
        let select = Select::of(shown.map(|player| Choice::new(player.id, &player.name)));
        card = card.select(&Draft::Pick(number, due.position), select.placeholder("Pick a player"));
        if last > 0 {
            let next = if page == last { 0 } else { page + 1 };
            buttons.push(Button::new(&Draft::Show(number, next), "More players"));
        }
    }
    buttons.push(Button::new(&Draft::Show(number, 0), "Refresh"));
    if cx.is_host() {
        buttons.push(Button::new(&Draft::AskToCancel(number), "Cancel draft").danger());
    }
    card.buttons(buttons)
}

fn whose_turn(due: &DuePick<UserId, RoleId>) -> Markdown {
    md!(
        "Pick {} of {}: {} chooses for **{}**.",
        due.position,
        due.of,
        due.captain.id,
        due.tribe.name
    )
}

pub(crate) fn draft_cards(number: SwapNumber, event: &DraftEvent<UserId, RoleId>) -> Vec<Card> {
    let (card, due) = match event {
        DraftEvent::Opened { captains, due, .. } => {
            let lines =
                captains.iter().map(|(who, tribe)| md!("- **{}**: {}", tribe.name, who.name));
            (Card::from(md!("# Captains' draft\n{}", Markdown::list(lines, "\n", 3000))), due)
        }
        DraftEvent::Picked { player, tribe, due, .. } => {
            let text = md!("## {} picks {}", tribe.name, player.name);
            (Card::new().accent(tribe.color).portrait(text, player.avatar.as_deref()), due)
        }
        DraftEvent::Cancelled => {
            return vec![md!("## The draft is cancelled\nThe tribes stay as they were.").into()];
        }
        _ => return Vec::new(),
    };
    let open = Button::new(&Draft::Show(number, 0), "Open the draft").primary();
    vec![card.beside(whose_turn(due), open).ping([due.captain.id])]
}
