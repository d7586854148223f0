//! Reads the players, and what the rules need to know of them, from a spreadsheet.

use std::collections::{BTreeMap, BTreeSet};

use showrunner_swap::Rule;

use crate::arguments::Columns;
use crate::problem::{Player, Values};
use crate::report::warn;
use crate::table::{Table, key};
use crate::values::{self, Spellings};
use crate::{Result, strength};

/// Reads only the columns that are needed, so that nothing else on the sheet can get in the way.
pub(crate) fn read(
    text: &str,
    columns: &Columns,
    rules: &[Rule<String, String>],
    balance: bool,
) -> Result<Vec<Player>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let named: Vec<&String> = rules.iter().flat_map(Rule::players).collect();
    let table = Table::find(&text, columns.id_column.as_deref(), &named)?;
    let mut players: Vec<Player> = (table.rows.iter())
        .map(|row| Player {
            id: row.cell(table.id_column).to_owned(),
            categories: BTreeMap::new(),
            strength: None,
        })
        .collect();

    // A misspelt one would otherwise leave its column unsplit.
    columns.several.iter().try_for_each(|heading| table.column(heading).map(drop))?;
    for category in rules.iter().filter_map(Rule::category).collect::<BTreeSet<_>>() {
        let has_several = columns.several.iter().any(|heading| key(heading) == key(category));
        let values = read_category(&table, category, rules, has_several)?;
        for (player, values) in players.iter_mut().zip(values) {
            player.categories.insert(category.to_owned(), Some(values));
        }
    }
    if balance || rules.iter().any(Rule::reads_strengths) {
        let cells = table.column(&columns.strength_column)?;
        let strengths = strength::read_column(&cells, columns.decimal_mark)?;
        players.iter_mut().zip(strengths).for_each(|(player, value)| player.strength = value);
    }
    Ok(players)
}

fn read_category(
    table: &Table,
    category: &str,
    rules: &[Rule<String, String>],
    has_several: bool,
) -> Result<Vec<Values>> {
    let (lines, cells): (Vec<u64>, Vec<&str>) = table.column(category)?.into_iter().unzip();
    let named: Vec<&str> = (rules.iter())
        .filter_map(|rule| match rule {
            Rule::Bounds { category: its, value, .. } if its == category => Some(value.as_str()),
            _ => None,
        })
        .collect();
    // A value is spelt as a rule has it, or else as its first cell does.
    let mut spellings = Spellings::of_first(&named);
    let mut spelt = |value| spellings.of(value).to_owned();

    if has_several {
        let lists = values::split(&cells).into_iter();
        return Ok(lists
            .map(|it| Values::Several(it.into_iter().map(&mut spelt).collect()))
            .collect());
    }
    if let Some(row) = values::first_list(&cells, &named) {
        warn(format_args!(
            "line {}: {:?} is read as one value; if it lists several, add --several {category:?}",
            lines[row], cells[row]
        ));
    }
    Ok(cells.into_iter().map(|cell| Values::One(spelt(cell))).collect())
}
