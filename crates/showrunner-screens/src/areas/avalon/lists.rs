//! Lists of players, as several cards show them.

use showrunner::avalon::KnownRole;

use crate::prelude::*;

pub(super) fn mentions<P: Id>(players: &[P]) -> Text {
    labelled(players, &[]).unwrap_or_else(|| msg!("avalon-nobody"))
}

/// Each player, with their role if it is known. `None` if there is nobody.
pub(super) fn labelled<P: Id>(players: &[P], known: &[KnownRole<P>]) -> Option<Text> {
    let name = |id: &P| match known.iter().find(|known| known.player == *id) {
        Some(known) => md!("{} ({})", player(id), known.role),
        None => player(id),
    };
    (!players.is_empty()).then(|| Text::join(players.iter().map(name), ", "))
}

pub(super) fn lines(lines: impl IntoIterator<Item = Text>) -> Text {
    Text::join(lines, "\n")
}
