//! The subcommands that change a season.

use showrunner::CurrentSwap;
use showrunner::castlist::{ArchiveName, CastlistId, LeftOut};

use super::{Season, Viewing, ordinal, players};
use crate::router::{Context, Fault};
use crate::ui::{Button, Card, Markdown, md};
use crate::{RoleId, UserId};

const LIST_ROOM: usize = 1000;

fn done(text: Markdown) -> Card {
    Card::from(text).buttons([Viewing::button(&CastlistId::active())])
}

pub(super) async fn add_tribe(cx: &Context<'_>, role: RoleId) -> Result<Card, Fault> {
    if role.to_string() == cx.guild.as_str() {
        return Err(Fault::Refused(md!(
            "Everyone cannot be a tribe: give its players a role first."
        )));
    }
    let emoji: Option<String> = cx.command()?.optional("emoji")?;
    let report = cx.show.add_tribe(cx.guild, &role, emoji.as_deref()).await?;

    let (joined, moved): (Vec<_>, Vec<_>) =
        report.placed.iter().partition(|(_, tribe)| *tribe == role);
    let mut text = md!("✅ {} is a tribe, with {}.", role, players(joined.len()));
    if !joined.is_empty() {
        text.push_line(&Markdown::list(joined.iter().map(|(player, _)| player), " ", LIST_ROOM));
    }
    let moved = moved
        .iter()
        .map(|(player, tribe)| md!("- {} is now on {}, whose role they hold.", player, tribe));
    let unplaced = report
        .unplaced
        .iter()
        .map(|player| md!("- {} holds no tribe's role, and is now on none.", player));
    // Eliminated players often keep their role, which is no news.
    let skipped = report.left_out.iter().filter(|(_, why)| *why != LeftOut::Eliminated);
    let skipped =
        skipped.map(|(player, why)| md!("- {} {}, so was left out.", player, why.to_string()));
    let rest = Markdown::list(skipped.chain(moved).chain(unplaced), "\n", 2 * LIST_ROOM);
    Ok(done(Markdown::join([text, rest].into_iter().filter(|part| !part.is_empty()), "\n")))
}

pub(super) async fn remove_tribe(cx: &Context<'_>, role: RoleId) -> Result<Card, Fault> {
    let removal = cx.show.edit_castlists(cx.guild, |castlists| {
        let members = castlists.lineup().members(&role).count();
        castlists.remove_tribe(&CastlistId::active(), role).map(|()| members)
    });
    let members = players(removal.await?);
    Ok(done(md!(
        "✅ {} is off the castlist, which leaves {} on no tribe. Nobody lost the role.",
        role,
        members
    )))
}

pub(super) async fn eliminate(cx: &Context<'_>, player: UserId) -> Result<Card, Fault> {
    let elimination = cx.show.edit_castlists(cx.guild, |castlists| {
        castlists.eliminate([player])?;
        Ok((castlists.season().placement(&player), castlists.lineup().players_left()))
    });
    let (placement, left) = elimination.await?;
    let place =
        placement.map(|placement| md!(" in {} place", ordinal(placement))).unwrap_or_default();
    Ok(done(md!(
        "✅ {} is out{}, with {} left. They keep their roles.",
        player,
        place,
        players(left)
    )))
}

pub(super) async fn bring_back(cx: &Context<'_>, player: UserId) -> Result<Card, Fault> {
    cx.show.edit_castlists(cx.guild, |castlists| castlists.bring_back(player)).await?;
    Ok(done(md!("✅ {} is back, on no tribe. Place them from `/castlists`, or swap.", player)))
}

pub(super) async fn begin_episode(cx: &Context<'_>, number: u32) -> Result<Card, Fault> {
    cx.show.edit_castlists(cx.guild, |castlists| castlists.begin_episode(number)).await?;
    Ok(done(md!("✅ It is episode {}.", number)))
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

pub(super) async fn set_profile(cx: &Context<'_>, player: UserId) -> Result<Card, Fault> {
    if player != cx.user {
        cx.require_host()?;
    }
    let command = cx.command()?;
    let (pronouns, age): (Option<String>, _) =
        (command.optional("pronouns")?, command.optional("age")?);
    let unreadable =
        || Fault::Refused(md!("Give the timezone as hours from UTC, such as -5 or +5:30."));
    let timezone: Option<String> = command.optional("timezone")?;
    let offset = timezone.map(|text| offset_minutes(&text).ok_or_else(unreadable)).transpose()?;
    let clears = pronouns.is_none() && age.is_none() && offset.is_none();
    let edit = cx.show.edit_castlists(cx.guild, |castlists| {
        let mut profile = castlists.profile(&player).cloned().unwrap_or_default();
        profile.pronouns = pronouns.clone().or(profile.pronouns.filter(|_| !clears));
        profile.age = age.or(profile.age.filter(|_| !clears));
        profile.utc_offset_minutes = offset.or(profile.utc_offset_minutes.filter(|_| !clears));
        castlists.set_profile(player, profile)
    });
    edit.await?;
    Ok(done(if clears {
        md!("✅ The card of {} no longer shows pronouns, an age or a timezone.", player)
    } else {
        md!("✅ The card of {} is up to date.", player)
    }))
}

pub(super) async fn ask_to_end(cx: &Context<'_>) -> Result<Card, Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let question = md!(
        "## End {}?\nIts tribes are archived, its history and placements are kept, and the active \
         castlist starts empty. This cannot be undone.",
        castlists.season().name()
    );
    let next = Season::NameNext(castlists.seasons().count());
    Ok(Card::from(question).buttons([Button::new(&next, "Start a new season").danger()]))
}

pub(super) async fn start_next(cx: &Context<'_>, seasons: usize) -> Result<Card, Fault> {
    let (name, now): (String, _) = (cx.field("name")?, cx.show.now());
    if let Some(CurrentSwap { number, .. }) = cx.show.current_swap(cx.guild).await? {
        return Err(Fault::Refused(md!(
            "Swap {} is under way: finish or cancel it first.",
            number
        )));
    }
    let ending = cx.show.castlists(cx.guild).await?;
    let ending: String = ending.season().name().chars().take(ArchiveName::MAX_CHARS - 14).collect();
    let archive = ArchiveName::new(format!("{ending}: Final Tribes"))?;
    let start = cx.show.edit_castlists(cx.guild, |castlists| {
        let is_current = castlists.seasons().count() == seasons;
        is_current.then(|| castlists.start_season(&name, &archive, cx.user, now)).transpose()
    });
    start.await?.ok_or(Fault::Stale)?;
    Ok(md!("✅ {} has begun. Make its tribes with `/season add-tribe`.", name).into())
}
