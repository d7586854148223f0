//! A swap that a host is still setting up. Each host has one, in the store.

use std::time::Duration;

use showrunner::castlist::{Castlists, Event, SwapNumber};
use showrunner::swap::{DEFAULT_PACE, Format, OddPlayers, PickOrder, Rule, Template};
use showrunner::{ChannelId, RoleAction, SwapRequest};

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) occasion: Option<CeremonyKind>,
    /// Where the ceremony plays, if not where it is confirmed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) channel: Option<ChannelId>,
    /// Those whom the host deals in although they have lost their tribe's role.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) vouched_for: Vec<P>,
    /// The swap that it became. It is kept, so that it can be opened again if that is called off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    started: Option<SwapNumber>,
}

/// What sets it apart from a swap, or from a merge that is announced in one message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum CeremonyKind {
    Marooning,
    RevealedMerge,
}

/// A panel is in format 2 only while it has a rule about strength, or a field that may be missing.
const NEWEST_FORMAT: u32 = 2;

/// Stored as plain JSON, so that the store reads it whatever release wrote it.
type Stored = serde_json::Value;

impl<P: Id, T: Id> Panel<P, T> {
    /// It is for a marooning, into the tribes that have been made, if the season awaits one.
    pub(super) fn new(cx: &Context<'_, P, T>, castlists: &Castlists<P, T>) -> Self {
        let is_marooning = castlists.awaits_marooning();
        Self {
            format: 1,
            id: PanelId(short_fingerprint(&cx.request.id)),
            revision: 0,
            tribes: if is_marooning { castlists.lineup().tribes().to_vec() } else { Vec::new() },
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
            occasion: is_marooning.then_some(CeremonyKind::Marooning),
            channel: None,
            vouched_for: Vec::new(),
            started: None,
        }
    }

    /// The host's unfinished panel, or the one whose swap was called off, or else a new one.
    pub(super) async fn resume(cx: &Context<'_, P, T>) -> Result<Self, Fault> {
        let castlists = cx.show.castlists(cx.guild).await?;
        let stored: Option<Stored> = cx.show.form(cx.guild, &key(cx)).await?;
        let fresh = Self::new(cx, &castlists);
        let was_called_off = |number| {
            castlists.season().history().iter().any(|entry| match &entry.event {
                Event::Cancelled(swap) => swap.number == number,
                Event::Undone { number: undone, .. } => *undone == number,
                _ => false,
            })
        };
        let kept = Self::parse(stored.as_ref()).filter(|panel| {
            panel.is_marooning() == fresh.is_marooning() && panel.started.is_none_or(was_called_off)
        });
        let Some(mut panel) = kept else { return fresh.save(cx).await };
        // More first tribes may have been made since.
        if panel.is_marooning() && !fresh.tribes.is_empty() && panel.tribes != fresh.tribes {
            (panel.tribes, panel.sizes) = (fresh.tribes, Vec::new());
        }
        (panel.started, panel.revision) = (None, panel.revision.wrapping_add(1));
        panel.save(cx).await
    }

    /// Replaces the host's earlier panel.
    pub(super) async fn save(mut self, cx: &Context<'_, P, T>) -> Result<Self, Fault> {
        self.format = self.lowest_format();
        let stored = serde_json::to_value(&self).map_err(|_| Fault::Malformed)?;
        cx.show.edit_form(cx.guild, &key(cx), |form| *form = Some(stored.clone())).await?;
        Ok(self)
    }

    fn parse(stored: Option<&Stored>) -> Option<Self> {
        Self::deserialize(stored?).ok().filter(|panel| (1..=NEWEST_FORMAT).contains(&panel.format))
    }

    fn read(stored: Option<&Stored>, id: PanelId) -> Option<Self> {
        Self::parse(stored).filter(|panel| panel.id == id && panel.started.is_none())
    }

    fn lowest_format(&self) -> u32 {
        let has_more = self.pick_order.is_some()
            || self.pick_seconds.is_some()
            || self.occasion.is_some()
            || self.channel.is_some()
            || !self.vouched_for.is_empty()
            || self.started.is_some();
        self.all_rules().map(Rule::stored_format).fold(1 + u32::from(has_more), u32::max)
    }

    pub(super) fn is_marooning(&self) -> bool {
        self.occasion == Some(CeremonyKind::Marooning)
    }

    pub(super) fn is_merge(&self) -> bool {
        self.tribes.len() == 1 && !self.is_marooning() && !self.is_split()
    }

    pub(super) fn is_one_message(&self) -> bool {
        self.is_merge() && self.occasion.is_none()
    }

    pub(super) fn channel(&self, cx: &Context<'_, P, T>) -> ChannelId {
        self.channel.as_ref().unwrap_or(cx.channel).clone()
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
        let mut request = SwapRequest::new(cx.user.clone(), self.channel(cx), self.tribes.clone());
        if let Some(template) = &self.template {
            request = request.template(template);
        }
        let (format, rules) = self.format_and_rules();
        if let Some(format) = format {
            request = request.format(format);
        }
        request
            .marooning(self.is_marooning())
            .merge_in_one_message(self.is_one_message())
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
        Ok(self.confirmed(cx, &self.panel(cx).await?))
    }

    fn confirmed<P: Id, T: Id>(
        self,
        cx: &Context<'_, P, T>,
        panel: &Panel<P, T>,
    ) -> SwapRequest<P, T> {
        panel.request(cx).number(self.2).vouch_for(panel.vouched_for.iter().cloned())
    }

    /// The same for a draft, with its order of picks and its time limit.
    pub(super) async fn draft_request<P: Id, T: Id>(
        self,
        cx: &Context<'_, P, T>,
    ) -> Result<SwapRequest<P, T>, Fault> {
        let panel = self.panel(cx).await?;
        let mut request = self.confirmed(cx, &panel);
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
        if self.0.edit(cx, &|panel| panel.started = Some(self.2)).await.is_err() {
            tracing::debug!(guild = %cx.guild, "cannot close a used panel");
        }
    }
}
