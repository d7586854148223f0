//! `/avalon`: a lobby, the game's public record, and each player's private screens.
//!
//! Once roles are dealt, a click never edits the message that was clicked. Every answer is
//! private, so the channel cannot see whether, or how, a player was refused.

mod board;
mod lobby;
mod options;
mod play;
mod seat;

use showrunner::{AvalonEvent, AvalonId};

pub(super) use lobby::Lobby;
pub(super) use play::Play;

use crate::UserId;
use crate::ui::{Card, md};

const GOLD: u32 = 0xc9_a227;
const GOOD: u32 = 0x34_98db;
const EVIL: u32 = 0xc0_392b;

/// The message that shows `event`, if it needs one.
pub(super) fn card(game: &AvalonId, event: &AvalonEvent<UserId>) -> Option<Card> {
    let number = game.number();
    match event {
        AvalonEvent::Opened { host, config, .. } => {
            Some(lobby::card(number, *host, &[*host], *config))
        }
        AvalonEvent::Started(view) => Some(board::opening(number, view)),
        AvalonEvent::Moved { events, view, .. } => board::after_move(number, events, view),
        AvalonEvent::Ended(ending) => Some(board::ending(ending)),
        AvalonEvent::Cancelled => Some(md!("This game of Avalon was called off.").into()),
        AvalonEvent::Dealt(role) => Some(seat::role(game.channel(), role)),
        AvalonEvent::Learned(event) => seat::learned(event).map(Card::from),
        _ => None,
    }
}
