//! How points and the final standings look.

use showrunner::TurnPoints;
use showrunner::rotation::{Standing, TeamStanding};

use crate::prelude::*;

const GOLD: u32 = 0xf1_c40f;
/// Of a message's 4000.
const WINNERS_ROOM: usize = 600;
const LIST_ROOM: usize = 1500;

/// Fluent's numbers are floats, which would round a large score.
pub(super) fn digits(score: i64) -> Text {
    Text::literal(score.to_string())
}

/// Who scored what in a turn.
pub(super) fn points<P: Id>(points: &[TurnPoints<P>]) -> Card {
    let entry = |it: &TurnPoints<P>| {
        md!("{} {}", player(&it.player), Text::literal(format!("{:+}", it.points)))
    };
    msg!("rotation-scored", points = Text::list(points.iter().map(entry), ", ", LIST_ROOM)).into()
}

/// The last message. It names winners only if somebody scored.
pub(super) fn ending<P: Id>(rounds: u64, players: &[Standing<P>], teams: &[TeamStanding]) -> Card {
    let notice = Card::from(msg!("rotation-ended-notice", round = rounds));
    if rounds == 0 || players.iter().all(|it| it.score == 0) {
        return notice;
    }
    let players: Vec<_> =
        players.iter().map(|it| (it.place, player(&it.player), it.score)).collect();
    let teams: Vec<_> = teams.iter().map(|it| (it.place, it.team.to_text(), it.score)).collect();
    let rivals = if teams.is_empty() { &players } else { &teams };
    let winners: Vec<_> = rivals.iter().filter(|(place, ..)| *place == 1).map(|it| &it.1).collect();
    let (count, winners) = (winners.len(), Text::list(winners, ", ", WINNERS_ROOM));
    let card = notice.accent(GOLD).headed(msg!("rotation-won", winners = winners, count = count));
    let lists = [teams, players].into_iter().filter(|lines| !lines.is_empty());
    lists.fold(card, |card, lines| {
        card.text(Text::list(lines.into_iter().map(standing), "\n", LIST_ROOM))
    })
}

/// It is no numbered list, because a chat service would renumber the places that are shared.
fn standing((place, name, score): (usize, Text, i64)) -> Text {
    msg!("rotation-standing", place = place, name = name, score = digits(score))
}
