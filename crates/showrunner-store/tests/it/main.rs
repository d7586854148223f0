//! What is particular to each database. The conformance suite covers what they share.

mod conformance;
mod pooler;
mod postgres;
mod sqlite;
#[cfg(feature = "tls")]
mod tls;
mod urls;

use showrunner::{Commit, GuildId, Key, Record, UnixMillis, Version, Write};

fn record(id: usize) -> Record {
    let key = Key::new(GuildId::new("guild"), "note", id.to_string());
    let body = format!("{:?}", "text ".repeat(100));
    Record::new(key, Version::new(1), body, Some(UnixMillis::new(5)))
}

fn insert(ids: impl IntoIterator<Item = usize>) -> Commit {
    Commit::new(ids.into_iter().map(record).map(Write::Insert))
}
