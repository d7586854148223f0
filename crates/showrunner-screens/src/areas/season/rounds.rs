//! The subcommands for a season's rounds and its end.

use showrunner::castlist::{Castlists, Season};
use showrunner::{Finish, SeasonEdit};

use super::actions::{Opening, setup_button};
use super::editing::{ask, make, vote_out};
use crate::errors::season_name;
use crate::prelude::*;

/// Each option of `/season roles`.
pub(super) const FINISHES: [(&str, Finish); 4] = [
    ("pre-jury", Finish::PreJury),
    ("jury", Finish::Jury),
    ("finalist", Finish::Finalist),
    ("winner", Finish::Winner),
];

/// The players who were given for any of these options.
fn given<P: Id>(command: &Invocation, options: &[&str]) -> Result<Vec<P>, Fault> {
    options.iter().filter_map(|option| command.optional(option).transpose()).collect()
}

pub(super) async fn vote_out_command<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let command = cx.command()?;
    let is_jury = match command.optional::<String>("as")?.as_deref() {
        None => None,
        Some("jury") => Some(true),
        Some("pre-jury") => Some(false),
        Some(_) => return Err(Fault::Malformed),
    };
    vote_out(cx, given(command, &["player", "second", "third"])?, is_jury).await
}

pub(super) async fn set_episode<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    episode: u32,
) -> Result<Card, Fault> {
    let current = cx.show.castlists(cx.guild).await?.season().episode();
    if episode >= current {
        return make(cx, SeasonEdit::Episode(episode)).await;
    }
    let warning = msg!("edit-episode-back", current = current, episode = episode);
    Ok(ask(cx, SeasonEdit::Episode(episode)).await?.headed(warning))
}

pub(super) async fn remove_player<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let leaving: P = cx.command()?.required("player")?;
    let edit = match cx.command()?.optional("replacement")? {
        Some(joining) => SeasonEdit::Replace(leaving, joining),
        None => SeasonEdit::Remove(vec![leaving]),
    };
    make(cx, edit).await
}

pub(super) async fn finale<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let command = cx.command()?;
    let ranks = [&["winner", "co-winner"][..], &["second"], &["third"]];
    let ranks = ranks.into_iter().map(|options| given(command, options));
    ask(cx, SeasonEdit::Crown(ranks.collect::<Result<_, _>>()?)).await
}

pub(super) async fn placement<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let (command, castlists) = (cx.command()?, cx.show.castlists(cx.guild).await?);
    let season = match command.optional::<String>("season")? {
        Some(name) => season_called(cx, &castlists, &name)?,
        None => castlists.season(),
    };
    let (who, place) = (command.required("player")?, command.optional("place")?);
    ask(cx, SeasonEdit::Place(season.id().clone(), who, place)).await
}

/// The latest with that name, or else the one with that number.
pub(super) fn season_called<'a, P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    castlists: &'a Castlists<P, T>,
    name: &str,
) -> Result<&'a Season<P, T>, Fault> {
    let wanted = name.trim().to_lowercase();
    let named = castlists.seasons().rev().find(|season| {
        let shown = cx.words(&season_name(season.name()));
        [season.name(), &shown].iter().any(|name| name.to_lowercase() == wanted)
    });
    let numbered = || castlists.seasons().nth(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    named.or_else(numbered).ok_or_else(|| {
        let seasons = castlists.seasons().rev().map(|season| season_name(season.name()));
        let seasons = Text::list(seasons, ", ", 1000);
        Fault::Refused(msg!("season-unknown-name", name = name, seasons = seasons))
    })
}

/// Changes the roles that were named, and shows them all.
pub(super) async fn roles<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let command = cx.command()?;
    check_fit(cx, &given(command, &FINISHES.map(|(option, _)| option))?).await?;
    let clears = command.optional("clear")?.unwrap_or(false);
    for (option, finish) in FINISHES {
        let chosen: Option<T> = command.optional(option)?;
        if clears || chosen.is_some() {
            cx.show.set_finish_role(cx.guild, finish, chosen.as_ref()).await?;
        }
    }
    roles_screen(cx).await
}

/// Gives each finish that has no role one of its own name.
pub(super) async fn make_roles<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let chosen = cx.show.finish_roles(cx.guild).await?;
    let names = [
        msg!("roles-pre-jury"),
        msg!("castlist-jury"),
        msg!("roles-finalist"),
        msg!("roles-winner"),
    ];
    for ((_, finish), name) in FINISHES.into_iter().zip(names) {
        if !chosen.contains_key(&finish) {
            let made =
                cx.show.make_role(cx.guild, cx.user, &cx.guild_words(&name).await?, None).await?;
            check_fit(cx, std::slice::from_ref(&made.id)).await?;
            cx.show.set_finish_role(cx.guild, finish, Some(&made.id)).await?;
        }
    }
    roles_screen(cx).await
}

async fn check_fit<P: Id, T: Id>(cx: &Context<'_, P, T>, chosen: &[T]) -> Result<(), Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let is_unfit =
        |it: &&T| it.to_string() == cx.guild.as_str() || castlists.lineup().tribes().contains(it);
    if let Some(unfit) = chosen.iter().find(is_unfit) {
        return Err(Fault::Refused(msg!("roles-unfit", role = role(unfit))));
    }
    cx.check_host_may_grant(chosen).await
}

pub(super) async fn roles_screen<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let roles = cx.show.finish_roles(cx.guild).await?;
    let [pre_jury, jury, finalist, winner] =
        FINISHES.map(|(_, finish)| roles.get(&finish).map_or_else(|| msg!("roles-none"), role));
    let text = msg!(
        "roles-chosen",
        pre_jury = pre_jury,
        jury = jury,
        finalist = finalist,
        winner = winner
    );
    let make = Button::new(&Opening::<T>::MakeFinishRoles, msg!("roles-make")).primary();
    let make = (roles.len() < FINISHES.len()).then_some(make);
    Ok(Card::from(text).buttons(make.into_iter().chain([setup_button::<T>()])))
}
