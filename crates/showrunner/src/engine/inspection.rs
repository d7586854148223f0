//! Reading all of a guild's records, and telling the damaged from the intact and the newer.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::envelope::Envelope;
use super::transaction::Loaded;
use super::{Kind, Schedule, Transaction};
use crate::{Error, GuildId, Id, Key, Record, RecordError, Showrunner};

pub(super) enum Condition {
    Intact,
    /// It holds messages of a game that this build lacks, so nothing can be said of it.
    Unchecked,
    Damaged(String),
    /// A later release wrote it. It must stay exactly as it is.
    Newer(RecordError),
}

impl Condition {
    pub(super) fn is_damaged(&self) -> bool {
        matches!(self, Self::Damaged(_))
    }
}

/// A guild's records as of one moment.
pub(super) type Inspection = BTreeMap<Key, (Record, Condition)>;

/// How a stored message begins, for each game that may be switched off, and whether it is on.
const MESSAGES: [(&str, bool); 8] = {
    let swaps = cfg!(all(feature = "castlist", feature = "swap"));
    [
        (r#"{"avalon":"#, cfg!(feature = "avalon")),
        (r#"{"avalon_role_undelivered":"#, cfg!(feature = "avalon")),
        (r#"{"rotation":"#, cfg!(feature = "rotation")),
        (r#"{"ceremony":"#, swaps),
        (r#"{"commitment":"#, swaps),
        (r#"{"draft":"#, swaps),
        (r#"{"planned_swap_held":"#, swaps),
        (r#"{"swap_undone":"#, swaps),
    ]
};

/// The highest format number anywhere in a record. Inside a text, these quotes would be escaped.
fn highest_format(body: &str) -> Option<u32> {
    let number = |rest: &str| rest.split([',', '}']).next()?.trim().parse().ok();
    body.split(r#""format":"#).skip(1).filter_map(number).max()
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Judges one record by itself.
    pub(super) fn condition(record: &Record) -> Condition {
        let key = record.key();
        let check = || match (Envelope::open(record)?, Kind::of(key)) {
            (envelope, Some(kind)) => Self::check_state(kind, key, &envelope),
            (_, None) => Ok(()),
        };
        let reason = match check() {
            Err(Error::Record(RecordError::Unreadable { reason, .. })) => reason,
            Err(Error::Record(error)) => return Condition::Newer(error),
            _ => return Condition::Intact,
        };
        // A record's own format rises with what it holds. This is for a writer that forgot to.
        let newest = Kind::of(key).filter(|kind| *kind != Kind::Form).map(Kind::newest_format);
        if let Some((format, newest)) = highest_format(record.body()).zip(newest)
            && format > newest
        {
            return Condition::Newer(RecordError::NewerFormat { key: key.clone(), format });
        }
        let lacks_game =
            MESSAGES.iter().any(|(start, is_on)| !is_on && record.body().contains(start));
        if lacks_game && Envelope::open(record).is_ok() {
            return Condition::Unchecked;
        }
        Condition::Damaged(reason)
    }
}

/// Stands in for an envelope that cannot be opened, so that its record can still be deleted.
/// Loading its state fails, as it should.
fn open_or_blank(record: &Record) -> Envelope {
    Envelope::open(record)
        .unwrap_or_else(|_| Envelope::new(1, RawValue::NULL.to_owned(), Schedule::Idle))
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Loads and judges all of a guild's records.
    pub(super) async fn inspect(&mut self, guild: &GuildId) -> Result<Inspection, Error<P, T>> {
        let records = self.show.records(guild, None).await?;
        self.judge(records, |tx, record| {
            let loaded = Loaded { version: record.version(), envelope: open_or_blank(record) };
            tx.loaded.insert(record.key().clone(), Some(loaded));
        })
        .await
    }

    /// As [`inspect`](Self::inspect), for records that this transaction adds to an empty guild.
    pub(super) async fn insert_and_inspect(
        &mut self,
        records: Vec<Record>,
    ) -> Result<Inspection, Error<P, T>> {
        self.judge(records, |tx, record| {
            tx.loaded.insert(record.key().clone(), None);
            tx.changed.insert(record.key().clone(), Some(open_or_blank(record)));
        })
        .await
    }

    async fn judge(
        &mut self,
        records: Vec<Record>,
        take_in: fn(&mut Self, &Record),
    ) -> Result<Inspection, Error<P, T>> {
        self.expects_damage = true;
        let mut found = Inspection::new();
        for record in records {
            let condition = Showrunner::<P, T>::condition(&record);
            // Left out, a newer one is read from the store if it is needed, and refused by name.
            if !matches!(condition, Condition::Newer(_)) {
                take_in(self, &record);
            }
            found.insert(record.key().clone(), (record, condition));
        }
        #[cfg(all(feature = "castlist", feature = "swap"))]
        for (key, (_, condition)) in &mut found {
            if matches!(condition, Condition::Intact) {
                match self.contradiction(key).await {
                    Ok(Some(reason)) => *condition = Condition::Damaged(reason),
                    // The other record is the one at fault, and is judged by itself.
                    Ok(None) | Err(Error::Record(_)) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(found)
    }
}
