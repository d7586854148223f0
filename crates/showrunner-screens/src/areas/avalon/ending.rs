//! The card that reveals everything.

use showrunner::avalon::{
    Card as QuestCard, FalseSight, GameOverView, GamePlayer, PlayedCard, QuizResult, RoleConfig,
    Secrets, Side, Target, WinReason,
};

use super::colors::{EVIL, GOLD, GOOD};
use super::lists::{labelled, lines, mentions};
use super::notices::rematch_button;
use crate::prelude::*;

pub(super) fn card<P: Id>(number: u32, ending: &GameOverView<P>) -> Card {
    let card = Card::from(title(ending.outcome.reason))
        .accent(if ending.outcome.winner == Side::Good { GOOD } else { EVIL });
    with_roles(card, &ending.revealed, Some(ending))
        .text(cards(&ending.cards))
        .text(ending.quiz.as_ref().map(quiz).unwrap_or_default())
        .buttons([rematch_button(number)])
}

/// The roles of a game that its players ended.
pub(super) fn revealed<P: Id>(number: u32, secrets: &Secrets<P>) -> Card {
    let card = Card::from(msg!("avalon-ended-by-vote")).accent(GOLD);
    with_roles(card, secrets, None).buttons([rematch_button(number)])
}

fn with_roles<P: Id>(card: Card, revealed: &Secrets<P>, ending: Option<&GameOverView<P>>) -> Card {
    let side = |side| {
        let players = revealed.players.iter().filter(|seat| seat.revealed_role == side);
        lines(players.map(|seat| line(revealed, ending, seat)))
    };
    let ring = revealed.ring.as_ref().map(|ring| {
        msg!("avalon-ring", ring = Text::join(ring.iter().chain(ring.first()).map(player), " → "))
    });
    let has_switched = ending.is_some_and(|ending| ending.lancelots_switched);
    let switched = has_switched.then(|| msg!("avalon-lancelots-switched"));
    let false_sights = revealed.draws.false_sights.iter().map(false_sight);
    card.text(msg!("avalon-good-side", players = side(Side::Good)))
        .text(msg!("avalon-evil-side", players = side(Side::Evil)))
        .text(lines(ring.into_iter().chain(switched).chain(false_sights)))
}

fn title(reason: WinReason) -> Text {
    match reason {
        WinReason::ThreeSuccesses => msg!("avalon-won-three-successes"),
        WinReason::ThreeFails => msg!("avalon-won-three-fails"),
        WinReason::MerlinAssassinated => msg!("avalon-won-merlin-assassinated"),
        WinReason::FiveRejections => msg!("avalon-won-five-rejections"),
        WinReason::LoversAssassinated => msg!("avalon-won-lovers-assassinated"),
        WinReason::GuinevereAssassinated => msg!("avalon-won-guinevere-assassinated"),
        WinReason::ClericAssassinated => msg!("avalon-won-cleric-assassinated"),
        _ => unworded(),
    }
}

fn line<P: Id>(
    revealed: &Secrets<P>,
    ending: Option<&GameOverView<P>>,
    seat: &GamePlayer<P>,
) -> Text {
    let certain = revealed.columns.split_intel_certain_evil_ids.as_deref().unwrap_or_default();
    let duty = || {
        let roles = revealed.players.iter().map(|seat| seat.revealed_special_role);
        if RoleConfig::for_roles(roles).targets() == [Target::Merlin] {
            msg!("avalon-was-assassin")
        } else {
            msg!("avalon-was-striker")
        }
    };
    let strike =
        ending.and_then(|it| it.strike.as_ref()).filter(|it| it.players.contains(&seat.id));
    let unmasked = ending.and_then(|it| it.unmasked.as_ref()).filter(|it| it.player == seat.id);
    let named = ending.and_then(|it| it.target.as_ref());
    let markers = [
        (revealed.assassin.as_ref() == Some(&seat.id)).then(duty),
        (named == Some(&seat.id)).then(|| msg!("avalon-was-named")),
        strike.map(|strike| msg!("avalon-was-named-for", target = strike.target)),
        unmasked.map(|said| msg!("avalon-was-named-as", role = said.role)),
        certain.contains(&seat.id).then(|| msg!("avalon-was-certain")),
        seat.was_mixed_group.then(|| msg!("avalon-was-mixed")),
        seat.was_decoy.then(|| msg!("avalon-was-decoy")),
    ];
    let who = md!("{}: {}", player(&seat.id), seat.revealed_special_role);
    Text::join([who].into_iter().chain(markers.into_iter().flatten()), " · ")
}

fn false_sight<P: Id>(sight: &FalseSight<P>) -> Text {
    let who = player(&sight.player);
    let players = labelled(&sight.sees, &sight.known).unwrap_or_else(|| msg!("avalon-nobody"));
    match &sight.pair[..] {
        [] => msg!("avalon-false-list", player = who, players = players),
        pair => {
            msg!("avalon-false-groups", player = who, certain = players, mixed = mentions(pair))
        }
    }
}

/// A card that counted as the other kind shows both.
fn cards<P: Id>(quests: &[Vec<PlayedCard<P>>]) -> Text {
    let mark = |card| if card == QuestCard::Success { md!("✅") } else { md!("❌") };
    let played = |card: &PlayedCard<P>| {
        let counted = (card.counted != card.played).then(|| md!("→{}", mark(card.counted)));
        md!("{} {}{}", player(&card.player), mark(card.played), counted)
    };
    let listed = (1_usize..).zip(quests).map(|(quest, cards)| {
        msg!(
            "avalon-quest-cards",
            quest = quest,
            cards = Text::join(cards.iter().map(played), ", ")
        )
    });
    if quests.is_empty() { Text::default() } else { msg!("avalon-cards", quests = lines(listed)) }
}

fn quiz<P: Id>(result: &QuizResult<P>) -> Text {
    let shown = result.votes.iter().filter(|(id, votes)| *votes > 0 || *id == result.merlin);
    let tally = shown.map(|(id, votes)| {
        let marks = [
            Some(msg!("avalon-quiz-votes", player = player(id), votes = votes)),
            result.most_named.contains(id).then(|| msg!("avalon-quiz-most-named")),
            (*id == result.merlin).then(|| msg!("avalon-quiz-merlin")),
        ];
        Text::join(marks.into_iter().flatten(), " · ")
    });
    msg!(
        "avalon-quiz-result",
        tally = lines(tally),
        skips = result.skips,
        unanswered = result.unanswered
    )
}
