//! Names that the library gives until a host does. They are stored in English, and shown in the
//! reader's language. Any other name is a user's text.

use crate::text::{Text, ToText, msg};

pub(crate) fn castlist_name(name: &str) -> Text {
    match name {
        "Active Castlist" => msg!("name-active-castlist"),
        "Imported Castlist" => msg!("name-imported-castlist"),
        "Unnamed Castlist" => msg!("name-unnamed-castlist"),
        _ => name.to_text(),
    }
}

pub(crate) fn season_name(name: &str) -> Text {
    match name {
        "Season 1" => msg!("name-first-season"),
        "Unnamed Season" => msg!("name-unnamed-season"),
        _ => name.to_text(),
    }
}

pub(crate) fn castlist_description(text: &str, longest: usize) -> Text {
    archived(text).unwrap_or_else(|| Text::typed(text, longest))
}

/// Reads "Archived from tribe swap on 12/25/2026".
fn archived(text: &str) -> Option<Text> {
    let (occasion, date) = text.strip_prefix("Archived from ")?.split_once(" on ")?;
    let date: Vec<u16> = date.split('/').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [month, day, year] = date[..] else { return None };
    match occasion {
        "tribe swap" => Some(msg!("name-archived-by-swap", day = day, month = month, year = year)),
        "the end of the season" => {
            Some(msg!("name-archived-by-ending", day = day, month = month, year = year))
        }
        _ => None,
    }
}

pub(crate) fn template_name(name: &str) -> Text {
    match name {
        "Buff draw" => msg!("name-template-buff-draw"),
        "Even split" => msg!("name-template-even-split"),
        "Nobody alone" => msg!("name-template-nobody-alone"),
        "Gender balanced" => msg!("name-template-gender-balanced"),
        "Odd one exiled" => msg!("name-template-odd-one-exiled"),
        "Dissolve" => msg!("name-template-dissolve"),
        "Expansion" => msg!("name-template-expansion"),
        "Trade one each" => msg!("name-template-trade-one-each"),
        "Temporary split" => msg!("name-template-temporary-split"),
        _ => name.to_text(),
    }
}

pub(crate) fn category_name(name: &str) -> Text {
    match name {
        "old tribe" => msg!("name-category-old-tribe"),
        "timezone" => msg!("name-category-timezone"),
        "gender" => msg!("name-category-gender"),
        _ => name.to_text(),
    }
}
