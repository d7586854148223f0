//! `/avalon`: a lobby, the game's public record, and each player's private screens.
//!
//! Once roles are dealt, a click never edits the message that was clicked. Every answer is
//! private, so the channel cannot see whether, or how, a player was refused.

// It names any variant that the library has and a match here leaves to its last arm.
#![warn(clippy::wildcard_enum_match_arm)]

mod access;
mod actions;
mod board;
mod colors;
mod ending;
mod lists;
mod lobby;
mod names;
mod notices;
mod options;
mod picker;
mod play;
mod records;
mod seat;
mod strike;
mod table;
mod timers;

use std::time::SystemTime;

use showrunner::{AvalonEvent, AvalonId, AvalonName};

use self::names::Names;
use crate::prelude::*;

pub(crate) fn areas<P: Id, T: Id>() -> Vec<Area<P, T>> {
    vec![Area::of::<actions::Lobby>(), Area::of::<actions::Play<P>>(), Area::of::<actions::Table>()]
}

/// The messages that show `event`.
pub(crate) fn cards<P: Id>(
    game: &AvalonId,
    event: &AvalonEvent<P>,
    names: &[AvalonName<P>],
    deadline: Option<SystemTime>,
) -> Vec<Card> {
    let card = card(game, event, deadline);
    // A lobby is shown again at each click, and should look the same then.
    let is_lobby = matches!(event, AvalonEvent::Opened { .. });
    let names = if is_lobby { Names::default() } else { Names::of(names) };
    let is_private = matches!(
        event,
        AvalonEvent::Dealt(_) | AvalonEvent::Learned(_) | AvalonEvent::Inherited { .. }
    );
    Vec::from_iter(
        card.map(|card| if is_private { names.add_to(card) } else { names.put_in(card) }),
    )
}

fn card<P: Id>(
    game: &AvalonId,
    event: &AvalonEvent<P>,
    deadline: Option<SystemTime>,
) -> Option<Card> {
    let (number, channel) = (game.number(), game.channel());
    let at = board::Board { number, deadline };
    Some(match event {
        AvalonEvent::Opened { host, config, guests, timers, .. } => {
            let players: Vec<P> = [host].into_iter().chain(guests).cloned().collect();
            let timers = timers.as_deref().copied().unwrap_or_default();
            lobby::card(number, host, &players, *config, timers).ping(guests)
        }
        AvalonEvent::Joined(_) => return None,
        AvalonEvent::Left { player, why, .. } => notices::left(player, *why)?,
        AvalonEvent::NewHost(host) => {
            Card::from(msg!("avalon-new-host", host = player(host))).ping([host])
        }
        AvalonEvent::Started(view) => board::opening(at, view),
        AvalonEvent::Moved { events, view, .. } => board::after_move(at, events, view)?,
        AvalonEvent::Reminder(view) => board::reminder(at, view),
        AvalonEvent::TimedOut { kind, players, .. } => notices::timed_out(*kind, players).into(),
        AvalonEvent::Paused { by, .. } => Card::from(msg!("avalon-paused", player = player(by)))
            .buttons([notices::resume_button(number)]),
        AvalonEvent::Resumed { by, .. } => notices::resumed(by.as_ref(), deadline),
        AvalonEvent::SeatOffered { offer, substitute, holder, needed, .. } => {
            notices::offered(number, *offer, [substitute, holder], *needed)
        }
        AvalonEvent::OfferClosed { substitute, holder, .. } => {
            msg!("avalon-offer-closed", substitute = player(substitute), holder = player(holder))
                .into()
        }
        AvalonEvent::Substituted { substitute, replaced, view, .. } => {
            board::substituted(at, [substitute, replaced], view)
        }
        AvalonEvent::EndVoted { player, vote, votes, needed, .. } => {
            notices::end_voted(number, player, *vote, [*votes, *needed])
        }
        AvalonEvent::Ended(ending) => ending::card(number, ending),
        AvalonEvent::Revealed(secrets) => ending::revealed(number, secrets),
        AvalonEvent::Closed(why) => notices::closed(number, *why),
        AvalonEvent::Cancelled => msg!("avalon-called-off-notice").into(),
        AvalonEvent::Dealt(role) => seat::role_card(channel, role),
        AvalonEvent::Inherited { role, findings, turned_cards, .. } => {
            seat::role_card(channel, role).text(seat::memory(findings, turned_cards))
        }
        AvalonEvent::Learned(event) => seat::learned(channel, event),
        _ => unworded().into(),
    })
}
