//! Text as spreadsheets save it: any encoding, any separator, and stray spaces.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

use crate::Result;
use crate::report::warn;

/// A row that is not blank.
pub(crate) struct Row {
    pub(crate) line: u64,
    pub(crate) cells: Vec<String>,
}

impl Row {
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(crate) fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    chosen: Option<&'static Encoding>,
) -> Result<Cow<'a, str>> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        Err("this is a workbook; save the sheet as CSV")?;
    }
    let (text, encoding, is_damaged) = chosen.unwrap_or_else(|| guess(bytes)).decode(bytes);
    if is_damaged || text.contains('\0') {
        Err("the file is not text, or is damaged; save it as CSV UTF-8")?;
    }
    if chosen.is_none() && encoding.output_encoding() != UTF_8 {
        warn(format_args!(
            "reading the file as {}; if names look wrong, save it as CSV UTF-8 or give --encoding",
            encoding.name()
        ));
    }
    Ok(text)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector knows UTF-16 only by a byte-order mark, which not every program writes.
    match bytes {
        [1..=255, 0, ..] => return UTF_16LE,
        [0, 1..=255, ..] => return UTF_16BE,
        _ => {}
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few names are little to go by, so a Western country's domain settles close calls.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}

/// One spelling for text that looks the same.
pub(crate) fn tidy(text: &str) -> String {
    let visible: String =
        text.nfc().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(crate) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let rows = builder.from_reader(text.as_bytes()).into_records().flatten().map(|record| Row {
        line: record.position().map_or(0, |position| first_line(text, position)),
        cells: record.iter().take(MAX_COLUMNS).map(unwrapped).collect(),
    });
    rows.filter(|row| row.filled() > 0)
}

/// A record's position is that of the empty lines before it.
fn first_line(text: &str, position: &csv::Position) -> u64 {
    let rest = text.bytes().skip(usize::try_from(position.byte()).unwrap_or(usize::MAX));
    position.line() + rest.take_while(|&byte| byte == b'\n').count() as u64
}

/// Cells further right than this are not read.
const MAX_COLUMNS: usize = 200;

/// Removes the quotes that a space after the separator hides, and Excel's `="…"`.
fn unwrapped(cell: &str) -> String {
    let cell = tidy(cell);
    let quoted = cell.strip_prefix('=').unwrap_or(&cell).strip_prefix('"');
    match quoted.and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if !inner.contains('"') => tidy(inner),
        _ => cell,
    }
}

/// The line on which a quote opens and never closes, swallowing the rest of the file.
pub(crate) fn unclosed_quote(text: &str, separator: u8) -> Option<u64> {
    const END: &str = "\u{0}";
    let last = rows(&format!("{text}\n{END}"), separator).last()?;
    (last.cells != [END]).then_some(last.line)
}
