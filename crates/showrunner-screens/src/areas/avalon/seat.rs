//! What only one player may read.

use showrunner::ChannelId;
use showrunner::avalon::{Finding, PrivateEvent, Role, RoleView, Side, Sight};

use super::colors::GOLD;
use crate::prelude::*;

fn side(side: Side) -> Keyword {
    match side {
        Side::Good => Keyword("good"),
        Side::Evil => Keyword("evil"),
    }
}

/// Its colour is the same for both sides, since a colour can be seen from across a room.
pub(super) fn role_card<P: Id>(channel: &ChannelId, view: &RoleView<P>) -> Card {
    let side = side(view.role.side());
    let mut about = msg!("avalon-your-role", role = view.role, side = side, channel = channel);
    if view.role == Role::Lunatic {
        about.push_line(&msg!("avalon-lunatic-duty"));
    } else if view.role == Role::Brute {
        about.push_line(&msg!("avalon-brute-duty"));
    }
    if view.is_assassin {
        about.push_line(&msg!("avalon-assassin-duty"));
    }
    Card::from(about).accent(GOLD).text(sight(&view.sight))
}

fn sight<P: Id>(sight: &Sight<P>) -> Text {
    let list = |players: &[P]| match players {
        [] => msg!("avalon-sees-empty-group"),
        _ => Text::join(players.iter().map(player), ", "),
    };
    let (mut text, unseen) = match sight {
        Sight::Nobody => (msg!("avalon-sees-nobody"), 0),
        Sight::Evil { players, has_decoy: false, hidden_count, .. } => {
            (msg!("avalon-sees-evil", players = list(players)), *hidden_count)
        }
        Sight::Evil { players, hidden_count, .. } => {
            (msg!("avalon-sees-decoy", players = list(players)), *hidden_count)
        }
        Sight::SplitIntel(intel) => (
            msg!(
                "avalon-sees-split",
                certain = list(&intel.certain_evil),
                mixed = list(&intel.mixed)
            ),
            intel.evil_not_shown,
        ),
        Sight::MerlinCandidates(players) => {
            (msg!("avalon-sees-merlin", players = list(players)), 0)
        }
        Sight::Teammates(players) => (msg!("avalon-sees-teammates", players = list(players)), 0),
        Sight::NextInRing(next) => (msg!("avalon-sees-next", player = player(next)), 0),
        _ => (unworded(), 0),
    };
    if unseen > 0 {
        text.push_line(&msg!("avalon-unseen", count = unseen));
    }
    text
}

pub(super) fn finding<P: Id>(finding: &Finding<P>) -> Text {
    msg!("avalon-finding", target = player(&finding.target), side = side(finding.side))
}

pub(super) fn learned<P: Id>(event: &PrivateEvent<P>) -> Text {
    match event {
        PrivateEvent::LadyShowed(shown) => finding(shown),
        _ => unworded(),
    }
}
