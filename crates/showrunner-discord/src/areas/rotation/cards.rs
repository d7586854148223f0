//! How a rotation looks: to its channel, and to one member.

use showrunner::rotation::{Holder, Order, Player};
use showrunner::{RotationEvent, RotationId, TurnView};

use super::turns::Deed;
use super::{Table, Turns};
use crate::UserId;
use crate::ui::{Button, Card, Choice, Markdown, Select, md};

const TEAL: u32 = 0x1a_bc9c;
const GREY: u32 = 0x95_a5a6;
/// Of a message's 4000, for each list of holders, and for all the players.
const HOLDERS_ROOM: usize = 1200;
const PLAYERS_ROOM: usize = 1200;

pub(in crate::areas) fn announcement(
    id: &RotationId,
    event: &RotationEvent<UserId>,
) -> Option<Card> {
    Some(match event {
        RotationEvent::Opened(turn) | RotationEvent::Turn(turn) | RotationEvent::Resumed(turn) => {
            let holders = turn.holders.iter().map(|holder| holder.player);
            with_buttons(Card::new().accent(TEAL).text(summary(turn)).ping(holders), id, turn)
        }
        RotationEvent::Paused(_) => Card::from(md!("The rotation is paused."))
            .accent(GREY)
            .buttons([button(id, Deed::Resume, "Resume")]),
        RotationEvent::Ended { rounds: 0, .. } => md!("The rotation was called off.").into(),
        RotationEvent::Ended { rounds, .. } => {
            md!("The rotation ended with round {}.", rounds).into()
        }
        _ => return None,
    })
}

/// The opening message, with those who have joined so far.
pub(super) fn lobby(table: &Table) -> Card {
    let turn = table.turn_view();
    with_buttons(
        Card::new().accent(TEAL).text(summary(&turn)).text(players(table)),
        &table.id,
        &turn,
    )
}

/// What is left of a turn's message once that turn has been ended from it.
pub(super) fn past(table: &Table) -> Card {
    let text = match table.turn_view() {
        turn if turn.round == 0 => md!("## Rotation\n{}", players(table)),
        turn => md!("{}\n{}", heading(&turn), holders(&turn.holders)),
    };
    Card::from(text).accent(GREY)
}

/// The whole table, with all that `viewer` can do.
pub(super) fn status(table: &Table, viewer: UserId, manages: bool) -> Card {
    let (rotation, turn) = (&table.rotation, table.turn_view());
    let button = |deed, text| button(&table.id, deed, text);
    let seat = rotation.players().find(|member| *member.id == viewer);
    let mut card = Card::new().accent(TEAL).text(summary(&turn)).text(players(table));
    if rotation.is_paused() {
        card = card.text(md!("The rotation is paused."));
    } else if rotation.is_waiting() {
        card = card.text(waiting(table));
    }

    let ends_turn = (manages || may_end_turn(table, viewer)).then(|| next(&table.id, &turn));
    let own = match &seat {
        None => vec![button(Deed::Join, "Join").success()],
        Some(seat) if seat.is_away => {
            vec![button(Deed::Back, "I'm back"), button(Deed::Leave, "Leave")]
        }
        Some(_) => vec![button(Deed::Away, "Step away"), button(Deed::Leave, "Leave")],
    };
    card = card.buttons(ends_turn.into_iter().chain(own).chain([button(Deed::Status, "Refresh")]));
    if let teams @ [_, ..] = &teams(table)[..] {
        let own = seat.and_then(|seat| seat.team);
        let choice =
            |(place, team): (usize, &&String)| Choice::new(place, team).selected(own == Some(team));
        let select = Select::of(teams.iter().enumerate().map(choice)).placeholder("Team");
        card = card.select(&Turns::Do(Some(table.id.number()), Deed::Team), select);
    }
    let pause = if rotation.is_paused() {
        button(Deed::Resume, "Resume")
    } else {
        button(Deed::Pause, "Pause")
    };
    card.buttons([pause, button(Deed::End, "End").danger()].into_iter().filter(|_| manages))
}

