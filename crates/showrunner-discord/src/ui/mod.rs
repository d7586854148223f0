//! Builds messages and modals that fit Discord's limits, and in which users' text stays text.

mod card;
mod control;
mod custom_id;
mod markdown;
mod modal;

pub(crate) use card::{Card, EPHEMERAL};
pub(crate) use control::{Button, Choice, MAX_CHOICES, Select};
pub(crate) use custom_id::{CustomId, Scope};
pub(crate) use markdown::{Markdown, ToMarkdown, md};
pub(crate) use modal::{Modal, TextInput};
