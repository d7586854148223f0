//! Making, editing and deleting custom castlists.

use showrunner::castlist::{
    Castlist, CastlistError, CastlistId, CastlistKind, Castlists, MAX_NAME_CHARS,
};

use super::actions::{Listing, castlist_button};
use crate::errors::{castlist_description, castlist_name, season_name};
use crate::prelude::*;

impl<P: Id, T: Id> Handler<P, T> for Listing {
    fn access(&self) -> Access {
        Access::Host
    }

    fn form(&self, _: &Request<P>) -> Option<Form> {
        let Self::AskForName(key) = *self else { return None };
        let form = Form::new(&Self::Rename(key), msg!("list-rename"));
        let (label, help) = (msg!("season-form-name"), msg!("list-name-help"));
        Some(form.text("name", label, help, TextInput::line(MAX_NAME_CHARS)))
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (Self::Show(key)
        | Self::Tribes(key)
        | Self::Season(key)
        | Self::AskForName(key)
        | Self::Rename(key)
        | Self::AskToDelete(key)
        | Self::Delete(key)) = self;
        let (show, guild) = (cx.show, cx.guild);
        let castlists = show.castlists(guild).await?;
        let list = custom(&castlists).find(|it| fingerprint(it.id().as_str()) == key);
        let list = list.ok_or(Fault::Stale)?;
        let (id, name) = (list.id(), castlist_name(list.name()));
        match self {
            Self::Show(_) | Self::AskForName(_) => {}
            Self::Tribes(_) => show.set_castlist_tribes(guild, id, &cx.values()?).await?,
            Self::Season(_) => {
                let season = cx.value::<usize>()?.checked_sub(1);
                let season = season.map(|at| castlists.seasons().nth(at).ok_or(Fault::Stale));
                let season = season.transpose()?.map(showrunner::castlist::Season::id);
                show.edit_castlists(guild, |it| it.set_season(id, season)).await?;
            }
            Self::Rename(_) => {
                let name: String = cx.field("name")?;
                show.edit_castlists(guild, |it| it.rename_castlist(id, &name)).await?;
            }
            Self::AskToDelete(_) => {
                let delete = Button::new(&Self::Delete(key), msg!("list-confirm-delete")).danger();
                let back = Button::new(&Self::Show(key), msg!("back"));
                let question = Card::from(msg!("list-delete-question", name = name));
                return Ok(cx.privately(question.buttons([delete, back])));
            }
            Self::Delete(_) => {
                show.edit_castlists(guild, |it| it.delete_castlist(id)).await?;
                return Ok(cx.privately(msg!("list-deleted", name = name).into()));
            }
        }
        Ok(cx.privately(screen(cx, id).await?))
    }
}

fn custom<P: Id, T: Id>(castlists: &Castlists<P, T>) -> impl Iterator<Item = &Castlist<P, T>> {
    castlists.castlists().filter(|it| it.kind() == CastlistKind::Custom)
}

/// `/season list`: opens the custom castlist of that name, which it makes if there is none.
pub(super) async fn open<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let command = cx.command()?;
    let name: String = command.required("name")?;
    let (description, emoji): (Option<String>, Option<String>) =
        (command.optional("description")?, command.optional("emoji")?);
    let edit = cx.show.edit_castlists(cx.guild, |castlists| {
        let wanted = name.trim().to_lowercase();
        let found = custom(castlists).filter(|it| it.name().to_lowercase() == wanted).last();
        let id = match found.map(|it| it.id().clone()) {
            Some(id) => id,
            None => castlists.create_castlist(&name, cx.user.clone(), cx.show.now())?,
        };
        // A command cannot be given an empty text.
        if let Some(text) = description.as_deref() {
            castlists.set_description(&id, (text != "-").then_some(text))?;
        }
        if let Some(text) = emoji.as_deref() {
            castlists.set_emoji(&id, (text != "-").then_some(text))?;
        }
        Ok::<_, CastlistError<P, T>>(id)
    });
    screen(cx, &edit.await?).await
}

async fn screen<P: Id, T: Id>(cx: &Context<'_, P, T>, id: &CastlistId) -> Result<Card, Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let (list, key) = (castlists.castlist(id).ok_or(Fault::Stale)?, fingerprint(id.as_str()));
    let sign = Text::emoji(list.emoji().unwrap_or("📋"));
    let mut text = md!("## {} {}", sign, castlist_name(list.name()));
    text.push_line(&list.description().map(|it| castlist_description(it, 500)).to_text());
    let tribes = castlists.tribes_on(list);
    let lines = tribes.iter().map(|it| {
        let count = it.members.as_ref().map_or(0, Vec::len);
        md!("- {}: {}", role(it.id), msg!("players", count = count))
    });
    text.push_line(&if tribes.is_empty() {
        msg!("list-empty")
    } else {
        Text::list(lines, "\n", 2000)
    });

    let mut card = Card::from(text);
    // A select that could not show them all would drop the rest.
    if tribes.len() <= cx.limits.choices {
        let ids: Vec<&T> = tribes.iter().map(|it| it.id).collect();
        let select = Select::roles(&ids).pick(0, usize::MAX).placeholder(msg!("list-tribes"));
        card = card.select(&Listing::Tribes(key), select);
    }
    let seasons: Vec<_> = (1_usize..).zip(castlists.seasons()).collect();
    let seasons = seasons.into_iter().rev().take(cx.limits.choices - 1).map(|(number, season)| {
        Choice::new(number, season_name(season.name())).selected(list.season() == Some(season.id()))
    });
    let none = Choice::new(0, msg!("list-no-season")).selected(list.season().is_none());
    let seasons = Select::of([none].into_iter().chain(seasons)).placeholder(msg!("list-season"));
    Ok(card.select(&Listing::Season(key), seasons).buttons([
        castlist_button(id),
        Button::new(&Listing::AskForName(key), msg!("list-rename")),
        Button::new(&Listing::AskToDelete(key), msg!("list-delete")).danger(),
    ]))
}
