//! A long list, a page at a time.

use std::ops::Range;

use crate::control::Button;
use crate::text::Text;
use crate::token::Action;

/// One page of a list. Its size should come from the front end's [`Limits`](crate::Limits).
///
/// ```
/// let pager = showrunner_screens::Pager::new(5, 2, 99);
/// assert_eq!((pager.page, pager.count), (2, 3));
/// assert_eq!(pager.of(&["a", "b", "c", "d", "e"]), ["e"]);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Pager {
    /// Which page it is, from 0.
    pub page: usize,
    /// How many pages there are. An empty list has one.
    pub count: usize,
    size: usize,
}

impl Pager {
    /// The page `wanted`, or the last: the list may have shrunk since a button was shown.
    pub fn new(items: usize, size: usize, wanted: usize) -> Self {
        let size = size.max(1);
        let count = items.div_ceil(size).max(1);
        Self { page: wanted.min(count - 1), count, size }
    }

    /// The items on this page.
    pub fn of<I>(self, items: &[I]) -> &[I] {
        items.chunks(self.size).nth(self.page).unwrap_or_default()
    }

    /// The buttons that turn to the page before and the page after. At either end one is disabled.
    pub fn turns<A: Action>(self, to: impl Fn(usize) -> A, back: Text, on: Text) -> [Button; 2] {
        [
            Button::new(&to(self.page.saturating_sub(1)), back).enabled(self.page > 0),
            Button::new(&to(self.page + 1), on).enabled(self.page + 1 < self.count),
        ]
    }

    /// At most `most` pages around this one, for a select that jumps to them.
    pub fn around(self, most: usize) -> Range<usize> {
        let first = self.page.saturating_sub(most / 2).min(self.count.saturating_sub(most));
        first..self.count.min(first.saturating_add(most))
    }
}
