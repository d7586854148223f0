//! The variants of the library's enums, read from its source.
//!
//! Those enums are `#[non_exhaustive]`, so the compiler cannot say that a match here has fallen
//! behind. Nor can serde, since errors are not stored.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::fs;
use std::path::Path;

/// Every source file of one of the workspace's crates.
pub(crate) fn sources(package: &str) -> Vec<String> {
    let mut paths =
        vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(package).join("src")];
    let mut sources = Vec::new();
    while let Some(path) = paths.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => sources.extend(fs::read_to_string(path)),
        }
    }
    sources
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).next().unwrap()
}

/// `path` is like `showrunner-swap::SetupProblem`. It relies on rustfmt's layout.
pub(crate) fn variants(path: &str) -> BTreeSet<String> {
    let (package, name) = path.split_once("::").unwrap();
    let sources = sources(package);
    let enums = sources.iter().flat_map(|source| source.split("\npub enum ").skip(1));
    let found: Vec<_> = enums.filter(|rest| first_word(rest) == name).collect();
    assert_eq!(found.len(), 1, "{path} should be declared once");
    let lines = found[0].lines().take_while(|line| *line != "}");
    let names = lines.filter_map(|line| line.strip_prefix("    ")).map(first_word);
    // `Never` only keeps type parameters in use, and cannot be made.
    let names = names.filter(|name| name.starts_with(char::is_uppercase) && *name != "Never");
    let names: BTreeSet<_> = names.map(str::to_owned).collect();
    assert!(!names.is_empty(), "{path} has no variants");
    names
}

/// Which variant `value` is.
pub(crate) fn variant(value: &impl Debug) -> String {
    first_word(&format!("{value:?}")).to_owned()
}

/// The same for an enum whose `Debug` keeps a secret.
pub(crate) fn stored_variant(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).unwrap();
    let words = json.split('"').nth(1).unwrap().split('_');
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

#[track_caller]
pub(crate) fn assert_covers(path: &str, shown: impl IntoIterator<Item = String>) {
    let shown = shown.into_iter().collect();
    let missing: Vec<_> = variants(path).difference(&shown).cloned().collect();
    assert!(missing.is_empty(), "give {path}::{missing:?} words, and a sample in this test");
}

#[test]
#[should_panic = r#"give showrunner-avalon::Side::["Evil"] words"#]
fn a_variant_with_no_sample_is_named() {
    assert_covers("showrunner-avalon::Side", [variant(&showrunner::avalon::Side::Good)]);
}
