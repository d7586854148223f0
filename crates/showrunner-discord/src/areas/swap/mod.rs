//! The castlist hub, and a swap from its form to its summary.

mod ceremony;
mod control;
mod draft;
mod hub;
mod odds;
mod panel;
mod placing;
mod preview;
mod rules;
mod schedule;
mod setup;
mod templates;
mod undo;
mod verifiable;
mod watch;

pub(super) use ceremony::cards;
pub(super) use control::Control;
pub(super) use draft::{Draft, draft_cards};
pub(super) use hub::Hub;
pub(super) use panel::Previewed;
pub(super) use placing::Placing;
pub(super) use preview::Preview;
pub(super) use rules::Rules;
pub(super) use schedule::{Schedule, held};
pub(super) use setup::Setup;
pub(super) use templates::Templates;
pub(super) use undo::Undo;
pub(super) use verifiable::{Verifiable, commitment_cards};
pub(crate) use watch::Watchers;
