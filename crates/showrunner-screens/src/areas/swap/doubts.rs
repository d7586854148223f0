//! Where the roles and the castlist disagree, in words.

use showrunner::castlist::{Disagreement, Status};

use crate::prelude::*;

const ROOM: usize = 700;

/// Empty if they agree. It takes the names, because a direct message can show no role.
pub(super) fn listed<P, T>(
    disagreements: &[Disagreement<P, T>],
    player: impl Fn(&P) -> Text,
    tribe: impl Fn(&T) -> Text,
) -> Text {
    let line = |it: &Disagreement<P, T>| {
        let place = match (&it.tribe, it.status) {
            (Some(on), _) => msg!("doubt-on-tribe", tribe = tribe(on)),
            (None, Some(Status::Eliminated)) => msg!("doubt-out"),
            (None, Some(_)) => msg!("doubt-unplaced"),
            (None, None) => msg!("doubt-not-in-season"),
        };
        let (count, roles) = (it.roles.len(), Text::all(it.roles.iter().map(&tribe)));
        msg!("doubt-line", player = player(&it.player), place = place, count = count, roles = roles)
    };
    if disagreements.is_empty() {
        return Text::default();
    }
    msg!("doubts", lines = Text::list(disagreements.iter().map(line), "\n", ROOM))
}
