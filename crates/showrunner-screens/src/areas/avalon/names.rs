//! Players' names beside their mentions, since a mention may show as a number.

use std::collections::BTreeMap;

use showrunner::{AvalonName, distinct_names};

use crate::card::Block;
use crate::prelude::*;
use crate::text::{Piece, Span};

/// What to call each player of one table, by their id as it prints. No two are called the same.
#[derive(Default)]
pub(super) struct Names(BTreeMap<String, String>);

impl Names {
    pub(super) fn of<P: Id>(names: &[AvalonName<P>]) -> Self {
        let distinct = distinct_names(names.iter().map(|it| (it.id.clone(), it.name.clone())));
        Self(distinct.into_iter().map(|(id, name)| (id.to_string(), name)).collect())
    }

    pub(super) fn get(&self, player: &impl Id) -> Option<&str> {
        self.0.get(&player.to_string()).map(String::as_str)
    }

    /// Puts a name before each mention in the card's text. A mention that notifies its player needs
    /// none, since the message then brings the name along.
    pub(super) fn add_to(&self, mut card: Card) -> Card {
        for block in &mut card.blocks {
            if let Block::Text(text) = block {
                self.write_into(text, &card.pings);
            }
        }
        card
    }

    fn write_into(&self, text: &mut Text, pings: &[String]) {
        for mut piece in std::mem::take(&mut text.0) {
            if let Piece::Message(message) = &mut piece {
                for (_, argument) in &mut message.arguments {
                    self.write_into(argument, pings);
                }
            } else if let Piece::Span(Span::Player { id, .. }) = &piece
                && !pings.contains(id)
                && let Some(name) = self.0.get(id).filter(|name| *name != id)
            {
                text.0.extend(md!("{} ", name).0);
            }
            text.0.push(piece);
        }
    }
}
