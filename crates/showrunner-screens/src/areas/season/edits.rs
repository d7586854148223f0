//! The subcommands that make a season's tribes, and start the next season.

use showrunner::castlist::{ArchiveName, CastlistId};
use showrunner::{EditReport, EditRequest, Error, SeasonEdit, SeasonRevision};

use super::actions::{Editing, Season, castlist_button};
use super::editing::{offer, with_winner_select};
use super::reports::sync_lines;
use crate::errors::season_name;
use crate::prelude::*;

const LIST_ROOM: usize = 1000;

fn done(text: Text) -> Card {
    Card::from(text).buttons([castlist_button(&CastlistId::active())])
}

fn undoable(text: Text, revision: SeasonRevision) -> Card {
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

pub(super) async fn add_tribe<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    tribe: &T,
) -> Result<Card, Fault> {
    // The role that everyone holds has its guild's id.
    if cx.show.has_roles() && tribe.to_string() == cx.guild.as_str() {
        return Err(Fault::Refused(msg!("season-everyone-no-tribe")));
    }
    let emoji: Option<String> = cx.command()?.optional("emoji")?;
    let report = apply(cx, SeasonEdit::AddTribe(tribe.clone(), emoji)).await?;

    let joined: Vec<_> = report.sync.placed.iter().filter(|(_, to)| to == tribe).collect();
    let mut text = msg!("season-tribe-added", tribe = role(tribe), count = joined.len());
    text.push_line(&Text::list(joined.iter().map(|(who, _)| player(who)), " ", LIST_ROOM));
    text.push_line(&sync_lines(&report.sync, Some(tribe)));
    Ok(undoable(text, report.revision))
}

pub(super) async fn name_tribe<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    tribe: &T,
) -> Result<Card, Fault> {
    let emoji: Option<String> = cx.command()?.optional("emoji")?;
    let revision = apply(cx, SeasonEdit::AddTribe(tribe.clone(), emoji)).await?.revision;
    Ok(undoable(msg!("season-tribe-named", tribe = role(tribe)), revision))
}

pub(super) async fn add_player<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    who: &P,
    tribe: &T,
) -> Result<Card, Fault> {
    // The front end knows only a name, which must not replace a fuller profile.
    let castlists = cx.show.castlists(cx.guild).await?;
    let is_named = castlists.profile(who).is_some_and(|it| it.name.is_some());
    seat(cx, who, cx.name_of(who).await.filter(|_| !is_named), tribe).await?;
    Ok(done(msg!("season-player-added", player = player(who), tribe = role(tribe))))
}

#[cfg(feature = "swap")]
async fn seat<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    who: &P,
    name: Option<String>,
    tribe: &T,
) -> Result<(), Fault> {
    let players = std::slice::from_ref(who);
    cx.check_roles_of(showrunner::RoleAction::Place(players, tribe)).await?;
    match name.map(|name| showrunner::GuildMember::new(who.clone(), name, [])) {
        Some(member) => Ok(cx.show.seat_player(cx.guild, &member, tribe).await?),
        None => Ok(cx.show.place_players(cx.guild, players, tribe).await?),
    }
}

/// Without swaps, no ceremony can be under way and no role is given, so it is a plain edit.
#[cfg(not(feature = "swap"))]
async fn seat<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    who: &P,
    name: Option<String>,
    tribe: &T,
) -> Result<(), Fault> {
    let edit = cx.show.edit_castlists(cx.guild, |castlists| {
        castlists.place(who.clone(), tribe.clone())?;
        name.as_ref().map_or(Ok(()), |name| castlists.edit_profile(who.clone(), |it| it.name(name)))
    });
    Ok(edit.await?)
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
        Ok(_) => Ok(msg!("season-begun", season = name).into()),
        Err(Error::StaleSeason) => Err(Fault::Stale),
        #[cfg(feature = "swap")]
        Err(Error::Swap(showrunner::SwapError::Busy { number, .. })) => {
            Err(Fault::Refused(msg!("season-swap-under-way", number = number)))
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
