//! A select of some of a table's players.

use showrunner::AvalonTable;

use super::access::players;
use super::names::Names;
use crate::prelude::*;

/// Each candidate with their label.
pub(super) struct Picker<P>(Vec<(P, Text)>);

impl<P: Id> Picker<P> {
    /// An option cannot hold a mention, so it has the name that the table's messages use, after the
    /// seat's number. That number stands alone if nobody knows the name.
    pub(super) async fn new<T: Id>(
        cx: &Context<'_, P, T>,
        table: &AvalonTable<P>,
        candidates: &[P],
    ) -> Self {
        let names = Names::at(cx, table).await;
        let offered = (1_usize..).zip(players(table)).filter(|(_, id)| candidates.contains(id));
        let labelled = offered.map(|(seat, id)| {
            let name = names.get(id).map_or_else(|| msg!("avalon-name-unknown"), ToText::to_text);
            (id.clone(), md!("{}. {}", seat, name))
        });
        Self(labelled.collect())
    }

    pub(super) fn select(&self, size: usize) -> Select {
        let choices = self.0.iter().map(|(id, label)| Choice::new(id, label));
        Select::of(choices).placeholder(msg!("avalon-players")).pick(size, size)
    }
}
