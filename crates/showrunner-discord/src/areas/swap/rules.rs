//! A swap's template, rules, sizes and who sits out.

use serde::{Deserialize, Serialize};
use showrunner::castlist::Castlists;
use showrunner::swap::{OLD_TRIBE, Rule};

use super::panel::{Panel, PanelId, SwapRule};
use super::{Preview, Setup, Templates, templates};
use crate::id::fingerprint;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Choice, MAX_CHOICES, Markdown, Modal, Select, TextInput, md};
use crate::{RoleId, UserId};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Rules {
    Show(PanelId),
    Spread(PanelId),
    Apart(PanelId),
    Together(PanelId),
    PinTo(PanelId),
    Pin(PanelId, RoleId),
    LeaveOut(PanelId),
    Remove(PanelId),
    AskSizes(PanelId),
    Sizes(PanelId),
}

impl Action for Rules {
    const AREA: &'static str = "rule";

    fn access(&self) -> Access {
        Access::Host
    }

    fn modal(&self, _: &Context<'_>) -> Option<Modal> {
        match *self {
            Self::AskSizes(id) => Some(Modal::new(&Self::Sizes(id), "Tribe sizes").text(
                "sizes",
                "Sizes, in the order of the tribes",
                "Leave it empty for even tribes",
                TextInput::line(100).optional().placeholder("7, 6, 5"),
            )),
            _ => None,
        }
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let castlists = cx.show.castlists(cx.guild).await?;
        let mut pinning = None;
        let panel = match self {
            Self::Show(id) | Self::AskSizes(id) => id.load(cx).await?,
            Self::Spread(id) => {
                let picked: u64 = cx.value()?;
                let rule = spreads(&castlists).into_iter().find(|rule| key(rule) == picked);
                add(cx, id, vec![rule.ok_or(Fault::Stale)?]).await?
            }
            Self::Apart(id) => add(cx, id, vec![Rule::apart(cx.values()?)]).await?,
            Self::Together(id) => add(cx, id, vec![Rule::together(cx.values()?)]).await?,
            Self::PinTo(id) => {
                pinning = Some(cx.value()?);
                id.load(cx).await?
            }
            Self::Pin(id, tribe) => {
                pinning = Some(tribe);
                add(
                    cx,
                    id,
                    cx.values()?.into_iter().map(|player| Rule::pin(player, tribe)).collect(),
                )
                .await?
            }
            Self::LeaveOut(id) => {
                let players = cx.values()?;
                id.edit(cx, |panel| panel.left_out.clone_from(&players)).await?
            }
            Self::Remove(id) => {
                let picked: Vec<u64> = cx.values()?;
                id.edit(cx, |panel| panel.rules.retain(|rule| !picked.contains(&key(rule)))).await?
            }
            Self::Sizes(id) => {
                let sizes = sizes(
                    &cx.fields::<String>("sizes")?.concat(),
                    id.load(cx).await?.tribes.len(),
                )?;
                id.edit(cx, |panel| panel.sizes.clone_from(&sizes)).await?
            }
        };
        let roles = cx.show.roles(cx.guild).await?;
        let names = Names { castlists: &castlists, roles: &roles };
        Ok(cx.privately(screen(&panel, templates::select(cx, &panel).await?, &names, pinning)))
    }
}

/// A new pin takes the place of the player's old one.
async fn add(cx: &Context<'_>, id: PanelId, rules: Vec<SwapRule>) -> Result<Panel, Fault> {
    let is_pin = |rule: &SwapRule| matches!(rule, Rule::Pin { .. });
    let replaces = |new: &SwapRule, old: &SwapRule| {
        new == old || (is_pin(new) && is_pin(old) && new.players() == old.players())
    };
    id.edit(cx, |panel| {
        for rule in &rules {
            panel.rules.retain(|old| !replaces(rule, old));
            panel.rules.push(rule.clone());
        }
    })
    .await
}

fn sizes(typed: &str, tribes: usize) -> Result<Vec<usize>, Fault> {
    let words = typed.split([',', '/', ' ']).filter(|word| !word.is_empty());
    match words.map(str::parse).collect::<Result<Vec<usize>, _>>() {
        Ok(sizes) if sizes.is_empty() || sizes.len() == tribes => Ok(sizes),
        _ => Err(Fault::Refused(md!(
            "Give one whole number for each of the {} tribes, such as `7, 6`, or none for even tribes.",
            tribes
        ))),
    }
}

