//! Finding the channel's table, and whether this member may run it.

use showrunner::{AvalonId, AvalonState, AvalonTable};

use crate::prelude::*;

pub(super) fn id<P: Id, T: Id>(cx: &Context<'_, P, T>, number: u32) -> AvalonId {
    AvalonId::new(cx.channel.clone(), number)
}

pub(super) async fn current<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<AvalonTable<P>, Fault> {
    let table = cx.show.avalon_table(cx.guild, cx.channel).await?;
    table.ok_or_else(|| Fault::Refused(msg!("avalon-no-game")))
}

/// Game `number`, if it is the channel's latest.
pub(super) async fn numbered<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    number: u32,
) -> Result<AvalonTable<P>, Fault> {
    Some(current(cx).await?).filter(|table| table.id.number() == number).ok_or(Fault::Stale)
}

/// The same, if this member may run it.
pub(super) async fn hosted<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    number: u32,
) -> Result<AvalonTable<P>, Fault> {
    let mut table = numbered(cx, number).await?;
    // A player who tries the host's controls may be doing so because the host has left the guild.
    if !table.may_manage(cx.user, cx.is_host()) && players(&table).contains(cx.user) {
        table = cx.show.check_avalon_players(cx.guild, &table.id).await?;
    }
    if !table.may_manage(cx.user, cx.is_host()) {
        return Err(Fault::Refused(msg!("avalon-only-host", host = player(&table.host))));
    }
    Ok(table)
}

/// Who is in its lobby, or in its game while that is in play.
pub(super) fn players<P>(table: &AvalonTable<P>) -> &[P] {
    if let AvalonState::Lobby { players, .. } = &table.state {
        players
    } else if let AvalonState::Playing(view) = &table.state {
        &view.players
    } else {
        &[]
    }
}
