//! What a swap would be, for the host's eyes only, and the confirmation that starts it.

use std::time::Duration;

use showrunner::castlist::SwapNumber;
use showrunner::{ChannelId, Portrait, SwapPreview};

use super::actions::{Control, Draft, Hub, Placing, Preview, Rules, Schedule, Setup, Verifiable};
use super::panel::{CeremonyKind, Panel, Way};
use super::{doubts, odds, questions, rules};
use crate::areas::season::traits_button;
use crate::errors::left_out;
use crate::prelude::*;

const PACES: [u64; 5] = [0, 5, 10, 15, 30];
/// The choice, among the paces, of a merge with no reveals.
const ONE_MESSAGE: &str = "one";
/// What a draw lacks when these are said is given on the screen of categories and strengths.
const LACKS_TRAITS: [&str; 5] = [
    "error-setup-unknown-category",
    "error-setup-missing-value",
    "error-setup-no-strengths",
    "error-setup-missing-strength",
    "error-setup-rule-needs-strengths",
];

impl<P: Id, T: Id> Handler<P, T> for Preview {
    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let panel = match self {
            Self::Show(id) => id.load(cx).await?,
            Self::Pace(id) if cx.value::<String>()? == ONE_MESSAGE => {
                let edit = |panel: &mut Panel<P, T>| {
                    panel.occasion.take_if(|it| *it == CeremonyKind::RevealedMerge);
                };
                id.edit(cx, &edit).await?
            }
            Self::Pace(id) => {
                let pace =
                    Some(cx.value()?).filter(|it| PACES.contains(it)).ok_or(Fault::Malformed)?;
                let edit = |panel: &mut Panel<P, T>| {
                    panel.pace_seconds = pace;
                    if panel.is_merge() {
                        panel.occasion = Some(CeremonyKind::RevealedMerge);
                    }
                };
                id.edit(cx, &edit).await?
            }
            Self::Channel(id) => {
                let channel = ChannelId::new(cx.value::<String>()?);
                id.edit(cx, &|panel| panel.channel = Some(channel.clone())).await?
            }
            Self::DealIn(id) => {
                let players: Vec<P> = cx.values()?;
                id.edit(cx, &|panel| panel.vouched_for.extend_from_slice(&players)).await?
            }
            Self::LeaveOut(id) => {
                let doubtful = report(cx, &id.load(cx).await?).await?.doubtful;
                let players = || doubtful.iter().map(|it| it.id.clone());
                id.edit(cx, &|panel| panel.left_out.extend(players())).await?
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
                let is_manual = previewed.0.load(cx).await?.way == Way::Manual;
                let number = cx.show.start_swap(cx.guild, &previewed.request(cx).await?).await?;
                previewed.close(cx).await;
                if is_manual {
                    let next = msg!("preview-manual-started", has_roles = cx.show.has_roles());
                    let place = Button::new(&Placing::<T>::Show, msg!("hub-place")).primary();
                    return Ok(cx.privately(Card::from(next).buttons([place, Hub::back()])));
                }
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
    let Report { card, number, has_odds, doubtful } = match report(cx, panel).await {
        Ok(report) => report,
        Err(fault) => return Ok(cx.privately(cannot_start(cx, panel, &fault).await?)),
    };
    let id = panel.id;
    let edits = [
        Button::new(&Setup::Show(id), msg!("swap-edit")),
        Button::new(&Rules::<T>::Show(id), msg!("swap-rules")),
        Button::new(&Preview::Dm(id), msg!("preview-send")),
        Button::new(&Setup::Discard(id), msg!("swap-discard")),
    ];
    if !doubtful.is_empty() {
        let choices = doubtful.iter().map(|it| Choice::new(&it.id, &it.name));
        let still_in = Select::of(choices).pick(1, usize::MAX).placeholder(msg!("preview-deal-in"));
        let names = Text::list(doubtful.iter().map(|it| &it.name), ", ", 200);
        let question = msg!("preview-doubtful", count = doubtful.len(), players = names);
        let leave_out = Button::new(&Preview::LeaveOut(id), msg!("preview-leave-out"));
        let card =
            card.divider().beside(question, leave_out).select(&Preview::DealIn(id), still_in);
        return Ok(cx.privately(card.buttons(edits)));
    }
    let odds = Select::users::<P>(&[]).placeholder(msg!("preview-odds"));
    let card = if has_odds { card.select(&Preview::Odds(id), odds) } else { card };
    let previewed = panel.previewed(number);
    Ok(cx.privately(with_staging(cx, card.divider(), panel).buttons(edits).buttons([
        Button::new(&Preview::Confirm(previewed), msg!("preview-confirm")).success(),
        Button::new(&Verifiable::Ask(previewed), msg!("preview-verifiable")),
        Button::new(&Draft::Ask(previewed), msg!("preview-draft")),
        Button::new(&Schedule::Ask(previewed), msg!("preview-schedule")),
    ])))
}

/// The panel, with whatever else could mend `fault`.
async fn cannot_start<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    panel: &Panel<P, T>,
    fault: &Fault,
) -> Result<Card, Fault> {
    let reason = fault.to_text();
    let mut card = questions::screen(cx, panel).await?;
    if LACKS_TRAITS.iter().any(|id| reason.shows(id)) {
        card = card.beside(msg!("preview-lacks-traits"), traits_button().primary());
    }
    // The chosen channel may be what is wrong, and the preview is the only other place to change it.
    if panel.channel.is_some() {
        card = card.select(&Preview::Channel(panel.id), channels());
    }
    Ok(card.headed(msg!("preview-cannot-start", reason = reason)))
}

fn channels() -> Select {
    Select::channels(&[]).placeholder(msg!("preview-channel"))
}

/// Adds the choices of how the ceremony plays, and where.
fn with_staging<P: Id, T: Id>(cx: &Context<'_, P, T>, card: Card, panel: &Panel<P, T>) -> Card {
    let one_message = Choice::new(ONE_MESSAGE, msg!("preview-one-message"))
        .description(msg!("preview-no-reveals").sentence())
        .selected(panel.is_one_message());
    let paces = PACES.map(|seconds| {
        Choice::new(seconds, msg!("preview-pace-choice", seconds = seconds))
            .description(msg!("preview-pace-description"))
            .selected(seconds == panel.pace_seconds && !panel.is_one_message())
    });
    let paces = Select::of(panel.is_merge().then_some(one_message).into_iter().chain(paces));
    let mut card = card.select(&Preview::Pace(panel.id), paces.placeholder(msg!("preview-pace")));
    if cx.show.has_roles() && !panel.is_marooning() {
        let choices = [false, true].map(|remove| {
            Choice::new(remove, msg!("preview-old-roles-choice", remove = remove))
                .selected(remove == panel.remove_old_roles)
        });
        let select = Select::of(choices).placeholder(msg!("preview-old-roles"));
        card = card.select(&Preview::OldRoles(panel.id), select);
    }
    card.select(&Preview::Channel(panel.id), channels())
}

struct Report<P> {
    /// It has no controls and mentions no role, because a direct message can show neither.
    card: Card,
    /// The number that the swap would get.
    number: SwapNumber,
    has_odds: bool,
    /// Those who would be dealt in though they may be out, and whom the host has yet to rule on.
    doubtful: Vec<Portrait<P>>,
}

async fn report<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    panel: &Panel<P, T>,
) -> Result<Report<P>, Fault> {
    let preview = cx.show.preview_swap(cx.guild, &panel.request(cx)).await?;
    panel.check_host(cx).await?;
    let odds = odds::summary(&preview).await?;
    let has_odds = odds.is_some();
    let event = Keyword(match () {
        () if panel.is_split() => "split",
        () if panel.is_marooning() => "marooning",
        () if panel.is_merge() => "merge",
        () => "swap",
    });
    let card = Card::from(msg!("preview-title", event = event))
        .text(cast(&preview))
        .text(disagreements(cx, &preview).await?)
        .text(sizes(panel, &preview))
        .text(rules::listed(panel, &|tribe| name_of(&preview, tribe)))
        .text(odds.unwrap_or_default())
        .text(outline(cx, panel, &preview));
    let is_doubtful = |who: &P| {
        !panel.vouched_for.contains(who)
            && preview.disagreements.iter().any(|it| it.is_doubtful && it.player == *who)
    };
    let doubtful = preview.players.iter().filter(|it| is_doubtful(&it.id)).cloned().collect();
    Ok(Report { card, number: preview.number, has_odds, doubtful })
}