pub(super) fn waiting(table: &Table) -> Markdown {
    md!("Waiting for players: it takes {} present to go on.", table.rotation.rules().min_players())
}

/// A holder may. While nobody who holds the turn is there, so may any player.
pub(super) fn may_end_turn(table: &Table, player: UserId) -> bool {
    let holders = table.rotation.holders();
    let holds = |player: UserId| holders.iter().any(|holder| holder.player == player);
    let mut present = table.rotation.players().filter(|member| !member.is_away);
    holds(player) || (table.rotation.role_of(&player).is_some() && !present.any(|it| holds(*it.id)))
}

/// Sorted, because teams that take turns change places.
pub(super) fn teams(table: &Table) -> Vec<&String> {
    let mut teams: Vec<_> = table.rotation.teams().collect();
    teams.sort();
    teams
}

fn button(id: &RotationId, deed: Deed, text: &str) -> Button {
    Button::new(&Turns::Do(Some(id.number()), deed), text)
}

fn next(id: &RotationId, turn: &TurnView<UserId>) -> Button {
    let text = if turn.round == 0 { "First turn" } else { "Next turn" };
    button(id, Deed::Next(Some(turn.turn)), text).primary()
}

fn with_buttons(card: Card, id: &RotationId, turn: &TurnView<UserId>) -> Card {
    card.buttons([
        next(id, turn),
        button(id, Deed::Join, "Join").success(),
        button(id, Deed::Leave, "Leave"),
        button(id, Deed::Status, "More"),
    ])
}

fn summary(turn: &TurnView<UserId>) -> Markdown {
    if turn.round == 0 {
        return md!("## Rotation\nJoin to take turns. Nobody has had one yet.");
    }
    let mut text = md!("{}\n{}", heading(turn), holders(&turn.holders));
    if let Some(next) = turn.next.as_ref().filter(|next| !next.is_empty()) {
        let next = Markdown::list(next.iter().map(|holder| holder.player), ", ", HOLDERS_ROOM);
        text.push_line(&md!("-# Next: {}", next));
    }
    if let Some(deadline) = turn.deadline() {
        text.push_line(&md!("-# This turn ends {}.", deadline));
    }
    text
}

fn heading(turn: &TurnView<UserId>) -> Markdown {
    match &turn.playing_team {
        Some(team) => md!("## Round {}: {}", turn.round, team),
        None => md!("## Round {}", turn.round),
    }
}

fn holders(holders: &[Holder<UserId>]) -> Markdown {
    if holders.is_empty() {
        return md!("Nobody holds this turn.");
    }
    let line = |same: &[Holder<UserId>]| {
        md!("**{}**: {}", same[0].role, Markdown::join(same.iter().map(|it| it.player), ", "))
    };
    Markdown::list(holders.chunk_by(|a, b| a.role == b.role).map(line), "\n", HOLDERS_ROOM)
}

fn players(table: &Table) -> Markdown {
    let rotation = &table.rotation;
    let by_score = matches!(rotation.rules().order(), Order::LowestScore | Order::HighestScore);
    let entry = |member: Player<'_, UserId>| match (by_score, member.is_away) {
        (false, false) => md!("{}", member.id),
        (false, true) => md!("{} (away)", member.id),
        (true, false) => md!("{} ({})", member.id, member.score),
        (true, true) => md!("{} ({}, away)", member.id, member.score),
    };
    let teams = teams(table);
    let line = |team: Option<&String>| {
        let members = rotation.players().filter(|member| member.team == team).map(entry);
        let list = Markdown::list(members, ", ", PLAYERS_ROOM / teams.len().max(1));
        let list = if list.is_empty() { md!("nobody yet") } else { list };
        md!("**{}**: {}", team.map_or("Players", String::as_str), list)
    };
    if teams.is_empty() {
        return line(None);
    }
    Markdown::join(teams.iter().map(|&team| line(Some(team))), "\n")
}
