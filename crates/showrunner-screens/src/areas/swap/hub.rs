//! The swap's part of the hub.

use showrunner::castlist::{Castlist, Castlists, DEFAULT_UNDO_WINDOW, SwapNumber};
use showrunner::{Error, GuildId, RoleAction, Showrunner};

use super::actions::{Hub, Placing, Schedule, Setup, Undo};
use crate::areas::season::View;
use crate::prelude::*;

pub(super) async fn load<P: Id, T: Id>(cx: &Context<'_, P, T>, view: View) -> Result<Card, Fault> {
    view.load(cx).await
}

pub(crate) async fn end_split<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Text, Fault> {
    cx.check_roles_of(RoleAction::EndSplit).await?;
    cx.show.end_split(cx.guild).await?;
    Ok(msg!("hub-split-ended", has_roles = cx.show.has_roles()))
}

/// Where a guild's swaps stand.
pub(crate) struct Swaps {
    under_way: Option<SwapNumber>,
    undoable: Option<SwapNumber>,
}

impl Swaps {
    pub(crate) async fn load<P: Id, T: Id>(
        show: &Showrunner<P, T>,
        guild: &GuildId,
    ) -> Result<Self, Error<P, T>> {
        let under_way = show.current_swap(guild).await?.map(|swap| swap.number);
        Ok(Self { under_way, undoable: show.undoable_swap(guild, DEFAULT_UNDO_WINDOW).await? })
    }

    pub(crate) fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }

    /// Counts `swap` as over, and says how it ended.
    pub(crate) fn end<P: Id, T: Id>(
        &mut self,
        castlists: &Castlists<P, T>,
        swap: SwapNumber,
        is_cancelled: bool,
    ) -> Text {
        // It still holds the guild while its last message goes out, and the time to undo it starts then.
        if self.under_way.take_if(|number| *number == swap).is_some() && !is_cancelled {
            self.undoable = castlists.last_swap().map(|last| last.number);
        }
        let mut news = msg!("hub-after-swap", swap = swap, is_cancelled = is_cancelled);
        news.push_line(&is_cancelled.then(|| msg!("hub-setup-kept")).to_text());
        news
    }

    /// Adds the button that sets a swap up.
    pub(crate) fn with_way_in<P: Id, T: Id>(
        &self,
        card: Card,
        castlists: &Castlists<P, T>,
        selected: Option<&Castlist<P, T>>,
        request: &Request<P>,
    ) -> Card {
        let (lineup, Request { is_host, host_rule, .. }) = (castlists.lineup(), request);
        // There is nothing to swap yet, and the next step has a button of its own.
        if castlists.awaits_marooning() && self.under_way.is_none() {
            return card;
        }
        let obstacle = match (selected, self.under_way) {
            (None, _) => Some(msg!("hub-nothing-selected")),
            (Some(castlist), _) if !castlist.id().is_active() => Some(msg!("hub-not-active")),
            _ if !is_host && host_rule.is_empty() => Some(msg!("hub-not-host")),
            _ if !is_host => Some(msg!("hub-not-host-by-rule", rule = host_rule)),
            (_, Some(number)) => Some(msg!("hub-under-way", swap = number)),
            _ if lineup.tribes().is_empty() => Some(msg!("hub-no-tribes-yet")),
            _ if !lineup.groups().is_empty() => Some(msg!("hub-end-split-first")),
            _ => None,
        };
        let swap =
            Button::new(&Setup::Begin, msg!("hub-swap")).emoji("🔀").enabled(obstacle.is_none());
        // Buttons have no tooltips, so the reason goes above.
        let hint = obstacle.unwrap_or_else(|| msg!("hub-swap-hint"));
        card.divider().text(md!("-# {}", hint)).buttons([swap])
    }

    pub(crate) fn host_buttons<P: Id, T: Id>(
        &self,
        castlists: &Castlists<P, T>,
        sync: Option<Button>,
    ) -> Vec<Button> {
        let scheduled = Button::new(&Schedule::Show(0), msg!("hub-scheduled"));
        if self.is_under_way() {
            return vec![Button::new(&Setup::Open, msg!("hub-controls")).primary(), scheduled];
        }
        let lineup = castlists.lineup();
        let has_tribes = !lineup.tribes().is_empty();
        let undo = |number: SwapNumber| {
            let label =
                if number.is_marooning() { msg!("hub-undo-marooning") } else { msg!("hub-undo") };
            Button::new(&Undo::Ask(number), label)
        };
        let buttons = [
            Some(Button::new(&Placing::<T>::Show, msg!("hub-place")).enabled(has_tribes)),
            sync,
            Some(scheduled),
            self.undoable.map(undo),
            (!lineup.groups().is_empty())
                .then(|| Button::new(&Hub::EndSplit, msg!("hub-end-split"))),
        ];
        buttons.into_iter().flatten().collect()
    }
}
