//! Text as spreadsheets save it: any encoding, any separator, and stray spaces.

use std::borrow::Cow;
use std::io::{self, Write};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use crate::Result;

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

pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        Err("this is a workbook; save the sheet as CSV")?;
    }
    let (encoding, mark) = match (Encoding::for_bom(bytes), bytes) {
        (Some(marked), _) => marked,
        (None, [1..=255, 0, ..]) => (UTF_16LE, 0),
        (None, [0, 1..=255, ..]) => (UTF_16BE, 0),
        (None, _) if str::from_utf8(bytes).is_ok() => (encoding_rs::UTF_8, 0),
        (None, _) => {
            let advice = "if names look wrong, save it as CSV UTF-8";
            let _ = writeln!(io::stderr(), "note: reading the file as Windows-1252; {advice}");
            (WINDOWS_1252, 0)
        }
    };
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let text = text.filter(|text| !text.contains('\0'));
    Ok(text.ok_or("the file is not text, or is damaged; save it as CSV UTF-8")?)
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
