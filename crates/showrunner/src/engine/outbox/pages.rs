//! The rest of a long queue, in records of its own, so that a step rewrites only the first few.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::Outbox;
use super::effect::Entry;
use crate::engine::{Kind, Schedule, State, Transaction};
use crate::{Error, Id, Key};

/// How many effects a page holds, and an outbox's own record.
const PAGE: usize = 64;

/// Which pages an outbox has. All but the last are full.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Pages {
    first: usize,
    effects: usize,
}

impl Pages {
    pub(super) fn len(&self) -> usize {
        self.effects
    }

    pub(super) fn is_empty(&self) -> bool {
        self.effects == 0
    }
}

#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "P: Id, T: Id")]
pub(in crate::engine) struct Page<P, T>(Vec<Entry<P, T>>);

impl<P: Id, T: Id> State for Page<P, T> {
    fn format(&self) -> u32 {
        self.0.iter().map(|(effect, _)| effect.format()).fold(2, u32::max)
    }
}

fn page_key(outbox: &Key, number: usize) -> Key {
    Kind::OutboxPage.key(outbox.guild(), format_args!("{number}-{}", outbox.id()))
}

/// The key of the outbox that a page belongs to.
pub(super) fn owner_of(page: &Key) -> Option<Key> {
    Some(Kind::Outbox.key(page.guild(), page.id().split_once('-')?.1))
}

/// Whoever calls these also saves the outbox, whose version then guards its pages.
impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Adds to the end of the queue. Even with no `effects`, it pages a queue that is too long.
    pub(super) async fn enqueue(
        &mut self,
        key: &Key,
        outbox: &mut Outbox<P, T>,
        mut effects: Vec<Entry<P, T>>,
    ) -> Result<(), Error<P, T>> {
        let Outbox { pending, pages, .. } = outbox;
        if pages.is_empty() {
            pending.extend(effects);
            effects = pending.split_off(pending.len().min(PAGE)).into();
        }
        let mut effects = effects.into_iter();
        while effects.len() > 0 {
            let key = page_key(key, pages.first.saturating_add(pages.effects / PAGE));
            let filled = pages.effects % PAGE;
            let mut page = Page(Vec::new());
            if filled > 0 {
                page = self.load(&key).await?.unwrap_or(page);
            } else {
                // An outbox that was set aside may have left one here.
                self.load::<IgnoredAny>(&key).await?;
            }
            pages.effects = pages.effects.saturating_add(effects.len().min(PAGE - filled));
            page.0.extend(effects.by_ref().take(PAGE - filled));
            self.put(&key, &page, Schedule::Idle)?;
        }
        Ok(())
    }

    /// Moves the first page into the outbox's own record. One that is missing counts as empty.
    pub(super) async fn turn_page(
        &mut self,
        key: &Key,
        outbox: &mut Outbox<P, T>,
    ) -> Result<(), Error<P, T>> {
        let key = page_key(key, outbox.pages.first);
        let page: Option<Page<P, T>> = self.load(&key).await?;
        self.delete(&key);
        outbox.pending.extend(page.into_iter().flat_map(|page| page.0));
        outbox.pages = match outbox.pages.effects.saturating_sub(PAGE) {
            0 => Pages::default(),
            effects => Pages { first: outbox.pages.first.saturating_add(1), effects },
        };
        Ok(())
    }
}
