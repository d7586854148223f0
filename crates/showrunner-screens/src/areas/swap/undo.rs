//! Undoing the last swap.

use showrunner::RoleAction;
use showrunner::castlist::DEFAULT_UNDO_WINDOW;

use super::actions::{Hub, Undo};
use super::hub;
use crate::prelude::*;

impl<P: Id, T: Id> Handler<P, T> for Undo {
    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (Self::Ask(number) | Self::Confirm(number)) = self;
        let (castlists, has_roles) = (cx.show.castlists(cx.guild).await?, cx.show.has_roles());
        let swap =
            castlists.last_swap().filter(|swap| swap.number == number).ok_or(Fault::Stale)?;
        if let Self::Ask(_) = self {
            cx.show.undoable_swap(cx.guild, DEFAULT_UNDO_WINDOW).await?.ok_or(Fault::Stale)?;
            let (window, ended) = (DEFAULT_UNDO_WINDOW, swap.at);
            let question = if number.is_marooning() {
                msg!("undo-marooning-question", window = window, ended = ended)
            } else {
                msg!(
                    "undo-question",
                    swap = number,
                    has_roles = has_roles,
                    window = window,
                    ended = ended
                )
            };
            let confirm = Button::new(&Self::Confirm(number), msg!("undo-confirm")).danger();
            return Ok(cx.privately(Card::from(question).buttons([confirm, Hub::back()])));
        }
        cx.check_roles_of(RoleAction::Undo(number)).await?;
        cx.show.undo_swap(cx.guild, number, cx.user, DEFAULT_UNDO_WINDOW).await?;
        let news = msg!("undo-done", swap = number, has_roles = has_roles);
        Ok(cx.privately(hub::load(cx, Hub::ACTIVE).await?.headed(news)))
    }
}
