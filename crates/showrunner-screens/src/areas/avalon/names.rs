//! Players' names beside their mentions, since a mention may show as a number.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;
use showrunner::{AvalonName, AvalonTable, distinct_names};

use super::access::players;
use crate::card::Block;
use crate::prelude::*;
use crate::text::{Piece, Span};

/// The bytes that a card may spend on names that it has already given. A full table's history
/// mentions players some 70 times, and long names would push it past a message's length.
const ROOM_FOR_REPEATS: usize = 600;

/// What to call each player of one table, by their id as it prints. No two are called the same.
#[derive(Default)]
pub(super) struct Names(BTreeMap<String, String>);

impl Names {
    pub(super) fn of<P: Id>(names: &[AvalonName<P>]) -> Self {
        Self::distinct(names.iter().map(|it| (it.id.clone(), it.name.clone())))
    }

    /// The table's names, and the front end's for any player that it has none for.
    pub(super) async fn at<P: Id, T: Id>(cx: &Context<'_, P, T>, table: &AvalonTable<P>) -> Self {
        let mut unnamed = players(table).to_vec();
        unnamed.retain(|id| !table.names.iter().any(|it| it.id == *id));
        let asked = current_names(cx, unnamed).await;
        Self::distinct(table.names.iter().map(|it| (it.id.clone(), it.name.clone())).chain(asked))
    }

    fn distinct<P: Id>(names: impl Iterator<Item = (P, String)>) -> Self {
        Self(distinct_names(names).into_iter().map(|(id, name)| (id.to_string(), name)).collect())
    }

    pub(super) fn get(&self, player: &impl Id) -> Option<&str> {
        self.0.get(&player.to_string()).map(String::as_str)
    }

    /// Puts a name before each mention in the card's text. A mention that notifies its player needs
    /// none, since the message then brings the name along.
    pub(super) fn add_to(&self, mut card: Card) -> Card {
        let (pings, given) = (&card.pings, BTreeSet::new());
        let mut writer = Writer { names: self, pings, given, room: ROOM_FOR_REPEATS };
        for block in &mut card.blocks {
            if let Block::Text(text) = block {
                writer.write_into(text);
            }
        }
        card
    }
}

/// What the front end calls each of `players` now. It leaves out those whom it does not know.
pub(super) async fn current_names<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    players: Vec<P>,
) -> Vec<(P, String)> {
    let asked =
        players.into_iter().map(|id| async move { cx.name_of(&id).await.map(|it| (id, it)) });
    join_all(asked).await.into_iter().flatten().collect()
}

/// Writes the names into one card.
struct Writer<'a> {
    names: &'a Names,
    pings: &'a [String],
    given: BTreeSet<&'a str>,
    room: usize,
}

impl<'a> Writer<'a> {
    fn write_into(&mut self, text: &mut Text) {
        for mut piece in std::mem::take(&mut text.0) {
            if let Piece::Message(message) = &mut piece {
                for (_, argument) in &mut message.arguments {
                    self.write_into(argument);
                }
            } else if let Piece::Span(Span::Player { id, .. }) = &piece
                && let Some(name) = self.name_for(id)
            {
                text.0.extend(md!("{} ", name).0);
            }
            text.0.push(piece);
        }
    }

    fn name_for(&mut self, id: &String) -> Option<&'a str> {
        // A forgotten player's name is their id, which the mention already is.
        let name = self.names.0.get(id).filter(|name| *name != id && !self.pings.contains(id))?;
        if !self.given.insert(name) {
            self.room = self.room.checked_sub(name.len())?;
        }
        Some(name)
    }
}
