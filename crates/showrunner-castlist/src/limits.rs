//! How much a guild can hold, and the checks on what hosts type.

use crate::CastlistError;

/// The most players in one season, or in one list of players.
pub const MAX_PLAYERS: usize = 100_000;

/// The most tribes on one castlist.
pub const MAX_TRIBES: usize = 1_000;

/// The most characters in a name, an emoji, a set of pronouns or a category.
pub const MAX_NAME_CHARS: usize = 100;

/// The most characters in a description, an avatar's address, or a reference to a receipt.
pub const MAX_TEXT_CHARS: usize = 2_000;

/// The most categories, values in one category, and former tribes, on one profile.
pub const MAX_LABELS: usize = 250;

/// The last episode that a season plan can name.
pub const MAX_EPISODES: u32 = 1_000;

/// The most swaps in a season plan.
pub const MAX_PLANNED_SWAPS: usize = 100;

pub(crate) fn check_length<P, T>(
    what: &'static str,
    text: Option<&str>,
    limit: usize,
) -> Result<(), CastlistError<P, T>> {
    match text.and_then(|text| text.chars().nth(limit)) {
        Some(_) => Err(CastlistError::TooLong { what, limit }),
        None => Ok(()),
    }
}

pub(crate) fn check_count<P, T>(
    what: &'static str,
    count: usize,
    limit: usize,
) -> Result<(), CastlistError<P, T>> {
    if count > limit { Err(CastlistError::TooMany { what, limit }) } else { Ok(()) }
}

/// The name without its outer spaces.
pub(crate) fn checked_name<P, T>(
    what: &'static str,
    name: &str,
) -> Result<String, CastlistError<P, T>> {
    let name = name.trim();
    check_length(what, Some(name), MAX_NAME_CHARS)?;
    if is_blank(name) {
        return Err(CastlistError::Blank { what });
    }
    Ok(name.to_owned())
}

/// Whether the text would show as nothing. Zero-width characters are not whitespace to `trim`.
pub(crate) fn is_blank(text: &str) -> bool {
    text.chars().all(|c| {
        c.is_whitespace()
            || c.is_control()
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    })
}

pub(crate) fn first_repeat<'a, I: Ord>(ids: impl IntoIterator<Item = &'a I>) -> Option<&'a I> {
    let mut seen = std::collections::BTreeSet::new();
    ids.into_iter().find(|id| !seen.insert(*id))
}
