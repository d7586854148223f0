//! What becomes of a damaged record: it is rebuilt, or set aside with its bytes kept.

use std::collections::BTreeSet;
use std::fmt;
use std::time::SystemTime;

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};

use super::envelope::Envelope;
use super::inspection::{Condition, Inspection};
use super::{Kind, Schedule, State, Transaction};
use crate::{Error, GuildId, Id, Key, Record, RecordError, Showrunner, UnixMillis, Version};

/// A record that cannot be read, or that contradicts the guild's others.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DamagedRecord {
    /// Which record.
    pub key: Key,
    /// What is wrong with it. It quotes no secret.
    pub reason: String,
}

/// A record that was [set aside](Showrunner::set_record_aside). Its `Debug` leaves the body out.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetAsideRecord {
    /// Where it was kept.
    pub key: Key,
    /// When it was set aside.
    pub at: SystemTime,
    /// What was wrong with it.
    pub reason: String,
    body: String,
}

impl SetAsideRecord {
    /// Its body as the store gave it. It may hold roles and reveals, so it is for the operator.
    pub fn secret_body(&self) -> &str {
        &self.body
    }
}

impl fmt::Debug for SetAsideRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SetAsideRecord")
            .field("key", &self.key)
            .field("at", &self.at)
            .field("reason", &self.reason)
            .finish_non_exhaustive()
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Kept {
    kind: String,
    id: String,
    at: UnixMillis,
    reason: String,
    body: String,
}

impl State for Kept {
    fn format(&self) -> u32 {
        1
    }
}

/// Whether the guild's other records say all that this one did.
fn is_derived(key: &Key) -> bool {
    matches!(Kind::of(key), Some(Kind::SwapLock | Kind::Alarm))
}

fn is_queue(key: &Key) -> bool {
    matches!(Kind::of(key), Some(Kind::Outbox | Kind::Events))
}

/// Whether a damaged record can be replaced without asking a host.
///
/// A queue that is not due is empty unless it is blocked, and one whose envelope is destroyed
/// cannot say which. It is taken for empty, and its bytes are kept in case it was not.
fn is_replaceable(record: &Record) -> bool {
    let is_empty_queue = || {
        let is_blocked = Envelope::open(record).is_ok_and(|it| it.schedule == Schedule::Idle);
        is_queue(record.key()) && record.due().is_none() && !is_blocked
    };
    is_derived(record.key()) || is_empty_queue()
}

