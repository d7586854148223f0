//! A swap that a host is still setting up. Each host has one, in the store.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use showrunner::SwapRequest;
use showrunner::castlist::SwapNumber;
use showrunner::swap::{DEFAULT_PACE, Format, OddPlayers, Rule, Template};

use crate::id::short_fingerprint;
use crate::router::{Context, Fault};
use crate::{RoleId, UserId};

pub(super) type SwapRule = Rule<UserId, RoleId>;

/// Tells a host's current panel from their earlier ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct PanelId(u64);

/// How the players get their tribes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Way {
    /// By the template, or else at random.
    #[default]
    Drawn,
    Manual,
    Balanced,
    /// The pins are the whole allocation.
    AsPinned,
    /// The pins are the only moves.
    Mutiny,
}

/// It is a draft: one that a later release cannot read is answered as out of date, and replaced.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Panel {
    format: u32,
    pub(super) id: PanelId,
    revision: u32,
    pub(super) tribes: Vec<RoleId>,
    pub(super) archive_name: String,
    pub(super) vanity: bool,
    pub(super) way: Way,
    pub(super) odd_players: OddPlayers,
    pub(super) remove_old_roles: bool,
    pub(super) pace_seconds: u64,
    pub(super) template: Option<Template<UserId, RoleId>>,
    pub(super) rules: Vec<SwapRule>,
    pub(super) left_out: Vec<UserId>,
    /// In the order of `tribes`, or empty for even ones.
    pub(super) sizes: Vec<usize>,
}

const FORMAT: u32 = 1;

/// Stored as plain JSON, so that the store reads it whatever release wrote it.
type Stored = serde_json::Value;

impl Panel {
    pub(super) fn new(cx: &Context<'_>) -> Self {
        Self {
            format: FORMAT,
            id: PanelId(short_fingerprint(&cx.interaction.id.to_string())),
            revision: 0,
            tribes: Vec::new(),
            archive_name: String::new(),
            vanity: false,
            way: Way::default(),
            odd_players: OddPlayers::default(),
            remove_old_roles: false,
            pace_seconds: DEFAULT_PACE.as_secs(),
            template: None,
            rules: Vec::new(),
            left_out: Vec::new(),
            sizes: Vec::new(),
        }
    }

    /// Replaces the host's earlier panel.
    pub(super) async fn save(self, cx: &Context<'_>) -> Result<Self, Fault> {
        let stored = serde_json::to_value(&self)?;
        cx.show.edit_form(cx.guild, &key(cx), |form| *form = Some(stored.clone())).await?;
        Ok(self)
    }

    fn read(stored: Option<&Stored>, id: PanelId) -> Option<Self> {
        Self::deserialize(stored?).ok().filter(|panel| panel.format == FORMAT && panel.id == id)
    }

    pub(super) fn previewed(&self, number: SwapNumber) -> Previewed {
        Previewed(self.id, self.revision, number)
    }

    /// Its own rules with its template's.
    pub(super) fn all_rules(&self) -> impl Iterator<Item = &SwapRule> {
        self.template.iter().flat_map(Template::rules).chain(&self.rules)
    }

    pub(super) fn is_split(&self) -> bool {
        let is_split = |template: &Template<_, _>| *template.format() == Format::TemporarySplit;
        self.way == Way::Drawn && self.template.as_ref().is_some_and(is_split)
    }

    /// The format that its way asks for, if any, and the rules that are left.
    pub(super) fn format_and_rules(&self) -> (Option<Format<UserId, RoleId>>, Vec<SwapRule>) {
        let pin = |rule: &Rule<_, _>| match rule {
            Rule::Pin { player, tribe, .. } => Some((*player, *tribe)),
            _ => None,
        };
        let pins = self.rules.iter().filter_map(pin).collect();
        let mut rules = self.rules.clone();
        rules
            .retain(|rule| !matches!(self.way, Way::AsPinned | Way::Mutiny) || pin(rule).is_none());
        let format = match self.way {
            Way::Drawn => None,
            Way::Manual => Some(Format::Manual),
            Way::Balanced => Some(Format::Balanced),
            Way::AsPinned => Some(Format::Host(pins)),
            Way::Mutiny => Some(Format::Mutiny(pins)),
        };
        (format, rules)
    }

