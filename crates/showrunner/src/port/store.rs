use std::future;

use crate::{Commit, Due, GuildId, Key, PortError, Record};

/// How many guilds are asked for at once.
pub(crate) const GUILDS_PER_PAGE: usize = 500;

/// Keeps records, and changes them only if nobody else has.
///
/// That is all a store does. Leases, fencing, retries and formats are built on it in this crate,
/// so they work alike on every store. Implement the methods as `async fn`, and check the result
/// with the conformance suite of `showrunner-testkit`.
///
/// ```
/// use std::collections::BTreeMap;
///
/// use showrunner::{Commit, Due, GuildId, Key, PortError, Record, Store};
///
/// #[derive(Clone, Default)]
/// struct Shelf(std::sync::Arc<tokio::sync::Mutex<BTreeMap<Key, Record>>>);
///
/// impl Store for Shelf {
///     async fn load(&self, key: &Key) -> Result<Option<Record>, PortError> {
///         Ok(self.0.lock().await.get(key).cloned())
///     }
///
///     async fn list(&self, guild: &GuildId, kind: Option<&str>) -> Result<Vec<Record>, PortError> {
///         let wanted = |key: &Key| key.guild() == guild && kind.is_none_or(|it| it == key.kind());
///         Ok(self.0.lock().await.values().filter(|it| wanted(it.key())).cloned().collect())
///     }
///
///     async fn commit(&self, commit: &Commit) -> Result<(), PortError> {
///         let mut records = self.0.lock().await;
///         for write in commit.writes() {
///             if records.get(write.key()).map(Record::version) != write.expected() {
///                 return Err(PortError::conflict());
///             }
///         }
///         for write in commit.writes() {
///             match write.record() {
///                 Some(record) => records.insert(write.key().clone(), record.clone()),
///                 None => records.remove(write.key()),
///             };
///         }
///         Ok(())
///     }
///
///     async fn due(&self, limit: usize) -> Result<Vec<Due>, PortError> {
///         // A database would keep an index on the due time.
///         let due = |record: &Record| Some(Due::new(record.key().clone(), record.due()?));
///         let mut all: Vec<Due> = self.0.lock().await.values().filter_map(due).collect();
///         all.sort();
///         all.truncate(limit);
///         Ok(all)
///     }
/// }
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), showrunner_testkit::StoreFlaws> {
/// let shelf = Shelf::default();
/// showrunner_testkit::check_store(shelf.clone(), shelf).await
/// # }
/// ```
pub trait Store: Send + Sync + 'static {
    /// The record at `key`, as of the latest commit.
    fn load(&self, key: &Key) -> impl Future<Output = Result<Option<Record>, PortError>> + Send;

    /// A guild's records of one kind, or of all kinds, in any order and as of one moment.
    fn list(
        &self,
        guild: &GuildId,
        kind: Option<&str>,
    ) -> impl Future<Output = Result<Vec<Record>, PortError>> + Send;

    /// Makes all the writes durable, or none of them.
    ///
    /// If the condition of any write fails, nothing changes and the error is
    /// [`PortError::conflict`].
    fn commit(&self, commit: &Commit) -> impl Future<Output = Result<(), PortError>> + Send;

    /// The `limit` records with the earliest due times, past or future, of all guilds, earliest
    /// first. Its cost should not depend on the number of records that have no due time.
    fn due(&self, limit: usize) -> impl Future<Output = Result<Vec<Due>, PortError>> + Send;

    /// Up to `limit` of the guilds that have a record, in the order of their ids' bytes, from the
    /// first whose id is greater than `after`. An empty page ends the list.
    ///
    /// Only the calls on a whole store need it, such as
    /// [`prune_store`](crate::Showrunner::prune_store). By default it is
    /// [refused](PortError::refused).
    fn guilds(
        &self,
        after: Option<&GuildId>,
        limit: usize,
    ) -> impl Future<Output = Result<Vec<GuildId>, PortError>> + Send {
        let _ = (after, limit);
        let reason = "this store cannot list its guilds; implement `Store::guilds` for it";
        future::ready(Err(PortError::refused(reason)))
    }

    /// The records of all guilds that are of one of `kinds` and whose body contains `text`, byte
    /// for byte, in any order.
    ///
    /// [`health`](crate::Showrunner::health) finds stuck work with it. By default it lists every
    /// one of the [`guilds`](Self::guilds), where a database can answer with one query.
    fn search(
        &self,
        kinds: &[&str],
        text: &str,
    ) -> impl Future<Output = Result<Vec<Record>, PortError>> + Send {
        async move {
            let (mut found, mut after) = (Vec::new(), None);
            loop {
                let mut page = self.guilds(after.as_ref(), GUILDS_PER_PAGE).await?;
                for guild in &page {
                    for &kind in kinds {
                        let records = self.list(guild, Some(kind)).await?.into_iter();
                        found.extend(records.filter(|record| record.body().contains(text)));
                    }
                }
                after = page.pop();
                if after.is_none() {
                    return Ok(found);
                }
            }
        }
    }

    /// Completes when another process may have made a commit that
    /// [adds work](Commit::adds_work).
    ///
    /// It is only a hint, and may be dropped at any moment. By default it never completes, and
    /// the scheduler finds other processes' work at its next
    /// [poll](crate::Builder::poll_interval).
    fn wait_for_work(&self) -> impl Future<Output = ()> + Send {
        future::pending()
    }
}
