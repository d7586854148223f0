//! What keeps a game going, or ends it: pauses, substitutes, the vote to end, and the rematch.

use showrunner::avalon::MoveError;
use showrunner::{AvalonError, AvalonState, AvalonTable, SeatOffer};

use super::access::{id, numbered, players};
use super::actions::Table;
use super::notices::end_buttons;
use super::picker::Picker;
use crate::prelude::*;

impl<P: Id, T: Id> Handler<P, T> for Table {
    fn access(&self) -> Access {
        Access::Anyone
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let (show, guild, user) = (cx.show, cx.guild, cx.user);
        let said = match self {
            Self::Pause(number) | Self::Resume(number) => {
                let table = numbered(cx, number).await?;
                in_play(&table)?;
                if !table.may_pause(user, cx.is_host()) {
                    return Err(MoveError::<P>::NotSeated.into());
                }
                let said = if matches!(self, Self::Pause(_)) {
                    show.pause_avalon(guild, &table.id, user).await?;
                    msg!("avalon-you-paused")
                } else {
                    show.resume_avalon(guild, &table.id, user).await?;
                    msg!("avalon-you-resumed")
                };
                // The button may be on a private board, whose other buttons are still needed.
                return Ok(Reply::private(said));
            }
            Self::Offer(number) => {
                let (holder, name): (P, _) = (cx.value()?, cx.name_of(user).await);
                let game = id(cx, number);
                show.offer_avalon_substitute(guild, &game, user, name.as_deref(), &holder).await?;
                msg!("avalon-you-offered")
            }
            Self::Agree(number, offer) => answer(cx, number, offer, true).await?,
            Self::Refuse(number, offer) => answer(cx, number, offer, false).await?,
            Self::End(number, vote) => {
                let missing = show.vote_to_end_avalon(guild, &id(cx, number), user, vote).await?;
                msg!("avalon-you-voted-on-ending", missing = missing)
            }
            Self::Rematch(number) => {
                show.rematch_avalon(guild, &id(cx, number), user).await?;
                return Ok(Reply::private(msg!("avalon-rematch-opened")));
            }
        };
        Ok(cx.privately(said.into()))
    }
}

async fn answer<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    number: u32,
    offer: SeatOffer,
    agrees: bool,
) -> Result<Text, Fault> {
    let game = id(cx, number);
    Ok(match cx.show.answer_avalon_offer(cx.guild, &game, cx.user, offer, agrees).await? {
        Some(missing) => msg!("avalon-you-answered-offer", missing = missing),
        None => msg!("avalon-you-closed-offer"),
    })
}

fn in_play<P: Id>(table: &AvalonTable<P>) -> Result<(), Fault> {
    if matches!(table.state, AvalonState::Playing(_)) {
        Ok(())
    } else if matches!(table.state, AvalonState::Lobby { .. }) {
        Err(AvalonError::<P>::NotStarted.into())
    } else {
        Err(MoveError::<P>::GameOver.into())
    }
}

/// The seats that a newcomer can offer to take. A player is told how that works.
pub(super) async fn seats<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    table: &AvalonTable<P>,
) -> Result<Card, Fault> {
    in_play(table)?;
    if players(table).contains(cx.user) {
        return Ok(msg!("avalon-how-to-substitute").into());
    }
    let select = Picker::new(cx, table, players(table)).await.select(1);
    Ok(Card::from(msg!("avalon-choose-seat")).select(&Table::Offer(table.id.number()), select))
}

pub(super) fn ballot<P: Id>(table: &AvalonTable<P>, user: &P) -> Result<Card, Fault> {
    in_play(table)?;
    if !players(table).contains(user) {
        return Err(MoveError::<P>::NotSeated.into());
    }
    Ok(Card::from(msg!("avalon-end-question")).buttons(end_buttons(table.id.number())))
}
