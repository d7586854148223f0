//! What the channel is told about who is at the table, and about time.

use std::time::SystemTime;

use showrunner::avalon::StepKind;
use showrunner::{AvalonClosure, AvalonLeaving, EndVote, SeatOffer};

use super::actions::Table;
use super::colors::GOLD;
use super::lists::mentions;
use crate::prelude::*;

/// The lobby's own card shows who comes and goes by choice, so that needs no message.
pub(super) fn left<P: Id>(who: &P, why: AvalonLeaving) -> Option<Card> {
    Some(Card::from(match why {
        AvalonLeaving::Chose => return None,
        AvalonLeaving::Removed => msg!("avalon-removed", player = player(who)),
        AvalonLeaving::LeftGuild => msg!("avalon-left-guild", player = player(who)),
        _ => unworded(),
    }))
}

pub(super) fn timed_out<P: Id>(kind: StepKind, late: &[P]) -> Text {
    match kind {
        StepKind::Proposal => msg!("avalon-late-proposal", players = mentions(late)),
        StepKind::Vote => msg!("avalon-late-vote", players = mentions(late)),
        StepKind::Quest => msg!("avalon-late-quest"),
        StepKind::Check => msg!("avalon-late-check", players = mentions(late)),
        StepKind::Assassination => msg!("avalon-late-assassination"),
        StepKind::Quiz => msg!("avalon-quiz-closed"),
        _ => unworded(),
    }
}

pub(super) fn deadline(deadline: Option<SystemTime>) -> Text {
    deadline.map(|time| msg!("avalon-deadline", time = time)).unwrap_or_default()
}

pub(super) fn resume_button(number: u32) -> Button {
    Button::new(&Table::Resume(number), msg!("avalon-resume"))
}

pub(super) fn rematch_button(number: u32) -> Button {
    Button::new(&Table::Rematch(number), msg!("avalon-rematch")).primary()
}

pub(super) fn resumed<P: Id>(by: Option<&P>, until: Option<SystemTime>) -> Card {
    let news = match by {
        Some(by) => msg!("avalon-resumed", player = player(by)),
        None => msg!("avalon-restarted"),
    };
    Card::from(news).text(deadline(until))
}

pub(super) fn offered<P: Id>(
    number: u32,
    offer: SeatOffer,
    [substitute, holder]: [&P; 2],
    needed: usize,
) -> Card {
    let (who, whose) = (player(substitute), player(holder));
    Card::from(msg!("avalon-seat-offered", substitute = who, holder = whose, needed = needed))
        .accent(GOLD)
        .buttons([
            Button::new(&Table::Agree(number, offer), msg!("avalon-agree")).success(),
            Button::new(&Table::Refuse(number, offer), msg!("avalon-refuse")).danger(),
        ])
        .ping([holder])
}

pub(super) fn end_buttons(number: u32) -> [Button; 3] {
    let button = |vote, label| Button::new(&Table::End(number, vote), label);
    [
        button(EndVote::ShowRoles, msg!("avalon-end-shown")).danger(),
        button(EndVote::HideRoles, msg!("avalon-end-hidden")).danger(),
        button(EndVote::PlayOn, msg!("avalon-play-on")),
    ]
}

pub(super) fn end_voted<P: Id>(
    number: u32,
    who: &P,
    vote: EndVote,
    [votes, needed]: [usize; 2],
) -> Card {
    let news = match vote {
        EndVote::PlayOn => msg!("avalon-voted-play-on", player = player(who)),
        EndVote::HideRoles => msg!("avalon-voted-hidden", player = player(who)),
        EndVote::ShowRoles => msg!("avalon-voted-shown", player = player(who)),
        _ => unworded(),
    };
    let count = msg!("avalon-end-count", votes = votes, needed = needed);
    let is_first = votes == 1 && vote != EndVote::PlayOn;
    Card::from(md!("{} {}", news, count))
        .buttons(end_buttons(number).into_iter().filter(|_| is_first))
}

pub(super) fn closed(number: u32, why: AvalonClosure) -> Card {
    let news = match why {
        AvalonClosure::IdleLobby => return msg!("avalon-closed-idle").into(),
        AvalonClosure::Abandoned => return msg!("avalon-closed-abandoned").into(),
        AvalonClosure::Vote => msg!("avalon-closed-by-vote"),
        _ => unworded(),
    };
    Card::from(news).buttons([rematch_button(number)])
}
