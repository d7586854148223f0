//! Making a tribe with its role, and changing how it looks.

use showrunner::SeasonRevision;
use showrunner::castlist::{MAX_NAME_CHARS, Tribe};

use super::actions::Opening;
use super::edits::bring_into_play;
use super::typed;
use crate::prelude::*;
use crate::request::read;

/// For a new tribe, or for the one that is given.
pub(super) fn form<T: Id>(tribe: Option<T>) -> Form {
    let line = || TextInput::line(MAX_NAME_CHARS);
    let (form, name, help) = match tribe {
        None => (
            Form::new(&Opening::<T>::MakeTribe, msg!("tribe-make")),
            line(),
            msg!("tribe-name-help"),
        ),
        Some(tribe) => (
            Form::new(&Opening::Restyle(tribe), msg!("tribe-edit-title")),
            line().optional().placeholder(msg!("typed-empty-keeps")),
            msg!("typed-empty-keeps"),
        ),
    };
    let colour = line().optional().placeholder(md!("{}, #336699", msg!("colour-orange")));
    form.text("name", msg!("season-form-name"), help, name)
        .text("emoji", msg!("tribe-emoji"), msg!("tribe-emoji-help"), line().optional())
        .text("colour", msg!("tribe-colour"), msg!("tribe-colour-help"), colour)
}

pub(super) struct Styled<T> {
    pub(super) news: Text,
    /// Of the edit that brought it into play, if one did.
    pub(super) revision: Option<SeasonRevision>,
    /// The tribe, if it is out of play.
    pub(super) waiting: Option<T>,
}

/// Gives `tribe`, or else the one with the name that was typed, the looks that were typed. Unless
/// the host says, a tribe that is named before play has begun is one of the first, and any later
/// one waits for its swap.
pub(super) async fn style<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    tribe: Option<T>,
    in_play: Option<bool>,
) -> Result<Styled<T>, Fault> {
    let mut look = Tribe::new();
    look.name = typed::text(cx, "name")?;
    look.emoji = typed::text(cx, "emoji")?.map(|it| if it == "-" { String::new() } else { it });
    look.color = typed::colour(cx, "colour")?;
    let mut look = look.checked::<P, T>()?;

    let castlists = cx.show.castlists(cx.guild).await?;
    let in_play = in_play.unwrap_or(tribe.is_none() && !castlists.season().has_begun());
    let tribe = if let Some(tribe) = tribe {
        tribe
    } else {
        let name = look.name.as_deref().ok_or_else(|| Fault::Refused(msg!("tribe-unnamed")))?;
        let playing =
            castlists.lineup().tribes().iter().filter_map(|id| castlists.tribe(id)?.color);
        let mut used: Vec<u32> = playing.collect();
        used.extend(cx.show.roles(cx.guild).await?.iter().filter_map(|role| role.color));
        let palette = typed::palette().map(|(_, rgb)| rgb);
        let spare =
            palette.into_iter().min_by_key(|rgb| used.iter().filter(|it| *it == rgb).count());
        if cx.show.has_roles() {
            cx.show.make_role(cx.guild, cx.user, name, look.color.or(spare)).await?.id
        } else {
            let tribe = read(name)?;
            look.color = look.color.or(castlists.tribe(&tribe).and_then(|it| it.color)).or(spare);
            tribe
        }
    };
    let look = cx.show.restyle_tribe(cx.guild, cx.user, &tribe, &look).await?;

    let shown = shown(&tribe, Some(&look));
    Ok(if cx.show.castlists(cx.guild).await?.lineup().tribes().contains(&tribe) {
        Styled { news: msg!("tribe-saved", tribe = shown), revision: None, waiting: None }
    } else if in_play {
        let (news, revision) = bring_into_play(cx, &tribe, None).await?;
        Styled { news, revision: Some(revision), waiting: None }
    } else {
        Styled { news: msg!("tribe-waiting", tribe = shown), revision: None, waiting: Some(tribe) }
    })
}

/// Its emoji and its mention.
pub(super) fn shown<T: Id>(id: &T, look: Option<&Tribe>) -> Text {
    let emoji = look.and_then(|it| it.emoji.as_deref()).map(|it| md!("{} ", Text::emoji(it)));
    md!("{}{}", emoji, Text::role(id, look.and_then(|it| it.name.as_deref())))
}
