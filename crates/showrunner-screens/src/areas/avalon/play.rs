//! A player's clicks during a game.

use showrunner::avalon::{
    Card as QuestCard, Move, MoveError, Phase, Prompt, PublicView, SeatView, Token, Vote,
};

use super::access::{id, numbered};
use super::actions::{At, Play};
use super::names::Names;
use super::picker::Picker;
use super::{board, seat, strike};
use crate::prelude::*;

impl<P: Id, T: Id> Handler<P, T> for Play<P> {
    fn access(&self) -> Access {
        Access::Anyone
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let card = match self {
            Self::Role(number) => {
                let view = cx.show.avalon_seat(cx.guild, &id(cx, number), cx.user).await?;
                let memory = seat::memory(&view.findings, &view.turned_cards);
                named(cx, seat::role_card(cx.channel, &view.role).text(memory)).await
            }
            Self::Choose(at) => chooser(cx, at).await?,
            Self::Aim(at) => {
                let (Prompt::Assassinate(_), _) = prompt(cx, at).await? else {
                    return Err(Fault::Malformed);
                };
                let target: P = cx.value()?;
                let question = msg!("avalon-strike-question", target = player(&target));
                named(cx, strike::confirm(question, &Self::Strike(at, target))).await
            }
            Self::AimAt(at, target) => {
                let (Prompt::Strike { .. }, view) = prompt(cx, at).await? else {
                    return Err(Fault::Malformed);
                };
                let chosen: Vec<P> = cx.values()?;
                if chosen.len() != target.players() {
                    return Err(MoveError::<P>::WrongNumberNamed(target).into());
                }
                let seats =
                    chosen.iter().map(|id| seat_of(&view.players, id)).collect::<Result<_, _>>()?;
                let question = strike::question(target, &chosen);
                named(cx, strike::confirm(question, &Self::Attempt(at, target, seats))).await
            }
            Self::Suspect(at, role) => {
                let (Prompt::Unmask { .. }, view) = prompt(cx, at).await? else {
                    return Err(Fault::Malformed);
                };
                let chosen: P = cx.value()?;
                let question =
                    msg!("avalon-unmask-question", player = player(&chosen), role = role);
                let action = Self::Unmask(at, role, seat_of(&view.players, &chosen)?);
                named(cx, strike::confirm(question, &action)).await
            }
            Self::Attempt(at, target, seats) => {
                let seating = prompt(cx, at).await?.1.players;
                let named: Option<_> =
                    seats.iter().map(|&seat| seating.get(seat).cloned()).collect();
                play(cx, at, Move::Strike(target, named.ok_or(Fault::Malformed)?)).await?
            }
            Self::Unmask(at, role, seat) => {
                let named = prompt(cx, at).await?.1.players.get(seat).cloned();
                play(cx, at, Move::Unmask(named.ok_or(Fault::Malformed)?, role)).await?
            }
            Self::Give(at) => play(cx, at, Move::GiveExcalibur(cx.value()?)).await?,
            Self::Turn(at) => play(cx, at, Move::UseExcalibur(Some(cx.value()?))).await?,
            Self::Pass(at) => play(cx, at, Move::UseExcalibur(None)).await?,
            Self::Guess(at) => play(cx, at, Move::Guess(Some(cx.value()?))).await?,
            Self::Skip(at) => play(cx, at, Move::Guess(None)).await?,
            Self::Propose(at) => play(cx, at, Move::Propose(cx.values()?)).await?,
            Self::Vote(at, vote) => play(cx, at, Move::Vote(vote)).await?,
            Self::Quest(at, card) => play(cx, at, Move::Quest(card)).await?,
            Self::Inspect(at) => play(cx, at, Move::Inspect(cx.value()?)).await?,
            Self::Strike(at, target) => play(cx, at, Move::Assassinate(target)).await?,
        };
        Ok(Reply::Private(card))
    }
}

/// `card` with its players' names. A move may have been made, so a store that fails costs only those.
async fn named<P: Id, T: Id>(cx: &Context<'_, P, T>, card: Card) -> Card {
    match cx.show.avalon_table(cx.guild, cx.channel).await {
        Ok(Some(table)) => Names::at(cx, &table).await.add_to(card),
        Ok(None) | Err(_) => card,
    }
}

fn seat_of<P: Id>(seating: &[P], id: &P) -> Result<usize, MoveError<P>> {
    seating
        .iter()
        .position(|seated| seated == id)
        .ok_or_else(|| MoveError::UnknownPlayer(id.clone()))
}

