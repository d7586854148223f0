//! How the scheduler is doing, over all guilds.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use super::Kind;
use super::envelope::Envelope;
use crate::{Error, Id, Key, Record, RecordError, Showrunner, Store, Trouble, TroubleCause, Work};

/// Texts of which every record in trouble holds one. Each is searched for in the outboxes, and in
/// the kinds beside it. Other records hold them too, and are passed over once they are read.
const SIGNS: [(&str, &[Kind]); 3] = [
    (r#""backoff":{"#, Work::KINDS),
    // A call is in flight, and may be hanging.
    (r#""attempted":"#, Work::KINDS),
    // A block that the first release saved, or a backup, has no backoff.
    (r#""schedule":"idle""#, &[Kind::Progress]),
];

/// The state of a whole store's work, from [`Showrunner::health`]. It prints as one line for a log.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Health {
    /// How many records are due now, and wait for a scheduler to take them.
    pub due: usize,
    /// How long the oldest of those has waited. If this grows, the schedulers are stopped or
    /// cannot keep up.
    pub lateness: Duration,
    /// The work that waits for a host, in the order of its keys.
    pub blocked: Vec<TroubledRecord>,
    /// The work that fails or has no answer, and is tried again, in the order of its keys.
    pub failing: Vec<TroubledRecord>,
}

/// A record whose work is not getting done. An outbox is named once for each of its backlogs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TroubledRecord {
    /// Which record, and so which guild.
    pub key: Key,
    /// Since when, why, and when it is tried again.
    pub trouble: Trouble,
}

impl fmt::Display for Health {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} due", self.due)?;
        if self.due > 0 {
            write!(f, " (the oldest for {:.1} s)", self.lateness.as_secs_f64())?;
        }
        write!(f, ", {} blocked, {} failing", self.blocked.len(), self.failing.len())
    }
}

fn unreadable(record: &Record, error: &RecordError) -> Trouble {
    let (cause, reason) = (TroubleCause::Unreadable, error.to_string());
    Trouble { since: None, cause, reason, failures: 1, next_try: record.due().map(Into::into) }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// What is due in all guilds, how late the oldest is, and what is blocked or failing.
    ///
    /// It writes nothing, and reads only the records that are due, in trouble, paused or being
    /// worked on, so a bot can call it every minute. A damaged record may be missing from it:
    /// [`prune_store`](Self::prune_store) reads them all.
    ///
    /// ```
    #[doc = scene!(blocked_ceremony)]
    /// let health = show.health().await?;
    /// assert_eq!(health.to_string(), "0 due, 1 blocked, 0 failing");
    /// assert_eq!(health.blocked[0].key.guild(), &guild);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails, or [cannot list its guilds](Store::guilds).
    pub async fn health(&self) -> Result<Health, Error<P, T>> {
        let now = self.now_millis();
        let mut limit = 64;
        let mut due = self.store().due(limit).await?;
        while due.len() == limit && due.last().is_some_and(|last| last.at() <= now) {
            limit *= 8;
            due = self.store().due(limit).await?;
        }
        due.retain(|due| due.at() <= now);
        let late = due.first().map_or(0, |oldest| now.get().abs_diff(oldest.at().get()));

        let mut suspects = BTreeMap::new();
        for (sign, kinds) in SIGNS {
            let kinds: Vec<&str> =
                kinds.iter().chain(&[Kind::Outbox]).map(|kind| kind.name()).collect();
            let found = self.store().search(&kinds, sign).await?;
            suspects.extend(found.into_iter().map(|record| (record.key().clone(), record)));
        }
        let mut held_up = Vec::new();
        for (key, record) in suspects {
            let troubles = match self.troubles_of(&record).await {
                Err(Error::Record(error)) => vec![unreadable(&record, &error)],
                troubles => troubles?,
            };
            let named = |trouble| TroubledRecord { key: key.clone(), trouble };
            held_up.extend(troubles.into_iter().map(named));
        }
        let (blocked, failing) = held_up.into_iter().partition(|it| it.trouble.next_try.is_none());
        Ok(Health { due: due.len(), lateness: Duration::from_millis(late), blocked, failing })
    }

    async fn troubles_of(&self, record: &Record) -> Result<Vec<Trouble>, Error<P, T>> {
        if Kind::of(record.key()) == Some(Kind::Outbox) {
            return Ok(self.backlogs_of(record)?.into_iter().filter_map(|it| it.trouble).collect());
        }
        Ok(self.trouble_of(record.key(), &Envelope::open(record)?).await?.into_iter().collect())
    }
}
