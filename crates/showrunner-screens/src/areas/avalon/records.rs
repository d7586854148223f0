//! A player's results, and the guild's.

use showrunner::avalon::Side;
use showrunner::{AvalonRecord, AvalonTally, AvalonTotals};

use super::colors::GOLD;
use super::lists::lines;
use crate::prelude::*;

pub(super) async fn card<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Card, Fault> {
    let whose: P = cx.command()?.optional("player")?.unwrap_or_else(|| cx.user.clone());
    let record = cx.show.avalon_record(cx.guild, &whose).await?;
    let totals = cx.show.avalon_totals(cx.guild).await?;
    let name = cx.name_of(&whose).await.map_or_else(|| player(&whose), |name| name.to_text());
    let card = Card::from(msg!("avalon-records-title", player = name)).accent(GOLD);
    Ok(card.text(of_player(&record)).text(of_guild(&totals)))
}

fn won(tally: AvalonTally) -> Text {
    let (games, wins) = (u64::from(tally.games), u64::from(tally.wins));
    let percent = (100 * wins + games / 2).checked_div(games).unwrap_or(0);
    msg!("avalon-records-won", wins = wins, games = games, percent = percent)
}

fn of_player(record: &AvalonRecord) -> Text {
    if record.roles.is_empty() {
        return msg!("avalon-records-none");
    }
    let mut text = msg!("avalon-records-all", won = won(record.total()));
    for side in [Side::Good, Side::Evil].into_iter().filter(|&it| record.side(it).games > 0) {
        let (is_good, tally) = (side == Side::Good, won(record.side(side)));
        text.push_line(&msg!("avalon-records-side", good = is_good, won = tally));
        let roles = record.roles.iter().filter(|(role, _)| role.side() == side);
        text.push_line(&lines(roles.map(|(role, tally)| md!("- {}: {}", role, won(*tally)))));
    }
    text
}

fn of_guild(totals: &AvalonTotals) -> Text {
    if totals.good.games == 0 {
        return Text::default();
    }
    let modes = totals.merlin.iter().map(|merlin| {
        let (mode, hunted, found) = (merlin.mode, merlin.hunted, merlin.found);
        let tally = won(merlin.tally);
        msg!("avalon-records-merlin", mode = mode, won = tally, hunted = hunted, found = found)
    });
    lines([msg!("avalon-records-guild", won = won(totals.good))].into_iter().chain(modes))
}
