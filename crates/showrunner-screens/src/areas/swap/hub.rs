//! `/castlists`: the season at a glance, a dropdown of the castlists, and the way to everything a host does with them.

use showrunner::castlist::{Castlist, CastlistKind, Castlists, DEFAULT_UNDO_WINDOW, SwapNumber};
use showrunner::{Error, RoleAction, Showrunner};

use super::actions::{Hub, Placing, Schedule, Selected, Setup, Undo, View};
use crate::areas::season::{self, overview};
use crate::errors::{castlist_description, castlist_name};
use crate::limits::Limits;
use crate::prelude::*;

const TRIBES_ROOM: usize = 1800;

impl<P: Id, T: Id> Handler<P, T> for Hub {
    fn commands() -> Vec<Command> {
        vec![Command::new("castlists")]
    }

    fn from_command(_: &Invocation) -> Result<Self, Fault> {
        Ok(Self::Show(Self::ACTIVE))
    }

    fn access(&self) -> Access {
        match self {
            Self::Show(_) | Self::Pick => Access::Anyone,
            Self::Sync | Self::EndSplit => Access::Host,
        }
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (show, guild) = (cx.show, cx.guild);
        let (view, news) = match self {
            Self::Show(view) => (view, Text::default()),
            Self::Pick => {
                let (castlists, picked): (_, u64) = (show.castlists(guild).await?, cx.value()?);
                let index = listed(&castlists).iter().position(|castlist| key(castlist) == picked);
                let page = index.ok_or(Fault::Stale)? / cx.limits.choices;
                (View(page, Selected::Other(picked)), Text::default())
            }
            Self::Sync => (Self::ACTIVE, overview::sync(cx).await?),
            Self::EndSplit => {
                cx.check_roles_of(RoleAction::EndSplit).await?;
                show.end_split(guild).await?;
                (Self::ACTIVE, msg!("hub-split-ended", has_roles = show.has_roles()))
            }
        };
        Ok(cx.privately(load(cx, view).await?.headed(news)))
    }
}

/// What a host's controls turn into.
pub(crate) async fn after_ceremony<P: Id, T: Id>(
    show: &Showrunner<P, T>,
    request: &Request<P>,
    limits: &Limits,
    swap: SwapNumber,
    is_cancelled: bool,
) -> Result<Card, Error<P, T>> {
    let mut viewer =
        Viewer::load(show, show.castlists(&request.guild).await?, request, limits).await?;
    // It still holds the guild while its last message goes out, and the time to undo it starts then.
    if viewer.under_way.take_if(|number| *number == swap).is_some() && !is_cancelled {
        viewer.undoable = viewer.castlists.last_swap().map(|last| last.number);
    }
    let news = msg!("hub-after-swap", swap = swap, is_cancelled = is_cancelled);
    Ok(viewer.screen(Hub::ACTIVE).headed(news))
}

pub(super) async fn load<P: Id, T: Id>(cx: &Context<'_, P, T>, view: View) -> Result<Card, Fault> {
    let castlists = cx.show.current_castlists(cx.guild).await?;
    Ok(Viewer::load(cx.show, castlists, cx.request, cx.limits).await?.screen(view))
}

struct Viewer<'a, P, T> {
    castlists: Castlists<P, T>,
    under_way: Option<SwapNumber>,
    undoable: Option<SwapNumber>,
    can_undo_edit: bool,
    has_roles: bool,
    request: &'a Request<P>,
    limits: &'a Limits,
}

impl<'a, P: Id, T: Id> Viewer<'a, P, T> {
    async fn load(
        show: &Showrunner<P, T>,
        castlists: Castlists<P, T>,
        request: &'a Request<P>,
        limits: &'a Limits,
    ) -> Result<Self, Error<P, T>> {
        let (guild, has_roles) = (&request.guild, show.has_roles());
        let under_way = show.current_swap(guild).await?.map(|swap| swap.number);
        let undoable = show.undoable_swap(guild, DEFAULT_UNDO_WINDOW).await?;
        // A damaged journal must not keep a host from the hub.
        let can_undo_edit = request.is_host && matches!(show.last_edit(guild).await, Ok(Some(_)));
        Ok(Self { castlists, under_way, undoable, can_undo_edit, has_roles, request, limits })
    }

