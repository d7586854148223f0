//! What a swap would be, for the host's eyes only, and the confirmation that starts it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use showrunner::SwapPreview;
use showrunner::castlist::SwapNumber;

use super::panel::{Panel, PanelId, Previewed};
use super::{Control, Draft, Rules, Schedule, Setup, Verifiable, odds, rules, setup};
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Choice, Markdown, Select, md};
use crate::{RoleId, UserId};

const PACES: [u64; 5] = [0, 5, 10, 15, 30];

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Preview {
    Show(PanelId),
    Pace(PanelId),
    OldRoles(PanelId),
    Dm(PanelId),
    Odds(PanelId),
    Confirm(Previewed),
}

impl Action for Preview {
    const AREA: &'static str = "see";

    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let panel = match self {
            Self::Show(id) => id.load(cx).await?,
            Self::Pace(id) => {
                let pace = Some(cx.value()?)
                    .filter(|pace| PACES.contains(pace))
                    .ok_or(Fault::Malformed)?;
                id.edit(cx, |panel| panel.pace_seconds = pace).await?
            }
            Self::OldRoles(id) => {
                let remove = cx.value()?;
                id.edit(cx, |panel| panel.remove_old_roles = remove).await?
            }
            Self::Dm(id) => {
                cx.dm(report(cx, &id.load(cx).await?).await?.card).await?;
                return Ok(Reply::private(md!("The preview is in your direct messages.")));
            }
            Self::Odds(id) => {
                let preview =
                    cx.show.preview_swap(cx.guild, &id.load(cx).await?.request(cx)).await?;
                return Ok(Reply::Private(odds::of_player(&preview, cx.value()?).await?));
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
pub(super) async fn reply(cx: &Context<'_>, panel: &Panel) -> Result<Reply, Fault> {
    let Report { mut card, number, has_odds } = match report(cx, panel).await {
        Ok(report) => report,
        Err(fault) => {
            let roles = cx.roles_in(&fault).await;
            let problem = md!("### ⚠️ This swap cannot start\n{}", fault.text(&roles));
            return Ok(cx.privately(setup::screen(cx, panel).await?.headed(problem)));
        }
    };
    let id = panel.id;
    let paces = PACES.map(|seconds| {
        let label = if seconds == 0 { "Instant".to_owned() } else { format!("{seconds} seconds") };
        Choice::new(seconds, &label)
            .description("Between reveals")
            .selected(seconds == panel.pace_seconds)
    });
    let old_roles =
        [(false, "Players keep their old tribe's role"), (true, "Take the old roles away")].map(
            |(remove, label)| Choice::new(remove, label).selected(remove == panel.remove_old_roles),
        );
    if has_odds {
        card = card
            .select(&Preview::Odds(id), Select::users(&[]).placeholder("See one player's odds"));
    }
    let previewed = panel.previewed(number);
    let card = card
        .divider()
        .select(&Preview::Pace(id), Select::of(paces).placeholder("Pace"))
        .select(&Preview::OldRoles(id), Select::of(old_roles).placeholder("Old roles"))
        .buttons([
            Button::new(&Setup::Show(id), "Edit"),
            Button::new(&Rules::Show(id), "Rules"),
            Button::new(&Preview::Dm(id), "Send to my DMs"),
            Button::new(&Setup::Discard(id), "Discard"),
        ])
        .buttons([
            Button::new(&Preview::Confirm(previewed), "Confirm").success(),
            Button::new(&Verifiable::Ask(previewed), "Verifiable draw"),
            Button::new(&Draft::Ask(previewed), "Captains' draft"),
            Button::new(&Schedule::Ask(previewed), "Schedule"),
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

async fn report(cx: &Context<'_>, panel: &Panel) -> Result<Report, Fault> {
    let preview = cx.show.preview_swap(cx.guild, &panel.request(cx)).await?;
    panel.check_host(cx).await?;
    let odds = odds::summary(&preview).await?;
    let has_odds = odds.is_some();
    let event = match panel.tribes.len() {
        _ if panel.is_split() => "temporary split",
        1 => "merge",
        _ => "swap",
    };
    let card = Card::from(md!(
        "## 🔀 Preview of the {}\nNothing is drawn or changed until you confirm.",
        event
    ))
    .text(cast(&preview))
    .text(sizes(&preview))
    .text(rules::listed(panel, &|tribe| name_of(&preview, tribe)))
    .text(odds.unwrap_or_default())
    .text(outline(cx, panel, &preview));
    Ok(Report { card, number: preview.number, has_odds })
}

fn name_of(preview: &SwapPreview<UserId, RoleId>, tribe: RoleId) -> Markdown {
    let look = preview.sizes.iter().find(|(look, _)| look.id == tribe);
    look.map_or_else(|| md!("{}", tribe), |(look, _)| md!("{}", look.name))
}

fn cast(preview: &SwapPreview<UserId, RoleId>) -> Markdown {
    let names = Markdown::list(preview.players.iter().map(|player| &player.name), ", ", 900);
    let mut text = md!("**Taking part ({})**\n{}", preview.players.len(), names);
    if !preview.left_out.is_empty() {
        let reasons =
            preview.left_out.iter().map(|(who, why)| md!("- {} {}", who.name, why.to_string()));
        let reasons = Markdown::list(reasons, "\n", 700);
        text.push_line(&md!("**Left out ({})**\n{}", preview.left_out.len(), reasons));
    }
    text
}

fn sizes(preview: &SwapPreview<UserId, RoleId>) -> Markdown {
    let mut text = md!("**Tribes**");
    for (tribe, size) in &preview.sizes {
        text.push_line(&match (size.start(), size.end()) {
            (least, most) if least == most => md!("- {}: {}", tribe.name, least),
            (least, most) => md!("- {}: {} or {}", tribe.name, least, most),
        });
    }
    if preview.leftover_count > 0 {
        text.push_line(&md!("- For you to place later: {}", preview.leftover_count));
    }
    text.push_line(&setup::suggestions(preview.players.len()));
    text
}

fn outline(cx: &Context<'_>, panel: &Panel, preview: &SwapPreview<UserId, RoleId>) -> Markdown {
    let pace = Duration::from_secs(panel.pace_seconds);
    let timing = match preview.reveal_count {
        0 => md!("no reveals"),
        reveals if pace.is_zero() => md!("{} reveals with no pause", reveals),
        reveals => md!("{} reveals, {} apart, {} in all", reveals, pace, preview.duration),
    };
    let mut text = md!("**Ceremony**\nIn {}: {}.", cx.channel, timing);
    if !panel.is_split() {
        let history = if panel.vanity { "stay visible on" } else { "leave" };
        let name = &panel.archive_name;
        text.push_line(&md!(
            "The old tribes are archived as **{}**, and {} the active castlist.",
            name,
            history
        ));
    }
    text
}
