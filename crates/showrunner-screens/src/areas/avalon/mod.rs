//! `/avalon`: a lobby, the game's public record, and each player's private screens.
//!
//! Once roles are dealt, a click never edits the message that was clicked. Every answer is
//! private, so the channel cannot see whether, or how, a player was refused.

// It names any variant that the library has and a match here leaves to its last arm.
#![warn(clippy::wildcard_enum_match_arm)]

mod actions;
mod board;
mod colors;
mod ending;
mod lists;
mod lobby;
mod options;
mod picker;
mod play;
mod seat;
mod strike;

use showrunner::{AvalonEvent, AvalonId};

use crate::prelude::*;

pub(crate) fn areas<P: Id, T: Id>() -> Vec<Area<P, T>> {
    vec![Area::of::<actions::Lobby>(), Area::of::<actions::Play<P>>()]
}

/// The messages that show `event`.
pub(crate) fn cards<P: Id>(game: &AvalonId, event: &AvalonEvent<P>) -> Vec<Card> {
    let number = game.number();
    vec![match event {
        AvalonEvent::Opened { host, config, .. } => {
            lobby::card(number, host, std::slice::from_ref(host), *config)
        }
        AvalonEvent::Started(view) => board::opening(number, view),
        AvalonEvent::Moved { events, view, .. } => {
            return Vec::from_iter(board::after_move(number, events, view));
        }
        AvalonEvent::Ended(ending) => ending::card(ending),
        AvalonEvent::Cancelled => msg!("avalon-called-off-notice").into(),
        AvalonEvent::Dealt(role) => seat::role_card(game.channel(), role),
        AvalonEvent::Learned(event) => seat::learned(game.channel(), event),
        _ => unworded().into(),
    }]
}
