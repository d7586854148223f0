//! What the whole channel sees. Nothing here is given more than a public view.

use std::time::SystemTime;

use showrunner::AVALON_QUIZ_TIME;
use showrunner::avalon::{
    Card as QuestCard, Inspection, KnownRole, LoyaltyCard, Phase, PublicEvent, PublicView, Strike,
    Target, Token, Vote,
};

use super::actions::{At, Lobby, Play, Table};
use super::colors::GOLD;
use super::lists::{lines, mentions};
use super::notices;
use super::options::summary;
use crate::prelude::*;

/// Which game a card is of, and when its open step runs out.
#[derive(Clone, Copy)]
pub(super) struct Board {
    pub(super) number: u32,
    pub(super) deadline: Option<SystemTime>,
}

pub(super) fn opening<P: Id>(board: Board, view: &PublicView<P>) -> Card {
    let card = Card::from(msg!("avalon-begins")).text(summary(&view.roles, view.config));
    ask(card.text(seats(view)).divider(), board, view).ping(&view.players)
}

/// Only a move that completes a step is posted: a message for each vote would bury the buttons.
pub(super) fn after_move<P: Id>(
    board: Board,
    events: &[PublicEvent<P>],
    view: &PublicView<P>,
) -> Option<Card> {
    events.iter().find(|event| matches!(event, PublicEvent::StepBegan { .. }))?;
    let mut news: Vec<Text> = events.iter().filter_map(news).collect();
    // Excalibur keeps a quest's result back, and the quiz keeps back the assassin's attempt.
    if news.is_empty() {
        let is_excaliburs = matches!(view.phase, Phase::UseExcalibur { .. });
        news.push(if is_excaliburs {
            msg!("avalon-cards-are-in")
        } else {
            msg!("avalon-struck-in-secret")
        });
    }
    let card = Card::from(lines(news)).accent(GOLD);
    if matches!(view.phase, Phase::Over(_)) {
        return Some(card);
    }
    Some(ask(card.divider(), board, view).ping(view.phase.awaited()))
}

/// Where it is a secret who has to act, every player is called alike.
pub(super) fn reminder<P: Id>(board: Board, view: &PublicView<P>) -> Card {
    let (call, called) = match view.phase.awaited() {
        [] => (msg!("avalon-remind-all", players = mentions(&view.players)), &view.players[..]),
        awaited => (waiting(&view.phase), awaited),
    };
    let card = Card::from(md!("⏰ {}", call)).text(msg!("avalon-ways-on"));
    ask(card.divider(), board, view).ping(called)
}

pub(super) fn substituted<P: Id>(
    board: Board,
    [substitute, replaced]: [&P; 2],
    view: &PublicView<P>,
) -> Card {
    let (who, whose) = (player(substitute), player(replaced));
    let card = Card::from(msg!("avalon-substituted", substitute = who, replaced = whose));
    ask(card.text(seats(view)).divider(), board, view).ping([substitute])
}

pub(super) fn status<P: Id>(board: Board, view: &PublicView<P>) -> Card {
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
    ask(card.divider(), board, view)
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

/// A timed quest awaits its whole team to the end, although some may have played.
pub(super) fn waiting<P: Id>(phase: &Phase<P>) -> Text {
    match phase.awaited() {
        [] => Text::default(),
        players if matches!(phase, Phase::Quest { team, .. } if team == players) => {
            msg!("avalon-waiting-team", players = mentions(players))
        }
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
fn ask<P: Id>(card: Card, Board { number, deadline }: Board, view: &PublicView<P>) -> Card {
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
            match deadline {
                Some(_) => msg!("avalon-ask-timed-quiz"),
                None => msg!("avalon-ask-quiz", seconds = AVALON_QUIZ_TIME.as_secs()),
            },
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
    if deadline.is_some() && !matches!(view.phase, Phase::Quiz { .. }) {
        buttons.push(Button::new(&Table::Pause(number), msg!("avalon-pause")));
    }
    let card = card.accent(GOLD).text(track(view)).text(question);
    card.text(notices::deadline(deadline)).buttons(buttons)
}
