//! A swap's template, rules, sizes and who sits out.

use showrunner::GuildRole;
use showrunner::castlist::Castlists;
use showrunner::swap::{OLD_TRIBE, Rule};

use super::actions::{PanelId, Preview, Rules, Setup, Strengths, Templates};
use super::panel::Panel;
use super::templates;
use crate::errors;
use crate::prelude::*;

impl<P: Id, T: Id> Handler<P, T> for Rules<T> {
    fn access(&self) -> Access {
        Access::Host
    }

    fn form(&self, _: &Request<P>) -> Option<Form> {
        let Self::AskSizes(id) = *self else { return None };
        let input = TextInput::line(100).optional().placeholder(Text::literal("7, 6, 5"));
        let form = Form::new(&Self::Sizes(id), msg!("rules-sizes-title"));
        Some(form.text("sizes", msg!("rules-sizes-label"), msg!("rules-sizes-help"), input))
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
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
                let pins =
                    cx.values()?.into_iter().map(|who| Rule::pin(who, tribe.clone())).collect();
                pinning = Some(tribe);
                add(cx, id, pins).await?
            }
            Self::LeaveOut(id) => {
                let players: Vec<P> = cx.values()?;
                id.edit(cx, &|panel| panel.left_out.clone_from(&players)).await?
            }
            Self::Remove(id) => {
                let picked: Vec<u64> = cx.values()?;
                id.edit(cx, &|panel| panel.rules.retain(|rule| !picked.contains(&key(rule))))
                    .await?
            }
            Self::Sizes(id) => {
                let typed = cx.fields::<String>("sizes")?.concat();
                let sizes = sizes(&typed, id.load(cx).await?.tribes.len())?;
                id.edit(cx, &|panel| panel.sizes.clone_from(&sizes)).await?
            }
        };
        let roles = cx.show.roles(cx.guild).await?;
        let names = Names { castlists: &castlists, roles: &roles, has_roles: cx.show.has_roles() };
        Ok(cx.privately(screen(&panel, templates::select(cx, &panel).await?, &names, pinning)))
    }
}

/// A new pin takes the place of the player's old one.
async fn add<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    id: PanelId,
    rules: Vec<Rule<P, T>>,
) -> Result<Panel<P, T>, Fault> {
    let is_pin = |rule: &Rule<P, T>| matches!(rule, Rule::Pin { .. });
    let replaces = |new: &Rule<P, T>, old: &Rule<P, T>| {
        new == old || (is_pin(new) && is_pin(old) && new.players() == old.players())
    };
    let edit = |panel: &mut Panel<P, T>| {
        for rule in &rules {
            panel.rules.retain(|old| !replaces(rule, old));
            panel.rules.push(rule.clone());
        }
    };
    id.edit(cx, &edit).await
}

fn sizes(typed: &str, tribes: usize) -> Result<Vec<usize>, Fault> {
    let words = typed.split([',', '/', ' ']).filter(|word| !word.is_empty());
    match words.map(str::parse).collect::<Result<Vec<usize>, _>>() {
        Ok(sizes) if sizes.is_empty() || sizes.len() == tribes => Ok(sizes),
        _ => Err(Fault::Refused(msg!("rules-sizes-unreadable", count = tribes))),
    }
}

/// The rules on categories that this season's players have values for.
fn spreads<P: Id, T: Id>(castlists: &Castlists<P, T>) -> Vec<Rule<P, T>> {
    let in_game = castlists.lineup().players().filter(|(_, status)| status.is_in_game());
    let profiles = in_game.filter_map(|(player, _)| castlists.profile(player));
    let mut rules: Vec<Rule<P, T>> = profiles
        .flat_map(|profile| {
            let zone = profile.utc_offset_minutes.map(|_| "timezone");
            let categories = profile.categories.keys().chain(profile.several.keys());
            categories.map(String::as_str).chain(zone).map(Rule::spread)
        })
        .filter(|rule| rule.category() != Some(OLD_TRIBE))
        .collect();
    rules.sort();
    rules.dedup();
    rules.splice(..0, [Rule::spread(OLD_TRIBE), Rule::nobody_alone(OLD_TRIBE)]);
    rules
}

