//! The screens and announcements of each game. An area is one module, named in the lists below.

mod backlog;
mod language;

#[cfg(feature = "avalon")]
mod avalon;

#[cfg(feature = "rotation")]
mod rotation;

#[cfg(feature = "castlist")]
mod hub;
#[cfg(feature = "castlist")]
mod season;

#[cfg(feature = "swap")]
mod swap;

use std::str::FromStr;

#[cfg(feature = "swap")]
pub(crate) use season::Hub;
use showrunner::{Announcement, Message};
#[cfg(feature = "swap")]
pub use swap::CeremonyLine;

use crate::handler::Game;
use crate::prelude::*;
use crate::voice::Voice;

/// What a front end has put in place of the catalogue.
#[derive(Clone, Default)]
pub(crate) struct Hooks {
    #[cfg(feature = "swap")]
    pub(crate) ceremony_line: Option<std::sync::Arc<swap::LineHook>>,
    #[cfg(feature = "swap")]
    pub(crate) receipt_page: Option<String>,
}

pub(crate) fn all<P: Id + FromStr, T: Id + FromStr>() -> Vec<Area<P, T>> {
    let games = vec![
        (None, vec![Area::of::<backlog::Backlog>()]),
        #[cfg(feature = "castlist")]
        (Some(Game::Castlist), vec![Area::of::<season::Hub>()]),
        #[cfg(feature = "swap")]
        (Some(Game::Swap), swap::areas()),
        #[cfg(feature = "castlist")]
        (Some(Game::Castlist), season::areas()),
        #[cfg(feature = "avalon")]
        (Some(Game::Avalon), avalon::areas()),
        #[cfg(feature = "rotation")]
        (Some(Game::Rotation), rotation::areas()),
        (None, vec![Area::of::<language::Language>()]),
    ];
    let of_game =
        |(game, areas): (_, Vec<_>)| areas.into_iter().map(move |area| Area { game, ..area });
    games.into_iter().flat_map(of_game).collect()
}

/// The built-in commands that differ for a bot with no roles.
pub(crate) fn commands_without_roles() -> Vec<Command> {
    vec![
        #[cfg(feature = "castlist")]
        season::definition(false),
        #[cfg(feature = "rotation")]
        rotation::definition(false),
    ]
}

/// The messages that show an announcement.
pub(crate) fn cards<P: Id, T: Id>(
    voice: &Voice<'_>,
    hooks: &Hooks,
    announcement: &Announcement<P, T>,
) -> Vec<Card> {
    match &announcement.message {
        #[cfg(feature = "swap")]
        Message::Ceremony { .. }
        | Message::SwapUndone { .. }
        | Message::PlannedSwapHeld { .. }
        | Message::Draft { .. }
        | Message::Commitment { .. } => swap::cards(
            voice,
            hooks.ceremony_line.as_deref(),
            hooks.receipt_page.as_deref(),
            announcement,
        ),

        #[cfg(feature = "castlist")]
        Message::Season { event, .. } => vec![season::announcement(event)],

        #[cfg(feature = "avalon")]
        Message::Avalon { id, event, names, deadline, .. } => {
            avalon::cards(id, event, names, deadline.map(Into::into))
        }

        #[cfg(feature = "avalon")]
        Message::AvalonRoleUndelivered { player: who, .. } => {
            vec![msg!("avalon-role-undelivered", who = player(who)).into()]
        }

        #[cfg(feature = "rotation")]
        Message::Rotation { id, event, .. } => rotation::cards(id, event),

        _ => vec![unworded().into()],
    }
}
