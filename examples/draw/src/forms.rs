//! What forms and surveys export besides one row for each person.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::Result;
use crate::report::warn;
use crate::sheet::Row;
use crate::table::{ID_HEADINGS, Table, key};

/// What Qualtrics calls the answers that a survey's author gave while trying it out.
const TRIAL_RUNS: [&str; 2] = ["Survey Preview", "Survey Test"];

/// Drops the further rows of headings that a survey tool marks as such. Qualtrics has a row of
/// questions and then one of its own ids, and `SurveyMonkey` a row that gives each answer's kind.
pub(crate) fn skip_more_headings(rows: &mut Vec<Row>) {
    let is_mark = |cell: &String| cell.contains("ImportId") || cell == "Open-Ended Response";
    let Some(last) = rows.iter().take(2).rposition(|row| row.cells.iter().any(is_mark)) else {
        return;
    };
    for row in rows.drain(..=last) {
        warn(format_args!("line {} is more of the survey's headings, and not a player", row.line));
    }
}

/// The column of names, where the one headed "ID" only numbers the answers. Rules that name players
/// by those numbers show that they are meant as ids.
pub(crate) fn past_row_counter(
    headings: &Row,
    rows: &[Row],
    id_column: usize,
    named: &[&String],
) -> usize {
    let is_small_number = |cell: &str| cell.parse::<u16>().is_ok();
    let mut ids = rows.iter().map(|row| row.cell(id_column)).filter(|id| !id.is_empty());
    let heading = headings.cell(id_column);
    let is_counter = key(heading) == "id" && !rows.is_empty() && ids.all(is_small_number);
    if !is_counter || named.iter().any(|player| is_small_number(player)) {
        return id_column;
    }
    let find = |wanted: &&str| headings.cells.iter().position(|cell| key(cell) == *wanted);
    // An anonymous form has a column for names, and leaves it empty.
    let is_used = |&column: &usize| rows.iter().any(|row| !row.cell(column).is_empty());
    if let Some(column) = ID_HEADINGS[1..].iter().filter_map(find).find(is_used) {
        let better = headings.cell(column);
        warn(format_args!(
            "{heading:?} numbers the rows, so {better:?} names the players; --id-column overrides that"
        ));
        return column;
    }
    warn(format_args!(
        "the players are the numbers under {heading:?}; if a column names them, give --id-column"
    ));
    id_column
}

/// Refuses rows that may not be people, and a person who has answered twice.
pub(crate) fn check_people(table: &Table) -> Result {
    if let [first, others @ ..] = &table.rows[..]
        && reads_as_headings(table, first, others)
    {
        Err(format!(
            "line {}: this looks like more headings, and not a player; remove the row, or move it \
             down if it is a player",
            first.line
        ))?;
    }
    let (mut names, mut addresses) = (BTreeMap::new(), BTreeMap::new());
    let email = table.headings.cells.iter().position(|heading| key(heading).contains("email"));
    for row in &table.rows {
        let (line, name) = (row.line, row.cell(table.id_column));
        if let Some(trial) = row.cells.iter().find(|cell| TRIAL_RUNS.contains(&cell.as_str())) {
            Err(format!("line {line}: a {trial:?} is not a player's answer; remove the row"))?;
        }
        if let Some(earlier) = names.insert(name.nfkc().collect::<String>().to_lowercase(), line) {
            Err(format!(
                "line {line}: player {name} is listed more than once, first on line {earlier}; \
                 remove a row, or give two people different names"
            ))?;
        }
        // Two people can share an address, so this is no reason to refuse.
        if let Some(address) = email.map(|column| row.cell(column)).filter(|it| it.contains('@'))
            && let Some(earlier) = addresses.insert(address.to_lowercase(), line)
        {
            warn(format_args!(
                "lines {earlier} and {line} have the same e-mail address, and count as two players"
            ));
        }
    }
    Ok(())
}

/// Whether the first row has a question or a heading for a name, or has words in a column where
/// everybody else has a date or a number.
fn reads_as_headings(table: &Table, first: &Row, others: &[Row]) -> bool {
    let name = first.cell(table.id_column);
    let is_question = name.ends_with('?') && name.split(' ').count() > 2;
    let is_heading = ["name", "yourname", "fullname", "response"].contains(&key(name).as_str());

    let is_numeric = |row: &Row, column| row.cell(column).starts_with(|c: char| c.is_ascii_digit());
    let repeats_its_heading = |(column, heading): (usize, &String)| {
        let cell = first.cell(column);
        cell.starts_with(char::is_alphabetic)
            && (key(cell) == key(heading) || cell.ends_with('?') && cell.split(' ').count() > 2)
            && !others.is_empty()
            && others.iter().all(|row| is_numeric(row, column))
    };
    is_question || is_heading || table.headings.cells.iter().enumerate().any(repeats_its_heading)
}
