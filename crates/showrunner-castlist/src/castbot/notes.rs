//! What an import or export has to tell the host, and the reading of values that may call for it.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::loose::{Entries, Loose};
use super::shapes::Ranking;
use crate::limits::is_blank;

/// Something that a host should know about an import or an export. It prints as a sentence, in
/// which text from the file is quoted and has its control characters escaped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    kind: NoteKind,
    subject: Option<String>,
    text: String,
}

/// What a [`Note`] reports, from the most pressing.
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
}

impl Note {
    pub(super) fn missing(text: impl Into<String>) -> Self {
        Self { kind: NoteKind::Missing, subject: None, text: text.into() }
    }

    /// What it reports.
    pub fn kind(&self) -> NoteKind {
        self.kind
    }

    /// The file's key for the tribe, player, castlist or season that it is about.
    pub fn subject(&self) -> Option<&str> {
        self.subject.as_deref()
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// Text from a file, short and safe for a terminal.
pub(super) struct Quoted<'a>(pub(super) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(60) {
            Some((end, _)) => write!(f, "{:?}…", &self.0[..end]),
            None => write!(f, "{:?}", self.0),
        }
    }
}

/// What kind of thing a note is about, and its key.
#[derive(Clone, Copy)]
pub(super) struct About<'a>(pub(super) &'static str, pub(super) &'a str);

/// A Discord id as one of the caller's own.
pub(super) fn snowflake<I: FromStr>(key: &str) -> Option<I> {
    let digits = (17..=20).contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| key.parse().ok()).flatten()
}

#[derive(Default)]
pub(super) struct Notes(pub(super) Vec<Note>);

impl Notes {
    pub(super) fn add(&mut self, kind: NoteKind, About(what, key): About<'_>, says: impl Display) {
        let text = format!("{what} {} {says}", Quoted(key));
        self.0.push(Note { kind, subject: Some(key.to_owned()), text });
    }

    pub(super) fn general(&mut self, kind: NoteKind, text: impl Into<String>) {
        self.0.push(Note { kind, ..Note::missing(text) });
    }

    /// The entries that are objects under a Discord id. Null ones go without a note.
    pub(super) fn by_id<'a, I: FromStr, V>(
        &mut self,
        what: &'static str,
        entries: &'a Entries<V>,
    ) -> Vec<(I, &'a str, &'a V)> {
        let mut kept = Vec::new();
        for (key, value) in entries.0.iter().filter(|(_, value)| !value.is_absent()) {
            let fault = match (snowflake(key), value.object()) {
                (Some(id), Some(object)) => {
                    kept.push((id, key.as_str(), object));
                    continue;
                }
                (None, _) => "was skipped: that is not a Discord id",
                (_, None) => "was skipped: its data is not an object",
            };
            self.add(NoteKind::Skipped, About(what, key), fault);
        }
        kept
    }

    /// A value that `read` accepts. Any other but an absent one gets a note.
    pub(super) fn value<V>(
        &mut self,
        about: About<'_>,
        field: &str,
        value: &Loose,
        read: impl FnOnce(&str) -> Option<V>,
    ) -> Option<V> {
        let read = value.text().map(str::trim).and_then(read);
        if read.is_none() && !value.is_absent() {
            let shown = Quoted(value.text().unwrap_or("…"));
            self.add(
                NoteKind::Skipped,
                about,
                format_args!("has the {field} {shown}, which cannot be read and was left out"),
            );
        }
        read
    }

    /// Text that shows something, cut to `limit` characters.
    pub(super) fn text(
        &mut self,
        about: About<'_>,
        field: &str,
        text: Option<&str>,
        limit: usize,
    ) -> Option<String> {
        let text = text?.trim();
        let kept: String = text.chars().take(limit).collect();
        if kept.len() < text.len() {
            self.add(
                NoteKind::Skipped,
                about,
                format_args!("had its {field} cut to {limit} characters"),
            );
        }
        (!is_blank(&kept)).then(|| kept.trim_end().to_owned())
    }

    /// CastBot writes 0 for a player who has no placement.
    pub(super) fn placements<P: FromStr + Ord>(
        &mut self,
        rankings: &Entries<Ranking>,
    ) -> BTreeMap<P, u32> {
        let ranked = self.by_id("Placed player", rankings).into_iter();
        let placed = ranked.filter_map(|(player, key, ranking)| {
            let placement =
                self.value(About("Player", key), "placement", &ranking.placement, |text| {
                    text.parse().ok()
                });
            Some((player, placement.filter(|&placement| placement != 0)?))
        });
        placed.collect()
    }
}
