//! Day one: the season's name, its cast and its first tribes, on one screen.

use showrunner::SeasonEdit;
use showrunner::castlist::{Castlists, MAX_NAME_CHARS};

use super::actions::{Hub, Opening, plan_button, traits_button};
use super::editing::{Attempt, attempt};
use super::edits::{bring_into_play, undoable};
use super::names::player_name;
use super::next_step::NextStep;
use super::tribes::{self, Styled};
use super::{reports, rounds, typed};
use crate::errors::season_name;
use crate::prelude::*;
use crate::request::{Input, read};

const NAMES_ROOM: usize = 700;
const TRIBES_ROOM: usize = 500;

impl<P: Id, T: Id> Handler<P, T> for Opening<T> {
    fn access(&self) -> Access {
        Access::Host
    }

    fn form(&self, request: &Request<P>) -> Option<Form> {
        match (self, &request.input) {
            (Self::AskForName(season), _) => {
                let form = Form::new(&Self::Rename(*season), msg!("opening-rename"));
                let (label, help) = (msg!("season-form-name"), msg!("opening-name-help"));
                Some(form.text("name", label, help, TextInput::line(MAX_NAME_CHARS)))
            }
            (Self::AskForTribe, _) => Some(tribes::form::<T>(None)),
            (Self::AskForLook, Input::Click { values, .. }) => {
                Some(tribes::form::<T>(Some(read(values.first()?).ok()?)))
            }
            _ => None,
        }
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let card = match self {
            Self::Show => screen(cx).await?,
            Self::Rename(at) => {
                let (castlists, name): (_, String) =
                    (cx.show.castlists(cx.guild).await?, cx.field("name")?);
                let id = castlists.seasons().nth(at).ok_or(Fault::Stale)?.id();
                cx.show.edit_castlists(cx.guild, |it| it.rename_season(id, &name)).await?;
                screen(cx).await?
            }
            Self::Cast => edit(cx, SeasonEdit::Cast(cx.values()?)).await?,
            Self::CastRole => edit(cx, SeasonEdit::Cast(holders(cx, &cx.value()?).await?)).await?,
            Self::Uncast => edit(cx, SeasonEdit::Remove(cx.values()?)).await?,
            Self::MakeTribe => styled(cx, tribes::style(cx, None, None).await?, true).await?,
            Self::Restyle(tribe) => {
                styled(cx, tribes::style(cx, Some(tribe), None).await?, true).await?
            }
            Self::TakeRoles => take_roles(cx, cx.values()?).await?,
            Self::Play(tribe) => {
                let (news, revision) = bring_into_play(cx, &tribe, None).await?;
                undoable(news, revision)
            }
            Self::FinishRoles => rounds::roles_screen(cx).await?,
            Self::MakeFinishRoles => rounds::make_roles(cx).await?,
            Self::AskForName(_) | Self::AskForTribe | Self::AskForLook => {
                return Err(Fault::Malformed);
            }
        };
        Ok(cx.privately(card))
    }
}

/// `/season setup`, which also renames a season.
pub(super) async fn setup_command<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let (name, which) = (typed::text(cx, "name")?, typed::text(cx, "season")?);
    if name.is_none() && which.is_none() {
        return screen(cx).await;
    }
    let castlists = cx.show.castlists(cx.guild).await?;
    let season = which.map(|which| rounds::season_called(cx, &castlists, &which)).transpose()?;
    let (id, name) = (season.unwrap_or(castlists.season()).id(), name.unwrap_or_default());
    cx.show.edit_castlists(cx.guild, |it| it.rename_season(id, &name)).await?;
    if id == castlists.season().id() {
        return screen(cx).await;
    }
    Ok(msg!("opening-renamed", season = name).into())
}

/// `/season tribe`.
pub(super) async fn tribe_command<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let command = cx.command()?;
    let tribe = command.optional("role")?.or(command.optional("tribe")?);
    let result = tribes::style(cx, tribe, command.optional("in-play")?).await?;
    let is_day_one = !cx.show.castlists(cx.guild).await?.season().has_begun();
    styled(cx, result, is_day_one).await
}

async fn styled<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    Styled { news, revision, waiting }: Styled<T>,
    shows_setup: bool,
) -> Result<Card, Fault> {
    Ok(match (waiting, revision) {
        (Some(tribe), _) => {
            let play = Button::new(&Opening::Play(tribe), msg!("tribe-play"));
            Card::from(news).buttons([play, Hub::back()])
        }
        _ if shows_setup => screen(cx).await?.headed(news),
        (None, Some(revision)) => undoable(news, revision),
        (None, None) => Card::from(news).buttons([Hub::back()]),
    })
}