fn key<P: Id, T: Id>(rule: &Rule<P, T>) -> u64 {
    fingerprint(&rule.to_string())
}

/// Names for the options of selects, where a mention would show as a number.
struct Names<'a, P, T> {
    castlists: &'a Castlists<P, T>,
    roles: &'a [GuildRole<T>],
    has_roles: bool,
}

impl<P: Id, T: Id> Names<'_, P, T> {
    fn tribe(&self, tribe: &T) -> Text {
        match self.roles.iter().find(|role| role.id == *tribe) {
            Some(role) => role.name.to_text(),
            None if self.has_roles => msg!("rules-deleted-role"),
            None => tribe.to_string().to_text(),
        }
    }

    fn choice(&self, rule: &Rule<P, T>) -> Choice {
        let name = |who: &P| {
            let name = self.castlists.profile(who).and_then(|profile| profile.name.clone());
            name.unwrap_or_else(|| who.to_string()).to_text()
        };
        Choice::new(key(rule), errors::rule(rule, name, |tribe| self.tribe(tribe)))
    }
}

/// The template and the rules in words. Empty if there are none.
pub(super) fn listed<P: Id, T: Id>(panel: &Panel<P, T>, tribe: &dyn Fn(&T) -> Text) -> Text {
    let mut text = Text::default();
    if let Some(template) = &panel.template {
        text.push_line(&msg!("rules-template", name = errors::template_name(template.name())));
    }
    let lines =
        panel.all_rules().map(|rule| md!("- {}", errors::rule(rule, |who| player(who), tribe)));
    if panel.all_rules().next().is_some() {
        text.push_line(&msg!("rules-list", rules = Text::list(lines, "\n", 1500)));
    }
    text
}

fn screen<P: Id, T: Id>(
    panel: &Panel<P, T>,
    templates: Select,
    names: &Names<'_, P, T>,
    pinning: Option<T>,
) -> Card {
    let id = panel.id;
    let spreads = spreads(names.castlists).into_iter().map(|rule| names.choice(&rule));
    let pinning = pinning.filter(|tribe| panel.tribes.contains(tribe));
    let tribe = |it| Choice::new(it, names.tribe(it)).selected(pinning.as_ref() == Some(it));
    let tribes = Select::of(panel.tribes.iter().map(tribe)).placeholder(msg!("rules-pin-to"));
    let players = |fewest, text| Select::users::<P>(&[]).pick(fewest, usize::MAX).placeholder(text);
    let sizes = match panel.sizes.as_slice() {
        [] => msg!("rules-sizes-even"),
        sizes => Text::join(sizes, ", "),
    };

    let mut card = Card::from(msg!("rules-title", sizes = sizes))
        .text(listed(panel, &|tribe| role(tribe)))
        .select(&Templates::Pick(id), templates)
        .select(&Rules::<T>::Spread(id), Select::of(spreads).placeholder(msg!("rules-add")))
        .select(&Rules::<T>::Apart(id), players(2, msg!("rules-apart")))
        .select(&Rules::<T>::Together(id), players(2, msg!("rules-together")))
        .select(&Rules::<T>::PinTo(id), tribes);
    if let Some(tribe) = pinning {
        card = card.select(&Rules::Pin(id, tribe), players(1, msg!("rules-pin")));
    }
    if !panel.rules.is_empty() {
        let rules = Select::of(panel.rules.iter().rev().map(|rule| names.choice(rule)));
        let rules = rules.pick(1, usize::MAX).placeholder(msg!("rules-remove"));
        card = card.select(&Rules::<T>::Remove(id), rules);
    }
    let left_out =
        Select::users(&panel.left_out).pick(0, usize::MAX).placeholder(msg!("rules-leave-out"));
    let buttons = [
        Button::new(&Preview::Show(id), msg!("swap-preview")).primary(),
        Button::new(&Setup::Show(id), msg!("swap-edit")),
        Button::new(&Rules::<T>::AskSizes(id), msg!("rules-set-sizes")),
        Button::new(&Strengths::<P>::Show(id), msg!("strengths-open")),
    ];
    card.select(&Rules::<T>::LeaveOut(id), left_out)
        .buttons(buttons)
        .buttons(templates::buttons(panel))
}
