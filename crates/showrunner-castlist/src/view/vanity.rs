//! CastBot's order of vanity roles: seasons by number, then words, numbers and the rest.

use super::sort_key;

/// Where a role's name sorts. A player is sorted by the least of theirs.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum VanityRank {
    /// The season's number, and its decimals without their last zeros.
    Season(u32, String),
    Word(Vec<u8>),
    Number(Vec<u8>),
    /// The emoji or punctuation that the name begins with, and then the name.
    Other(String, Vec<u8>),
}

impl VanityRank {
    pub(super) fn of(name: &str) -> Self {
        if let Some(season) = season(&name.to_lowercase()) {
            return season;
        }
        let lead: String = name.chars().take_while(|c| !c.is_alphanumeric()).collect();
        if name.starts_with(char::is_alphabetic) {
            Self::Word(sort_key(name))
        } else if name.starts_with(|c: char| c.is_ascii_digit()) {
            Self::Number(sort_key(name))
        } else {
            Self::Other(lead, sort_key(name))
        }
    }
}

/// Reads `s6.5 - fiji`, `season 2: fiji` and `season twenty-one`, but not `s3rpents` or
/// `season pass`.
fn season(name: &str) -> Option<VanityRank> {
    if let Some(rest) = name.strip_prefix("season").filter(|it| it.starts_with(char::is_whitespace))
    {
        let spelled = || Some(VanityRank::Season(spelled(rest)?, String::new()));
        return numbered(rest.trim_start()).map(|(rank, _)| rank).or_else(spelled);
    }
    let (rank, rest) = numbered(name.strip_prefix('s')?)?;
    rest.chars().next().is_none_or(char::is_whitespace).then_some(rank)
}

/// The season whose number the text begins with, and the text after it.
fn numbered(text: &str) -> Option<(VanityRank, &str)> {
    let (whole, rest) = split_digits(text);
    let decimals = rest.strip_prefix('.').map(split_digits).filter(|(it, _)| !it.is_empty());
    let (decimals, rest) = decimals.unwrap_or(("", rest));
    Some((VanityRank::Season(whole.parse().ok()?, decimals.trim_end_matches('0').into()), rest))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// A number from one to ninety-nine, in English as CastBot has it.
fn spelled(text: &str) -> Option<u32> {
    const SMALL: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
                         fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let small = |word| SMALL.split(' ').zip(1..).find(|&(it, _)| it == word).map(|(_, n)| n);
    let tens = |word| TENS.split(' ').zip(2..).find(|&(it, _)| it == word).map(|(_, n)| n * 10);
    let words: Vec<_> = text.split([' ', '-']).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [word] => small(word).or_else(|| tens(word)),
        [first, second] => Some(tens(first)? + small(second).filter(|&n: &u32| n < 10)?),
        _ => None,
    }
}
