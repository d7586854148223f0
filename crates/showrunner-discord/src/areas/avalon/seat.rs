//! What only one player may read.

use showrunner::ChannelId;
use showrunner::avalon::{Finding, NamedPlayer, PrivateEvent, Role, RoleView, Sight};

use super::GOLD;
use crate::UserId;
use crate::ui::{Card, Markdown, md};

/// Its colour is the same for both sides, since a colour can be seen from across a room.
pub(super) fn role(channel: &ChannelId, view: &RoleView<UserId>) -> Card {
    let (name, side) = (view.role.to_string(), view.role.side().to_string());
    let mut about = md!("## Your role: {}\nYou are **{}** in {}.", name, side, channel);
    match view.role {
        Role::Lunatic => about.push_line(&md!("You must fail every quest that you go on.")),
        Role::Brute => about.push_line(&md!("You cannot fail quest 4 or 5.")),
        _ => {}
    }
    if view.is_assassin {
        about.push_line(&md!("🗡️ If three quests succeed, you get one try at naming Merlin."));
    }
    Card::from(about).accent(GOLD).text(sight(&view.sight))
}

fn sight(sight: &Sight<UserId>) -> Markdown {
    let list = |players: &[UserId]| match players {
        [] => md!("Nobody"),
        _ => Markdown::join(players, ", "),
    };
    let unseen = |count: usize| match count {
        0 => Markdown::default(),
        _ => md!("\nEvil players not shown to you: {}", count),
    };
    match sight {
        Sight::Evil { players, has_decoy: false, hidden_count, .. } => {
            md!("**These players are evil**\n{}{}", list(players), unseen(*hidden_count))
        }
        Sight::Evil { players, hidden_count, .. } => {
            md!(
                "**One of these is good, and any others are evil**\n{}{}",
                list(players),
                unseen(*hidden_count)
            )
        }
        Sight::SplitIntel(intel) => {
            let groups = intel.visibility(|_| String::new());
            let ids = |group: &[NamedPlayer<UserId>]| {
                list(&group.iter().map(|player| player.id).collect::<Vec<_>>())
            };
            md!(
                "**{}**\n{}\n**{}**\n{}{}",
                groups.certain_label,
                ids(&groups.certain_evil),
                groups.mixed_label,
                ids(&groups.mixed_intel),
                unseen(groups.evil_not_shown),
            )
        }
        Sight::MerlinCandidates(players) => {
            md!("**Merlin or Morgana, in seating order**\n{}", list(players))
        }
        Sight::Teammates(players) => md!("**The evil players known to you**\n{}", list(players)),
        Sight::NextInRing(next) => md!("**The next evil player in the ring**\n{}", next),
        _ => md!("You know nobody's side but your own."),
    }
}

pub(super) fn finding(finding: &Finding<UserId>) -> Markdown {
    md!(
        "🔮 The Lady of the Lake shows that {} is **{}**.",
        finding.target,
        finding.side.to_string()
    )
}

pub(super) fn learned(event: &PrivateEvent<UserId>) -> Option<Markdown> {
    match event {
        PrivateEvent::LadyShowed(shown) => Some(finding(shown)),
        _ => None,
    }
}
