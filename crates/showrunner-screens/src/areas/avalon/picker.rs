//! A select of the players whom a move may name.

use futures_util::future::join_all;

use crate::prelude::*;

/// Each candidate with their label.
pub(super) struct Picker<P>(Vec<(P, Text)>);

impl<P: Id> Picker<P> {
    /// An option cannot hold a mention. Its seat's number tells apart members who share a name, and
    /// stands alone for one who has left: a name is not worth stopping the game for.
    pub(super) async fn new<T: Id>(
        cx: &Context<'_, P, T>,
        seating: &[P],
        candidates: &[P],
    ) -> Self {
        let offered = (1_usize..).zip(seating.to_vec()).filter(|(_, id)| candidates.contains(id));
        let labelled = offered.map(|(seat, id)| async move {
            let name = cx.name_of(&id).await;
            let name = name.map_or_else(|| msg!("avalon-name-unknown"), |name| name.to_text());
            (id, md!("{}. {}", seat, name))
        });
        Self(join_all(labelled).await)
    }

    pub(super) fn select(&self, size: usize) -> Select {
        let choices = self.0.iter().map(|(id, label)| Choice::new(id, label));
        Select::of(choices).placeholder(msg!("avalon-players")).pick(size, size)
    }
}