/// The record that is of no use without this one.
fn other_half(key: &Key) -> Option<Key> {
    match Kind::of(key)? {
        Kind::Ceremony => Some(Kind::Progress.key(key.guild(), key.id())),
        Kind::Progress => Some(Kind::Ceremony.key(key.guild(), key.id())),
        _ => None,
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Takes the `damaged` of the records that were `found` out of use, and mends what is left.
    pub(super) async fn set_aside(
        &mut self,
        guild: &GuildId,
        found: &Inspection,
        mut damaged: BTreeSet<Key>,
    ) -> Result<(), Error<P, T>> {
        if damaged.is_empty() {
            return Ok(());
        }
        let halves: Vec<Key> = damaged.iter().filter_map(other_half).collect();
        damaged.extend(halves);
        for (key, (record, condition)) in damaged.iter().filter_map(|key| found.get_key_value(key))
        {
            let reason = match condition {
                Condition::Newer(error) => return Err(error.clone().into()),
                Condition::Damaged(reason) => reason,
                Condition::Intact | Condition::Unchecked => "the rest of its ceremony is damaged",
            };
            self.delete(key);
            if Kind::of(key) == Some(Kind::Outbox) {
                self.wake_sleeper(key).await?;
            }
            if !is_derived(key) {
                let (kind, id, at) = (key.kind().into(), key.id().into(), self.show.now_millis());
                let kept = Kept { kind, id, at, reason: reason.into(), body: record.body().into() };
                let place = Kind::SetAside.key(guild, Version::unique().get().cast_unsigned());
                self.put(&place, &kept, Schedule::Idle)?;
            }
        }
        #[cfg(all(feature = "castlist", feature = "swap"))]
        self.mend_swaps(guild, &found.keys().cloned().collect::<Vec<_>>(), &damaged).await?;
        Ok(())
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Reads all of a guild's records, and names the damaged ones. One from a later release is
    /// never among them.
    ///
    /// A record that was saved with other id types looks damaged too. If all of them are named,
    /// check the bot's id types before you set any aside.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// for damaged in show.damaged_records(&guild).await? {
    ///     eprintln!("{}: {}", damaged.key, damaged.reason);
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails.
    pub async fn damaged_records(
        &self,
        guild: &GuildId,
    ) -> Result<Vec<DamagedRecord>, Error<P, T>> {
        let found = Transaction::new(self).inspect(guild).await?.into_iter();
        let damaged = found.filter_map(|(key, (_, condition))| match condition {
            Condition::Damaged(reason) => Some(DamagedRecord { key, reason }),
            _ => None,
        });
        Ok(damaged.collect())
    }

    /// Takes a [damaged record](Self::damaged_records) out of use, so that its guild can go on
    /// without it. Its bytes are [kept](Self::records_set_aside).
    ///
    /// A swap ends where it is, and roles that it has changed stay changed. A game's channel is free
    /// again. Undelivered messages are not sent. Castlists and templates start again, empty.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// for damaged in show.damaged_records(&guild).await? {
    ///     show.set_record_aside(&damaged.key).await?;
    /// }
    /// assert!(show.damaged_records(&guild).await?.is_empty());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`RecordError::NotDamaged`], [`RecordError::NewerFormat`], or a failure of the store.
    pub async fn set_record_aside(&self, key: &Key) -> Result<(), Error<P, T>> {
        let done = self.transact(|mut tx| async move {
            let found = tx.inspect(key.guild()).await?;
            match found.get(key) {
                Some((_, Condition::Damaged(_) | Condition::Newer(_))) => {
                    tx.set_aside(key.guild(), &found, [key.clone()].into()).await?;
                    tx.commit().await
                }
                _ => Err(RecordError::NotDamaged { key: key.clone() }.into()),
            }
        });
        done.await?;
        tracing::warn!(record = %key, "a damaged record was set aside");
        Ok(())
    }

    /// The records that were set aside in a guild, oldest first. Backups hold them, and pruning
    /// leaves them.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// for record in show.records_set_aside(&guild).await? {
    ///     std::fs::write("damaged.json", record.secret_body())?;
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails.
    pub async fn records_set_aside(
        &self,
        guild: &GuildId,
    ) -> Result<Vec<SetAsideRecord>, Error<P, T>> {
        let kept = self.read_all(guild, Kind::SetAside).await?.into_iter();
        let shown = |(_, Kept { kind, id, at, reason, body })| SetAsideRecord {
            key: Key::new(guild.clone(), kind, id),
            at: at.into(),
            reason,
            body,
        };
        let mut records: Vec<_> = kept.map(shown).collect();
        records.sort_by(|a, b| (a.at, &a.key).cmp(&(b.at, &b.key)));
        Ok(records)
    }

    /// Deletes the bytes of the records that were set aside in a guild, and says of how many.
    ///
    /// ```
    #[doc = scene!(tribes)]
    /// show.delete_records_set_aside(&guild).await?;
    /// assert!(show.records_set_aside(&guild).await?.is_empty());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails.
    pub async fn delete_records_set_aside(&self, guild: &GuildId) -> Result<usize, Error<P, T>> {
        self.delete_where(guild, |record| Kind::of(record.key()) == Some(Kind::SetAside)).await
    }

    /// Replaces the record at `key` if it is damaged and no host need be asked. Says whether it is
    /// worth loading again, as it also is when another process was faster.
    ///
    /// The future is boxed because loading calls this, and this loads.
    pub(super) fn rebuild<'a>(&'a self, key: &'a Key) -> BoxFuture<'a, Result<bool, Error<P, T>>> {
        Box::pin(self.transact(move |mut tx| async move {
            if !is_derived(key) && !is_queue(key) {
                return Ok(false);
            }
            let found = tx.inspect(key.guild()).await?;
            match found.get(key) {
                None | Some((_, Condition::Intact)) => Ok(true),
                Some((record, Condition::Damaged(reason))) if is_replaceable(record) => {
                    match tx.set_aside(key.guild(), &found, [key.clone()].into()).await {
                        // It follows from a record that only a later release can read.
                        Err(Error::Record(_)) => return Ok(false),
                        result => result?,
                    }
                    tx.commit().await?;
                    tracing::warn!(record = %key, reason, "a damaged record was rebuilt");
                    Ok(true)
                }
                Some(_) => Ok(false),
            }
        }))
    }
}
