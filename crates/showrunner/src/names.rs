//! Telling apart players who go by the same name.

use std::collections::BTreeMap;
use std::fmt::Display;

/// How much more of an id a label shows each time that it is not enough.
const DIGITS: usize = 4;

/// A front end cuts a longer label, and would cut the part that differs.
const LONGEST_LABEL: usize = 100;

/// A label for each player: their name, followed by the end of their id if another's name reads the
/// same. Case and spacing make no difference to that.
///
/// Give it everyone at the table, and not one page of them, so that a label is the same wherever
/// it is shown.
///
/// ```
/// let names = [(90_004_821_u64, "Sam"), (90_000_377, "sam"), (90_001_111, "Ana")];
/// let labels = showrunner::distinct_names(names.map(|(id, name)| (id, name.to_owned())));
/// assert!(labels.values().eq(["sam #0377", "Ana", "Sam #4821"]));
/// ```
pub fn distinct_names<P: Ord + Display>(
    names: impl IntoIterator<Item = (P, String)>,
) -> BTreeMap<P, String> {
    let names: BTreeMap<P, String> = names.into_iter().collect();
    let mut labels: Vec<Label<'_>> =
        names.iter().map(|(id, name)| Label { name, id: id.to_string(), shown: 0 }).collect();
    // Ids may end alike, and a player may have taken another's label for a name.
    loop {
        let mut alike = BTreeMap::<String, Vec<&mut Label<'_>>>::new();
        for label in &mut labels {
            let words = label.text().to_lowercase();
            alike.entry(words.split_whitespace().collect()).or_default().push(label);
        }
        let clashing = alike.into_values().filter(|group| group.len() > 1).flatten();
        let mut is_settled = true;
        for label in clashing.filter(|label| label.shown < label.id.chars().count()) {
            label.shown += DIGITS;
            is_settled = false;
        }
        if is_settled {
            break;
        }
    }
    let labels: Vec<String> = labels.iter().map(Label::text).collect();
    names.into_keys().zip(labels).collect()
}

struct Label<'a> {
    name: &'a str,
    id: String,
    /// How many of the id's last characters follow the name.
    shown: usize,
}

impl Label<'_> {
    fn text(&self) -> String {
        if self.shown == 0 {
            return self.name.to_owned();
        }
        let hidden = self.id.chars().count().saturating_sub(self.shown);
        let tag: String = " #".chars().chain(self.id.chars().skip(hidden)).collect();
        let room = LONGEST_LABEL.saturating_sub(tag.chars().count());
        self.name.chars().take(room).chain(tag.chars()).collect()
    }
}
