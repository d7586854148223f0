//! A player's clicks during a game.

use futures_util::future::join_all;
use showrunner::AvalonId;
use showrunner::avalon::{Card as QuestCard, Move, MoveError, Prompt, Vote};

use super::actions::{At, Play};
use super::{board, seat};
use crate::prelude::*;

impl<P: Id, T: Id> Handler<P, T> for Play<P> {
    fn access(&self) -> Access {
        Access::Anyone
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let card = match self {
            Self::Role(number) => {
                let view = cx.show.avalon_seat(cx.guild, &id(cx, number), cx.user).await?;
                let finding = view.finding.as_ref().map(seat::finding).unwrap_or_default();
                seat::role_card(cx.channel, &view.role).text(finding)
            }
            Self::Choose(at) => chooser(cx, at).await?,
            Self::Aim(at) => {
                let (Prompt::Assassinate(_), _) = prompt(cx, at).await? else {
                    return Err(Fault::Malformed);
                };
                let target: P = cx.value()?;
                let question = Card::from(msg!("avalon-strike-question", target = player(&target)));
                let strike = Button::new(&Self::Strike(at, target), msg!("avalon-strike"));
                question.buttons([strike.danger()])
            }
            Self::Propose(at) => play(cx, at, Move::Propose(cx.values()?)).await?,
            Self::Vote(at, vote) => play(cx, at, Move::Vote(vote)).await?,
            Self::Quest(at, card) => play(cx, at, Move::Quest(card)).await?,
            Self::Inspect(at) => play(cx, at, Move::Inspect(cx.value()?)).await?,
            Self::Strike(at, target) => play(cx, at, Move::Assassinate(target)).await?,
        };
        Ok(Reply::Private(card))
    }
}

fn id<P: Id, T: Id>(cx: &Context<'_, P, T>, number: u32) -> AvalonId {
    AvalonId::new(cx.channel.clone(), number)
}

async fn play<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    At(number, step): At,
    action: Move<P>,
) -> Result<Card, Fault> {
    let view = cx.show.play_avalon(cx.guild, &id(cx, number), cx.user, step, &action).await?;
    let mut text = match (action, &view.finding) {
        (Move::Vote(Vote::Approve), _) => msg!("avalon-you-approved"),
        (Move::Vote(Vote::Reject), _) => msg!("avalon-you-rejected"),
        (Move::Quest(QuestCard::Success), _) => msg!("avalon-you-played-success"),
        (Move::Quest(QuestCard::Fail), _) => msg!("avalon-you-played-fail"),
        (Move::Propose(_), _) => msg!("avalon-you-proposed"),
        (Move::Inspect(_), Some(finding)) => seat::finding(finding),
        (Move::Inspect(_) | Move::Assassinate(_), _) => msg!("avalon-you-chose"),
        _ => unworded(),
    };
    if view.public.step == step {
        text.push_line(&board::waiting(&view.public.phase));
    }
    Ok(text.into())
}

/// What this member may do at a step, and the players in seating order.
async fn prompt<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    at: At,
) -> Result<(Prompt<P>, Vec<P>), Fault> {
    let view = cx.show.avalon_seat(cx.guild, &id(cx, at.0), cx.user).await?;
    if view.public.step != at.1 {
        return Err(Fault::Stale);
    }
    Ok((view.prompt.ok_or(MoveError::<P>::NotYourMove)?, view.public.players))
}

async fn chooser<P: Id, T: Id>(cx: &Context<'_, P, T>, at: At) -> Result<Card, Fault> {
    let (prompt, seating) = prompt(cx, at).await?;
    let (action, question, size, candidates): (Play<P>, _, _, _) = match prompt {
        Prompt::Propose(size) => {
            (Play::Propose(at), msg!("avalon-choose-players", count = size), size, seating.clone())
        }
        Prompt::Inspect(players) => (Play::Inspect(at), msg!("avalon-choose-to-see"), 1, players),
        Prompt::Assassinate(players) => (Play::Aim(at), msg!("avalon-choose-merlin"), 1, players),
        // These have buttons of their own, and none that opens a list.
        Prompt::Vote | Prompt::Quest(_) => return Err(Fault::Malformed),
        _ => return Ok(unworded().into()),
    };
    let offered = (1..).zip(seating).filter(|(_, id)| candidates.contains(id));
    let choices = join_all(offered.map(|(seat, id)| choice(cx, seat, id))).await;
    let select = Select::of(choices).placeholder(msg!("avalon-players")).pick(size, size);
    Ok(Card::from(question).select(&action, select))
}

/// An option cannot hold a mention. Its seat's number tells apart members who share a name, and
/// stands alone for one who has left: a name is not worth stopping the game for.
async fn choice<P: Id, T: Id>(cx: &Context<'_, P, T>, seat: usize, id: P) -> Choice {
    let name = cx.name_of(&id).await;
    let name = name.map_or_else(|| msg!("avalon-name-unknown"), |name| name.to_text());
    Choice::new(id, md!("{}. {}", seat, name))
}
