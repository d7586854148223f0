//! What an edit will do or did, and what a channel is told of it.

// Most edits have nothing to add to most of these texts.
#![allow(clippy::wildcard_enum_match_arm)]

use showrunner::castlist::{Castlists, LeftOut, SyncReport};
use showrunner::{EditReport, SeasonEdit, SeasonEvent};

use super::names::{mention, ordinal};
use crate::errors::{left_out, season_name};
use crate::prelude::*;

const NAMES_ROOM: usize = 400;
const LIST_ROOM: usize = 800;
const GOLD: u32 = 0xf1_c40f;

fn bullets(lines: impl IntoIterator<Item = Text>) -> Text {
    let lines: Vec<_> = lines.into_iter().map(|line| md!("- {}", line)).collect();
    if lines.is_empty() { Text::default() } else { Text::list(lines, "\n", LIST_ROOM) }
}

/// The edit as an order, such as "Vote out Ana".
fn named<P: Id, T: Id>(edit: &SeasonEdit<P, T>, castlists: &Castlists<P, T>) -> Text {
    let one = |who| mention(castlists, who);
    let all = |players: &[P]| {
        Text::list(players.iter().map(|who| mention(castlists, who)), ", ", NAMES_ROOM)
    };
    match edit {
        SeasonEdit::Cast(players) => msg!("edit-cast", players = all(players)),
        SeasonEdit::Seat(players, tribe) => {
            msg!("edit-seat", players = all(players), tribe = role(tribe))
        }
        SeasonEdit::VoteOut(out) => msg!("edit-vote-out", players = all(out)),
        SeasonEdit::SendToJury(out) => msg!("edit-send-to-jury", players = all(out)),
        SeasonEdit::Juror(who, is_juror) => {
            msg!("edit-juror", player = one(who), is_juror = is_juror)
        }
        SeasonEdit::Eliminate(who) => msg!("edit-eliminate", player = one(who)),
        SeasonEdit::BringBack(who) => msg!("edit-bring-back", player = one(who)),
        SeasonEdit::Remove(players) => msg!("edit-remove", players = all(players)),
        SeasonEdit::Replace(leaving, joining) => {
            msg!("edit-replace", leaving = one(leaving), joining = one(joining))
        }
        SeasonEdit::Episode(episode) => msg!("edit-episode", episode = episode),
        SeasonEdit::Crown(ranks) => {
            msg!("edit-crown", players = all(ranks.first().map_or(&[], Vec::as_slice)))
        }
        SeasonEdit::Place(_, who, Some(place)) => {
            msg!("edit-place", player = one(who), place = ordinal(*place))
        }
        SeasonEdit::Place(_, who, None) => msg!("edit-unplace", player = one(who)),
        SeasonEdit::AddTribe(tribe, _) => msg!("edit-add-tribe", tribe = role(tribe)),
        SeasonEdit::RemoveTribe(tribe) => msg!("edit-remove-tribe", tribe = role(tribe)),
        SeasonEdit::Sync => msg!("edit-sync"),
        _ => unworded(),
    }
}

pub(super) fn question<P: Id, T: Id>(edit: &SeasonEdit<P, T>, preview: &EditReport<P, T>) -> Text {
    let castlists = &preview.castlists;
    let mut text = match &preview.undone {
        Some(undone) => msg!("edit-question-undo", edit = named(undone, castlists)),
        None => msg!("edit-question", edit = named(edit, castlists)),
    };
    text.push_line(&consequences(edit, preview));
    if let Some(channel) = &preview.channel {
        text.push_line(&msg!("edit-posts-correction", channel = channel));
    }
    let swaps = preview.sets_off.iter().filter_map(|id| Some((id, castlists.plan().swap(*id)?.0)));
    text.push_line(&bullets(swaps.map(|(id, swap)| {
        let tribes = Text::list(swap.destinations.iter().map(role), ", ", NAMES_ROOM / 2);
        msg!("edit-sets-off", plan = id, tribes = tribes)
    })));
    text
}

