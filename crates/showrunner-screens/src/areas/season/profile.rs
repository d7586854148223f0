//! `/season profile`: what a player's card says.

use showrunner::castlist::CastlistId;

use super::actions::castlist_button;
use super::castlist::utc_offset;
use crate::prelude::*;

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

/// Changes only what its options name. With none, it only looks.
pub(super) async fn run<P: Id, T: Id>(cx: &Context<'_, P, T>, who: &P) -> Result<Card, Fault> {
    if who != cx.user {
        cx.require_host()?;
    }
    let command = cx.command()?;
    let (pronouns, age): (Option<String>, _) =
        (command.optional("pronouns")?, command.optional("age")?);
    let unreadable = || Fault::Refused(msg!("season-bad-timezone"));
    let timezone: Option<String> = command.optional("timezone")?;
    let offset = timezone.map(|text| offset_minutes(&text).ok_or_else(unreadable)).transpose()?;
    let clears = command.optional("clear")?.unwrap_or(false);

    let mut text = msg!("season-profile-shown", player = player(who));
    if clears || pronouns.is_some() || age.is_some() || offset.is_some() {
        let edit = cx.show.edit_castlists(cx.guild, |castlists| {
            let mut profile = castlists.profile(who).cloned().unwrap_or_default();
            profile.pronouns = pronouns.clone().or(profile.pronouns.filter(|_| !clears));
            profile.age = age.or(profile.age.filter(|_| !clears));
            profile.utc_offset_minutes = offset.or(profile.utc_offset_minutes.filter(|_| !clears));
            castlists.set_profile(who.clone(), profile)
        });
        edit.await?;
        text = msg!("season-profile-set", player = player(who));
    }
    let profile = cx.show.castlists(cx.guild).await?.profile(who).cloned().unwrap_or_default();
    let or_unset = |fact: Option<Text>| fact.unwrap_or_else(|| Text::literal("—"));
    let zone = |minutes| msg!("season-profile-zone", offset = utc_offset(minutes));
    text.push_line(&msg!(
        "season-profile-facts",
        pronouns = or_unset(profile.pronouns.map(|it| it.to_text())),
        age = or_unset(profile.age.map(|it| it.to_text())),
        timezone = or_unset(profile.utc_offset_minutes.map(zone)),
    ));
    Ok(Card::from(text).buttons([castlist_button(&CastlistId::active())]))
}
