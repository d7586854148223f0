//! What the whole channel sees. Nothing here is given more than a public view.

use showrunner::avalon::{
    Card as QuestCard, GameOverView, GamePlayer, Phase, PublicEvent, PublicView, Side, Vote,
};

use super::options::summary;
use super::play::{At, Play};
use super::{EVIL, GOLD, GOOD};
use crate::UserId;
use crate::ui::{Button, Card, Markdown, md};

type View = PublicView<UserId>;

fn mentions(players: &[UserId]) -> Markdown {
    if players.is_empty() { md!("nobody") } else { Markdown::join(players, ", ") }
}

fn lines(lines: impl IntoIterator<Item = Markdown>) -> Markdown {
    Markdown::join(lines, "\n")
}

pub(super) fn opening(number: u32, view: &View) -> Card {
    let card = Card::from(md!("## Avalon begins")).text(summary(&view.roles, view.config));
    ask(card.text(seats(view)).divider(), number, view).ping(view.players.iter().copied())
}

/// Only a move that completes a step is posted: a message for each vote would bury the buttons.
pub(super) fn after_move(number: u32, events: &[PublicEvent<UserId>], view: &View) -> Option<Card> {
    events.iter().find(|event| matches!(event, PublicEvent::StepBegan { .. }))?;
    let card = Card::from(lines(events.iter().filter_map(news))).accent(GOLD);
    Some(match view.phase {
        Phase::Over(_) => card,
        _ => ask(card.divider(), number, view).ping(awaited(&view.phase).iter().copied()),
    })
}

pub(super) fn status(number: u32, view: &View) -> Card {
    let played = (1_usize..).zip(&view.quests).filter_map(|(index, quest)| {
        let (team, fails) = (&quest.proposals.last()?.team, quest.result?.fails);
        Some(md!("Quest {}: {} (fail cards: {})", index, mentions(team), fails))
    });
    let looks = view.inspections.iter().map(|look| md!("🔮 {} saw {}", look.holder, look.target));
    let card = Card::from(md!("## Avalon"))
        .text(summary(&view.roles, view.config))
        .text(seats(view))
        .text(lines(played.chain(looks)))
        .text(waiting(&view.phase));
    ask(card.divider(), number, view)
}

fn seats(view: &View) -> Markdown {
    let seats = (1_usize..).zip(&view.players).map(|(seat, player)| {
        let crown = if *player == view.leader { " 👑" } else { "" };
        let lady = if Some(*player) == view.lady_holder { " 🔮" } else { "" };
        md!("{}. {}{}{}", seat, player, Markdown::trusted(crown), Markdown::trusted(lady))
    });
    lines(seats)
}

fn news(event: &PublicEvent<UserId>) -> Option<Markdown> {
    Some(match event {
        PublicEvent::Proposed { leader, team, .. } => {
            md!("{} proposes {}.", leader, mentions(team))
        }
        PublicEvent::PassedUnvoted => md!("It is the fifth proposal, and goes without a vote."),
        PublicEvent::VotesRevealed(ballot) => md!(
            "**The team is {}.**\n👍 {}\n👎 {}",
            if ballot.approved { "approved" } else { "rejected" },
            mentions(&ballot.approved_by),
            mentions(&ballot.rejected_by),
        ),
        PublicEvent::QuestEnded { quest, result, .. } => {
            let verdict = if result.succeeded { "succeeds" } else { "fails" };
            md!("**Quest {} {}.** Fail cards: {}", quest, verdict, result.fails)
        }
        PublicEvent::Inspected(look) => {
            md!("🔮 {} learns the side of {}, who takes the Lady.", look.holder, look.target)
        }
        PublicEvent::Assassinated { assassin, target, .. } => {
            md!("🗡️ {} is the assassin, and names {} as Merlin.", assassin, target)
        }
        _ => return None,
    })
}

/// Whom everyone knows the game to be waiting for.
fn awaited(phase: &Phase<UserId>) -> &[UserId] {
    match phase {
        Phase::Proposal { leader: player, .. } | Phase::Lady { holder: player, .. } => {
            std::slice::from_ref(player)
        }
        Phase::Vote { waiting_for, .. } | Phase::Quest { waiting_for, .. } => waiting_for,
        _ => &[],
    }
}

