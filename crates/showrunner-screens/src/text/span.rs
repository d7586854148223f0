//! What a front end is given to show.

use std::time::SystemTime;

use showrunner::ChannelId;

/// A part of a [`Text`](crate::Text).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Span {
    /// What the catalogue or the bot's author wrote. It may hold line breaks.
    Words(String),
    /// What a user wrote, on one line and with no control characters. A front end that has markup
    /// escapes it.
    Typed(String),
    /// A port's own account of a failure, which no catalogue translates. It may quote a user and
    /// hold line breaks, and has no other control characters.
    Reason(String),
    /// What a user gave as an emoji. It may be one of the service's own, or any other text.
    Emoji(String),
    /// A mention of a player.
    #[non_exhaustive]
    Player {
        /// Their id, as it prints.
        id: String,
        /// Their name, if the screen knows it. It is a user's text.
        name: Option<String>,
    },
    /// A mention of a role, and so of a tribe.
    #[non_exhaustive]
    Role {
        /// Its id, as it prints.
        id: String,
        /// Its name, if the screen knows it. It is a user's text.
        name: Option<String>,
    },
    /// A mention of a channel.
    Channel(ChannelId),
    /// A moment. Sentences expect it to read like "in 5 minutes" or "2 days ago".
    Time(SystemTime),
    /// A moment, to be shown as a date with its time of day.
    Date(SystemTime),
    /// A style begins. It lasts until its [`End`](Self::End).
    Start(Style),
    /// A style ends.
    End(Style),
}

/// How spans look. A front end may ignore any of these.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Bold.
    Strong,
    /// Something to type or to copy, within a line.
    Code,
    /// Lines to copy exactly.
    CodeBlock,
    /// A line that is a heading, from 1, the largest, to 3.
    Heading(u8),
    /// A line of small print.
    Small,
}
