//! A swap that a host is still setting up. Each host has one, in the store.

use std::time::Duration;

use showrunner::castlist::SwapNumber;
use showrunner::swap::{DEFAULT_PACE, Format, OddPlayers, PickOrder, Rule, Template};
use showrunner::{RoleAction, SwapRequest};

use super::actions::{PanelId, Previewed};
use crate::prelude::*;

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
#[serde(bound = "P: Id, T: Id")]
pub(super) struct Panel<P, T> {
    format: u32,
    pub(super) id: PanelId,
    revision: u32,
    pub(super) tribes: Vec<T>,
    pub(super) archive_name: String,
    pub(super) vanity: bool,
    pub(super) way: Way,
    pub(super) odd_players: OddPlayers,
    pub(super) remove_old_roles: bool,
    pub(super) pace_seconds: u64,
    pub(super) template: Option<Template<P, T>>,
    pub(super) rules: Vec<Rule<P, T>>,
    pub(super) left_out: Vec<P>,
    /// In the order of `tribes`, or empty for even ones.
    pub(super) sizes: Vec<usize>,
    /// These two are only for a draft.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) pick_order: Option<PickOrder>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) pick_seconds: Option<u64>,
}

/// A panel is in format 2 only while it has a draft's terms or a rule about strength.
const NEWEST_FORMAT: u32 = 2;

/// Stored as plain JSON, so that the store reads it whatever release wrote it.
type Stored = serde_json::Value;

impl<P: Id, T: Id> Panel<P, T> {
    pub(super) fn new(cx: &Context<'_, P, T>) -> Self {
        Self {
            format: 1,
            id: PanelId(short_fingerprint(&cx.request.id)),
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
            pick_order: None,
            pick_seconds: None,
        }
    }

    /// Replaces the host's earlier panel.
    pub(super) async fn save(self, cx: &Context<'_, P, T>) -> Result<Self, Fault> {
        let stored = serde_json::to_value(&self).map_err(|_| Fault::Malformed)?;
        cx.show.edit_form(cx.guild, &key(cx), |form| *form = Some(stored.clone())).await?;
        Ok(self)
    }

    fn read(stored: Option<&Stored>, id: PanelId) -> Option<Self> {
        Self::deserialize(stored?)
            .ok()
            .filter(|panel| (1..=NEWEST_FORMAT).contains(&panel.format) && panel.id == id)
    }

    fn lowest_format(&self) -> u32 {
        let has_terms = self.pick_order.is_some() || self.pick_seconds.is_some();
        self.all_rules().map(Rule::stored_format).fold(1 + u32::from(has_terms), u32::max)
    }

    pub(super) fn previewed(&self, number: SwapNumber) -> Previewed {
        Previewed(self.id, self.revision, number)
    }

    /// Its own rules with its template's.
    pub(super) fn all_rules(&self) -> impl Iterator<Item = &Rule<P, T>> {
        self.template.iter().flat_map(Template::rules).chain(&self.rules)
    }

    pub(super) fn is_split(&self) -> bool {
        let is_split = |template: &Template<_, _>| *template.format() == Format::TemporarySplit;
        self.way == Way::Drawn && self.template.as_ref().is_some_and(is_split)
    }

    /// The format that its way asks for, if any, and the rules that are left.
    #[expect(clippy::type_complexity, reason = "an alias for one pair would say less")]
    pub(super) fn format_and_rules(&self) -> (Option<Format<P, T>>, Vec<Rule<P, T>>) {
        let mut rules = self.rules.clone();
        let format = match self.way {
            Way::Drawn => None,
            Way::Manual => Some(Format::Manual),
            Way::Balanced => Some(Format::Balanced),
            Way::AsPinned => Some(Format::host_from_pins(&mut rules)),
            Way::Mutiny => Some(Format::mutiny_from_pins(&mut rules)),
        };
        (format, rules)
    }

