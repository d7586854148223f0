//! What the whole channel sees. Nothing here is given more than a public view.

use showrunner::AVALON_QUIZ_TIME;
use showrunner::avalon::{
    Card as QuestCard, Inspection, KnownRole, LoyaltyCard, Phase, PublicEvent, PublicView, Strike,
    Target, Token, Vote,
};

use super::actions::{At, Lobby, Play};
use super::colors::GOLD;
use super::lists::{lines, mentions};
use super::options::summary;
use crate::prelude::*;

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
    let mut news: Vec<Text> = events.iter().filter_map(news).collect();
    // The quiz keeps the assassin's attempt back, so such a move has no news of its own.
    if news.is_empty() {
        news.push(msg!("avalon-struck-in-secret"));
    }
    let card = Card::from(lines(news)).accent(GOLD);
    if matches!(view.phase, Phase::Over(_)) {
        return Some(card);
    }
    Some(ask(card.divider(), number, view).ping(awaited(&view.phase)))
}

pub(super) fn status<P: Id>(number: u32, view: &PublicView<P>) -> Card {
    let played = (1_usize..).zip(&view.quests).filter_map(|(index, quest)| {
        let (team, fails) = (mentions(&quest.proposals.last()?.team), quest.result?.fails);
        let line = msg!("avalon-past-quest", quest = index, team = team, fails = fails);
        let turned =
            quest.turned_over.as_ref().map(|id| msg!("avalon-past-turned", player = player(id)));
        Some(Text::join([line].into_iter().chain(turned), " · "))
    });
    let looks = view.inspections.iter().map(|look| match look.token {
        Token::LadyOfTheLake => {
            msg!("avalon-past-look", holder = player(&look.holder), target = player(&look.target))
        }
        Token::LadyOfTheSea | Token::RefOfTheRain | Token::SireOfTheSea => inspected(look),
        _ => unworded(),
    });
    let loyalty = (!view.loyalty.is_empty()).then(|| {
        let switches = view.loyalty.iter().filter(|&&card| card == LoyaltyCard::Switch).count();
        msg!("avalon-past-loyalty", cards = view.loyalty.len(), switches = switches)
    });
    let card = Card::from(msg!("avalon-title"))
        .text(summary(&view.roles, view.config))
        .text(seats(view))
        .text(lines(played.chain(looks).chain(loyalty).chain(view.shown.iter().map(shown))))
        .text(waiting(&view.phase));
    ask(card.divider(), number, view)
}

fn seats<P: Id>(view: &PublicView<P>) -> Text {
    lines((1_usize..).zip(&view.players).map(|(seat, id)| {
        let crown = (*id == view.leader).then(|| md!(" 👑"));
        let held = view.holders().filter(|(_, holder)| *holder == id);
        let tokens = Text::join(held.map(|(token, _)| md!(" {}", emblem(token))), "");
        md!("{}. {}{}{}", seat, player(id), crown, tokens)
    }))
}

pub(super) fn emblem(token: Token) -> Text {
    match token {
        Token::LadyOfTheLake => md!("🔮"),
        Token::LadyOfTheSea => md!("🌊"),
        Token::RefOfTheRain => md!("🌧️"),
        Token::SireOfTheSea => md!("🔱"),
        _ => unworded(),
    }
}

fn inspected<P: Id>(look: &Inspection<P>) -> Text {
    let (holder, target) = (player(&look.holder), player(&look.target));
    match look.token {
        Token::LadyOfTheLake => msg!("avalon-inspected", holder = holder, target = target),
        Token::LadyOfTheSea => msg!("avalon-inspected-sea", holder = holder, target = target),
        Token::RefOfTheRain => msg!("avalon-inspected-ref", holder = holder, target = target),
        Token::SireOfTheSea => msg!("avalon-inspected-sire", holder = holder, target = target),
        _ => unworded(),
    }
}

