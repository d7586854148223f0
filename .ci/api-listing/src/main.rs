//! Prints a crate's public API from its rustdoc JSON, an item a line.

use std::error::Error;
use std::io::{self, Write};

/// Marker traits that are unstable, or that no bot relies on. `Send` and `Sync` stay listed.
const NOISE: [&str; 5] = [
    "::Freeze for",
    "::StructuralPartialEq for",
    "Unpin for",
    "UnwindSafe for",
    "::TrivialClone for",
];

/// Methods of standard traits, whose `impl` line says all there is to say.
const IMPLIED: [&str; 11] = [
    "::clone(&self)",
    "::cmp(&self",
    "::default()",
    "::deserialize<",
    "::eq(&self",
    "::fmt(&self",
    "::from(",
    "::hash<",
    "::partial_cmp(&self",
    "::serialize<",
    "::source(&self)",
];

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args().nth(1).ok_or("usage: api-listing RUSTDOC_JSON")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let mut out = io::stdout().lock();
    for line in api.items().map(ToString::to_string) {
        if !NOISE.iter().chain(&IMPLIED).any(|noise| line.contains(noise)) {
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}
