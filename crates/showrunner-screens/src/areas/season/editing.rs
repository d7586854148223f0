//! Asking before an edit, making it, and taking it back.

use showrunner::castlist::{CastlistId, Status};
use showrunner::{EditReport, EditRequest, SeasonEdit, SeasonRevision};

use super::actions::{Editing, castlist_button};
use super::{pending, reports};
use crate::prelude::*;

/// What a host was last asked about.
type Proposal<P, T> = (SeasonRevision, SeasonEdit<P, T>);

impl<P: Id, T: Id> Handler<P, T> for Editing {
    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let card = match self {
            Self::VoteOut => vote_out(cx, cx.values()?, None).await?,
            Self::Crown => ask(cx, SeasonEdit::Crown(vec![cx.values()?])).await?,
            Self::Begin(episode) => {
                if cx.show.castlists(cx.guild).await?.season().episode() >= episode {
                    return Err(Fault::Stale);
                }
                make(cx, SeasonEdit::Episode(episode)).await?
            }
            Self::AskToUndo => ask(cx, SeasonEdit::Undo).await?,
            Self::Undo(revision) => make_after(cx, SeasonEdit::Undo, Some(revision)).await?,
            Self::Switch(stamp) => {
                let edit = proposal(cx, stamp).await?.1;
                let to_jury = matches!(edit, SeasonEdit::VoteOut(_));
                let other = if to_jury { SeasonEdit::SendToJury } else { SeasonEdit::VoteOut };
                ask(cx, other(edit.players())).await?
            }
            Self::Confirm(stamp) | Self::Announce(stamp) => {
                let (revision, edit) = proposal(cx, stamp).await?;
                let mut request = request(cx, &edit).await.after(revision);
                if let Self::Announce(_) = self {
                    request = request.announce_in(cx.channel.clone());
                }
                result(cx, &edit, &cx.show.edit_season(cx.guild, &request).await?).await?
            }
        };
        Ok(cx.privately(card))
    }
}

async fn propose<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    proposal: Proposal<P, T>,
) -> Result<u64, Fault> {
    pending::keep(cx, "edit", &proposal).await
}

async fn proposal<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    stamp: u64,
) -> Result<Proposal<P, T>, Fault> {
    pending::recall(cx, "edit", stamp).await
}

/// A bot with no roles may be unable to list members, so its front end names those who join.
pub(super) async fn request<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    edit: &SeasonEdit<P, T>,
) -> EditRequest<P, T> {
    let mut request = EditRequest::new(cx.user.clone(), edit.clone());
    let joins =
        matches!(edit, SeasonEdit::Cast(_) | SeasonEdit::Seat(..) | SeasonEdit::Replace(..));
    if joins && !cx.show.has_roles() {
        for who in edit.players() {
            if let Some(name) = cx.name_of(&who).await {
                request = request.naming(who, name);
            }
        }
    }
    request
}

/// Unless the host says, players join the jury once it has begun.
pub(super) async fn vote_out<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    players: Vec<P>,
    is_jury: Option<bool>,
) -> Result<Card, Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let is_out = |who| castlists.lineup().status(who) == Some(Status::Eliminated);
    let edit = match (&players[..], is_jury) {
        ([], _) => return Err(Fault::Malformed),
        ([who], Some(is_jury)) if is_out(who) => SeasonEdit::Juror(who.clone(), is_jury),
        _ if is_jury.unwrap_or(castlists.season().jury().next().is_some()) => {
            SeasonEdit::SendToJury(players.clone())
        }
        _ => SeasonEdit::VoteOut(players.clone()),
    };
    ask(cx, edit).await
}

/// Says what `edit` would do, and waits for the host.
pub(super) async fn ask<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    edit: SeasonEdit<P, T>,
) -> Result<Card, Fault> {
    let request = request(cx, &edit).await;
    question(cx, edit, &cx.show.preview_edit(cx.guild, &request).await?).await
}

/// Makes `edit` at once, unless something public would follow. Then it asks.
pub(super) async fn make<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    edit: SeasonEdit<P, T>,
) -> Result<Card, Fault> {
    make_after(cx, edit, None).await
}

