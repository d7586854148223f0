//! How much a front end can show at once.

use crate::text::Text;

/// The screen that the areas give their lists a share of.
const USUAL_TEXT: usize = 4000;

/// How much a front end can show at once. Lists are cut and paged to fit.
///
/// ```
/// let limits = showrunner_screens::Limits::new().choices(10).text(2000);
/// assert_eq!((limits.choices, limits.entries), (10, 8));
/// ```
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
#[must_use]
pub struct Limits {
    /// The options of a select.
    pub choices: usize,
    /// The entries on a page that each have a picture, or buttons of their own.
    pub entries: usize,
    /// The text of a card.
    pub text: usize,
    pub(crate) measure: fn(&Text) -> usize,
}

impl Limits {
    /// 25 choices, 8 entries and 4,000 characters.
    pub fn new() -> Self {
        let measure = |text: &Text| text.to_string().chars().count();
        Self { choices: 25, entries: 8, text: USUAL_TEXT, measure }
    }

    /// Sets the options of a select: 10 at least, which the longest fixed list needs.
    pub fn choices(self, most: usize) -> Self {
        Self { choices: most.max(10), ..self }
    }

    /// Sets the entries on a page: 2 at least.
    pub fn entries(self, most: usize) -> Self {
        Self { entries: most.max(2), ..self }
    }

    /// Sets the text of a card. Lists take their share of it, but no sentence is cut, so a front
    /// end with a hard limit cuts what is still too long.
    pub fn text(self, most: usize) -> Self {
        Self { text: most, ..self }
    }

    /// Says how much of that a text takes, for a front end whose markup and escapes count.
    pub fn measure(self, measure: fn(&Text) -> usize) -> Self {
        Self { measure, ..self }
    }

    /// What `room` of the usual screen comes to here.
    pub(crate) fn share(&self, room: usize) -> usize {
        room.saturating_mul(self.text) / USUAL_TEXT
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}