    pub(super) fn request(&self, cx: &Context<'_, P, T>) -> SwapRequest<P, T> {
        let mut request =
            SwapRequest::new(cx.user.clone(), cx.channel.clone(), self.tribes.clone());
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
            .leave_out(self.left_out.iter().cloned())
            .sizes(self.tribes.iter().cloned().zip(self.sizes.iter().copied()))
    }

    /// Refuses a host who could not change its roles themselves.
    pub(super) async fn check_host(&self, cx: &Context<'_, P, T>) -> Result<(), Fault> {
        cx.check_roles_of(RoleAction::Swap(&self.request(cx))).await
    }
}

impl PanelId {
    pub(super) async fn load<P: Id, T: Id>(
        self,
        cx: &Context<'_, P, T>,
    ) -> Result<Panel<P, T>, Fault> {
        let stored: Option<Stored> = cx.show.form(cx.guild, &key(cx)).await?;
        Panel::read(stored.as_ref(), self).ok_or(Fault::Stale)
    }

    /// `edit` is not generic, so that the store's transaction is compiled once for all edits.
    pub(super) async fn edit<P: Id, T: Id>(
        self,
        cx: &Context<'_, P, T>,
        edit: &(dyn Fn(&mut Panel<P, T>) + Sync),
    ) -> Result<Panel<P, T>, Fault> {
        let apply = |form: &mut Option<Stored>| {
            let mut panel = Panel::read(form.as_ref(), self)?;
            edit(&mut panel);
            panel.format = panel.lowest_format();
            panel.revision = panel.revision.wrapping_add(1);
            *form = Some(serde_json::to_value(&panel).ok()?);
            Some(panel)
        };
        cx.show.edit_form(cx.guild, &key(cx), apply).await?.ok_or(Fault::Stale)
    }

    /// Deletes the panel. Of two callers, one gets it.
    pub(super) async fn take<P: Id, T: Id>(
        self,
        cx: &Context<'_, P, T>,
    ) -> Result<Option<Panel<P, T>>, Fault> {
        let take = |form: &mut Option<Stored>| form.take_if(|stored| stored["id"] == self.0);
        Ok(Panel::read(cx.show.edit_form(cx.guild, &key(cx), take).await?.as_ref(), self))
    }
}

fn key<P: Id, T: Id>(cx: &Context<'_, P, T>) -> String {
    format!("{}-swap-{}", cx.front_end.name(), cx.user)
}

impl Previewed {
    /// The panel, if it has not changed since and this host may still hand out its roles.
    pub(super) async fn panel<P: Id, T: Id>(
        self,
        cx: &Context<'_, P, T>,
    ) -> Result<Panel<P, T>, Fault> {
        let panel = self.0.load(cx).await?;
        if panel.revision != self.1 {
            return Err(Fault::Stale);
        }
        panel.check_host(cx).await?;
        Ok(panel)
    }

    /// What the host saw and agreed to. It starts nothing if another swap has come first.
    pub(super) async fn request<P: Id, T: Id>(
        self,
        cx: &Context<'_, P, T>,
    ) -> Result<SwapRequest<P, T>, Fault> {
        Ok(self.panel(cx).await?.request(cx).number(self.2))
    }

    /// The same for a draft, with its order of picks and its time limit.
    pub(super) async fn draft_request<P: Id, T: Id>(
        self,
        cx: &Context<'_, P, T>,
    ) -> Result<SwapRequest<P, T>, Fault> {
        let panel = self.panel(cx).await?;
        let mut request = panel.request(cx).number(self.2);
        if let Some(seconds) = panel.pick_seconds {
            request = request.pick_time_limit(Duration::from_secs(seconds));
        }
        if let Some(order) = panel.pick_order {
            request = request.pick_order(order);
        }
        Ok(request)
    }

    /// Call it once the swap is under way. That is saved, so a failure here is not the host's.
    pub(super) async fn close<P: Id, T: Id>(self, cx: &Context<'_, P, T>) {
        if self.0.take(cx).await.is_err() {
            tracing::debug!(guild = %cx.guild, "cannot delete a used panel");
        }
    }
}
