//! The screens and announcements of each game. An area is one module, named in the lists below.

use crate::router::Area;
use crate::ui::{Card, Markdown, ToMarkdown};
use crate::{Announcement, Words};

pub(crate) mod backlog;

mod swap;
pub(crate) use swap::Watchers;

mod season;

mod avalon;

mod rotation;

#[cfg(test)]
mod posted_ids;

pub(crate) const AREAS: &[Area] = &[
    Area::of::<backlog::Backlog>(),
    Area::of::<swap::Hub>(),
    Area::of::<swap::Setup>(),
    Area::of::<swap::Rules>(),
    Area::of::<swap::Templates>(),
    Area::of::<swap::Preview>(),
    Area::of::<swap::Control>(),
    Area::of::<swap::Placing>(),
    Area::of::<swap::Schedule>(),
    Area::of::<swap::Undo>(),
    Area::of::<season::Season>(),
    Area::of::<season::Viewing>(),
    Area::of::<season::History>(),
    Area::of::<avalon::Lobby>(),
    Area::of::<avalon::Play>(),
    Area::of::<swap::Draft>(),
    Area::of::<swap::Verifiable>(),
    Area::of::<rotation::Turns>(),
];

/// The messages that show an announcement. It makes no request, so that each costs one.
pub(crate) fn cards(words: &dyn Words, announcement: &Announcement) -> Vec<Card> {
    match &announcement.message {
        showrunner::Message::Ceremony { number, event, .. } => {
            swap::cards(words, &announcement.audience, *number, event)
        }
        showrunner::Message::SwapUndone { number, by, .. } => {
            let (number, host) = (*number, by.to_markdown());
            vec![Markdown::trusted(words.undone(number, host.as_str())).into()]
        }
        showrunner::Message::PlannedSwapHeld { id, why, .. } => {
            vec![swap::held(&announcement.audience, *id, why)]
        }

        showrunner::Message::Avalon { id: game, event, .. } => {
            avalon::card(game, event).into_iter().collect()
        }
        showrunner::Message::Draft { number, event, .. } => swap::draft_cards(*number, event),
        showrunner::Message::Commitment { number, event, .. } => {
            swap::commitment_cards(*number, event)
        }

        showrunner::Message::Rotation { id: rotation, event, .. } => {
            rotation::announcement(rotation, event).into_iter().collect()
        }
        _ => Vec::new(),
    }
}
