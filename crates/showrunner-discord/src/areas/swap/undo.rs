//! Undoing the last swap.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use showrunner::castlist::{Castlists, DEFAULT_UNDO_WINDOW, SwapNumber};

use super::{Hub, hub};
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Card, md};
use crate::{RoleId, UserId};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Undo {
    Ask(SwapNumber),
    Confirm(SwapNumber),
}

impl Action for Undo {
    const AREA: &'static str = "undo";

    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let (Self::Ask(number) | Self::Confirm(number)) = self;
        let castlists = cx.show.castlists(cx.guild).await?;
        let swap =
            castlists.last_swap().filter(|swap| swap.number == number).ok_or(Fault::Stale)?;
        if let Self::Ask(_) = self {
            let question = md!(
                "## Undo swap {}?\nThe old tribes come back into play, their archive is withdrawn, \
                 and everyone gets back the roles they had. Eliminations since then stand.\n\
                 -# A swap can be undone for {} after its ceremony. This one ended {}.",
                number,
                DEFAULT_UNDO_WINDOW,
                swap.at
            );
            let confirm = Button::new(&Self::Confirm(number), "Yes, undo it").danger();
            return Ok(cx.privately(Card::from(question).buttons([confirm, Hub::back()])));
        }
        let before = swap.roles_before.iter().flat_map(|(_, roles)| roles);
        let roles: BTreeSet<RoleId> = before.chain(&swap.destinations).copied().collect();
        cx.check_host_may_grant(&Vec::from_iter(roles)).await?;
        cx.show.undo_swap(cx.guild, number, &cx.user, DEFAULT_UNDO_WINDOW).await?;
        let news = md!("↩️ Swap {} is undone, and the roles are being given back.", number);
        Ok(cx.privately(hub::load(cx, Hub::ACTIVE).await?.headed(news)))
    }
}

/// It stays enabled past the window, since only the use case knows when that closes.
pub(super) fn button(castlists: &Castlists<UserId, RoleId>) -> Option<Button> {
    castlists.last_swap().map(|swap| Button::new(&Undo::Ask(swap.number), "Undo last swap"))
}
