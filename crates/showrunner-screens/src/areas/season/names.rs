//! What a season's screens call its players, tribes and places.

use showrunner::castlist::Castlists;

use crate::prelude::*;

/// A stored name outlives its role, which a mention does not.
pub(super) fn tribe_name<T: Id>(id: &T, name: Option<&String>) -> Text {
    name.map_or_else(|| role(id), ToText::to_text)
}

/// A reader's client may show a mention as a name only if it happens to know that member.
pub(super) fn player_name<P: Id>(id: &P, name: Option<&String>) -> Text {
    name.map(ToText::to_text).filter(|name| !name.is_empty()).unwrap_or_else(|| player(id))
}

pub(crate) fn mention<P: Id, T: Id>(castlists: &Castlists<P, T>, id: &P) -> Text {
    Text::player(id, castlists.profile(id).and_then(|profile| profile.name.as_deref()))
}

pub(super) fn ordinal(place: u32) -> Text {
    msg!("season-ordinal", place = place)
}
