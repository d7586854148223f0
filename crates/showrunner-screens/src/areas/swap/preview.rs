//! What a swap would be, for the host's eyes only, and the confirmation that starts it.

use std::time::Duration;

use showrunner::SwapPreview;
use showrunner::castlist::SwapNumber;

use super::actions::{Control, Draft, Preview, Rules, Schedule, Setup, Verifiable};
use super::panel::Panel;
use super::{odds, questions, rules};
use crate::errors::left_out;
use crate::prelude::*;

const PACES: [u64; 5] = [0, 5, 10, 15, 30];

impl<P: Id, T: Id> Handler<P, T> for Preview {
    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let panel = match self {
            Self::Show(id) => id.load(cx).await?,
            Self::Pace(id) => {
                let pace =
                    Some(cx.value()?).filter(|it| PACES.contains(it)).ok_or(Fault::Malformed)?;
                id.edit(cx, &|panel| panel.pace_seconds = pace).await?
            }
            Self::OldRoles(id) => {
                let remove = cx.value()?;
                id.edit(cx, &|panel| panel.remove_old_roles = remove).await?
            }
            Self::Dm(id) => {
                cx.dm(report(cx, &id.load(cx).await?).await?.card).await?;
                return Ok(Reply::private(msg!("preview-sent")));
            }
            Self::Odds(id) => {
                let preview =
                    cx.show.preview_swap(cx.guild, &id.load(cx).await?.request(cx)).await?;
                return Ok(Reply::Private(odds::of_player(&preview, &cx.value()?).await?));
            }
            Self::Confirm(previewed) => {
                let number = cx.show.start_swap(cx.guild, &previewed.request(cx).await?).await?;
                previewed.close(cx).await;
                return Control::Show(number).run(cx).await;
            }
        };
        reply(cx, &panel).await
    }
}

/// The preview, or else the panel under what is wrong with it.
pub(super) async fn reply<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    panel: &Panel<P, T>,
) -> Result<Reply, Fault> {
    let Report { mut card, number, has_odds } = match report(cx, panel).await {
        Ok(report) => report,
        Err(fault) => {
            let problem = msg!("preview-cannot-start", reason = fault);
            return Ok(cx.privately(questions::screen(cx, panel).await?.headed(problem)));
        }
    };
    let id = panel.id;
    if has_odds {
        let players = Select::users::<P>(&[]).placeholder(msg!("preview-odds"));
        card = card.select(&Preview::Odds(id), players);
    }
    let paces = PACES.map(|seconds| {
        Choice::new(seconds, msg!("preview-pace-choice", seconds = seconds))
            .description(msg!("preview-pace-description"))
            .selected(seconds == panel.pace_seconds)
    });
    card = card
        .divider()
        .select(&Preview::Pace(id), Select::of(paces).placeholder(msg!("preview-pace")));
    if cx.show.has_roles() {
        let choices = [false, true].map(|remove| {
            Choice::new(remove, msg!("preview-old-roles-choice", remove = remove))
                .selected(remove == panel.remove_old_roles)
        });
        let select = Select::of(choices).placeholder(msg!("preview-old-roles"));
        card = card.select(&Preview::OldRoles(id), select);
    }
    let previewed = panel.previewed(number);
    let card = card
        .buttons([
            Button::new(&Setup::Show(id), msg!("swap-edit")),
            Button::new(&Rules::<T>::Show(id), msg!("swap-rules")),
            Button::new(&Preview::Dm(id), msg!("preview-send")),
            Button::new(&Setup::Discard(id), msg!("swap-discard")),
        ])
        .buttons([
            Button::new(&Preview::Confirm(previewed), msg!("preview-confirm")).success(),
            Button::new(&Verifiable::Ask(previewed), msg!("preview-verifiable")),
            Button::new(&Draft::Ask(previewed), msg!("preview-draft")),
            Button::new(&Schedule::Ask(previewed), msg!("preview-schedule")),
        ]);
    Ok(cx.privately(card))
}

struct Report {
    /// It has no controls and mentions no role, because a direct message can show neither.
    card: Card,
    /// The number that the swap would get.
    number: SwapNumber,
    has_odds: bool,
}

async fn report<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    panel: &Panel<P, T>,
) -> Result<Report, Fault> {
    let preview = cx.show.preview_swap(cx.guild, &panel.request(cx)).await?;
    panel.check_host(cx).await?;
    let odds = odds::summary(&preview).await?;
    let has_odds = odds.is_some();
    let event = Keyword(match panel.tribes.len() {
        _ if panel.is_split() => "split",
        1 => "merge",
        _ => "swap",
    });
    let card = Card::from(msg!("preview-title", event = event))
        .text(cast(&preview))
        .text(sizes(&preview))
        .text(rules::listed(panel, &|tribe| name_of(&preview, tribe)))
        .text(odds.unwrap_or_default())
        .text(outline(cx, panel, &preview));
    Ok(Report { card, number: preview.number, has_odds })
}

fn name_of<P: Id, T: Id>(preview: &SwapPreview<P, T>, tribe: &T) -> Text {
    let look = preview.sizes.iter().find(|(look, _)| look.id == *tribe);
    look.map_or_else(|| role(tribe), |(look, _)| look.name.to_text())
}

fn cast<P: Id, T: Id>(preview: &SwapPreview<P, T>) -> Text {
    let names = Text::list(preview.players.iter().map(|player| &player.name), ", ", 900);
    let mut text = msg!("preview-players", count = preview.players.len(), players = names);
    if !preview.left_out.is_empty() {
        let reasons = preview
            .left_out
            .iter()
            .map(|(who, why)| md!("- {}", left_out(who.name.to_text(), why)));
        let reasons = Text::list(reasons, "\n", 700);
        text.push_line(&msg!(
            "preview-left-out",
            count = preview.left_out.len(),
            reasons = reasons
        ));
    }
    text
}

fn sizes<P: Id, T: Id>(preview: &SwapPreview<P, T>) -> Text {
    let mut text = msg!("preview-tribes");
    for (tribe, size) in &preview.sizes {
        text.push_line(&match (size.start(), size.end()) {
            (least, most) if least == most => md!("- {}: {}", tribe.name, least),
            (least, most) => {
                msg!("preview-either-size", tribe = tribe.name, least = least, most = most)
            }
        });
    }
    if preview.leftover_count > 0 {
        text.push_line(&msg!("preview-leftovers", count = preview.leftover_count));
    }
    text.push_line(&questions::suggestions(preview.players.len()));
    text
}

fn outline<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    panel: &Panel<P, T>,
    preview: &SwapPreview<P, T>,
) -> Text {
    let pace = Duration::from_secs(panel.pace_seconds);
    let timing = match preview.reveal_count {
        0 => msg!("preview-no-reveals"),
        count if pace.is_zero() => msg!("preview-instant-reveals", count = count),
        count => msg!("preview-reveals", count = count, pace = pace, total = preview.duration),
    };
    let mut text = msg!("preview-ceremony", channel = cx.channel, timing = timing);
    if !panel.is_split() {
        text.push_line(&msg!("preview-archive", name = panel.archive_name, vanity = panel.vanity));
    }
    text
}
