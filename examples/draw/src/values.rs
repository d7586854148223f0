//! The values of a category, as people type them and as forms list them.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

/// "Red", "red" and "Red." are one value, but "UTC+1" and "UTC-1" are two.
fn key(value: &str) -> String {
    value.trim().nfkc().collect::<String>().trim_end_matches('.').to_lowercase()
}

/// Gives each value one spelling: the first that it meets.
pub(crate) struct Spellings<'a>(BTreeMap<String, &'a str>);

impl<'a> Spellings<'a> {
    pub(crate) fn of_first(values: &[&'a str]) -> Self {
        Self(values.iter().map(|&value| (key(value), value)).collect())
    }

    pub(crate) fn of(&mut self, value: &'a str) -> &'a str {
        self.0.entry(key(value)).or_insert(value)
    }
}

/// The values that each cell lists. In a column that uses semicolons, a comma belongs to its value,
/// as in "Austin, TX", unless what it separates is a value elsewhere.
pub(crate) fn split<'a>(cells: &[&'a str]) -> Vec<Vec<&'a str>> {
    let has_semicolons = cells.iter().any(|cell| cell.contains(';'));
    let whole: BTreeSet<String> = cells.iter().flat_map(|cell| parts(cell, ';')).map(key).collect();
    let at_commas = |piece: &'a str| {
        let is_list = !has_semicolons || parts(piece, ',').any(|part| whole.contains(&key(part)));
        if is_list { parts(piece, ',').collect() } else { vec![piece] }
    };
    cells.iter().map(|cell| parts(cell, ';').flat_map(at_commas).collect()).collect()
}

/// The first cell that looks like a list: it has a semicolon, or commas around something that is a
/// value elsewhere. `named` are the values that the rules name.
pub(crate) fn first_list(cells: &[&str], named: &[&str]) -> Option<usize> {
    let whole: BTreeSet<String> = cells.iter().chain(named).copied().map(key).collect();
    let firsts: BTreeSet<String> =
        cells.iter().filter_map(|cell| parts(cell, ',').next()).map(key).collect();
    cells.iter().position(|cell| {
        let is_value = |(index, part): (usize, &str)| {
            whole.contains(&key(part)) || index > 0 && firsts.contains(&key(part))
        };
        cell.contains(';') || cell.contains(',') && parts(cell, ',').enumerate().any(is_value)
    })
}

fn parts(cell: &str, separator: char) -> impl Iterator<Item = &str> {
    cell.split(separator).map(str::trim).filter(|part| !part.is_empty())
}