    pub(super) fn request(&self, cx: &Context<'_>) -> SwapRequest<UserId, RoleId> {
        let mut request =
            SwapRequest::new(cx.user, cx.channel.clone(), self.tribes.iter().copied());
        if let Some(template) = &self.template {
            request = request.template(template);
        }
        let (format, rules) = self.format_and_rules();
        if let Some(format) = format {
            request = request.format(format);
        }
        request
            .archive_name(&self.archive_name)
            .vanity(self.vanity)
            .odd_players(self.odd_players)
            .remove_old_roles(self.remove_old_roles)
            .pace(Duration::from_secs(self.pace_seconds))
            .rules(rules)
            .leave_out(self.left_out.iter().copied())
            .sizes(self.tribes.iter().copied().zip(self.sizes.iter().copied()))
    }

    /// Refuses a host who could not change these roles themselves.
    pub(super) async fn check_host(&self, cx: &Context<'_>) -> Result<(), Fault> {
        let mut roles = self.tribes.clone();
        if self.remove_old_roles {
            let castlists = cx.show.castlists(cx.guild).await?;
            roles.extend(
                castlists.lineup().tribes().iter().filter(|old| !self.tribes.contains(old)),
            );
        }
        cx.check_host_may_grant(&roles).await
    }
}

impl PanelId {
    pub(super) async fn load(self, cx: &Context<'_>) -> Result<Panel, Fault> {
        let stored: Option<Stored> = cx.show.form(cx.guild, &key(cx)).await?;
        Panel::read(stored.as_ref(), self).ok_or(Fault::Stale)
    }

    pub(super) async fn edit(
        self,
        cx: &Context<'_>,
        edit: impl Fn(&mut Panel) + Send + Sync,
    ) -> Result<Panel, Fault> {
        let apply = |form: &mut Option<Stored>| {
            let mut panel = Panel::read(form.as_ref(), self)?;
            edit(&mut panel);
            panel.revision = panel.revision.wrapping_add(1);
            *form = Some(serde_json::to_value(&panel).ok()?);
            Some(panel)
        };
        cx.show.edit_form(cx.guild, &key(cx), apply).await?.ok_or(Fault::Stale)
    }

    /// Deletes the panel. Of two callers, one gets it.
    pub(super) async fn take(self, cx: &Context<'_>) -> Result<Option<Panel>, Fault> {
        let take = |form: &mut Option<Stored>| form.take_if(|stored| stored["id"] == self.0);
        Ok(Panel::read(cx.show.edit_form(cx.guild, &key(cx), take).await?.as_ref(), self))
    }
}

fn key(cx: &Context<'_>) -> String {
    format!("discord-swap-{}", cx.user)
}

/// A panel exactly as a preview showed it, and the number that its swap would get.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Previewed(pub(super) PanelId, u32, pub(super) SwapNumber);

impl Previewed {
    /// The panel, if it has not changed since and this host may still hand out its roles.
    pub(super) async fn panel(self, cx: &Context<'_>) -> Result<Panel, Fault> {
        let panel = self.0.load(cx).await?;
        if panel.revision != self.1 {
            return Err(Fault::Stale);
        }
        panel.check_host(cx).await?;
        Ok(panel)
    }

    /// What the host saw and agreed to. It starts nothing if another swap has come first.
    pub(crate) async fn request(
        self,
        cx: &Context<'_>,
    ) -> Result<SwapRequest<UserId, RoleId>, Fault> {
        Ok(self.panel(cx).await?.request(cx).number(self.2))
    }

    /// Call it once the swap is under way. That is saved, so a failure here is not the host's.
    pub(crate) async fn close(self, cx: &Context<'_>) {
        if self.0.take(cx).await.is_err() {
            tracing::debug!(guild = %cx.guild, "cannot delete a used panel");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_panel_is_read_back_and_a_newer_one_is_not() {
        let fixture = include_str!("../../../tests/fixtures/swap-panel-1.json");
        let mut stored: Stored = serde_json::from_str(fixture).unwrap();
        let id = PanelId(1_930_214_763);
        let panel = Panel::read(Some(&stored), id).unwrap();
        assert_eq!(serde_json::to_value(&panel).unwrap(), stored);

        let (format, rules) = panel.format_and_rules();
        let pin = (UserId::new(300_000_000_000_000_001), RoleId::new(200_000_000_000_000_002));
        assert_eq!((format, rules.len()), (Some(Format::Mutiny(vec![pin])), 1));

        stored["format"] = 2.into();
        assert!(Panel::read(Some(&stored), id).is_none());
    }
}
