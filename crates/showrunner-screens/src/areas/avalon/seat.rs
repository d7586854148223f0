//! What only one player may read.

use showrunner::ChannelId;
use showrunner::avalon::{
    Card as QuestCard, Finding, PrivateEvent, Role, RoleView, Side, Sight, Source, Token,
    TurnedCard,
};

use super::board::emblem;
use super::colors::GOLD;
use super::lists::{labelled, lines};
use super::options::reminder;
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
    if let Some(line) = reminder(view.role) {
        about.push_line(&line);
    }
    if !view.targets.is_empty() {
        about.push_line(&msg!("avalon-striker-duty", targets = Text::join(&view.targets, " · ")));
    } else if view.is_assassin {
        about.push_line(&msg!("avalon-assassin-duty"));
    }
    Card::from(about).accent(GOLD).text(sight(view))
}

fn sight<P: Id>(view: &RoleView<P>) -> Text {
    let list = |players: &[P]| {
        labelled(players, &view.known).unwrap_or_else(|| msg!("avalon-sees-empty-group"))
    };
    let (mut text, unseen) = match &view.sight {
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
        Sight::Lover(lover) => {
            (msg!("avalon-sees-lover", player = list(std::slice::from_ref(lover))), 0)
        }
        Sight::Lancelots(players) => (msg!("avalon-sees-lancelots", players = list(players)), 0),
        _ => (unworded(), 0),
    };
    if unseen > 0 {
        text.push_line(&msg!("avalon-unseen", count = unseen));
    }
    text
}

/// All that checks and Excalibur have shown to this player.
pub(super) fn memory<P: Id>(findings: &[Finding<P>], turned_cards: &[TurnedCard<P>]) -> Text {
    lines(findings.iter().map(finding).chain(turned_cards.iter().map(turned)))
}

pub(super) fn finding<P: Id>(finding: &Finding<P>) -> Text {
    let (target, side) = (player(&finding.target), side(finding.side));
    let source = match finding.source {
        Source::Token(Token::LadyOfTheLake) => {
            return msg!("avalon-finding", target = target, side = side);
        }
        Source::Token(token) => md!("{} {}", emblem(token), token),
        Source::Cleric => md!("🕯️ {}", Role::Cleric),
        _ => unworded(),
    };
    match finding.role {
        Some(role) => msg!("avalon-check-role", source = source, target = target, role = role),
        None => msg!("avalon-check", source = source, target = target, side = side),
    }
}

pub(super) fn turned<P: Id>(card: &TurnedCard<P>) -> Text {
    let failed = card.was == QuestCard::Fail;
    msg!("avalon-turned", quest = card.quest, player = player(&card.player), failed = failed)
}

/// Each of these is sent, even one that says nothing: a lone message would give a role away.
pub(super) fn learned<P: Id>(channel: &ChannelId, event: &PrivateEvent<P>) -> Card {
    match event {
        PrivateEvent::LadyShowed(shown) | PrivateEvent::Checked(shown) => finding(shown).into(),
        PrivateEvent::NothingLearned => msg!("avalon-nothing-learned").into(),
        PrivateEvent::CardTurned(card) => turned(card).into(),
        PrivateEvent::RoleNow(view) => role_card(channel, view).text(msg!("avalon-after-switch")),
        _ => unworded().into(),
    }
}
