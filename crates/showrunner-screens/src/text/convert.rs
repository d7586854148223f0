//! What can be an argument of a message.

use std::fmt::Display;
use std::time::{Duration, SystemTime};

use showrunner::ChannelId;

use super::piece::{LONGEST_NAME, List, Piece, Text};
use super::span::Span;
use crate::msg;

/// Something that a screen can show.
///
/// A string is taken to be a user's, and so stays text. A number chooses a message's plural, and a
/// `bool` its variant `[yes]` or `[no]`. Every error of the use cases is a sentence.
pub trait ToText {
    /// It, as text.
    fn to_text(&self) -> Text;
}

/// Chooses the variant of this name in a message.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Keyword(pub(crate) &'static str);

pub(crate) fn player(id: &impl Display) -> Text {
    Text::player(id, None)
}

pub(crate) fn role(id: &impl Display) -> Text {
    Text::role(id, None)
}

pub(crate) fn named_player(id: &impl Display, name: &str) -> Text {
    Text::player(id, Some(name))
}

pub(crate) fn named_role(id: &impl Display, name: &str) -> Text {
    Text::role(id, Some(name))
}

/// For the last arm of a match on one of the library's enums, which may grow. The tests show every
/// variant, and fail if one comes here.
pub(crate) fn unworded() -> Text {
    msg!("unworded")
}

impl Text {
    /// All of `items`, with `separator` between them.
    pub fn join(items: impl IntoIterator<Item: ToText>, separator: &'static str) -> Self {
        let mut pieces = Vec::new();
        for (index, item) in items.into_iter().enumerate() {
            pieces.extend((index > 0).then(|| Piece::Span(Span::Words(separator.to_owned()))));
            pieces.append(&mut item.to_text().0);
        }
        Self(pieces)
    }

    /// As many of `items` as fit, and then how many more there are. `room` is their share of a
    /// screen of 4,000 characters, and grows or shrinks with the front end's limit.
    pub fn list(
        items: impl IntoIterator<Item: ToText>,
        separator: &'static str,
        room: usize,
    ) -> Self {
        let items = items.into_iter().map(|item| item.to_text()).collect();
        Self(vec![Piece::List(List { items, separator, room })])
    }

    /// "a, b and c".
    pub(crate) fn all(items: impl IntoIterator<Item: ToText>) -> Self {
        let mut items: Vec<Self> = items.into_iter().map(|item| item.to_text()).collect();
        match items.pop() {
            Some(last) if !items.is_empty() => {
                msg!("list-and", others = Self::join(items, ", "), last = last)
            }
            only => only.unwrap_or_default(),
        }
    }
}

impl<V: ToText + ?Sized> ToText for &V {
    fn to_text(&self) -> Text {
        (**self).to_text()
    }
}

impl<V: ToText> ToText for Option<V> {
    fn to_text(&self) -> Text {
        self.as_ref().map(V::to_text).unwrap_or_default()
    }
}

macro_rules! shown_as {
    ($($($kind:ty),+ => |$value:ident| $text:expr;)*) => {$($(
        impl ToText for $kind {
            fn to_text(&self) -> Text {
                let $value = self;
                $text
            }
        }
    )+)*};
}

shown_as! {
    Text => |text| text.clone();
    str, String => |text| Text::typed(text, LONGEST_NAME);
    Keyword => |keyword| Text(vec![Piece::Keyword(keyword.0)]);
    bool => |is_so| Keyword(if *is_so { "yes" } else { "no" }).to_text();
    u8, u16, u32, u64, u128, usize, i16, i32, i64 => |number| numeral(*number);
    ChannelId => |channel| Span::Channel(channel.clone()).into();
    SystemTime => |time| Span::Time(*time).into();
    Duration => |duration| match duration.as_secs() {
        seconds @ ..60 => msg!("duration-s", seconds = seconds),
        seconds @ ..3600 if seconds % 60 == 0 => msg!("duration-min", minutes = seconds / 60),
        seconds @ ..3600 => msg!("duration-min-s", minutes = seconds / 60, seconds = seconds % 60),
        seconds if seconds % 3600 < 60 => msg!("duration-h", hours = seconds / 3600),
        seconds => msg!("duration-h-min", hours = seconds / 3600, minutes = seconds % 3600 / 60),
    };
}

#[cfg(feature = "castlist")]
shown_as! {
    showrunner::castlist::PlannedSwapId => |id| numeral(id.get());
    // The message `swap-called` puts it into words.
    showrunner::castlist::SwapNumber => |number| {
        if number.is_marooning() { Keyword("marooning").to_text() } else { numeral(number.get()) }
    };
}

/// Fluent's numbers are floats, so a large one stays as digits and takes the default plural.
fn numeral(number: impl TryInto<i32> + Display + Copy) -> Text {
    match number.try_into() {
        Ok(small) => Text(vec![Piece::Number(small)]),
        Err(_) => Text::literal(number.to_string()),
    }
}
