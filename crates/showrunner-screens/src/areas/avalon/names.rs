//! Players' names beside their mentions or in their place, since a mention may show as a number.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;
use showrunner::{AvalonName, AvalonTable, distinct_names};

use super::access::players;
use crate::card::Block;
use crate::prelude::*;
use crate::text::{Piece, Span};

/// The bytes that a card may spend on names that it has already given. A full table's history
/// mentions players some 70 times, and long names would push it past a message's length.
const ROOM_FOR_REPEATS: usize = 900;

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

    /// Puts a name before each mention, for what one player learns and has to get right.
    pub(super) fn add_to(&self, card: Card) -> Card {
        self.write(card, true)
    }

    /// Puts a name in each mention's place, for the table's long lists of players.
    pub(super) fn put_in(&self, card: Card) -> Card {
        self.write(card, false)
    }

    /// A mention that notifies its player is left alone, since the message brings that name along.
    fn write(&self, mut card: Card, keeps_mentions: bool) -> Card {
        let (pings, given, room) = (&card.pings, BTreeSet::new(), ROOM_FOR_REPEATS);
        let mut writer = Writer { names: self, keeps_mentions, pings, given, room };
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
    keeps_mentions: bool,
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
                if !self.keeps_mentions {
                    text.0.extend(name.to_text().0);
                    continue;
                }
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