pub(super) fn waiting(phase: &Phase<UserId>) -> Markdown {
    match awaited(phase) {
        [] => Markdown::default(),
        players => md!("Waiting for {}.", mentions(players)),
    }
}

fn track(view: &View) -> Markdown {
    let quests = (1..).zip(&view.quests).map(|(number, quest)| {
        let mark = match quest.result {
            Some(result) if result.succeeded => "✅",
            Some(_) => "❌",
            None if number == view.quest => "▶️",
            None => "⚪",
        };
        match quest.fails_needed {
            1 => md!("{} {}", mark, quest.team_size),
            fails => md!("{} {} (needs {} fails)", mark, quest.team_size, fails),
        }
    });
    let mut track = Markdown::join(quests, " · ");
    if view.rejections > 0 {
        track.push_line(&md!("Teams rejected in a row: {}", view.rejections));
    }
    track
}

/// Adds the open step's question and its buttons, which are the same for every reader.
fn ask(card: Card, number: u32, view: &View) -> Card {
    let at = At(number, view.step);
    let choose = |label| vec![Button::new(&Play::Choose(at), label).primary()];
    let (question, mut buttons) = match &view.phase {
        Phase::Proposal { leader, team_size, .. } => (
            md!("**Quest {}:** {}, propose a team of {}.", view.quest, leader, team_size),
            choose("Choose team"),
        ),
        Phase::Vote { team, waiting_for, .. } => (
            md!("**Vote** on sending {}.\n-# To vote: {}", mentions(team), mentions(waiting_for)),
            vec![
                Button::new(&Play::Vote(at, Vote::Approve), "Approve").success(),
                Button::new(&Play::Vote(at, Vote::Reject), "Reject").danger(),
            ],
        ),
        Phase::Quest { team, .. } => (
            md!("**Quest {}:** {}, play a card. Nobody sees which.", view.quest, mentions(team)),
            vec![
                Button::new(&Play::Quest(at, QuestCard::Success), "Success").success(),
                Button::new(&Play::Quest(at, QuestCard::Fail), "Fail").danger(),
            ],
        ),
        Phase::Lady { holder, .. } => {
            (md!("**The Lady of the Lake:** {}, choose a player.", holder), choose("Use the Lady"))
        }
        Phase::Assassination => {
            (md!("**Three quests have succeeded.** Assassin, find Merlin."), choose("Name Merlin"))
        }
        _ => (Markdown::default(), Vec::new()),
    };
    buttons.push(Button::new(&Play::Role(number), "My role"));
    card.accent(GOLD).text(track(view)).text(question).buttons(buttons)
}

pub(super) fn ending(ending: &GameOverView<UserId>) -> Card {
    let revealed = &ending.revealed;
    let certain = revealed.columns.split_intel_certain_evil_ids.as_deref().unwrap_or_default();
    let line = |player: &GamePlayer<UserId>| {
        let markers = [
            (revealed.assassin == Some(player.id), "🗡️ Had to find Merlin"),
            (ending.target == Some(player.id), "💀 Named as Merlin"),
            (certain.contains(&player.id), "🎯 Certain Evil"),
            (player.was_mixed_group, "🔀 Mixed Group"),
            (player.was_decoy, "🃏 Decoy"),
        ];
        let shown = markers.into_iter().filter(|(applies, _)| *applies);
        let markers = Markdown::join(shown.map(|(_, marker)| md!(" · {}", marker)), "");
        md!("{} {}{}", player.id, player.revealed_special_role.to_string(), markers)
    };
    let side = |side| lines(revealed.players.iter().filter(|p| p.revealed_role == side).map(line));
    let ring = revealed.ring.as_ref().map(|ring| {
        md!("**Evil Ring:** {}", Markdown::join(ring.iter().chain(ring.first()), " → "))
    });
    Card::from(md!("## {}", ending.outcome.to_string()))
        .accent(if ending.outcome.winner == Side::Good { GOOD } else { EVIL })
        .text(md!("### Good\n{}", side(Side::Good)))
        .text(md!("### Evil\n{}", side(Side::Evil)))
        .text(ring.unwrap_or_default())
}
