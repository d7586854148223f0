//! How a rotation looks: to its channel, and to one member.

use showrunner::rotation::{Cause, Command as Move, Holder, Length, Order, Player};
use showrunner::{RotationEvent, RotationId, RotationTable as Table, TurnView};

use super::actions::{RotationAction, TableAction};
use super::scores;
use crate::prelude::*;

const TEAL: u32 = 0x1a_bc9c;
const GREY: u32 = 0x95_a5a6;
/// Of a message's 4000, for each list of holders, and for all the players.
const HOLDERS_ROOM: usize = 900;
const PLAYERS_ROOM: usize = 1200;
/// A longer secret is cut, to leave room for the lists.
const LONGEST_SECRET: usize = 200;
/// How many players can be given a point at once. Every front end's select takes this many.
pub(super) const MOST_WINNERS: usize = 10;

/// The stored name of a role that nobody named. It is shown in the reader's language.
pub(super) const UNNAMED_ROLE: &str = "holder";

/// The messages that show `event`.
pub(crate) fn announcement<P: Id>(id: &RotationId, event: &RotationEvent<P>) -> Vec<Card> {
    let resume = || button::<P>(id, TableAction::Resume, msg!("rotation-resume"));
    vec![match event {
        RotationEvent::Opened(turn)
        | RotationEvent::Turn(turn)
        | RotationEvent::Resumed(turn)
        | RotationEvent::Restarted(turn) => {
            let holders = turn.holders.iter().map(|holder| &holder.player);
            with_controls(Card::new().accent(TEAL).text(summary(turn)).ping(holders), id, turn)
        }
        RotationEvent::Paused(_) => {
            Card::from(msg!("rotation-paused")).accent(GREY).buttons([resume()])
        }
        RotationEvent::Idle(_) => {
            let more = button::<P>(id, TableAction::Status, msg!("rotation-more"));
            Card::from(msg!("rotation-idle")).accent(GREY).buttons([resume().primary(), more])
        }
        RotationEvent::Scored { points, .. } => scores::points(points),
        RotationEvent::Departed { players, .. } => {
            let names = Text::list(players.iter().map(player), ", ", PLAYERS_ROOM);
            Card::from(msg!("rotation-departed", players = names, count = players.len()))
                .accent(GREY)
        }
        RotationEvent::Ended { rounds, standings, teams, .. } => {
            scores::ending(*rounds, standings, teams)
        }
        _ => unworded().into(),
    }]
}

/// The opening message, with those who have joined so far.
pub(super) fn lobby<P: Id, T: Id>(table: &Table<P, T>) -> Card {
    let turn = table.turn_view();
    let card = Card::new().accent(TEAL).text(summary(&turn)).text(players(table));
    with_controls(card, &table.id, &turn)
}

/// What is left of a turn's message once that turn has been ended from it.
pub(super) fn past<P: Id, T: Id>(table: &Table<P, T>) -> Card {
    let text = match table.turn_view() {
        turn if turn.round == 0 => md!("{}\n{}", msg!("rotation-title"), players(table)),
        turn => md!("{}\n{}", heading(&turn), holders(&turn.holders)),
    };
    Card::from(text).accent(GREY)
}

/// The whole table, with all that `viewer` can do. It has the turn's secret if they hold the turn,
/// so it is only ever shown in private.
pub(super) fn status<P: Id, T: Id>(table: &Table<P, T>, viewer: &P, is_host: bool) -> Card {
    let (rotation, turn) = (&table.rotation, table.turn_view());
    if rotation.is_over() {
        return msg!("rotation-ended").into();
    }
    let button = |action: TableAction<P>, text| button(&table.id, action, text);
    let may = |command: Move<P>| table.may_play(viewer, is_host, &command);
    let seat = rotation.players().find(|member| member.id == viewer);
    let mut card = Card::new().accent(TEAL).text(summary(&turn));
    if let Some(secret) = rotation.secret_for(viewer) {
        card = card.text(msg!("rotation-secret", secret = Text::typed(secret, LONGEST_SECRET)));
    }
    card = with_team_select(card, table, seat.as_ref().and_then(|seat| seat.team));
    card = card.text(players(table));
    if rotation.is_idle() {
        card = card.text(msg!("rotation-idle"));
    } else if rotation.is_paused() {
        card = card.text(msg!("rotation-paused"));
    } else if rotation.is_waiting() {
        card = card.text(waiting(table));
    }

    let ends_turn = may(Move::Advance(turn.turn)).then(|| next(&table.id, &turn));
    let leave = || button(TableAction::Leave, msg!("rotation-leave"));
    let own = match &seat {
        None => vec![button(TableAction::Join, msg!("rotation-join")).success()],
        Some(seat) if seat.is_away => {
            vec![button(TableAction::Back, msg!("rotation-come-back")), leave()]
        }
        Some(_) => vec![button(TableAction::Away, msg!("rotation-step-away")), leave()],
    };
    let refresh = button(TableAction::Status, msg!("refresh"));
    card = card.buttons(ends_turn.into_iter().chain(own).chain([refresh]));
    if may(Move::Award(turn.turn, Vec::new())) {
        card = with_winners_select(card, &table.id, &turn);
    }

    let manages = table.may_manage(viewer, is_host);
    let pause = if rotation.is_paused() {
        may(Move::Resume).then(|| button(TableAction::Resume, msg!("rotation-resume")))
    } else {
        manages.then(|| button(TableAction::Pause, msg!("rotation-pause")))
    };
    let restart = (manages && turn.round > 0 && !rotation.is_paused())
        .then(|| button(TableAction::Restart(Some(turn.turn)), msg!("rotation-restart")));
    let end = manages.then(|| button(TableAction::End, msg!("rotation-end")).danger());
    card.buttons([pause, restart, end].into_iter().flatten())
}

