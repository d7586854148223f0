//! Which way a user's text runs.

/// Whether `c` is of a script that is written from right to left, or is the mark that says so.
/// The Discord adapter shares this table.
#[doc(hidden)]
pub fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{200f}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        || matches!(c, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}
