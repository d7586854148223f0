//! Mentions that carry the names that the castlists keep.

use showrunner::castlist::Castlists;

use crate::prelude::*;

pub(super) fn tribe_mention<P: Id, T: Id>(castlists: &Castlists<P, T>, id: &T) -> Text {
    let name = castlists.tribe(id).and_then(|look| look.name.as_deref());
    name.map_or_else(|| role(id), |name| named_role(id, name))
}

pub(super) fn player_mention<P: Id, T: Id>(castlists: &Castlists<P, T>, id: &P) -> Text {
    Text::player(id, castlists.profile(id).and_then(|profile| profile.name.as_deref()))
}