fn with_team_select<P: Id, T: Id>(card: Card, table: &Table<P, T>, own: Option<&String>) -> Card {
    let teams = teams(table);
    if teams.is_empty() {
        return card;
    }
    let choice = |(place, team)| Choice::new(place, team).selected(own == Some(team));
    let select = Select::of(teams.into_iter().enumerate().map(choice));
    let action = RotationAction::<P>::Do(Some(table.id.number()), TableAction::Team);
    card.select(&action, select.placeholder(msg!("rotation-team")))
}

/// Only a game that ends has winners to choose. Any other can still use the command.
fn with_winners_select<P: Id>(card: Card, id: &RotationId, turn: &TurnView<P>) -> Card {
    if turn.length.is_none() || turn.round == 0 {
        return card;
    }
    let select =
        Select::users::<P>(&[]).placeholder(msg!("rotation-winners")).pick(1, MOST_WINNERS);
    card.select(
        &RotationAction::<P>::Do(Some(id.number()), TableAction::Winners(turn.turn)),
        select,
    )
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

fn button<P: Id>(id: &RotationId, action: TableAction<P>, text: Text) -> Button {
    Button::new(&RotationAction::Do(Some(id.number()), action), text)
}

fn next<P: Id>(id: &RotationId, turn: &TurnView<P>) -> Button {
    let text =
        if turn.round == 0 { msg!("rotation-first-turn") } else { msg!("rotation-next-turn") };
    button::<P>(id, TableAction::Next(Some(turn.turn)), text).primary()
}

fn with_controls<P: Id>(card: Card, id: &RotationId, turn: &TurnView<P>) -> Card {
    with_winners_select(card, id, turn).buttons([
        next(id, turn),
        button::<P>(id, TableAction::Join, msg!("rotation-join")).success(),
        button::<P>(id, TableAction::Leave, msg!("rotation-leave")),
        button::<P>(id, TableAction::Status, msg!("rotation-more")),
    ])
}

fn summary<P: Id>(turn: &TurnView<P>) -> Text {
    if turn.round == 0 {
        let mut text = md!("{}\n{}", msg!("rotation-title"), msg!("rotation-not-begun"));
        if let Some(line) = progress(turn) {
            text.push_line(&line);
        }
        return text;
    }
    let mut text = md!("{}\n{}", heading(turn), holders(&turn.holders));
    for line in [turn.cause.and_then(cause), progress(turn)].into_iter().flatten() {
        text.push_line(&line);
    }
    if let Some(next) = turn.next.as_ref().filter(|next| !next.is_empty()) {
        let next = Text::list(next.iter().map(|it| player(&it.player)), ", ", HOLDERS_ROOM);
        text.push_line(&msg!("rotation-up-next", players = next));
    }
    if let Some(deadline) = turn.deadline() {
        text.push_line(&msg!("rotation-deadline", when = deadline));
    }
    text
}

fn cause(cause: Cause) -> Option<Text> {
    Some(match cause {
        Cause::Start => return None,
        Cause::Advance => msg!("rotation-began-advance"),
        Cause::Timer => msg!("rotation-began-timer"),
        Cause::HolderLeft => msg!("rotation-began-holder-left"),
        Cause::Appointment => msg!("rotation-began-appointment"),
        Cause::Restart => msg!("rotation-began-restart"),
        _ => unworded(),
    })
}

/// How far it is to the end, if the game has one.
fn progress<P>(turn: &TurnView<P>) -> Option<Text> {
    Some(match turn.length? {
        _ if turn.is_last => msg!("rotation-last-round"),
        Length::Rounds(rounds) => msg!("rotation-lasts-rounds", rounds = rounds),
        Length::Laps(laps) => match turn.lap {
            Some(lap) => msg!("rotation-lap", lap = lap, laps = laps),
            None => msg!("rotation-lasts-laps", laps = laps),
        },
        _ => unworded(),
    })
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
    let shows_scores = matches!(rotation.rules().order(), Order::LowestScore | Order::HighestScore)
        || rotation.players().any(|member| member.score != 0);
    let entry = |member: Player<'_, P>| {
        let (who, score) = (player(member.id), scores::digits(member.score));
        match (shows_scores, member.is_away) {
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
