//! What an import or export has to tell the host, and the reading of values that may call for it.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::loose::{Entries, Loose};
use super::remark::Quoted;
use super::shapes::Ranking;
use super::{NoteTopic, Remark};
use crate::limits::is_blank;

/// Something that a host should know about an import or an export. It prints as a sentence, in
/// which text from the file is quoted and has its control characters escaped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    about: Option<(NoteTopic, String)>,
    remark: Remark,
}

/// What a [`Note`] reports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum NoteKind {
    /// CastBot's format does not hold it.
    Missing,
    /// It could be read in two ways; the note says which was taken.
    Ambiguous,
    /// It was left out.
    Skipped,
    /// CastBot no longer showed it, and it is back.
    Recovered,
    /// The file does not say it, and the import concluded it from what the file does say.
    Inferred,
}

impl Note {
    pub(super) fn general(remark: Remark) -> Self {
        Self { about: None, remark }
    }

    /// What it reports.
    pub fn kind(&self) -> NoteKind {
        self.remark.kind()
    }

    /// The file's key for the tribe, player, castlist or season that it is about.
    pub fn subject(&self) -> Option<&str> {
        self.about.as_ref().map(|(_, key)| key.as_str())
    }

    /// What kind of thing its [`subject`](Self::subject) is.
    pub fn topic(&self) -> Option<NoteTopic> {
        self.about.as_ref().map(|&(topic, _)| topic)
    }

    /// What it says, for a front end that has words of its own.
    pub fn remark(&self) -> &Remark {
        &self.remark
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject =
            |(topic, key): &(NoteTopic, String)| format!("{} {} ", topic.noun(), Quoted(key));
        let mut text = self.about.as_ref().map(subject).unwrap_or_default();
        self.remark.write(&mut text)?;
        f.pad(&text)
    }
}

/// What kind of thing a note is about, and its key.
#[derive(Clone, Copy)]
pub(super) struct About<'a>(pub(super) NoteTopic, pub(super) &'a str);

/// A Discord id as one of the caller's own.
pub(super) fn snowflake<I: FromStr>(key: &str) -> Option<I> {
    let digits = (17..=20).contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| key.parse().ok()).flatten()
}

#[derive(Default)]
pub(super) struct Notes(pub(super) Vec<Note>);

impl Notes {
    pub(super) fn add(&mut self, About(topic, key): About<'_>, remark: Remark) {
        self.0.push(Note { about: Some((topic, key.to_owned())), remark });
    }

    pub(super) fn general(&mut self, remark: Remark) {
        self.0.push(Note::general(remark));
    }

    /// A note of how many there were, if there were any.
    pub(super) fn count(&mut self, remark: fn(usize) -> Remark, count: usize) {
        self.0.extend((count > 0).then(|| Note::general(remark(count))));
    }

    /// The entries that are objects under a Discord id. Null ones go without a note.
    pub(super) fn by_id<'a, I: FromStr, V>(
        &mut self,
        topic: NoteTopic,
        entries: &'a Entries<V>,
    ) -> Vec<(I, &'a str, &'a V)> {
        let mut kept = Vec::new();
        for (key, value) in entries.0.iter().filter(|(_, value)| !value.is_absent()) {
            let fault = match (snowflake(key), value.object()) {
                (Some(id), Some(object)) => {
                    kept.push((id, key.as_str(), object));
                    continue;
                }
                (None, _) => Remark::NotAnId,
                (_, None) => Remark::NotAnObject,
            };
            self.add(About(topic, key), fault);
        }
        kept
    }

    /// A value that `read` accepts. Any other but an absent one gets a note.
    pub(super) fn value<V>(
        &mut self,
        about: About<'_>,
        field: &'static str,
        value: &Loose,
        read: impl FnOnce(&str) -> Option<V>,
    ) -> Option<V> {
        let read = value.text().map(str::trim).and_then(read);
        if read.is_none() && !value.is_absent() {
            self.add(about, Remark::Unreadable(field, value.text().unwrap_or("…").to_owned()));
        }
        read
    }

    /// Text that shows something, cut to `limit` characters.
    pub(super) fn text(
        &mut self,
        about: About<'_>,
        field: &'static str,
        text: Option<&str>,
        limit: usize,
    ) -> Option<String> {
        let text = text?.trim();
        let kept: String = text.chars().take(limit).collect();
        if kept.len() < text.len() {
            self.add(about, Remark::Cut(field, limit));
        }
        (!is_blank(&kept)).then(|| kept.trim_end().to_owned())
    }

    /// CastBot writes 0 for a player who has no placement.
    pub(super) fn placements<P: FromStr + Ord>(
        &mut self,
        rankings: &Entries<Ranking>,
    ) -> BTreeMap<P, u32> {
        let ranked = self.by_id(NoteTopic::PlacedPlayer, rankings).into_iter();
        let placed = ranked.filter_map(|(player, key, ranking)| {
            let placement = self.value(
                About(NoteTopic::Player, key),
                "placement",
                &ranking.placement,
                |text| text.parse().ok(),
            );
            Some((player, placement.filter(|&placement| placement != 0)?))
        });
        placed.collect()
    }
}