    fn screen(&self, View(page, selection): View) -> Card {
        let all = listed(&self.castlists);
        let selected = match selection {
            Selected::Nothing => None,
            Selected::Active => Some(self.castlists.active()),
            Selected::Other(picked) => all.iter().copied().find(|castlist| key(castlist) == picked),
        };
        let pager = Pager::new(all.len(), self.limits.choices, page);
        let choices = pager.of(&all).iter().map(|castlist| {
            Choice::new(key(castlist), castlist_name(castlist.name()))
                .emoji(emoji(castlist))
                .description(castlist.description().map(|text| castlist_description(text, 100)))
                .selected(selected.is_some_and(|selected| selected.id() == castlist.id()))
        });
        let mut card = Card::from(msg!("hub-title"))
            .text(overview::standing(&self.castlists))
            .select(&Hub::Pick, Select::of(choices).placeholder(msg!("hub-select")));
        if pager.count > 1 {
            let to = |page| Hub::Show(View(page, selection));
            card = card.buttons(pager.turns(to, msg!("newer"), msg!("older")));
        }
        if let Some(castlist) = selected {
            card = card.divider().text(contents(&self.castlists, castlist));
            let views = [season::castlist_button(castlist.id()), season::history_button::<P>()];
            let lists = overview::list_buttons(&self.castlists, castlist, self.request.is_host);
            card = card.buttons(views.into_iter().chain(lists));
        }
        if self.request.is_host && selected.is_some_and(|castlist| castlist.id().is_active()) {
            if self.under_way.is_none() {
                card = overview::with_round(card, &self.castlists, self.can_undo_edit);
            }
            card = card.buttons(self.host_buttons());
        }
        let obstacle = self.swap_obstacle(selected);
        let swap =
            Button::new(&Setup::Begin, msg!("hub-swap")).emoji("🔀").enabled(obstacle.is_none());
        // Buttons have no tooltips, so the reason goes above.
        let hint = obstacle.unwrap_or_else(|| msg!("hub-swap-hint"));
        card.divider().text(md!("-# {}", hint)).buttons([swap])
    }

    fn swap_obstacle(&self, selected: Option<&Castlist<P, T>>) -> Option<Text> {
        let (lineup, Request { is_host, host_rule, .. }) = (self.castlists.lineup(), self.request);
        Some(match (selected, self.under_way) {
            (None, _) => msg!("hub-nothing-selected"),
            (Some(castlist), _) if !castlist.id().is_active() => msg!("hub-not-active"),
            _ if !is_host && host_rule.is_empty() => msg!("hub-not-host"),
            _ if !is_host => msg!("hub-not-host-by-rule", rule = host_rule),
            (_, Some(number)) => msg!("hub-under-way", swap = number),
            _ if lineup.tribes().is_empty() => msg!("hub-no-tribes-yet"),
            _ if !lineup.groups().is_empty() => msg!("hub-end-split-first"),
            _ => return None,
        })
    }

    fn host_buttons(&self) -> Vec<Button> {
        let scheduled = Button::new(&Schedule::Show(0), msg!("hub-scheduled"));
        if self.under_way.is_some() {
            return vec![Button::new(&Setup::Open, msg!("hub-controls")).primary(), scheduled];
        }
        let lineup = self.castlists.lineup();
        let has_tribes = !lineup.tribes().is_empty();
        let undo = |number| Button::new(&Undo::Ask(number), msg!("hub-undo"));
        let buttons = [
            Some(Button::new(&Placing::<T>::Show, msg!("hub-place")).enabled(has_tribes)),
            self.has_roles.then(|| Button::new(&Hub::Sync, msg!("hub-sync")).enabled(has_tribes)),
            Some(scheduled),
            self.undoable.map(undo),
            (!lineup.groups().is_empty())
                .then(|| Button::new(&Hub::EndSplit, msg!("hub-end-split"))),
        ];
        buttons.into_iter().flatten().collect()
    }
}

fn contents<P: Id, T: Id>(castlists: &Castlists<P, T>, castlist: &Castlist<P, T>) -> Text {
    let sign = Text::emoji(castlist.emoji().unwrap_or(emoji(castlist)));
    let mut text = md!("### {} {}", sign, castlist_name(castlist.name()));
    let tribes = castlists.tribes_on(castlist);
    let lines = tribes.iter().map(|listed| {
        // An archive keeps the name of a role that has since been renamed or deleted.
        let name = listed.tribe.name.as_ref();
        let name = name.map_or_else(|| role(&listed.id), |name| md!("**{}**", name));
        match listed.members.as_ref().map(Vec::len) {
            _ if listed.is_former => msg!("hub-former-tribe", tribe = name),
            Some(count) if castlist.id().is_active() => {
                let still_in = castlists.lineup().members(listed.id).count();
                md!("- {}: {}", name, season::head_count(still_in, count - still_in))
            }
            Some(count) => md!("- {}: {}", name, msg!("players", count = count)),
            None => md!("- {}", name),
        }
    });
    text.push_line(&if tribes.is_empty() {
        msg!("hub-no-tribes")
    } else {
        Text::list(lines, "\n", TRIBES_ROOM)
    });
    let waiting = castlists.lineup().unplaced().count();
    if castlist.id().is_active() && waiting > 0 {
        text.push_line(&msg!("hub-unplaced", count = waiting));
    }
    text
}

/// The active castlist, then the newest first.
fn listed<P: Id, T: Id>(castlists: &Castlists<P, T>) -> Vec<&Castlist<P, T>> {
    let others = castlists.castlists().rev().filter(|castlist| !castlist.id().is_active());
    [castlists.active()].into_iter().chain(others).collect()
}

fn key<P: Id, T: Id>(castlist: &Castlist<P, T>) -> u64 {
    fingerprint(castlist.id().as_str())
}

fn emoji<P: Id, T: Id>(castlist: &Castlist<P, T>) -> &'static str {
    match castlist.kind() {
        CastlistKind::Active => "✅",
        CastlistKind::Archive => "📦",
        _ => "📋",
    }
}
