//! A player's clicks during a game.

use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use showrunner::AvalonId;
use showrunner::avalon::{Card as QuestCard, Move, MoveError, Prompt, Step, Vote};

use super::{board, seat};
use crate::UserId;
use crate::id::Snowflake;
use crate::rest::{Call, Member, Route};
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Choice, Markdown, Select, md};

/// A game's number, and the step that is answered.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(in crate::areas) struct At(pub(super) u32, pub(super) Step);

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(in crate::areas) enum Play {
    Role(u32),
    /// Opens the private list of players to choose from.
    Choose(At),
    Propose(At),
    Vote(At, Vote),
    Quest(At, QuestCard),
    Inspect(At),
    /// The assassin has picked a player, and is asked to confirm.
    Aim(At),
    Strike(At, UserId),
}

impl Action for Play {
    const AREA: &'static str = "avp";

    fn access(&self) -> Access {
        Access::Anyone
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let card = match self {
            Self::Role(number) => {
                let view = cx.show.avalon_seat(cx.guild, &id(cx, number), &cx.user).await?;
                let finding = view.finding.as_ref().map(seat::finding).unwrap_or_default();
                seat::role(cx.channel, &view.role).text(finding)
            }
            Self::Choose(at) => chooser(cx, at).await?,
            Self::Aim(at) => {
                let (Prompt::Assassinate(_), _) = prompt(cx, at).await? else {
                    return Err(Fault::Malformed);
                };
                let target: UserId = cx.value()?;
                Card::from(md!("Name {} as Merlin? That ends the game.", target))
                    .buttons([Button::new(&Self::Strike(at, target), "Strike").danger()])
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

fn id(cx: &Context<'_>, number: u32) -> AvalonId {
    AvalonId::new(cx.channel.clone(), number)
}

async fn play(cx: &Context<'_>, At(number, step): At, action: Move<UserId>) -> Result<Card, Fault> {
    let view = cx.show.play_avalon(cx.guild, &id(cx, number), &cx.user, step, &action).await?;
    let mut text = match (action, &view.finding) {
        (Move::Vote(Vote::Approve), _) => md!("You voted to approve."),
        (Move::Vote(Vote::Reject), _) => md!("You voted to reject."),
        (Move::Quest(QuestCard::Success), _) => md!("You played Success."),
        (Move::Quest(QuestCard::Fail), _) => md!("You played Fail."),
        (Move::Inspect(_), Some(finding)) => seat::finding(finding),
        (Move::Propose(_), _) => md!("Your team is proposed."),
        _ => md!("Your choice is made."),
    };
    if view.public.step == step {
        text.push_line(&board::waiting(&view.public.phase));
    }
    Ok(text.into())
}

/// What this member may do at a step, and the players in seating order.
async fn prompt(cx: &Context<'_>, at: At) -> Result<(Prompt<UserId>, Vec<UserId>), Fault> {
    let view = cx.show.avalon_seat(cx.guild, &id(cx, at.0), &cx.user).await?;
    if view.public.step != at.1 {
        return Err(Fault::Stale);
    }
    Ok((view.prompt.ok_or(MoveError::<UserId>::NotYourMove)?, view.public.players))
}

async fn chooser(cx: &Context<'_>, at: At) -> Result<Card, Fault> {
    let (prompt, seating) = prompt(cx, at).await?;
    let (action, question, size, candidates): (_, Markdown, _, _) = match prompt {
        Prompt::Propose(size) => (
            Play::Propose(at),
            md!("Choose {} players for the quest.", size),
            size,
            seating.clone(),
        ),
        Prompt::Inspect(players) => {
            (Play::Inspect(at), md!("Whose side will you learn?"), 1, players)
        }
        Prompt::Assassinate(players) => (Play::Aim(at), md!("Who is Merlin?"), 1, players),
        _ => return Err(Fault::Malformed),
    };
    let offered = (1..).zip(seating).filter(|(_, player)| candidates.contains(player));
    let choices = join_all(offered.map(|(seat, player)| choice(cx, seat, player))).await;
    let select = Select::of(choices).placeholder("Players").pick(size, size);
    Ok(Card::from(question).select(&action, select))
}

/// An option cannot hold a mention. Its seat's number tells apart members who share a name, and
/// stands alone for one who has left: a name is not worth stopping the game for.
async fn choice(cx: &Context<'_>, seat: usize, user: UserId) -> Choice {
    let member: Option<Member> = match Snowflake::of(cx.guild) {
        Ok(guild) => cx.discord.fetch(&Call::new(Route::Member { guild, user })).await.ok(),
        Err(_) => None,
    };
    let name = member.as_ref().map_or("(name unknown)", Member::name);
    Choice::new(user, &format!("{seat}. {name}"))
}
