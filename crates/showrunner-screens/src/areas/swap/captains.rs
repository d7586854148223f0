//! Before a draft: its order of picks, its time limit and its captains.

use std::time::Duration;

use showrunner::swap::{DraftOrder, PICK_TIME_LIMITS, PickOrder};

use super::actions::{Draft, Preview, Previewed};
use super::panel::Panel;
use super::{rules, typed};
use crate::prelude::*;

pub(super) fn form(previewed: Previewed) -> Form {
    let line = |longest, example| TextInput::line(longest).optional().placeholder(example);
    let (order, limit) =
        (line(200, msg!("draft-order-example")), line(40, msg!("draft-limit-example")));
    Form::new(&Draft::Terms(previewed), msg!("draft-terms"))
        .text("order", msg!("draft-order"), msg!("draft-order-help"), order)
        .text("limit", msg!("draft-limit"), msg!("draft-limit-help"), limit)
}

/// Keeps the answers to the form on the host's panel.
pub(super) async fn set_terms<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    previewed: Previewed,
) -> Result<Card, Fault> {
    previewed.panel(cx).await?;
    let order: Option<PickOrder> = match cx.fields::<String>("order")?.concat().trim() {
        "" => None,
        text => Some(text.parse().map_err(|_| Fault::Refused(msg!("draft-order-unreadable")))?),
    };
    let seconds = match cx.fields::<String>("limit")?.concat().trim() {
        "" => None,
        text => Some(limit(text).ok_or_else(|| Fault::Refused(msg!("draft-limit-unreadable")))?),
    };
    let Previewed(id, _, number) = previewed;
    let edit = |panel: &mut Panel<P, T>| {
        (panel.pick_order, panel.pick_seconds) = (order.clone(), seconds);
    };
    let panel = id.edit(cx, &edit).await?;
    Ok(screen(panel.previewed(number), &panel))
}

fn limit(text: &str) -> Option<u64> {
    let limit = Duration::try_from(typed::wait(text)?).ok()?;
    PICK_TIME_LIMITS.contains(&limit).then_some(limit.as_secs())
}

pub(super) fn screen<P: Id, T: Id>(previewed: Previewed, panel: &Panel<P, T>) -> Card {
    let tribes = Text::list(panel.tribes.iter().map(role), ", ", 900);
    let mut text = msg!("draft-choose-captains", tribes = tribes);
    text.push_line(&match &panel.pick_order {
        Some(order) => msg!("draft-own-order", order = Text::typed(&order.to_string(), 200)),
        None => msg!("draft-usual-orders"),
    });
    if let Some(seconds) = panel.pick_seconds {
        text.push_line(&msg!("draft-timed", limit = Duration::from_secs(seconds)));
    }
    if panel.all_rules().next().is_some() {
        text.push_line(&msg!("draft-ruled"));
    }

    let count = panel.tribes.len();
    let captains = |card: Card, order, name| {
        let select = Select::users::<P>(&[]).pick(count, count).placeholder(name);
        card.select(&Draft::Start(previewed, order), select)
    };
    let card = Card::from(text).text(rules::listed(panel, &|tribe| role(tribe)));
    let card = if panel.pick_order.is_some() {
        captains(card, DraftOrder::Straight, msg!("draft-captains"))
    } else {
        let card = captains(card, DraftOrder::Straight, msg!("draft-straight"));
        captains(card, DraftOrder::Snake, msg!("draft-snake"))
    };
    card.buttons([
        Button::new(&Draft::AskTerms(previewed), msg!("draft-terms")),
        Button::new(&Preview::Show(previewed.0), msg!("back")),
    ])
}
