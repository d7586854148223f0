//! `/castlists`: the season at a glance, a dropdown of the castlists, and the way to everything
//! that a host does with them.

use showrunner::castlist::{Castlist, CastlistKind, Castlists};
use showrunner::{Error, Showrunner};

use super::season::{self, Hub, Selected, View, overview};
#[cfg(feature = "swap")]
use super::swap::{self, Swaps};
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
            Self::Sync | Self::EndSplit | Self::Maroon => Access::Host,
        }
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (view, news) = match self {
            Self::Show(view) => (view, Text::default()),
            Self::Pick => {
                let (castlists, picked): (_, u64) =
                    (cx.show.castlists(cx.guild).await?, cx.value()?);
                let index = listed(&castlists).iter().position(|castlist| key(castlist) == picked);
                let page = index.ok_or(Fault::Stale)? / cx.limits.choices;
                (View(page, Selected::Other(picked)), Text::default())
            }
            Self::Sync => (Self::ACTIVE, overview::sync(cx).await?),
            #[cfg(feature = "swap")]
            Self::EndSplit if cx.has_swaps => (Self::ACTIVE, swap::end_split(cx).await?),
            #[cfg(feature = "swap")]
            Self::Maroon if cx.has_swaps => return Box::pin(swap::begin_marooning(cx)).await,
            Self::EndSplit | Self::Maroon => return Err(Fault::Stale),
        };
        Ok(cx.privately(view.load(cx).await?.headed(news)))
    }
}

impl View {
    /// The hub, for a screen that ends there.
    pub(crate) async fn load<P: Id, T: Id>(self, cx: &Context<'_, P, T>) -> Result<Card, Fault> {
        let castlists = cx.show.current_castlists(cx.guild).await?;
        Ok(Viewer::load(cx.show, castlists, cx.request, cx.limits, cx.has_swaps)
            .await?
            .screen(self))
    }
}

#[cfg(feature = "swap")]
impl Hub {
    /// What a host's controls turn into.
    pub(crate) async fn after_ceremony<P: Id, T: Id>(
        show: &Showrunner<P, T>,
        request: &Request<P>,
        limits: &Limits,
        swap: showrunner::castlist::SwapNumber,
        is_cancelled: bool,
    ) -> Result<Card, Error<P, T>> {
        let castlists = show.castlists(&request.guild).await?;
        let mut viewer = Viewer::load(show, castlists, request, limits, true).await?;
        let news = viewer.swaps.as_mut().map(|it| it.end(&viewer.castlists, swap, is_cancelled));
        Ok(viewer.screen(Self::ACTIVE).headed(news.unwrap_or_default()))
    }
}

struct Viewer<'a, P, T> {
    castlists: Castlists<P, T>,
    has_swaps: bool,
    #[cfg(feature = "swap")]
    swaps: Option<Swaps>,
    can_undo_edit: bool,
    request: &'a Request<P>,
    limits: &'a Limits,
}

impl<'a, P: Id, T: Id> Viewer<'a, P, T> {
    async fn load(
        show: &Showrunner<P, T>,
        castlists: Castlists<P, T>,
        request: &'a Request<P>,
        limits: &'a Limits,
        has_swaps: bool,
    ) -> Result<Self, Error<P, T>> {
        let guild = &request.guild;
        Ok(Self {
            castlists,
            has_swaps,
            #[cfg(feature = "swap")]
            swaps: if has_swaps { Some(Swaps::load(show, guild).await?) } else { None },
            // A damaged journal must not keep a host from the hub.
            can_undo_edit: request.is_host && matches!(show.last_edit(guild).await, Ok(Some(_))),
            request,
            limits,
        })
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
        let mut heading = msg!("hub-title");
        heading.push_line(&overview::standing(&self.castlists));
        let mut card = Card::from(heading)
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
            card = self.with_host_controls(card);
        }
        #[cfg(feature = "swap")]
        if let Some(swaps) = &self.swaps {
            return swaps.with_way_in(card, &self.castlists, selected, self.request);
        }
        card
    }

    fn with_host_controls(&self, card: Card) -> Card {
        let has_tribes = !self.castlists.lineup().tribes().is_empty();
        let sync = Button::new(&Hub::Sync, msg!("hub-sync")).enabled(has_tribes);
        let sync = self.request.has_roles.then_some(sync);
        let with_round =
            |card| overview::with_round(card, &self.castlists, self.can_undo_edit, self.has_swaps);
        #[cfg(feature = "swap")]
        if let Some(swaps) = &self.swaps {
            let card = if swaps.is_under_way() { card } else { with_round(card) };
            return card.buttons(swaps.host_buttons(&self.castlists, sync));
        }
        with_round(card).buttons(sync)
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