async fn disagreements<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    preview: &SwapPreview<P, T>,
) -> Result<Text, Fault> {
    if preview.disagreements.is_empty() {
        return Ok(Text::default());
    }
    let roles = cx.show.roles(cx.guild).await?;
    let tribe = |id: &T| {
        let found = roles.iter().find(|role| role.id == *id);
        found.map_or_else(|| msg!("rules-deleted-role"), |role| role.name.to_text())
    };
    let name = |id: &P| {
        let mut everyone = preview.players.iter().chain(preview.left_out.iter().map(|it| &it.0));
        everyone.find(|it| it.id == *id).map_or_else(|| player(id), |it| it.name.to_text())
    };
    Ok(doubts::listed(&preview.disagreements, name, tribe))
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

fn sizes<P: Id, T: Id>(panel: &Panel<P, T>, preview: &SwapPreview<P, T>) -> Text {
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
    text.push_line(&questions::suggestions(panel, preview.players.len()));
    text
}

fn outline<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    panel: &Panel<P, T>,
    preview: &SwapPreview<P, T>,
) -> Text {
    let pace = Duration::from_secs(panel.pace_seconds);
    let timing = match preview.reveal_count {
        0 if panel.is_one_message() => msg!("preview-one-announcement"),
        0 => msg!("preview-no-reveals"),
        count if pace.is_zero() => msg!("preview-instant-reveals", count = count),
        count => msg!("preview-reveals", count = count, pace = pace, total = preview.duration),
    };
    let mut text = msg!("preview-ceremony", channel = panel.channel(cx), timing = timing);
    if !panel.is_split() && !panel.is_marooning() {
        text.push_line(&msg!("preview-archive", name = panel.archive_name, vanity = panel.vanity));
    }
    text
}
