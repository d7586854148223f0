//! What a player's card says: `/season profile`, and a form for one's own.

use std::ops::RangeInclusive;

use showrunner::castlist::{CastlistId, MAX_NAME_CHARS};

use super::actions::{OwnProfile, castlist_button, profile_button};
use super::typed;
use crate::prelude::*;
use crate::zone::Zone;

pub(super) const AGES: RangeInclusive<u16> = 13..=130;

impl<P: Id, T: Id> Handler<P, T> for OwnProfile {
    fn access(&self) -> Access {
        Access::Anyone
    }

    fn form(&self, _: &Request<P>) -> Option<Form> {
        let line = |longest| TextInput::line(longest).optional().placeholder(msg!("profile-keeps"));
        matches!(self, Self::Ask).then(|| {
            Form::new(&Self::Save, msg!("profile-edit"))
                .text("pronouns", msg!("profile-pronouns"), Text::default(), line(MAX_NAME_CHARS))
                .text("age", msg!("profile-age"), Text::default(), line(3))
                .text("timezone", msg!("profile-timezone"), msg!("profile-timezone-help"), line(40))
        })
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        Ok(Reply::Private(edit(cx, cx.user, false).await?))
    }
}

/// Changes only what its options name. With none, it only looks.
pub(super) async fn run<P: Id, T: Id>(cx: &Context<'_, P, T>, who: &P) -> Result<Card, Fault> {
    if who != cx.user {
        cx.require_host()?;
    }
    edit(cx, who, cx.command()?.optional("clear")?.unwrap_or(false)).await
}

enum Change<V> {
    Keep,
    Set(Option<V>),
}

/// A `-` drops the fact, and so does `clears` if nothing was typed.
fn change<P: Id, T: Id, V>(
    cx: &Context<'_, P, T>,
    name: &str,
    clears: bool,
    read: impl Fn(&str) -> Result<V, Fault>,
) -> Result<Change<V>, Fault> {
    Ok(match typed::text(cx, name)?.as_deref() {
        None if !clears => Change::Keep,
        None | Some("-") => Change::Set(None),
        Some(text) => Change::Set(Some(read(text)?)),
    })
}

fn age(text: &str) -> Result<u16, Fault> {
    let refusal =
        || Fault::Refused(msg!("profile-bad-age", least = AGES.start(), most = AGES.end()));
    text.parse().ok().filter(|age| AGES.contains(age)).ok_or_else(refusal)
}

async fn edit<P: Id, T: Id>(cx: &Context<'_, P, T>, who: &P, clears: bool) -> Result<Card, Fault> {
    let pronouns = change(cx, "pronouns", clears, |text| Ok(text.to_owned()))?;
    let (age, zone) =
        (change(cx, "age", clears, age)?, change(cx, "timezone", clears, Zone::read)?);

    let mut text = msg!("season-profile-shown", player = player(who));
    if !matches!((&pronouns, &age, &zone), (Change::Keep, Change::Keep, Change::Keep)) {
        let edit = cx.show.edit_castlists(cx.guild, |castlists| {
            castlists.edit_profile(who.clone(), |mut profile| {
                if let Change::Set(pronouns) = &pronouns {
                    profile.pronouns.clone_from(pronouns);
                }
                if let Change::Set(age) = age {
                    profile.age = age;
                }
                match &zone {
                    Change::Keep => {}
                    Change::Set(None) => {
                        (profile.time_zone, profile.utc_offset_minutes) = (None, None);
                    }
                    Change::Set(Some(zone)) => zone.set_on(&mut profile, cx.show.now()),
                }
                profile
            })
        });
        edit.await?;
        text = msg!("season-profile-set", player = player(who));
    }
    let profile = cx.show.castlists(cx.guild).await?.profile(who).cloned().unwrap_or_default();
    let or_unset = |fact: Option<Text>| fact.unwrap_or_else(|| Text::literal("—"));
    text.push_line(&msg!(
        "season-profile-facts",
        timezone = or_unset(Zone::of(&profile).map(|zone| zone.name())),
        pronouns = or_unset(profile.pronouns.map(|it| it.to_text())),
        age = or_unset(profile.age.map(|it| it.to_text())),
    ));
    let own = (who == cx.user).then(profile_button);
    Ok(Card::from(text).buttons([castlist_button(&CastlistId::active())].into_iter().chain(own)))
}