async fn make_after<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    edit: SeasonEdit<P, T>,
    revision: Option<SeasonRevision>,
) -> Result<Card, Fault> {
    match attempt(cx, &edit, revision).await? {
        Attempt::Asked(question) => Ok(question),
        Attempt::Made(report) => result(cx, &edit, &report).await,
    }
}

pub(super) enum Attempt<P, T> {
    /// Something public would follow, so nothing was done.
    Asked(Card),
    Made(Box<EditReport<P, T>>),
}

pub(super) async fn attempt<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    edit: &SeasonEdit<P, T>,
    revision: Option<SeasonRevision>,
) -> Result<Attempt<P, T>, Fault> {
    let request = revision.into_iter().fold(request(cx, edit).await, EditRequest::after);
    let preview = cx.show.preview_edit(cx.guild, &request).await?;
    if preview.channel.is_some() || !preview.sets_off.is_empty() {
        return Ok(Attempt::Asked(question(cx, edit.clone(), &preview).await?));
    }
    let report = cx.show.edit_season(cx.guild, &request.after(preview.revision)).await?;
    Ok(Attempt::Made(Box::new(report)))
}

async fn question<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    edit: SeasonEdit<P, T>,
    preview: &EditReport<P, T>,
) -> Result<Card, Fault> {
    let stamp = propose(cx, (preview.revision, edit.clone())).await?;
    let is_undo = edit == SeasonEdit::Undo;
    let label = if is_undo { msg!("edit-confirm-undo") } else { msg!("edit-confirm") };
    let confirm = Button::new(&Editing::Confirm(stamp), label);
    let mut buttons =
        vec![if preview.sets_off.is_empty() { confirm.primary() } else { confirm.danger() }];
    if preview.event.is_some() && !is_undo {
        buttons.push(Button::new(&Editing::Announce(stamp), msg!("edit-announce")));
    }
    if let SeasonEdit::VoteOut(_) = edit {
        buttons.push(Button::new(&Editing::Switch(stamp), msg!("edit-as-jury")));
    } else if let SeasonEdit::SendToJury(_) = edit {
        buttons.push(Button::new(&Editing::Switch(stamp), msg!("edit-as-pre-jury")));
    }
    Ok(Card::from(reports::question(&edit, preview)).buttons(buttons))
}

/// What was done, and what a host is likely to want next.
async fn result<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    edit: &SeasonEdit<P, T>,
    report: &EditReport<P, T>,
) -> Result<Card, Fault> {
    use SeasonEdit::{Eliminate, SendToJury, VoteOut};
    let season = report.castlists.season();
    let mut buttons = vec![castlist_button(&CastlistId::active())];
    if matches!(edit, VoteOut(_) | SendToJury(_) | Eliminate(_)) && season.winners().is_empty() {
        buttons.push(episode_button(season.episode()).primary());
    }
    // An edit that changed nothing is not the last one, and Undo would take back another.
    if cx.show.last_edit(cx.guild).await?.as_ref() == Some(edit) {
        buttons.push(Button::new(&Editing::Undo(report.revision), msg!("edit-undo")));
    }
    Ok(Card::from(reports::done(edit, report, cx.show.has_roles())).buttons(buttons))
}

/// A button that makes `edit`, for a screen that has said what it does.
pub(super) async fn offer<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    revision: SeasonRevision,
    edit: SeasonEdit<P, T>,
    label: Text,
) -> Result<Button, Fault> {
    Ok(Button::new(&Editing::Confirm(propose(cx, (revision, edit)).await?), label))
}

pub(super) fn episode_button(current: u32) -> Button {
    let next = current.saturating_add(1);
    Button::new(&Editing::Begin(next), msg!("edit-next-episode", episode = next))
}

pub(super) fn with_winner_select<P: Id>(card: Card) -> Card {
    let winners = Select::users::<P>(&[]).pick(1, usize::MAX);
    card.select(&Editing::Crown, winners.placeholder(msg!("edit-choose-winner")))
}
