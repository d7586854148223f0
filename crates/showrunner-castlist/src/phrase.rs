//! The words in a chart or a poster, which a caller may give in another language.

use std::fmt;

use crate::LocalTime;

/// Something that a [`Chart`](crate::Chart) or a [`Poster`](crate::Poster) says. It prints in
/// English, so `|phrase| phrase.to_string()` words a whole picture, and is the fallback for a
/// phrase that a translation lacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phrase<'a> {
    /// A season's name. The library's own, such as "Season 1", are stored in English.
    Season(&'a str),
    /// A castlist's name. The same holds for it.
    Castlist(&'a str),
    /// Heads a chart's first stage.
    Start,
    /// Heads a stage that a swap began.
    Swap,
    /// Heads a stage that a merge began.
    Merge,
    /// Stands before the numbers of a stage's episodes. There is room for a short word.
    Episode,
    /// Heads the players who are in the game on no tribe.
    NoTribe,
    /// Heads a tribe's players who are out of the game.
    Out,
    /// Heads the players who went out of a tribe that is no longer in play.
    OutEarlier,
    /// How many players a column has, leaving out any who are set apart.
    Players(usize),
    /// Stands in for that count when an import could not tell.
    MembersUnknown,
    /// Says that a player is in exile.
    Exiled,
    /// A placement, as an ordinal.
    Place(u32),
    /// The time on a player's clock.
    Clock(LocalTime),
    /// Names a player's former tribes, which are given as one list.
    Formerly(&'a str),
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Season(name) | Self::Castlist(name) => f.write_str(name),
            Self::Start => f.write_str("Start"),
            Self::Swap => f.write_str("Swap"),
            Self::Merge => f.write_str("Merge"),
            Self::Episode => f.write_str("episode"),
            Self::NoTribe => f.write_str("On no tribe"),
            Self::Out => f.write_str("Out"),
            Self::OutEarlier => f.write_str("Out earlier"),
            Self::Players(1) => f.write_str("1 player"),
            Self::Players(count) => write!(f, "{count} players"),
            Self::MembersUnknown => f.write_str("members not known"),
            Self::Exiled => f.write_str("in exile"),
            Self::Place(place) => match (place % 100, place % 10) {
                (11..=13, _) | (_, 0 | 4..) => write!(f, "{place}th"),
                (_, 1) => write!(f, "{place}st"),
                (_, 2) => write!(f, "{place}nd"),
                (_, 3) => write!(f, "{place}rd"),
            },
            Self::Clock(time) => write!(f, "{time}"),
            Self::Formerly(tribes) => write!(f, "Formerly {tribes}"),
        }
    }
}

/// A user's text for a text form, in which a line break would begin another player's line.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