fn shown<P: Id>(known: &KnownRole<P>) -> Text {
    msg!("avalon-role-shown", player = player(&known.player), role = known.role)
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
        PublicEvent::Inspected(look) => inspected(look),
        PublicEvent::Assassinated { assassin, target, .. } => {
            msg!("avalon-assassinated", assassin = player(assassin), target = player(target))
        }
        PublicEvent::Struck(Strike { assassin, target, players, .. }) => {
            msg!(
                "avalon-struck",
                assassin = player(assassin),
                target = target,
                players = mentions(players)
            )
        }
        PublicEvent::Unmasked(said) => {
            msg!("avalon-unmasked", player = player(&said.player), role = said.role)
        }
        PublicEvent::RoleShown(known) => shown(known),
        PublicEvent::LoyaltyTurned(LoyaltyCard::Blank) => msg!("avalon-loyalty-blank"),
        PublicEvent::LoyaltyTurned(LoyaltyCard::Switch) => msg!("avalon-loyalty-switch"),
        PublicEvent::ExcaliburGiven(holder) => {
            msg!("avalon-excalibur-given", holder = player(holder))
        }
        PublicEvent::ExcaliburUsed { holder, target, .. } => match target {
            Some(target) => {
                msg!("avalon-excalibur-used", holder = player(holder), target = player(target))
            }
            None => msg!("avalon-excalibur-unused", holder = player(holder)),
        },
        PublicEvent::QuizClosed => msg!("avalon-quiz-closed"),
        // A step's result says who took part, and its question says that it began.
        PublicEvent::Voted(_)
        | PublicEvent::CardPlayed(_)
        | PublicEvent::Guessed(_)
        | PublicEvent::StepBegan { .. } => {
            return None;
        }
        PublicEvent::LoyaltyTurned(_) | _ => unworded(),
    })
}

/// Whom everyone knows the game to be waiting for.
#[expect(clippy::wildcard_enum_match_arm, reason = "who acts in a new phase may be a secret")]
fn awaited<P>(phase: &Phase<P>) -> &[P] {
    match phase {
        Phase::Proposal { leader: id, .. }
        | Phase::Lady { holder: id, .. }
        | Phase::GiveExcalibur { leader: id, .. }
        | Phase::UseExcalibur { holder: id, .. } => std::slice::from_ref(id),
        Phase::Vote { waiting_for, .. }
        | Phase::Quest { waiting_for, .. }
        | Phase::Quiz { waiting_for, .. } => waiting_for,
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
        Phase::Lady { holder, token: Token::LadyOfTheLake, .. } => {
            (msg!("avalon-ask-lady", holder = player(holder)), choose(msg!("avalon-use-lady")))
        }
        Phase::Lady { holder, token, .. } => (
            msg!("avalon-ask-token", token = token, holder = player(holder)),
            choose(msg!("avalon-use-token")),
        ),
        Phase::GiveExcalibur { leader, candidates, .. } => (
            msg!("avalon-ask-give", leader = player(leader), players = mentions(candidates)),
            choose(msg!("avalon-give")),
        ),
        Phase::UseExcalibur { holder, .. } => (
            msg!("avalon-ask-turn", holder = player(holder)),
            vec![
                button(Play::Choose(at), msg!("avalon-turn")).primary(),
                button(Play::Pass(at), msg!("avalon-pass")),
            ],
        ),
        Phase::Assassination => match &view.config.targets()[..] {
            [Target::Merlin] => (msg!("avalon-ask-assassin"), choose(msg!("avalon-name-merlin"))),
            targets => (
                msg!("avalon-ask-strike", targets = Text::join(targets, " · ")),
                choose(msg!("avalon-make-attempt")),
            ),
        },
        Phase::Unmasking { roles, .. } => (
            msg!("avalon-ask-unmask", roles = Text::join(roles, ", ")),
            choose(msg!("avalon-name-role")),
        ),
        Phase::Quiz { .. } => (
            msg!("avalon-ask-quiz", seconds = AVALON_QUIZ_TIME.as_secs()),
            vec![
                button(Play::Choose(at), msg!("avalon-guess")).primary(),
                button(Play::Skip(at), msg!("avalon-skip")),
            ],
        ),
        Phase::Over(_) => (Text::default(), Vec::new()),
        _ => (unworded(), Vec::new()),
    };
    buttons.push(button(Play::Role(number), msg!("avalon-my-role")));
    // The usual roles are explained in the lobby, and fewer buttons are easier on a phone.
    if view.config.stored_format() > 1 {
        buttons.push(Button::new(&Lobby::Guide(number), msg!("avalon-guide")));
    }
    card.accent(GOLD).text(track(view)).text(question).buttons(buttons)
}
