//! A host takes a player out of a draft.

use super::actions::{Draft, Withdrawal};
use super::draft;
use crate::prelude::*;

impl<P: Id, T: Id> Handler<P, T> for Withdrawal<P> {
    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        Ok(cx.privately(match self {
            Self::Ask(number) => {
                let who: P = cx.value()?;
                Card::from(msg!("draft-withdraw-question", player = player(&who))).buttons([
                    Button::new(&Self::Confirm(number, who), msg!("draft-withdraw-yes")).danger(),
                    Button::new(&Draft::Show(number, 0), msg!("back")),
                ])
            }
            Self::Confirm(number, who) => {
                let done = cx.show.withdraw_from_draft(cx.guild, number, &who).await?;
                let mut text = msg!("draft-withdraw-done", player = player(&who));
                if !done.given_up.is_empty() {
                    let rules = done.given_up.iter().map(|rule| md!("- {}", rule));
                    text.push_line(&msg!("draft-given-up", rules = Text::list(rules, "\n", 600)));
                }
                draft::screen(cx, &done.draft, 0).headed(text)
            }
        }))
    }
}
