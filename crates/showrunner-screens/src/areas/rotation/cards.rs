//! How a rotation looks: to its channel, and to one member.

use showrunner::rotation::{Holder, Order, Player};
use showrunner::{RotationEvent, RotationId, RotationTable as Table, TurnView};

use super::actions::{Deed, Turns};
use crate::prelude::*;

const TEAL: u32 = 0x1a_bc9c;
const GREY: u32 = 0x95_a5a6;
/// Of a message's 4000, for each list of holders, and for all the players.
const HOLDERS_ROOM: usize = 1200;
const PLAYERS_ROOM: usize = 1200;

/// The stored name of a role that nobody named. It is shown in the reader's language.
pub(super) const UNNAMED_ROLE: &str = "holder";

/// The messages that show `event`.
pub(crate) fn announcement<P: Id>(id: &RotationId, event: &RotationEvent<P>) -> Vec<Card> {
    vec![match event {
        RotationEvent::Opened(turn) | RotationEvent::Turn(turn) | RotationEvent::Resumed(turn) => {
            let holders = turn.holders.iter().map(|holder| &holder.player);
            with_buttons(Card::new().accent(TEAL).text(summary(turn)).ping(holders), id, turn)
        }
        RotationEvent::Paused(_) => {
            let resume = button::<P>(id, Deed::Resume, msg!("rotation-resume"));
            Card::from(msg!("rotation-paused")).accent(GREY).buttons([resume])
        }
        RotationEvent::Ended { rounds, .. } => msg!("rotation-ended-notice", round = rounds).into(),
        _ => unworded().into(),
    }]
}

/// The opening message, with those who have joined so far.
pub(super) fn lobby<P: Id, T: Id>(table: &Table<P, T>) -> Card {
    let turn = table.turn_view();
    let card = Card::new().accent(TEAL).text(summary(&turn)).text(players(table));
    with_buttons(card, &table.id, &turn)
}

/// What is left of a turn's message once that turn has been ended from it.
pub(super) fn past<P: Id, T: Id>(table: &Table<P, T>) -> Card {
    let text = match table.turn_view() {
        turn if turn.round == 0 => md!("{}\n{}", msg!("rotation-title"), players(table)),
        turn => md!("{}\n{}", heading(&turn), holders(&turn.holders)),
    };
    Card::from(text).accent(GREY)
}

/// The whole table, with all that `viewer` can do.
pub(super) fn status<P: Id, T: Id>(table: &Table<P, T>, viewer: &P, is_host: bool) -> Card {
    let (rotation, turn) = (&table.rotation, table.turn_view());
    let button = |deed: Deed<P>, text| button(&table.id, deed, text);
    let seat = rotation.players().find(|member| member.id == viewer);
    let mut card = Card::new().accent(TEAL).text(summary(&turn)).text(players(table));
    if rotation.is_paused() {
        card = card.text(msg!("rotation-paused"));
    } else if rotation.is_waiting() {
        card = card.text(waiting(table));
    }

    let ends_turn = table.may_end_turn(viewer, is_host).then(|| next(&table.id, &turn));
    let leave = || button(Deed::Leave, msg!("rotation-leave"));
    let own = match &seat {
        None => vec![button(Deed::Join, msg!("rotation-join")).success()],
        Some(seat) if seat.is_away => vec![button(Deed::Back, msg!("rotation-come-back")), leave()],
        Some(_) => vec![button(Deed::Away, msg!("rotation-step-away")), leave()],
    };
    let refresh = button(Deed::Status, msg!("refresh"));
    card = card.buttons(ends_turn.into_iter().chain(own).chain([refresh]));
    if let teams @ [_, ..] = &teams(table)[..] {
        let own = seat.and_then(|seat| seat.team);
        let choice =
            |(place, team): (usize, &&String)| Choice::new(place, team).selected(own == Some(team));
        let select = Select::of(teams.iter().enumerate().map(choice));
        let action = Turns::<P>::Do(Some(table.id.number()), Deed::Team);
        card = card.select(&action, select.placeholder(msg!("rotation-team")));
    }
    if !table.may_manage(viewer, is_host) {
        return card;
    }
    let pause = if rotation.is_paused() {
        button(Deed::Resume, msg!("rotation-resume"))
    } else {
        button(Deed::Pause, msg!("rotation-pause"))
    };
    card.buttons([pause, button(Deed::End, msg!("rotation-end")).danger()])
}

