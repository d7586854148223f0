//! `/swap`: takes the answers to a swap's questions.

use showrunner::castlist::{ArchiveName, SwapNumber};
use showrunner::{Activity, CurrentSwap};

use super::actions::{Control, Draft, Hub, Setup, Verifiable};
use super::panel::Panel;
use super::questions::{self, MAX_TRIBES, ODD_PLAYERS, VANITY, WAY};
use super::{hub, preview};
use crate::prelude::*;

impl<P: Id, T: Id> Handler<P, T> for Setup {
    fn commands() -> Vec<Command> {
        vec![Command::new("swap")]
    }

    fn from_command(_: &Invocation) -> Result<Self, Fault> {
        Ok(Self::Open)
    }

    fn access(&self) -> Access {
        Access::Host
    }

    fn form(&self, request: &Request<P>) -> Option<Form> {
        match *self {
            Self::Begin if request.has_selects_in_forms => Some(questions::form(request.has_roles)),
            Self::AskName(id) => {
                let form = Form::new(&Self::Name(id), msg!("setup-archive-form"));
                Some(questions::with_archive_name(form))
            }
            _ => None,
        }
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let panel = match self {
            Self::Begin | Self::Open => match cx.show.current_swap(cx.guild).await? {
                Some(CurrentSwap { number, activity, .. }) => {
                    return under_way(cx, number, activity).await;
                }
                None => Panel::resume(cx).await?,
            },
            Self::Submit => {
                let mut panel = Panel::new(cx, &cx.show.castlists(cx.guild).await?);
                panel.tribes = tribes(cx.fields(questions::TRIBES_FIELD)?)?;
                panel.archive_name = archive_name(cx)?;
                panel.vanity = VANITY.submitted(cx)?;
                panel.way = WAY.submitted(cx)?;
                panel.odd_players = ODD_PLAYERS.submitted(cx)?;
                return preview::reply(cx, &panel.save(cx).await?).await;
            }
            Self::Show(id) | Self::AskName(id) => id.load(cx).await?,
            Self::Tribes(id) => {
                let tribes: Vec<T> = tribes(cx.values()?)?;
                let edit = |panel: &mut Panel<P, T>| {
                    panel.tribes.clone_from(&tribes);
                    panel.sizes.clear();
                };
                id.edit(cx, &edit).await?
            }
            Self::Name(id) => {
                let name = archive_name(cx)?;
                id.edit(cx, &|panel| panel.archive_name.clone_from(&name)).await?
            }
            Self::Vanity(id) => {
                let vanity = VANITY.chosen(cx)?;
                id.edit(cx, &|panel| panel.vanity = vanity).await?
            }
            Self::Way(id) => {
                let way = WAY.chosen(cx)?;
                id.edit(cx, &|panel| panel.way = way).await?
            }
            Self::OddPlayers(id) => {
                let odd_players = ODD_PLAYERS.chosen(cx)?;
                id.edit(cx, &|panel| panel.odd_players = odd_players).await?
            }
            Self::Discard(id) => {
                id.take(cx).await?;
                return Ok(cx.privately(hub::load(cx, Hub::ACTIVE).await?));
            }
        };
        Ok(cx.privately(questions::screen(cx, &panel).await?))
    }
}

/// Straight to the preview, since the tribes are known and nothing is archived.
pub(crate) async fn begin_marooning<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
    if let Some(CurrentSwap { number, activity, .. }) = cx.show.current_swap(cx.guild).await? {
        return under_way(cx, number, activity).await;
    }
    if !cx.show.castlists(cx.guild).await?.awaits_marooning() {
        return Err(Fault::Stale);
    }
    preview::reply(cx, &Panel::resume(cx).await?).await
}

/// The screen of whatever holds the guild.
async fn under_way<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    number: SwapNumber,
    activity: Activity,
) -> Result<Reply, Fault> {
    match activity {
        Activity::Ceremony => Box::pin(Control::Show(number).run(cx)).await,
        Activity::Draft => Box::pin(Draft::Show(number, 0).run(cx)).await,
        Activity::Commitment => Box::pin(Verifiable::Show(number).run(cx)).await,
        _ => Err(Fault::Refused(unworded())),
    }
}

fn tribes<T>(chosen: Vec<T>) -> Result<Vec<T>, Fault> {
    if (1..=MAX_TRIBES).contains(&chosen.len()) { Ok(chosen) } else { Err(Fault::Malformed) }
}

fn archive_name<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<String, Fault> {
    let typed = cx.fields::<String>(questions::ARCHIVE_FIELD)?.concat();
    Ok(ArchiveName::new(&typed)?.as_str().to_owned())
}
