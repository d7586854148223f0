//! `/season`: a season from nothing, its castlists, and its history.

mod castlist;
mod command;
mod edits;
mod history;
mod import;

pub(super) use castlist::Viewing;
pub(super) use command::Season;
pub(super) use history::History;

use crate::ui::{Markdown, md};
use crate::{RoleId, UserId};

type Castlists = showrunner::castlist::Castlists<UserId, RoleId>;

/// A stored name outlives its role, which a mention does not.
fn tribe_name(id: RoleId, name: Option<&String>) -> Markdown {
    name.map_or_else(|| md!("{}", id), |name| md!("{}", name))
}

/// A reader's client shows a mention as a name only if it happens to know that member.
fn player_name(id: UserId, name: Option<&String>) -> Markdown {
    name.map(|name| md!("{}", name))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| md!("{}", id))
}

/// A custom emoji is markup, so it passes unescaped if it is exactly that and no more.
fn emoji(text: Option<&str>) -> Markdown {
    let Some(text) = text else { return Markdown::default() };
    let inner = text.strip_prefix("<:").or_else(|| text.strip_prefix("<a:"));
    let is_custom = inner.and_then(|inner| inner.strip_suffix('>')?.split_once(':')).is_some_and(
        |(name, id)| {
            let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
            (2..=32).contains(&name.len())
                && name.bytes().all(is_word)
                && id.parse::<RoleId>().is_ok()
        },
    );
    md!("{} ", if is_custom { Markdown::trusted(text) } else { Markdown::escaped(text, 16) })
}

fn ordinal(number: u32) -> Markdown {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    md!("{}{}", number, suffix)
}

fn players(count: usize) -> Markdown {
    md!("{} {}", count, if count == 1 { "player" } else { "players" })
}
