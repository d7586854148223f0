//! Mentions that carry the names that the castlists keep.

use showrunner::castlist::Castlists;

pub(super) use crate::areas::season::mention as player_mention;
use crate::prelude::*;

pub(super) fn tribe_mention<P: Id, T: Id>(castlists: &Castlists<P, T>, id: &T) -> Text {
    let name = castlists.tribe(id).and_then(|look| look.name.as_deref());
    name.map_or_else(|| role(id), |name| named_role(id, name))
}
