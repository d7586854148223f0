//! The subcommands that make a season's tribes, and start the next season.

use showrunner::castlist::{ArchiveName, CastlistId};
use showrunner::{EditReport, EditRequest, Error, SeasonEdit, SeasonRevision};

use super::actions::{Editing, Season, castlist_button, setup_button};
use super::editing::{offer, with_winner_select};
use super::reports::sync_lines;
use crate::errors::season_name;
use crate::prelude::*;

const LIST_ROOM: usize = 1000;

pub(super) fn undoable(text: Text, revision: SeasonRevision) -> Card {
    let undo = Button::new(&Editing::Undo(revision), msg!("edit-undo"));
    Card::from(text).buttons([castlist_button(&CastlistId::active()), undo])
}

/// For the edits that nothing public can follow.
async fn apply<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    edit: SeasonEdit<P, T>,
) -> Result<EditReport<P, T>, Fault> {
    Ok(cx.show.edit_season(cx.guild, &EditRequest::new(cx.user.clone(), edit)).await?)
}

/// Says who is on the tribe, and whom else that moved or passed over.
pub(super) async fn bring_into_play<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    tribe: &T,
    emoji: Option<String>,
) -> Result<(Text, SeasonRevision), Fault> {
    // The role that everyone holds has its guild's id.
    if cx.show.has_roles() && tribe.to_string() == cx.guild.as_str() {
        return Err(Fault::Refused(msg!("season-everyone-no-tribe")));
    }
    let report = apply(cx, SeasonEdit::AddTribe(tribe.clone(), emoji)).await?;
    if !cx.show.has_roles() {
        return Ok((msg!("season-tribe-named", tribe = role(tribe)), report.revision));
    }
    let joined: Vec<_> = report.sync.placed.iter().filter(|(_, to)| to == tribe).collect();
    let mut text = msg!("season-tribe-added", tribe = role(tribe), count = joined.len());
    text.push_line(&Text::list(joined.iter().map(|(who, _)| player(who)), " ", LIST_ROOM));
    text.push_line(&sync_lines(&report.sync, Some(tribe)));
    Ok((text, report.revision))
}

pub(super) async fn add_tribe<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    tribe: &T,
) -> Result<Card, Fault> {
    let (text, revision) = bring_into_play(cx, tribe, cx.command()?.optional("emoji")?).await?;
    Ok(undoable(text, revision))
}

pub(super) async fn remove_tribe<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    tribe: &T,
) -> Result<Card, Fault> {
    let before = cx.show.castlists(cx.guild).await?;
    let members: Vec<P> = before.lineup().members(tribe).cloned().collect();
    let revision = apply(cx, SeasonEdit::RemoveTribe(tribe.clone())).await?.revision;
    let text = msg!("season-tribe-removed", tribe = role(tribe), count = members.len());
    let text =
        if cx.show.has_roles() { md!("{} {}", text, msg!("season-role-kept")) } else { text };
    if members.is_empty() {
        return Ok(undoable(text, revision));
    }
    let strike = offer(cx, revision, SeasonEdit::Remove(members), msg!("edit-take-them-out"));
    Ok(undoable(text, revision).text(msg!("edit-never-played")).buttons([strike.await?]))
}

pub(super) async fn ask_to_end<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let question = msg!("season-end-question", season = season_name(castlists.season().name()));
    let next = Season::<P, T>::NameNext(castlists.seasons().count());
    let mut card = Card::from(question);
    if castlists.lineup().players_left() > 0 && castlists.season().winners().is_empty() {
        card = with_winner_select::<P>(card.text(msg!("season-undecided")));
    }
    Ok(card.buttons([Button::new(&next, msg!("season-start-next")).danger()]))
}

pub(super) async fn start_next<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    seasons: usize,
) -> Result<Card, Fault> {
    let name: String = cx.field("name")?;
    let castlists = cx.show.castlists(cx.guild).await?;
    let ending = seasons.checked_sub(1).and_then(|last| castlists.seasons().nth(last));
    let ending = ending.ok_or(Fault::Stale)?;
    let archive = final_tribes(cx, ending.name()).await?;
    match cx.show.end_season(cx.guild, ending.id(), &name, &archive, cx.user).await {
        Ok(_) => Ok(Card::from(msg!("season-begun", season = name))
            .buttons([setup_button::<T>().primary()])),
        Err(Error::StaleSeason) => Err(Fault::Stale),
        #[cfg(feature = "swap")]
        Err(Error::Swap(showrunner::SwapError::Busy { number, .. })) => {
            Err(Fault::Refused(msg!("season-swap-under-way", swap = number)))
        }
        Err(error) => Err(error.into()),
    }
}

/// The name of a season's last archive. It is stored, so it is in the guild's language, and the
/// season's name gives way if both do not fit.
async fn final_tribes<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    season: &str,
) -> Result<ArchiveName, Fault> {
    let named = |season: &str| msg!("season-final-tribes", season = season);
    let cut = |text: String, room| text.chars().take(room).collect::<String>();
    let rest = cx.guild_words(&named("")).await?.chars().count();
    let season = cx.guild_words(&season_name(season)).await?;
    let name = named(&cut(season, ArchiveName::MAX_CHARS.saturating_sub(rest)));
    Ok(ArchiveName::new(cut(cx.guild_words(&name).await?, ArchiveName::MAX_CHARS))?)
}
