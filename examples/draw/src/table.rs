//! Finds the table in a spreadsheet: its headings, and a row for each player.

use showrunner_swap::MAX_PLAYERS;

use crate::sheet::{self, Row};
use crate::{Result, forms};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// Headings of the column that names the players, the likeliest first.
pub(crate) const ID_HEADINGS: [&str; 7] =
    ["id", "playerid", "player", "name", "playername", "fullname", "castaway"];
/// How many rows of titles and notes may come before the headings.
const MOST_TITLE_ROWS: usize = 20;
/// What people type for "no value". "NA" is not here, because it is also North America.
const BLANKS: [&str; 9] = ["n/a", "#n/a", "null", "-", "--", "\u{2013}", "\u{2014}", "?", "#ref!"];
const SUMMARIES: [&str; 6] = ["total", "totals", "grandtotal", "subtotal", "sum", "average"];

/// "Old tribe", `old_tribe` and "OLD-TRIBE:" are one heading.
pub(crate) fn key(heading: &str) -> String {
    sheet::tidy(heading).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn reads_as_a_note(cell: &str) -> bool {
    cell.split(' ').count() > 2 || cell.contains(':') || cell.starts_with(['#', '*', '`'])
}

pub(crate) struct Table {
    pub(crate) headings: Row,
    pub(crate) id_column: usize,
    pub(crate) rows: Vec<Row>,
}

impl Table {
    /// `named` are the players whom the rules name.
    pub(crate) fn find(text: &str, id_heading: Option<&str>, named: &[&String]) -> Result<Self> {
        let wanted = id_heading.map_or(ID_HEADINGS.map(String::from).to_vec(), |id| vec![key(id)]);
        let id_column =
            |row: &Row| wanted.iter().find_map(|id| row.cells.iter().position(|c| key(c) == *id));
        // A title can look like the headings, and so can a line cut at the wrong separator, but
        // neither has as many columns.
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            let rows = sheet::rows(text, separator).take(MOST_TITLE_ROWS + 1);
            rows.filter_map(move |row| Some((separator, id_column(&row)?, row)))
        });
        let best = candidates.min_by_key(|(_, _, row)| std::cmp::Reverse(row.filled()));
        let (separator, id_column, headings) = best.ok_or_else(|| {
            let named = id_heading.map_or("id, player or name".to_owned(), |id| format!("{id:?}"));
            format!("no column is headed {named}; add a row of headings, or give --id-column")
        })?;
        if let Some(line) = sheet::unclosed_quote(text, separator) {
            Err(format!("line {line}: a quote opens and never closes; close or remove it"))?;
        }

        let is_filler = |row: &Row| row.cells == headings.cells || row.cells == ["```"];
        let rows = sheet::rows(text, separator);
        let rows = rows.filter(|row| row.line > headings.line && !is_filler(row));
        let mut rows: Vec<Row> = rows.take(MAX_PLAYERS + MOST_TITLE_ROWS).collect();
        forms::skip_more_headings(&mut rows);
        let id_column = match id_heading {
            Some(_) => id_column,
            None => forms::past_row_counter(&headings, &rows, id_column, named),
        };

        let mut table = Self { headings, id_column, rows: Vec::new() };
        table.index_of(table.headings.cell(id_column))?;
        rows.into_iter().try_for_each(|row| table.add(row))?;
        forms::check_people(&table)?;
        Ok(table)
    }

    fn add(&mut self, mut row: Row) -> Result {
        let (line, name) = (row.line, row.cell(self.id_column));
        let first = row.cells.iter().find(|cell| !cell.is_empty()).map_or("", String::as_str);
        let width = self.headings.cells.len();
        let problem = if self.rows.len() == MAX_PLAYERS {
            format!("there are too many players; the limit is {MAX_PLAYERS}")
        } else if SUMMARIES.contains(&key(first).as_str()) {
            format!("{first:?} looks like a summary and not a player; remove the row")
        } else if name.is_empty() {
            "the row names no player; name one, remove the row, or give --id-column".to_owned()
        } else if row.filled() == 1
            && self.rows.first().is_some_and(|first| first.filled() > 1)
            && reads_as_a_note(name)
        {
            format!("{name:?} could be a note or a player; remove the row, or fill in another cell")
        } else if row.cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            "the row has more cells than there are headings; quote any cell that holds the separator".to_owned()
        } else {
            row.cells.truncate(width);
            self.rows.push(row);
            return Ok(());
        };
        Err(format!("line {line}: {problem}"))?
    }

    fn index_of(&self, heading: &str) -> Result<usize> {
        let (headings, wanted) = (&self.headings.cells, key(heading));
        let mut matching = (0..headings.len()).filter(|&column| key(&headings[column]) == wanted);
        match (matching.next(), matching.next()) {
            (Some(column), None) => Ok(column),
            (Some(_), Some(_)) => Err(format!("two columns are headed {heading:?}; rename one"))?,
            (None, _) => Err(format!("no column is headed {heading:?}; there are {headings:?}"))?,
        }
    }

    /// Each player's cell, with its line.
    pub(crate) fn column(&self, heading: &str) -> Result<Vec<(u64, &str)>> {
        let column = self.index_of(heading)?;
        let is_blank = |cell: &str| BLANKS.iter().any(|blank| cell.eq_ignore_ascii_case(blank));
        let cells = self.rows.iter().map(|row| (row.line, row.cell(column)));
        Ok(cells.map(|(line, cell)| (line, if is_blank(cell) { "" } else { cell })).collect())
    }
}