pub(super) fn done<P: Id, T: Id>(
    edit: &SeasonEdit<P, T>,
    report: &EditReport<P, T>,
    has_roles: bool,
) -> Text {
    let castlists = &report.castlists;
    let mut text = match (edit, &report.undone) {
        (_, Some(undone)) => msg!("edit-undone", edit = named(undone, castlists)),
        (SeasonEdit::Eliminate(who), _) => {
            let (count, place) =
                (castlists.lineup().players_left(), castlists.season().placement(who));
            let place = place.map(ordinal);
            let out =
                msg!("season-out-in-place", player = player(who), place = place, count = count);
            if has_roles { md!("{} {}", out, msg!("season-roles-kept")) } else { out }
        }
        (SeasonEdit::Cast(_), _) => {
            let mut text = msg!("opening-cast-done", count = castlists.lineup().players().len());
            text.push_line(&sync_lines(&report.sync, None));
            text
        }
        (SeasonEdit::Seat(players, tribe), _) if players.len() == 1 => {
            msg!("season-player-added", player = player(&players[0]), tribe = role(tribe))
        }
        (SeasonEdit::BringBack(who), _) => msg!("season-brought-back", player = player(who)),
        (SeasonEdit::Episode(episode), _) => msg!("season-episode-begun", episode = episode),
        _ => msg!("edit-done", edit = named(edit, castlists)),
    };
    text.push_line(&consequences(edit, report));
    text
}

/// It reads the same before the edit and after.
fn consequences<P: Id, T: Id>(edit: &SeasonEdit<P, T>, report: &EditReport<P, T>) -> Text {
    let name = |who: &P| mention(&report.castlists, who);
    let mut text = match &report.event {
        Some(SeasonEvent::VotedOut { players, left, .. }) => {
            let place = players.first().and_then(|who| report.castlists.season().placement(who));
            msg!("edit-place-and-left", place = place.map(ordinal), count = left)
        }
        Some(SeasonEvent::Crowned { places, .. }) => standings(places, name),
        _ => Text::default(),
    };
    if let SeasonEdit::Place(season, ..) = edit {
        let season = report.castlists.find_season(season).map(|it| season_name(it.name()));
        text.push_line(&msg!("edit-in-season", season = season));
    }
    let lost = report.revoked.iter();
    let lost = lost.map(|(who, it)| msg!("edit-loses", player = name(who), role = role(it)));
    let got = report.granted.iter();
    let got = got.map(|(who, it)| msg!("edit-gets", player = name(who), role = role(it)));
    text.push_line(&bullets(lost.chain(got)));
    text
}

fn standings<P>(places: &[(P, u32)], name: impl Fn(&P) -> Text) -> Text {
    bullets(places.iter().map(|(who, place)| md!("{} · {}", ordinal(*place), name(who))))
}

/// Whom a sync passed over and whom it moved, but for those who joined `new_tribe`.
pub(super) fn sync_lines<P: Id, T: Id>(report: &SyncReport<P, T>, new_tribe: Option<&T>) -> Text {
    let moved = report.placed.iter().filter(|(_, to)| Some(to) != new_tribe);
    let moved = moved.map(|(who, to)| msg!("season-moved", player = player(who), tribe = role(to)));
    let unplaced = report.unplaced.iter().map(|who| msg!("season-unplaced", player = player(who)));
    // To a host who is adding a tribe, an eliminated player who kept a role is no news.
    let skipped = report.left_out.iter();
    let skipped = skipped.filter(|(_, why)| new_tribe.is_none() || *why != LeftOut::Eliminated);
    let skipped =
        skipped.map(|(who, why)| msg!("season-skipped", why = left_out(player(who), why)));
    bullets(skipped.chain(moved).chain(unplaced))
}

pub(crate) fn announcement<P: Id>(event: &SeasonEvent<P>) -> Card {
    let all = |players: &[P]| Text::list(players.iter().map(player), ", ", NAMES_ROOM);
    match event {
        SeasonEvent::VotedOut { players, is_jury, left, .. } => {
            let mut text = msg!("news-voted-out", players = all(players), count = players.len());
            if *is_jury {
                text.push_line(&msg!("news-jury", count = players.len()));
            }
            text.push_line(&msg!("news-left", count = left));
            text.into()
        }
        SeasonEvent::Crowned { season, places, .. } => {
            let winners = places.iter().filter(|(_, place)| *place == 1);
            let winners: Vec<P> = winners.map(|(who, _)| who.clone()).collect();
            let (players, count, season) = (all(&winners), winners.len(), season_name(season));
            let title = msg!("news-crowned", players = players, count = count, season = season);
            Card::from(title).accent(GOLD).text(standings(places, player))
        }
        SeasonEvent::Placed { season, player: who, place, .. } => {
            let (place, season) = (ordinal(*place), season_name(season));
            msg!("news-placed", player = player(who), place = place, season = season).into()
        }
        SeasonEvent::Withdrawn { players, .. } => {
            msg!("news-withdrawn", players = all(players)).into()
        }
        _ => unworded().into(),
    }
}