async fn play<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    At(number, step): At,
    action: Move<P>,
) -> Result<Card, Fault> {
    let view = cx.show.play_avalon(cx.guild, &id(cx, number), cx.user, step, &action).await?;
    let mut card = Card::from(receipt(&action, &view).unwrap_or_else(|| msg!("avalon-you-chose")));
    // Votes and cards are most of the clicks, and their receipts name nobody.
    if !matches!(action, Move::Vote(_) | Move::Quest(_)) {
        card = named(cx, card).await;
    }
    if view.public.step == step {
        card = card.text(board::waiting(&view.public.phase));
    }
    Ok(card)
}

/// What the mover is told, if there is more to say than that the move was made.
#[expect(
    clippy::wildcard_enum_match_arm,
    reason = "it cannot see that every vote and card has an arm"
)]
fn receipt<P: Id>(action: &Move<P>, view: &SeatView<P>) -> Option<Text> {
    Some(match action {
        Move::Vote(Vote::Approve) => msg!("avalon-you-approved"),
        Move::Vote(Vote::Reject) => msg!("avalon-you-rejected"),
        Move::Quest(QuestCard::Success) => msg!("avalon-you-played-success"),
        Move::Quest(QuestCard::Fail) => msg!("avalon-you-played-fail"),
        Move::Propose(_) => msg!("avalon-you-proposed"),
        // The Sire shows his holder nothing, so their last finding would be an older one.
        Move::Inspect(_) if view.public.inspections.last()?.token == Token::SireOfTheSea => {
            return None;
        }
        Move::Inspect(_) => seat::finding(view.findings.last()?),
        Move::UseExcalibur(Some(_)) => seat::turned(view.turned_cards.last()?),
        Move::Guess(Some(named)) => msg!("avalon-you-guessed", player = player(named)),
        Move::Guess(None) => msg!("avalon-you-skipped"),
        Move::Assassinate(_)
        | Move::Strike(..)
        | Move::Unmask(..)
        | Move::GiveExcalibur(_)
        | Move::UseExcalibur(None) => return None,
        _ => unworded(),
    })
}

/// What this member may do at a step, and what everyone knows.
async fn prompt<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    at: At,
) -> Result<(Prompt<P>, PublicView<P>), Fault> {
    let view = cx.show.avalon_seat(cx.guild, &id(cx, at.0), cx.user).await?;
    if view.public.step != at.1 {
        return Err(Fault::Stale);
    }
    Ok((view.prompt.ok_or(MoveError::<P>::NotYourMove)?, view.public))
}

async fn chooser<P: Id, T: Id>(cx: &Context<'_, P, T>, at: At) -> Result<Card, Fault> {
    let (prompt, PublicView { players: seating, phase, .. }) = prompt(cx, at).await?;
    let table = &numbered(cx, at.0).await?;
    let (action, question, size, candidates): (Play<P>, _, _, _) = match prompt {
        Prompt::Propose(size) => {
            (Play::Propose(at), msg!("avalon-choose-players", count = size), size, seating)
        }
        Prompt::Inspect(players)
            if matches!(phase, Phase::Lady { token: Token::SireOfTheSea, .. }) =>
        {
            (Play::Inspect(at), msg!("avalon-choose-to-show"), 1, players)
        }
        Prompt::Inspect(players) => (Play::Inspect(at), msg!("avalon-choose-to-see"), 1, players),
        Prompt::Assassinate(players) => (Play::Aim(at), msg!("avalon-choose-merlin"), 1, players),
        Prompt::GiveExcalibur(players) => {
            (Play::Give(at), msg!("avalon-choose-holder"), 1, players)
        }
        Prompt::UseExcalibur(players) => (Play::Turn(at), msg!("avalon-choose-card"), 1, players),
        Prompt::Guess(players) => (Play::Guess(at), msg!("avalon-choose-merlin"), 1, players),
        Prompt::Strike { targets, candidates, .. } => {
            return Ok(strike::targets(at, &targets, &Picker::new(cx, table, &candidates).await));
        }
        Prompt::Unmask { candidates, roles, .. } => {
            return Ok(strike::roles(at, &roles, &Picker::new(cx, table, &candidates).await));
        }
        // These have buttons of their own, and none that opens a list.
        Prompt::Vote | Prompt::Quest(_) => return Err(Fault::Malformed),
        _ => return Ok(unworded().into()),
    };
    let picker = Picker::new(cx, table, &candidates).await;
    Ok(Card::from(question).select(&action, picker.select(size)))
}
