//! Sorting names as people expect: Émile before Eve, and S2 before S10.
//!
//! ICU's tables outweigh the rest of the library, so only the `collation` feature uses them. The
//! default suits Latin, Greek and Russian names, and ICU also orders kana and Ukrainian.

/// Bytes that compare as the names should. Emoji and punctuation before a name do not count.
pub(crate) fn sort_key(name: &str) -> Vec<u8> {
    let mut key = letters_key(name.trim_start_matches(|c: char| !c.is_alphanumeric()));
    // Names that differ only in what was set aside still get one order.
    key.push(0);
    key.extend(name.bytes());
    key
}

/// The Unicode Collation Algorithm, in its order for no language in particular.
#[cfg(feature = "collation")]
fn letters_key(name: &str) -> Vec<u8> {
    use std::sync::LazyLock;

    use icu_collator::options::CollatorOptions;
    use icu_collator::preferences::CollationNumericOrdering;
    use icu_collator::{CollatorBorrowed, CollatorPreferences};

    static COLLATOR: LazyLock<Option<CollatorBorrowed<'static>>> = LazyLock::new(|| {
        let mut preferences = CollatorPreferences::default();
        preferences.numeric_ordering = Some(CollationNumericOrdering::True);
        CollatorBorrowed::try_new(preferences, CollatorOptions::default()).ok()
    });
    let mut key = Vec::new();
    if let Some(collator) = &*COLLATOR {
        let Ok(()) = collator.write_sort_key_to(name, &mut key);
    }
    key
}

/// Sets case and accents aside, reads digits as numbers, and takes the rest by code point.
#[cfg(not(feature = "collation"))]
fn letters_key(name: &str) -> Vec<u8> {
    use unicode_normalization::UnicodeNormalization;

    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let mut letters = name.nfkd().flat_map(char::to_lowercase).filter(|c| !is_accent(c)).peekable();
    let mut key = Vec::with_capacity(2 * name.len() + 1);
    while let Some(letter) = letters.next() {
        if letter.is_ascii_digit() {
            let rest = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit));
            let digits: String =
                [letter].into_iter().chain(rest).skip_while(|&c| c == '0').collect();
            // The longer number is the larger.
            key.extend([b'0', u8::try_from(digits.len()).unwrap_or(u8::MAX)]);
            key.extend(digits.bytes());
            continue;
        }
        let mut buffer = [0; 4];
        // Unicode does not split these into a letter and an accent.
        key.extend_from_slice(match letter {
            'ß' => b"ss",
            'æ' => b"ae",
            'œ' => b"oe",
            'ø' => b"o",
            'đ' | 'ð' => b"d",
            'ħ' => b"h",
            'ı' => b"i",
            'ł' => b"l",
            _ if letter.is_alphanumeric() => letter.encode_utf8(&mut buffer).as_bytes(),
            _ => b" ",
        });
    }
    key
}
