//! Text that has yet to be put into a language.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::time::{SystemTime, UNIX_EPOCH};

use super::markup::{self, Part};
use super::span::Span;

/// The longest name that any screen has to show whole, in characters.
pub(super) const LONGEST_NAME: usize = 100;
const LONGEST_REASON: usize = 1500;

/// Something to show, made with [`msg!`](crate::msg) or from any [`ToText`](crate::ToText).
///
/// It is in no language until [`Screens`](crate::Screens) hands it to a front end, which then
/// reads its [`spans`](Self::spans). `Display` gives those as plain text. `Debug` gives nothing,
/// since a text may hold a secret role.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Text(pub(crate) Vec<Piece>);

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Piece {
    Span(Span),
    /// As an argument, it chooses a plural.
    Number(i32),
    /// As an argument, it chooses a variant.
    Keyword(&'static str),
    Message(Message),
    List(List),
    /// A clause that is to get a capital and a full stop.
    Sentence(Text),
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Message {
    pub(crate) id: Cow<'static, str>,
    pub(crate) arguments: Vec<(&'static str, Text)>,
}

/// Items that are cut short once their size in the reader's language is known.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct List {
    pub(crate) items: Vec<Text>,
    pub(crate) separator: &'static str,
    pub(crate) room: usize,
}

impl Text {
    /// What [`msg!`](crate::msg) expands to.
    #[doc(hidden)]
    pub fn message(id: impl Into<Cow<'static, str>>, arguments: Vec<(&'static str, Self)>) -> Self {
        Self(vec![Piece::Message(Message { id: id.into(), arguments })])
    }

    /// The author's own words, the same in every language and handed to the front end as they
    /// are. Never give it what a user wrote.
    pub fn literal(words: impl Into<String>) -> Self {
        Span::Words(words.into()).into()
    }

    /// A user's text, on one line and cut to `longest` characters. A `&str` converts to this, with
    /// room for 100.
    pub fn typed(text: &str, longest: usize) -> Self {
        Span::Typed(clean(text, longest)).into()
    }

    /// A mention of a player, with their name if it is at hand.
    pub fn player(id: &impl Display, name: Option<&str>) -> Self {
        let name = name.map(|name| clean(name, LONGEST_NAME));
        Span::Player { id: id.to_string(), name }.into()
    }

    /// A mention of a role, with its name if it is at hand.
    pub fn role(id: &impl Display, name: Option<&str>) -> Self {
        let name = name.map(|name| clean(name, LONGEST_NAME));
        Span::Role { id: id.to_string(), name }.into()
    }

    pub(crate) fn emoji(text: &str) -> Self {
        Span::Emoji(clean(text, LONGEST_NAME)).into()
    }

    /// A port's own words, as sentences.
    pub(crate) fn reason(text: &str) -> Self {
        let text = clip(text.to_owned(), LONGEST_REASON);
        let lines = text.lines().map(|line| clean(line, usize::MAX)).filter(|it| !it.is_empty());
        Span::Reason(lines.collect::<Vec<_>>().join("\n")).into()
    }

    /// With a capital first letter, and a full stop unless it has one.
    pub(crate) fn sentence(self) -> Self {
        Self(vec![Piece::Sentence(self)])
    }

    /// What `md!` expands to.
    pub(crate) fn layout(template: &str, mut arguments: Vec<Self>) -> Self {
        let mut source = String::with_capacity(template.len() + arguments.len());
        for (index, part) in template.split("{}").enumerate() {
            source.extend(index.checked_sub(1).map(markup::mark));
            source.push_str(part);
        }
        let mut pieces = Vec::new();
        markup::parse(&source, &mut |part| match part {
            Part::Span(span) => pieces.push(Piece::Span(span)),
            Part::Argument(index) => pieces.append(&mut arguments[index].0),
            Part::Command(_) => {}
        });
        Self(pieces)
    }

    /// Adds `line` below, unless it is empty.
    pub fn push_line(&mut self, line: &Self) {
        if line.is_empty() {
            return;
        }
        if !self.is_empty() {
            self.0.push(Piece::Span(Span::Words("\n".into())));
        }
        self.0.extend_from_slice(&line.0);
    }

    /// Whether it shows nothing but white space.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|piece| match piece {
            Piece::Span(
                Span::Words(text) | Span::Typed(text) | Span::Reason(text) | Span::Emoji(text),
            ) => text.trim().is_empty(),
            Piece::Span(Span::Start(_) | Span::End(_)) => true,
            Piece::List(list) => list.items.is_empty(),
            Piece::Sentence(text) => text.is_empty(),
            _ => false,
        })
    }

    /// Its parts, once [`Screens`](crate::Screens) has put it into a language.
    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Span(span) => Some(span),
            _ => None,
        })
    }

    /// Whether it says the message `id` anywhere.
    pub(crate) fn shows(&self, id: &str) -> bool {
        self.0.iter().any(|piece| match piece {
            Piece::Message(message) => {
                message.id == id || message.arguments.iter().any(|(_, text)| text.shows(id))
            }
            Piece::List(list) => list.items.iter().any(|text| text.shows(id)),
            Piece::Sentence(text) => text.shows(id),
            _ => false,
        })
    }
}

impl From<Span> for Text {
    fn from(span: Span) -> Self {
        Self(vec![Piece::Span(span)])
    }
}

/// A mention is its name, or else `@` and its id. A time is its Unix seconds, and a date is in UTC.
impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds =
            |time: &SystemTime| time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        self.spans().try_for_each(|span| match span {
            Span::Words(text)
            | Span::Typed(text)
            | Span::Reason(text)
            | Span::Emoji(text)
            | Span::Player { name: Some(text), .. }
            | Span::Role { name: Some(text), .. } => f.write_str(text),
            Span::Player { id, .. } | Span::Role { id, .. } => write!(f, "@{id}"),
            Span::Channel(channel) => write!(f, "#{channel}"),
            Span::Time(time) => write!(f, "{}", seconds(time)),
            #[cfg(not(feature = "castlist"))]
            Span::Date(time) => write!(f, "{}", seconds(time)),
            #[cfg(feature = "castlist")]
            Span::Date(time) => match jiff::Timestamp::try_from(*time) {
                Ok(time) => write!(f, "{}", time.strftime("%F %R UTC")),
                Err(_) => write!(f, "{}", seconds(time)),
            },
            Span::Start(_) | Span::End(_) => Ok(()),
        })
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Text").finish_non_exhaustive()
    }
}

/// One line, which can neither steer a terminal nor reorder the text around it.
fn clean(text: &str, longest: usize) -> String {
    let turns_text = |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let kept = text.chars().filter(|c| !turns_text(c));
    let line: String = kept.map(|c| if breaks_line(c) { ' ' } else { c }).collect();
    clip(line.trim().to_owned(), longest)
}

fn clip(text: String, longest: usize) -> String {
    if text.chars().nth(longest).is_none() {
        return text;
    }
    text.chars().take(longest.saturating_sub(1)).chain(['…']).collect()
}