pub(super) fn waiting<P: Id, T: Id>(table: &Table<P, T>) -> Text {
    msg!("rotation-waiting", count = table.rotation.rules().min_players())
}

/// Sorted, because teams that take turns change places.
pub(super) fn teams<P: Id, T: Id>(table: &Table<P, T>) -> Vec<&String> {
    let mut teams: Vec<_> = table.rotation.teams().collect();
    teams.sort();
    teams
}

fn button<P: Id>(id: &RotationId, deed: Deed<P>, text: Text) -> Button {
    Button::new(&Turns::Do(Some(id.number()), deed), text)
}

fn next<P: Id>(id: &RotationId, turn: &TurnView<P>) -> Button {
    let text =
        if turn.round == 0 { msg!("rotation-first-turn") } else { msg!("rotation-next-turn") };
    button::<P>(id, Deed::Next(Some(turn.turn)), text).primary()
}

fn with_buttons<P: Id>(card: Card, id: &RotationId, turn: &TurnView<P>) -> Card {
    card.buttons([
        next(id, turn),
        button::<P>(id, Deed::Join, msg!("rotation-join")).success(),
        button::<P>(id, Deed::Leave, msg!("rotation-leave")),
        button::<P>(id, Deed::Status, msg!("rotation-more")),
    ])
}

fn summary<P: Id>(turn: &TurnView<P>) -> Text {
    if turn.round == 0 {
        return md!("{}\n{}", msg!("rotation-title"), msg!("rotation-not-begun"));
    }
    let mut text = md!("{}\n{}", heading(turn), holders(&turn.holders));
    if let Some(next) = turn.next.as_ref().filter(|next| !next.is_empty()) {
        let next = Text::list(next.iter().map(|it| player(&it.player)), ", ", HOLDERS_ROOM);
        text.push_line(&msg!("rotation-up-next", players = next));
    }
    if let Some(deadline) = turn.deadline() {
        text.push_line(&msg!("rotation-deadline", when = deadline));
    }
    text
}

fn heading<P>(turn: &TurnView<P>) -> Text {
    match &turn.playing_team {
        Some(team) => msg!("rotation-round-of-team", round = turn.round, team = team),
        None => msg!("rotation-round", round = turn.round),
    }
}

fn holders<P: Id>(holders: &[Holder<P>]) -> Text {
    if holders.is_empty() {
        return msg!("rotation-no-holder");
    }
    let line = |same: &[Holder<P>]| {
        let name = match same[0].role.as_str() {
            UNNAMED_ROLE => msg!("rotation-holder"),
            name => name.to_text(),
        };
        md!("**{}**: {}", name, Text::join(same.iter().map(|it| player(&it.player)), ", "))
    };
    Text::list(holders.chunk_by(|a, b| a.role == b.role).map(line), "\n", HOLDERS_ROOM)
}

fn players<P: Id, T: Id>(table: &Table<P, T>) -> Text {
    let rotation = &table.rotation;
    let by_score = matches!(rotation.rules().order(), Order::LowestScore | Order::HighestScore);
    let entry = |member: Player<'_, P>| {
        // Fluent's numbers are floats, which would round a large score.
        let (who, score) = (player(member.id), Text::literal(member.score.to_string()));
        match (by_score, member.is_away) {
            (false, false) => who,
            (false, true) => msg!("rotation-away", player = who),
            (true, false) => md!("{} ({})", who, score),
            (true, true) => msg!("rotation-away-with-score", player = who, score = score),
        }
    };
    let teams = teams(table);
    let line = |team: Option<&String>| {
        let members = rotation.players().filter(|member| member.team == team).map(entry);
        let list = Text::list(members, ", ", PLAYERS_ROOM / teams.len().max(1));
        let list = if list.is_empty() { msg!("rotation-nobody-yet") } else { list };
        md!("**{}**: {}", team.map_or_else(|| msg!("rotation-players"), ToText::to_text), list)
    };
    if teams.is_empty() {
        return line(None);
    }
    Text::join(teams.iter().map(|&team| line(Some(team))), "\n")
}
