//! A swap, from its form to its summary.

// Each module imports only those above it. A screen leads to any other through its action.
mod actions;
mod names;
mod typed;

mod doubts;
mod odds;
mod panel;
mod questions;
mod templates;

mod rules;

mod captains;
mod hub;
mod preview;
mod strengths;

mod control;
mod draft;
mod placing;
mod schedule;
mod setup;
mod undo;
mod verifiable;

mod ceremony;
mod withdrawal;

pub use ceremony::CeremonyLine;
pub(crate) use ceremony::LineHook;
pub(crate) use control::{cancel_draw_button, remedies, scheduled_button};
pub(crate) use hub::{Swaps, end_split};
pub(crate) use setup::begin_marooning;
use showrunner::{Announcement, Message};

use crate::prelude::*;
use crate::voice::Voice;

pub(crate) fn areas<P: Id, T: Id>() -> Vec<Area<P, T>> {
    vec![
        Area::of::<actions::Setup>(),
        Area::of::<actions::Rules<T>>(),
        Area::of::<actions::Templates>(),
        Area::of::<actions::Preview>(),
        Area::of::<actions::Control>(),
        Area::of::<actions::Placing<T>>(),
        Area::of::<actions::Schedule>(),
        Area::of::<actions::Undo>(),
        Area::of::<actions::Draft>(),
        Area::of::<actions::Verifiable>(),
        Area::of::<actions::Withdrawal<P>>(),
        Area::of::<actions::Strengths<P>>(),
    ]
}

pub(crate) fn cards<P: Id, T: Id>(
    voice: &Voice<'_>,
    hook: Option<&LineHook>,
    receipt_page: Option<&str>,
    announcement: &Announcement<P, T>,
) -> Vec<Card> {
    let (narrator, audience) = (ceremony::Narrator { voice, hook }, &announcement.audience);
    match &announcement.message {
        Message::Ceremony { number, event, .. } => narrator.cards(audience, *number, event),
        Message::SwapUndone { number, by, .. } => vec![narrator.undone(*number, by)],
        Message::PlannedSwapHeld { id, why, .. } => vec![schedule::held(audience, *id, why)],
        Message::Draft { number, event, .. } => vec![draft::card(*number, event)],
        Message::Commitment { number, event, .. } => {
            vec![verifiable::card(*number, event, receipt_page)]
        }
        _ => vec![unworded().into()],
    }
}
