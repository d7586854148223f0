//! `/castlists`: a dropdown of the castlists, and the way to everything a host does with them.

use serde::{Deserialize, Serialize};
use showrunner::castlist::{Castlist, CastlistKind, Castlists, SwapNumber};

use super::{Placing, Schedule, Setup, undo};
use crate::areas::season::{History, Viewing};
use crate::id::fingerprint;
use crate::interaction::Invocation;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, Choice, MAX_CHOICES, Markdown, Select, md};
use crate::{Command, RoleId, UserId};

const TRIBES_ROOM: usize = 3000;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Hub {
    Show(View),
    Pick,
    Sync,
    EndSplit,
}

/// A page of the dropdown, and what is selected.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct View(usize, Selected);

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
enum Selected {
    #[default]
    Nothing,
    Active,
    /// By a hash, because an imported castlist's id can be longer than a custom id.
    Other(u64),
}

struct Viewer {
    is_host: bool,
    under_way: Option<SwapNumber>,
}

impl Hub {
    pub(crate) const ACTIVE: View = View(0, Selected::Active);

    /// A button that returns to the active castlist.
    pub(crate) fn back() -> Button {
        Button::new(&Self::Show(Self::ACTIVE), "Back to castlists")
    }
}

impl Action for Hub {
    const AREA: &'static str = "hub";

    fn commands() -> Vec<Command> {
        vec![Command::new("castlists", "Open the castlist hub")]
    }

    fn from_command(_: &Invocation) -> Result<Self, Fault> {
        Ok(Self::Show(View::default()))
    }

    fn access(&self) -> Access {
        match self {
            Self::Show(_) | Self::Pick => Access::Anyone,
            Self::Sync | Self::EndSplit => Access::Host,
        }
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let (view, news) = match self {
            Self::Show(view) => (view, Markdown::default()),
            Self::Pick => {
                let (castlists, picked) = (cx.show.castlists(cx.guild).await?, cx.value()?);
                let index = listed(&castlists).iter().position(|castlist| key(castlist) == picked);
                let view = View(index.ok_or(Fault::Stale)? / MAX_CHOICES, Selected::Other(picked));
                (view, Markdown::default())
            }
            Self::Sync => {
                cx.show.sync_castlists(cx.guild).await?;
                (Self::ACTIVE, md!("✅ The castlist now follows the tribes' roles."))
            }
            Self::EndSplit => {
                let castlists = cx.show.castlists(cx.guild).await?;
                cx.check_host_may_grant(castlists.lineup().groups()).await?;
                cx.show.end_split(cx.guild).await?;
                (Self::ACTIVE, md!("✅ The split is over, and its roles are being taken back."))
            }
        };
        Ok(cx.privately(load(cx, view).await?.headed(news)))
    }
}

/// What a host's controls turn into. `under_way` is a later swap.
pub(super) fn after_swap(
    castlists: &Castlists<UserId, RoleId>,
    swap: SwapNumber,
    is_cancelled: bool,
    under_way: Option<SwapNumber>,
) -> Card {
    let news = if is_cancelled {
        md!("Swap {} was cancelled.", swap)
    } else {
        md!("✅ Swap {} is complete.", swap)
    };
    screen(castlists, Hub::ACTIVE, &Viewer { is_host: true, under_way }).headed(news)
}

pub(super) async fn load(cx: &Context<'_>, view: View) -> Result<Card, Fault> {
    let castlists = cx.show.castlists(cx.guild).await?;
    let under_way = cx.show.current_swap(cx.guild).await?.map(|swap| swap.number);
    Ok(screen(&castlists, view, &Viewer { is_host: cx.is_host(), under_way }))
}

