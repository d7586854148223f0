//! What the whole channel sees. Nothing here is given more than a public view.

use showrunner::avalon::{
    Card as QuestCard, GameOverView, GamePlayer, Phase, PublicEvent, PublicView, Side, Vote,
    WinReason,
};

use super::actions::{At, Play};
use super::colors::{EVIL, GOLD, GOOD};
use super::options::summary;
use crate::prelude::*;

fn mentions<P: Id>(players: &[P]) -> Text {
    match players {
        [] => msg!("avalon-nobody"),
        _ => Text::join(players.iter().map(player), ", "),
    }
}

fn lines(lines: impl IntoIterator<Item = Text>) -> Text {
    Text::join(lines, "\n")
}

pub(super) fn opening<P: Id>(number: u32, view: &PublicView<P>) -> Card {
    let card = Card::from(msg!("avalon-begins")).text(summary(&view.roles, view.config));
    ask(card.text(seats(view)).divider(), number, view).ping(&view.players)
}

/// Only a move that completes a step is posted: a message for each vote would bury the buttons.
pub(super) fn after_move<P: Id>(
    number: u32,
    events: &[PublicEvent<P>],
    view: &PublicView<P>,
) -> Option<Card> {
    events.iter().find(|event| matches!(event, PublicEvent::StepBegan { .. }))?;
    let card = Card::from(lines(events.iter().filter_map(news))).accent(GOLD);
    if matches!(view.phase, Phase::Over(_)) {
        return Some(card);
    }
    Some(ask(card.divider(), number, view).ping(awaited(&view.phase)))
}

pub(super) fn status<P: Id>(number: u32, view: &PublicView<P>) -> Card {
    let played = (1_usize..).zip(&view.quests).filter_map(|(index, quest)| {
        let (team, fails) = (mentions(&quest.proposals.last()?.team), quest.result?.fails);
        Some(msg!("avalon-past-quest", quest = index, team = team, fails = fails))
    });
    let looks = view.inspections.iter().map(|look| {
        msg!("avalon-past-look", holder = player(&look.holder), target = player(&look.target))
    });
    let card = Card::from(msg!("avalon-title"))
        .text(summary(&view.roles, view.config))
        .text(seats(view))
        .text(lines(played.chain(looks)))
        .text(waiting(&view.phase));
    ask(card.divider(), number, view)
}

fn seats<P: Id>(view: &PublicView<P>) -> Text {
    lines((1_usize..).zip(&view.players).map(|(seat, id)| {
        let crown = (*id == view.leader).then(|| md!(" 👑"));
        let lady = (Some(id) == view.lady_holder.as_ref()).then(|| md!(" 🔮"));
        md!("{}. {}{}{}", seat, player(id), crown, lady)
    }))
}

fn news<P: Id>(event: &PublicEvent<P>) -> Option<Text> {
    Some(match event {
        PublicEvent::Proposed { leader, team, .. } => {
            msg!("avalon-proposed", leader = player(leader), team = mentions(team))
        }
        PublicEvent::PassedUnvoted => msg!("avalon-passed-unvoted"),
        PublicEvent::VotesRevealed(ballot) => msg!(
            "avalon-ballot",
            approved = ballot.approved,
            ayes = mentions(&ballot.approved_by),
            noes = mentions(&ballot.rejected_by),
        ),
        PublicEvent::QuestEnded { quest, result, .. } => {
            let (succeeded, fails) = (result.succeeded, result.fails);
            msg!("avalon-quest-ended", quest = quest, succeeded = succeeded, fails = fails)
        }
        PublicEvent::Inspected(look) => {
            msg!("avalon-inspected", holder = player(&look.holder), target = player(&look.target))
        }
        PublicEvent::Assassinated { assassin, target, .. } => {
            msg!("avalon-assassinated", assassin = player(assassin), target = player(target))
        }
        // A step's result says who took part, and its question says that it began.
        PublicEvent::Voted(_) | PublicEvent::CardPlayed(_) | PublicEvent::StepBegan { .. } => {
            return None;
        }
        _ => unworded(),
    })
}

/// Whom everyone knows the game to be waiting for.
#[expect(clippy::wildcard_enum_match_arm, reason = "who acts in a new phase may be a secret")]
fn awaited<P>(phase: &Phase<P>) -> &[P] {
    match phase {
        Phase::Proposal { leader: id, .. } | Phase::Lady { holder: id, .. } => {
            std::slice::from_ref(id)
        }
        Phase::Vote { waiting_for, .. } | Phase::Quest { waiting_for, .. } => waiting_for,
        _ => &[],
    }
}

