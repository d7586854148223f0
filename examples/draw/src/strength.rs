//! Numbers as spreadsheets write them in different countries.

use clap::ValueEnum;
use unicode_normalization::UnicodeNormalization;

use crate::Result;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// `None` unless the text is a number with this mark, and any other separators group thousands.
    fn read(self, text: &str) -> Option<f64> {
        let (mark, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let text = text.nfkc().collect::<String>().replace('\u{2212}', "-");
        let (whole, fraction) = text.split_once(mark).unzip();
        let mut groups = whole.unwrap_or(&text).split([other, ' ', '\'', '\u{2019}']);
        let mut plain = groups.next()?.to_owned();
        let lead = plain.trim_start_matches(['-', '+']);
        let may_group = (1..=3).contains(&lead.len()) && !lead.starts_with('0');
        for group in groups {
            (may_group && group.len() == 3).then(|| plain.push_str(group))?;
        }
        fraction.map_or(plain.parse(), |fraction| format!("{plain}.{fraction}").parse()).ok()
    }
}

/// Reads a column of cells, each with its line. One decimal mark must suit them all.
pub(crate) fn read_column(
    cells: &[(u64, &str)],
    mark: Option<DecimalMark>,
) -> Result<Vec<Option<f64>>> {
    let read_all = |mark: DecimalMark| {
        let read = |&(line, text): &(u64, &str)| match text {
            "" => Ok(None),
            _ => mark.read(text).map(Some).ok_or((line, text.to_owned())),
        };
        cells.iter().map(read).collect::<std::result::Result<Vec<_>, _>>()
    };
    let [first, second] = mark.map_or([DecimalMark::Point, DecimalMark::Comma], |mark| [mark; 2]);
    match (read_all(first), read_all(second)) {
        (Ok(one), Ok(other)) => {
            let differs = |&row: &usize| one[row].map(f64::to_bits) != other[row].map(f64::to_bits);
            let Some((line, text)) = (0..cells.len()).find(differs).map(|row| cells[row]) else {
                return Ok(one);
            };
            Err(format!(
                "line {line}: the strength {text:?} could have decimals or thousands; \
                 add --decimal-mark point or --decimal-mark comma"
            ))?
        }
        (Ok(strengths), Err(_)) | (Err(_), Ok(strengths)) => Ok(strengths),
        (Err(one), Err(other)) => {
            let (line, text) = one.max(other);
            Err(format!(
                "line {line}: the strength {text:?} is not a number like the others; correct it"
            ))?
        }
    }
}
