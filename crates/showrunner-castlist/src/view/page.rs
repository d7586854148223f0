//! Splitting a view into pages.

use std::num::NonZeroUsize;

use super::{Card, Section, View};

/// A tribe, or an even share of a large one, from [`View::pages`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page<'a, P, T> {
    /// The whole tribe.
    pub section: &'a Section<P, T>,
    /// The cards on this page.
    pub cards: &'a [Card<P, T>],
    /// Which of the tribe's pages this is, from 1.
    pub part: usize,
    /// How many pages the tribe has.
    pub parts: usize,
}

impl<P, T> View<P, T> {
    /// Each tribe on as few pages of at most `size` cards as will hold it, filled evenly: under a
    /// size of 8, 9 players are 5 and 4, and 17 are 6, 6 and 5. An empty tribe has one page.
    ///
    /// ```
    /// use std::time::UNIX_EPOCH;
    /// use showrunner_castlist::{CastlistId, Castlists, ViewOptions};
    ///
    /// let mut guild = Castlists::new();
    /// guild.add_tribe(&CastlistId::active(), "Reef")?;
    /// (1..=9).try_for_each(|player| guild.place(player, "Reef"))?;
    ///
    /// let view = guild.view(&CastlistId::active(), &ViewOptions::new(UNIX_EPOCH))?;
    /// assert!(view.pages(8.try_into()?).iter().map(|page| page.cards.len()).eq([5, 4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pages(&self, size: NonZeroUsize) -> Vec<Page<'_, P, T>> {
        let mut pages = Vec::new();
        for section in &self.sections {
            let parts = section.cards.len().div_ceil(size.get()).max(1);
            let mut rest = section.cards.as_slice();
            for done in 0..parts {
                let cards;
                (cards, rest) = rest.split_at(rest.len().div_ceil(parts - done));
                pages.push(Page { section, cards, part: done + 1, parts });
            }
        }
        pages
    }
}