pub(super) fn waiting<P: Id>(phase: &Phase<P>) -> Text {
    match awaited(phase) {
        [] => Text::default(),
        players => msg!("avalon-waiting", players = mentions(players)),
    }
}

fn track<P>(view: &PublicView<P>) -> Text {
    let quests = (1..).zip(&view.quests).map(|(number, quest)| {
        let mark = match quest.result {
            Some(result) if result.succeeded => md!("✅"),
            Some(_) => md!("❌"),
            None if number == view.quest => md!("▶️"),
            None => md!("⚪"),
        };
        msg!("avalon-track-quest", mark = mark, size = quest.team_size, fails = quest.fails_needed)
    });
    let mut track = Text::join(quests, " · ");
    if view.rejections > 0 {
        track.push_line(&msg!("avalon-rejections", count = view.rejections));
    }
    track
}

/// Adds the open step's question and its buttons, which are the same for every reader.
fn ask<P: Id>(card: Card, number: u32, view: &PublicView<P>) -> Card {
    let (at, quest) = (At(number, view.step), view.quest);
    let button = |action: Play<P>, label: Text| Button::new(&action, label);
    let choose = |label| vec![button(Play::Choose(at), label).primary()];
    let (question, mut buttons) = match &view.phase {
        Phase::Proposal { leader, team_size, .. } => (
            msg!("avalon-ask-proposal", quest = quest, leader = player(leader), size = team_size),
            choose(msg!("avalon-choose-team")),
        ),
        Phase::Vote { team, waiting_for, .. } => (
            msg!("avalon-ask-vote", team = mentions(team), voters = mentions(waiting_for)),
            vec![
                button(Play::Vote(at, Vote::Approve), msg!("avalon-approve")).success(),
                button(Play::Vote(at, Vote::Reject), msg!("avalon-reject")).danger(),
            ],
        ),
        Phase::Quest { team, .. } => (
            msg!("avalon-ask-quest", quest = quest, team = mentions(team)),
            vec![
                button(Play::Quest(at, QuestCard::Success), msg!("avalon-success")).success(),
                button(Play::Quest(at, QuestCard::Fail), msg!("avalon-fail")).danger(),
            ],
        ),
        Phase::Lady { holder, .. } => {
            (msg!("avalon-ask-lady", holder = player(holder)), choose(msg!("avalon-use-lady")))
        }
        Phase::Assassination => (msg!("avalon-ask-assassin"), choose(msg!("avalon-name-merlin"))),
        Phase::Over(_) => (Text::default(), Vec::new()),
        _ => (unworded(), Vec::new()),
    };
    buttons.push(button(Play::Role(number), msg!("avalon-my-role")));
    card.accent(GOLD).text(track(view)).text(question).buttons(buttons)
}

pub(super) fn ending<P: Id>(ending: &GameOverView<P>) -> Card {
    let revealed = &ending.revealed;
    let certain = revealed.columns.split_intel_certain_evil_ids.as_deref().unwrap_or_default();
    let line = |seat: &GamePlayer<P>| {
        let markers = [
            (revealed.assassin.as_ref() == Some(&seat.id)).then(|| msg!("avalon-was-assassin")),
            (ending.target.as_ref() == Some(&seat.id)).then(|| msg!("avalon-was-named")),
            certain.contains(&seat.id).then(|| msg!("avalon-was-certain")),
            seat.was_mixed_group.then(|| msg!("avalon-was-mixed")),
            seat.was_decoy.then(|| msg!("avalon-was-decoy")),
        ];
        let who = md!("{} {}", player(&seat.id), seat.revealed_special_role);
        Text::join([who].into_iter().chain(markers.into_iter().flatten()), " · ")
    };
    let side = |side| lines(revealed.players.iter().filter(|p| p.revealed_role == side).map(line));
    let ring = revealed.ring.as_ref().map(|ring| {
        msg!("avalon-ring", ring = Text::join(ring.iter().chain(ring.first()).map(player), " → "))
    });
    let title = match ending.outcome.reason {
        WinReason::ThreeSuccesses => msg!("avalon-won-three-successes"),
        WinReason::ThreeFails => msg!("avalon-won-three-fails"),
        WinReason::MerlinAssassinated => msg!("avalon-won-merlin-assassinated"),
        WinReason::FiveRejections => msg!("avalon-won-five-rejections"),
        _ => unworded(),
    };
    Card::from(title)
        .accent(if ending.outcome.winner == Side::Good { GOOD } else { EVIL })
        .text(msg!("avalon-good-side", players = side(Side::Good)))
        .text(msg!("avalon-evil-side", players = side(Side::Evil)))
        .text(ring.unwrap_or_default())
}
