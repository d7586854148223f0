//! Turns cards and forms into messages and modals that fit Discord's limits.
//!
//! It uses neither client's builders. Either would be forced on the other's users, and serenity has
//! none for Components V2.

mod custom_id;
mod limits;
mod markdown;

mod control;

mod card;
mod modal;

pub(crate) use card::{EPHEMERAL, Message, drop_file};
pub(crate) use custom_id::{Scope, is_ours, open};
pub(crate) use markdown::{SHORTEST_ID, markdown};
pub(crate) use modal::modal;
use showrunner_screens::Limits;

/// What the screens page and cut their lists by.
pub(crate) fn screen_limits() -> Limits {
    // An entry is a text and a row of two buttons, and the rest of a screen takes the room of two.
    Limits::new()
        .choices(limits::SELECT_OPTIONS)
        .entries(limits::COMPONENTS / 4 - 2)
        .text(limits::TEXT)
        .measure(|text| markdown::size(&markdown(text)))
}
