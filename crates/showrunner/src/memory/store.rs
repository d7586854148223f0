use std::collections::{BTreeMap, BTreeSet};
use std::iter;
use std::sync::{Arc, Mutex};

use super::lock;
use crate::{Commit, Due, GuildId, Key, PortError, Record, Store};

/// A [`Store`] in memory. Clones share their records.
#[derive(Debug, Clone, Default)]
pub struct MemoryStore(Arc<Mutex<Tables>>);

#[derive(Debug, Default)]
struct Tables {
    records: BTreeMap<Key, Record>,
    due: BTreeSet<Due>,
}

impl MemoryStore {
    /// An empty store.
    pub fn new() -> Self {
        Self::default()
    }
}

fn due_entry(record: &Record) -> Option<Due> {
    record.due().map(|at| Due::new(record.key().clone(), at))
}

impl Store for MemoryStore {
    async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
        Ok(lock(&self.0).records.get(key).cloned())
    }

    async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
        let first = Key::new(guild.clone(), kind.unwrap_or_default(), "");
        let wanted = |key: &Key| key.guild() == guild && kind.is_none_or(|kind| key.kind() == kind);
        let tables = lock(&self.0);
        let records = tables.records.range(first..).take_while(|(key, _)| wanted(key));
        Ok(records.map(|(_, record)| record.clone()).collect())
    }

    async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
        let tables = &mut *lock(&self.0);
        for write in commit.writes() {
            if tables.records.get(write.key()).map(Record::version) != write.expected() {
                return Err(PortError::conflict());
            }
        }
        for write in commit.writes() {
            if let Some(due) = tables.records.remove(write.key()).as_ref().and_then(due_entry) {
                tables.due.remove(&due);
            }
            if let Some(record) = write.record() {
                tables.due.extend(due_entry(record));
                tables.records.insert(record.key().clone(), record.clone());
            }
        }
        Ok(())
    }

    async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
        Ok(lock(&self.0).due.iter().take(limit).cloned().collect())
    }

    async fn guilds(
        &self,
        after: Option<&GuildId>,
        limit: usize,
    ) -> Result<Vec<GuildId>, PortError> {
        let tables = lock(&self.0);
        let next = |after: Option<&GuildId>| {
            // No text lies between an id and that id followed by a NUL.
            let least = after.map(|guild| format!("{guild}\0")).unwrap_or_default();
            let (key, _) = tables.records.range(Key::new(GuildId::new(least), "", "")..).next()?;
            Some(key.guild().clone())
        };
        Ok(iter::successors(next(after), |guild| next(Some(guild))).take(limit).collect())
    }

    async fn search(&self, kinds: &[&str], text: &str) -> Result<Vec<Record>, PortError> {
        let matches = |it: &&Record| kinds.contains(&it.key().kind()) && it.body().contains(text);
        Ok(lock(&self.0).records.values().filter(matches).cloned().collect())
    }
}