async fn holders<P: Id, T: Id>(cx: &Context<'_, P, T>, held: &T) -> Result<Vec<P>, Fault> {
    // The role that everyone holds has its guild's id, and is listed for nobody.
    let is_everyone = held.to_string() == cx.guild.as_str();
    let members = cx.show.members(cx.guild).await?.into_iter();
    let holders = members.filter(|member| is_everyone || member.roles.contains(held));
    let holders: Vec<P> = holders.map(|member| member.id).collect();
    if holders.is_empty() {
        return Err(Fault::Refused(msg!("opening-nobody-holds", role = role(held))));
    }
    Ok(holders)
}

async fn edit<P: Id, T: Id>(cx: &Context<'_, P, T>, edit: SeasonEdit<P, T>) -> Result<Card, Fault> {
    match attempt(cx, &edit, None).await? {
        Attempt::Asked(question) => Ok(question),
        Attempt::Made(report) => {
            Ok(screen(cx).await?.headed(reports::done(&edit, &report, cx.show.has_roles())))
        }
    }
}

/// A role that is refused does not undo those before it, so each has its line.
async fn take_roles<P: Id, T: Id>(cx: &Context<'_, P, T>, roles: Vec<T>) -> Result<Card, Fault> {
    let mut lines = Vec::new();
    for tribe in &roles {
        let result = bring_into_play(cx, tribe, None).await;
        lines.push(result.map_or_else(|fault| md!("⚠️ {}", fault), |(news, _)| news));
    }
    Ok(screen(cx).await?.headed(Text::list(lines, "\n", 2000)))
}

async fn screen<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let castlists = cx.show.current_castlists(cx.guild).await?;
    let title = msg!("opening-title", season = season_name(castlists.season().name()));
    let rename = Opening::<T>::AskForName(castlists.seasons().count() - 1);
    let card = Card::new().beside(title, Button::new(&rename, msg!("opening-rename")));
    let card = with_tribes(cx, with_cast(cx, card, &castlists), &castlists);

    let next = NextStep::of(&castlists, cx.has_swaps);
    let has_cast = castlists.lineup().players().len() > 0;
    let finishes = Button::new(&Opening::<T>::FinishRoles, msg!("roles-open"));
    let buttons = [
        next.marooning_button(),
        (has_cast && cx.has_swaps).then(traits_button),
        Some(plan_button()),
        cx.show.has_roles().then_some(finishes),
        Some(Hub::back()),
    ];
    Ok(card.divider().text(next.on_setup_screen()).buttons(buttons.into_iter().flatten()))
}

fn with_cast<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    card: Card,
    castlists: &Castlists<P, T>,
) -> Card {
    let name = |(id, _)| player_name(id, castlists.profile(id).and_then(|it| it.name.as_ref()));
    let count = castlists.lineup().players().len();
    let mut text = msg!("opening-cast", players = msg!("players", count = count));
    if count > 0 {
        text.push_line(&Text::list(castlists.lineup().players().map(name), ", ", NAMES_ROOM));
    }
    let players = |label| Select::users::<P>(&[]).pick(1, usize::MAX).placeholder(label);
    let mut card = card.text(text).select(&Opening::<T>::Cast, players(msg!("opening-add")));
    if cx.show.has_roles() {
        let roles = Select::roles::<T>(&[]).placeholder(msg!("opening-add-role"));
        card = card.select(&Opening::<T>::CastRole, roles);
    }
    if count > 0 {
        card = card.select(&Opening::<T>::Uncast, players(msg!("opening-remove")));
    }
    card
}

fn with_tribes<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    card: Card,
    castlists: &Castlists<P, T>,
) -> Card {
    let tribes = castlists.lineup().tribes();
    let mut text = msg!("opening-tribes", count = tribes.len());
    if !tribes.is_empty() {
        let shown = tribes.iter().map(|id| tribes::shown(id, castlists.tribe(id)));
        text.push_line(&Text::list(shown, " · ", TRIBES_ROOM));
    }
    let make = Button::new(&Opening::<T>::AskForTribe, msg!("tribe-make"));
    let mut card = card.beside(text, if tribes.is_empty() { make.primary() } else { make });
    if cx.show.has_roles() {
        let roles = Select::roles::<T>(&[]).pick(1, usize::MAX).placeholder(msg!("opening-take"));
        card = card.select(&Opening::<T>::TakeRoles, roles);
    }
    let choice = |id: &T| {
        let name = castlists.tribe(id).and_then(|look| look.name.clone());
        Choice::new(id, name.unwrap_or_else(|| id.to_string()))
    };
    let select = match tribes.len() {
        0 => return card,
        count if count > cx.limits.choices => Select::roles::<T>(&[]),
        _ => Select::of(tribes.iter().map(choice)),
    };
    card.select(&Opening::<T>::AskForLook, select.placeholder(msg!("opening-edit-tribe")))
}