fn screen(castlists: &Castlists<UserId, RoleId>, view: View, viewer: &Viewer) -> Card {
    let all = listed(castlists);
    let selected = match view.1 {
        Selected::Nothing => None,
        Selected::Active => Some(castlists.active()),
        Selected::Other(picked) => all.iter().copied().find(|castlist| key(castlist) == picked),
    };
    let pages = all.len().div_ceil(MAX_CHOICES);
    let page = view.0.min(pages - 1);
    let choices = all.iter().skip(page * MAX_CHOICES).map(|castlist| {
        let is_selected = selected.is_some_and(|selected| selected.id() == castlist.id());
        Choice::new(key(castlist), castlist.name())
            .emoji(emoji(castlist))
            .description(castlist.description().unwrap_or_default())
            .selected(is_selected)
    });
    let mut card = Card::from(md!("## 📋 Castlists"))
        .select(&Hub::Pick, Select::of(choices).placeholder("Select a castlist"));
    if pages > 1 {
        let turn = |to: usize, text| Button::new(&Hub::Show(View(to, view.1)), text);
        card = card.buttons([
            turn(page.saturating_sub(1), "Newer").enabled(page > 0),
            turn(page + 1, "Older").enabled(page + 1 < pages),
        ]);
    }
    if let Some(castlist) = selected {
        card = card.divider().text(contents(castlists, castlist));
        card = card.buttons([Viewing::button(castlist.id()), History::button()]);
    }
    let obstacle = swap_obstacle(castlists, selected, viewer);
    let swap = Button::new(&Setup::Begin, "Swap/Merge").emoji("🔀").enabled(obstacle.is_none());
    if viewer.is_host && selected.is_some_and(|castlist| castlist.id().is_active()) {
        card = card.buttons(host_buttons(castlists, viewer));
    }
    // Buttons have no tooltips, so the reason goes above.
    let hint =
        obstacle.unwrap_or_else(|| md!("Deal the players into new tribes, with a ceremony."));
    card.divider().text(md!("-# {}", hint)).buttons([swap])
}

fn swap_obstacle(
    castlists: &Castlists<UserId, RoleId>,
    selected: Option<&Castlist<UserId, RoleId>>,
    viewer: &Viewer,
) -> Option<Markdown> {
    Some(match (selected, viewer.under_way) {
        (None, _) => md!("Select a castlist first."),
        (Some(castlist), _) if !castlist.id().is_active() => {
            md!("Only the active castlist can be swapped.")
        }
        _ if !viewer.is_host => md!("A swap takes Manage Roles or Manage Channels."),
        (_, Some(number)) => md!("Swap {} is under way.", number),
        _ if castlists.lineup().tribes().is_empty() => {
            md!("There are no tribes yet: add some with `/season`.")
        }
        _ if !castlists.lineup().groups().is_empty() => md!("End the temporary split first."),
        _ => return None,
    })
}

fn host_buttons(castlists: &Castlists<UserId, RoleId>, viewer: &Viewer) -> Vec<Button> {
    let scheduled = Button::new(&Schedule::Show(0), "Scheduled swaps");
    if viewer.under_way.is_some() {
        return vec![Button::new(&Setup::Open, "Swap controls").primary(), scheduled];
    }
    let lineup = castlists.lineup();
    let has_tribes = !lineup.tribes().is_empty();
    let mut buttons = vec![
        Button::new(&Placing::Show, "Place players").enabled(has_tribes),
        Button::new(&Hub::Sync, "Sync with roles").enabled(has_tribes),
        scheduled,
    ];
    buttons.extend(undo::button(castlists));
    buttons.extend(
        (!lineup.groups().is_empty()).then(|| Button::new(&Hub::EndSplit, "End the split")),
    );
    buttons
}

fn contents(
    castlists: &Castlists<UserId, RoleId>,
    castlist: &Castlist<UserId, RoleId>,
) -> Markdown {
    let mut text = md!("### {} {}", castlist.emoji().unwrap_or(emoji(castlist)), castlist.name());
    let tribes = castlists.tribes_on(castlist);
    let lines = tribes.iter().map(|listed| {
        // An archive keeps the name of a role that has since been renamed or deleted.
        let name = listed
            .tribe
            .name
            .as_ref()
            .map_or_else(|| md!("{}", listed.id), |name| md!("**{}**", name));
        match listed.members.as_ref().map(Vec::len) {
            _ if listed.is_former => md!("- {} (former tribe)", name),
            Some(1) => md!("- {}: 1 player", name),
            Some(count) => md!("- {}: {} players", name, count),
            None => md!("- {}", name),
        }
    });
    text.push_line(&if tribes.is_empty() {
        md!("No tribes.")
    } else {
        Markdown::list(lines, "\n", TRIBES_ROOM)
    });
    let waiting = castlists.lineup().unplaced().count();
    if castlist.id().is_active() && waiting > 0 {
        text.push_line(&md!("- Waiting to be placed: {}", waiting));
    }
    text
}

/// The active castlist, then the newest first.
fn listed(castlists: &Castlists<UserId, RoleId>) -> Vec<&Castlist<UserId, RoleId>> {
    let others = castlists.castlists().rev().filter(|castlist| !castlist.id().is_active());
    [castlists.active()].into_iter().chain(others).collect()
}

fn key(castlist: &Castlist<UserId, RoleId>) -> u64 {
    fingerprint(castlist.id().as_str())
}

fn emoji(castlist: &Castlist<UserId, RoleId>) -> &'static str {
    match castlist.kind() {
        CastlistKind::Active => "✅",
        CastlistKind::Archive => "📦",
        _ => "📋",
    }
}
