//! The subcommands that change a season.

use showrunner::Error;
use showrunner::castlist::{ArchiveName, CastlistId, LeftOut};

use super::actions::{Season, castlist_button};
use super::names::ordinal;
use crate::errors::{left_out, season_name};
use crate::prelude::*;

const LIST_ROOM: usize = 1000;

fn done(text: Text) -> Card {
    Card::from(text).buttons([castlist_button(&CastlistId::active())])
}

/// `text` and then `sentence`, which a bot with no roles leaves out.
fn and_of_roles<P: Id, T: Id>(cx: &Context<'_, P, T>, text: Text, sentence: &Text) -> Text {
    if cx.show.has_roles() { md!("{} {}", text, sentence) } else { text }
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
    let report = cx.show.add_tribe(cx.guild, tribe, emoji.as_deref()).await?;

    let (joined, moved): (Vec<_>, Vec<_>) = report.placed.iter().partition(|(_, to)| to == tribe);
    let mut text = msg!("season-tribe-added", tribe = role(tribe), count = joined.len());
    text.push_line(&Text::list(joined.iter().map(|(who, _)| player(who)), " ", LIST_ROOM));
    let moved =
        moved.iter().map(|(who, to)| msg!("season-moved", player = player(who), tribe = role(to)));
    let unplaced = report.unplaced.iter().map(|who| msg!("season-unplaced", player = player(who)));
    // Eliminated players often keep their role, which is no news.
    let skipped = report.left_out.iter().filter(|(_, why)| *why != LeftOut::Eliminated);
    let skipped =
        skipped.map(|(who, why)| msg!("season-skipped", why = left_out(player(who), why)));
    let rest = skipped.chain(moved).chain(unplaced).map(|line| md!("- {}", line));
    text.push_line(&Text::list(rest, "\n", 2 * LIST_ROOM));
    Ok(done(text))
}

pub(super) async fn name_tribe<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    tribe: &T,
) -> Result<Card, Fault> {
    let emoji: Option<String> = cx.command()?.optional("emoji")?;
    cx.show.add_tribe(cx.guild, tribe, emoji.as_deref()).await?;
    Ok(done(msg!("season-tribe-named", tribe = role(tribe))))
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
    let removal = cx.show.edit_castlists(cx.guild, |castlists| {
        let members = castlists.lineup().members(tribe).count();
        castlists.remove_tribe(&CastlistId::active(), tribe.clone()).map(|()| members)
    });
    let count = removal.await?;
    let text = msg!("season-tribe-removed", tribe = role(tribe), count = count);
    Ok(done(and_of_roles(cx, text, &msg!("season-role-kept"))))
}

pub(super) async fn eliminate<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    who: &P,
) -> Result<Card, Fault> {
    let elimination = cx.show.edit_castlists(cx.guild, |castlists| {
        castlists.eliminate([who.clone()])?;
        Ok((castlists.season().placement(who), castlists.lineup().players_left()))
    });
    let (placement, left) = elimination.await?;
    let text = match placement.map(ordinal) {
        Some(place) => {
            msg!("season-out-in-place", player = player(who), place = place, count = left)
        }
        None => msg!("season-out", player = player(who), count = left),
    };
    Ok(done(and_of_roles(cx, text, &msg!("season-roles-kept"))))
}

pub(super) async fn bring_back<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    who: &P,
) -> Result<Card, Fault> {
    cx.show.edit_castlists(cx.guild, |castlists| castlists.bring_back(who.clone())).await?;
    Ok(done(msg!("season-brought-back", player = player(who))))
}

pub(super) async fn begin_episode<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    number: u32,
) -> Result<Card, Fault> {
    cx.show.edit_castlists(cx.guild, |castlists| castlists.begin_episode(number)).await?;
    Ok(done(msg!("season-episode-begun", episode = number)))
}

/// Reads `-5`, `+5:30` or `UTC+1`.
fn offset_minutes(text: &str) -> Option<i16> {
    let text = text.trim().to_ascii_uppercase();
    let text = text.trim_start_matches("UTC").trim_start_matches("GMT").trim();
    let (hours, minutes) = text.split_once(':').unwrap_or((text, "0"));
    let hours = if hours.is_empty() { 0 } else { hours.parse::<i8>().ok()? };
    let minutes = minutes.parse::<u8>().ok().filter(|&minutes| minutes < 60)?;
    let size = i16::from(hours).abs() * 60 + i16::from(minutes);
    Some(if text.starts_with('-') { -size } else { size })
}

pub(super) async fn set_profile<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    who: &P,
) -> Result<Card, Fault> {
    if who != cx.user {
        cx.require_host()?;
    }
    let command = cx.command()?;
    let (pronouns, age): (Option<String>, _) =
        (command.optional("pronouns")?, command.optional("age")?);
    let unreadable = || Fault::Refused(msg!("season-bad-timezone"));
    let timezone: Option<String> = command.optional("timezone")?;
    let offset = timezone.map(|text| offset_minutes(&text).ok_or_else(unreadable)).transpose()?;
    let clears = pronouns.is_none() && age.is_none() && offset.is_none();
    let edit = cx.show.edit_castlists(cx.guild, |castlists| {
        let mut profile = castlists.profile(who).cloned().unwrap_or_default();
        profile.pronouns = pronouns.clone().or(profile.pronouns.filter(|_| !clears));
        profile.age = age.or(profile.age.filter(|_| !clears));
        profile.utc_offset_minutes = offset.or(profile.utc_offset_minutes.filter(|_| !clears));
        castlists.set_profile(who.clone(), profile)
    });
    edit.await?;
    Ok(done(if clears {
        msg!("season-profile-cleared", player = player(who))
    } else {
        msg!("season-profile-set", player = player(who))
    }))
}

pub(super) async fn ask_to_end<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let question = msg!("season-end-question", season = season_name(castlists.season().name()));
    let next = Season::<P, T>::NameNext(castlists.seasons().count());
    Ok(Card::from(question).buttons([Button::new(&next, msg!("season-start-next")).danger()]))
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