/// The rules on categories that this season's players have values for.
fn spreads(castlists: &Castlists<UserId, RoleId>) -> Vec<SwapRule> {
    let in_game = castlists.lineup().players().filter(|(_, status)| status.is_in_game());
    let profiles = in_game.filter_map(|(player, _)| castlists.profile(player));
    let mut rules: Vec<SwapRule> = profiles
        .flat_map(|profile| {
            let zone = profile.utc_offset_minutes.map(|_| "timezone");
            profile.categories.keys().map(String::as_str).chain(zone).map(Rule::spread)
        })
        .filter(|rule| rule.category() != Some(OLD_TRIBE))
        .collect();
    rules.sort();
    rules.dedup();
    rules.splice(..0, [Rule::spread(OLD_TRIBE), Rule::nobody_alone(OLD_TRIBE)]);
    rules
}

fn key(rule: &SwapRule) -> u64 {
    fingerprint(&rule.to_string())
}

/// Names for the options of selects, where a mention would show as a number.
struct Names<'a> {
    castlists: &'a Castlists<UserId, RoleId>,
    roles: &'a [showrunner::GuildRole<RoleId>],
}

impl Names<'_> {
    fn tribe(&self, tribe: RoleId) -> String {
        let role = self.roles.iter().find(|role| role.id == tribe);
        role.map_or_else(|| "a deleted role".to_owned(), |role| role.name.clone())
    }

    fn choice(&self, rule: &SwapRule) -> Choice {
        let player = |player: &UserId| {
            let name = self.castlists.profile(player).and_then(|profile| profile.name.clone());
            name.unwrap_or_else(|| player.to_string())
        };
        Choice::new(key(rule), &rule.map(player, |tribe| self.tribe(*tribe)).to_string())
    }
}

/// The template and the rules in words. Empty if there are none.
pub(super) fn listed(panel: &Panel, tribe: &dyn Fn(RoleId) -> Markdown) -> Markdown {
    let mut text = Markdown::default();
    if let Some(template) = &panel.template {
        text.push_line(&md!("**Template:** {}", template.name()));
    }
    let lines = panel.all_rules().map(|rule| {
        // A category's name is a user's text. The other rules hold only ids.
        if rule.category().is_some() {
            return md!("- {}", Markdown::escaped(&rule.to_string(), 300));
        }
        Markdown::trusted(format!("- {}", rule.map(|player| md!("{}", player), |id| tribe(*id))))
    });
    if panel.all_rules().next().is_some() {
        text.push_line(&md!("**Rules**\n{}", Markdown::list(lines, "\n", 1500)));
    }
    text
}

fn screen(panel: &Panel, templates: Select, names: &Names<'_>, pinning: Option<RoleId>) -> Card {
    let id = panel.id;
    let spreads = spreads(names.castlists).into_iter().map(|rule| names.choice(&rule));
    let pinning = pinning.filter(|tribe| panel.tribes.contains(tribe));
    let tribes =
        panel.tribes.iter().map(|&t| Choice::new(t, &names.tribe(t)).selected(pinning == Some(t)));
    let players = |fewest, text| Select::users(&[]).pick(fewest, MAX_CHOICES).placeholder(text);
    let sizes = match panel.sizes.as_slice() {
        [] => md!("even"),
        sizes => Markdown::join(sizes, ", "),
    };

    let mut card = Card::from(md!("## 📏 Rules of the draw\n**Sizes:** {}", sizes))
        .text(listed(panel, &|tribe| md!("{}", tribe)))
        .select(&Templates::Pick(id), templates)
        .select(&Rules::Spread(id), Select::of(spreads).placeholder("Add a rule"))
        .select(&Rules::Apart(id), players(2, "Keep players apart"))
        .select(&Rules::Together(id), players(2, "Keep players together"))
        .select(&Rules::PinTo(id), Select::of(tribes).placeholder("Pin players to a tribe"));
    if let Some(tribe) = pinning {
        card = card.select(&Rules::Pin(id, tribe), players(1, "Choose who to pin"));
    }
    if !panel.rules.is_empty() {
        let rules = Select::of(panel.rules.iter().rev().map(|rule| names.choice(rule)));
        card =
            card.select(&Rules::Remove(id), rules.pick(1, MAX_CHOICES).placeholder("Remove rules"));
    }
    let left_out =
        Select::users(&panel.left_out).pick(0, MAX_CHOICES).placeholder("Leave players out");
    let buttons = [
        Button::new(&Preview::Show(id), "Preview").primary(),
        Button::new(&Setup::Show(id), "Edit"),
        Button::new(&Rules::AskSizes(id), "Set sizes"),
    ];
    card.text(md!("**Sitting this one out**"))
        .select(&Rules::LeaveOut(id), left_out)
        .buttons(buttons.into_iter().chain(templates::buttons(panel)))
}
