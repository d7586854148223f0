//! Finds what is due in every guild, and works on it.

use std::collections::BTreeMap;
use std::future;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::time::{Duration, SystemTime};

use futures_util::future::{Either, select};
use futures_util::stream::{self, FuturesUnordered};
use futures_util::{FutureExt, StreamExt};

use super::lease::backoff;
use super::task::yield_now;
use crate::{Due, Error, Id, Key, Showrunner, Store, UnixMillis};

/// How many records are worked on at once, not counting slow ones.
const WIDTH: usize = 32;

/// Work that has taken this long gives up its place, so slow guilds cannot crowd out the rest.
const SLOW: Duration = Duration::from_secs(1);

/// A store that is back should be noticed sooner than a rate limit that is over.
const LONGEST_STORE_BACKOFF: Duration = Duration::from_secs(15);

type Finished<P, T> = (Key, Result<(), Error<P, T>>);

/// What one scheduler has in hand.
#[derive(Default)]
struct Workload {
    started: BTreeMap<Key, UnixMillis>,
    /// Records whose failure could not be saved, with how often in a row, and their next turn.
    resting: BTreeMap<Key, (u32, UnixMillis)>,
}

impl Workload {
    fn finish<P: Id, T: Id>(&mut self, (key, result): Finished<P, T>, now: UnixMillis) {
        self.started.remove(&key);
        let failures = self.resting.remove(&key).map_or(0, |(failures, _)| failures);
        if let Err(error) = result {
            tracing::warn!(record = %key, %error, "the store failed; backing off");
            let failures = failures.saturating_add(1);
            self.resting.insert(key, (failures, now.plus(store_backoff(failures))));
        }
    }

    /// Picks the records to start on now, and says when to look again.
    fn admit(&mut self, due: &[Due], now: UnixMillis) -> (Vec<Key>, Option<UnixMillis>) {
        self.resting.retain(|_, (_, until)| until.plus(LONGEST_STORE_BACKOFF) > now);
        let mut busy = self.started.values().filter(|at| at.plus(SLOW) > now).count();
        let (mut keys, mut wakes) = (Vec::new(), Vec::new());
        for due in due.iter().filter(|due| !self.started.contains_key(due.key())) {
            let rest = self.resting.get(due.key());
            let at = rest.map_or(due.at(), |(_, until)| due.at().max(*until));
            if at > now {
                wakes.push(at);
            } else if busy < WIDTH {
                busy += 1;
                keys.push(due.key().clone());
            } else {
                wakes.push(now.plus(SLOW));
            }
        }
        self.started.extend(keys.iter().map(|key| (key.clone(), now)));
        (keys, wakes.into_iter().min())
    }
}

fn store_backoff(failures: u32) -> Duration {
    backoff(failures).min(LONGEST_STORE_BACKOFF)
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The scheduler: one future that drives the ceremonies, messages, planned swaps and timed
    /// rotations of every guild, until `shutdown` completes. Spawn it once in each process.
    ///
    /// It resumes whatever a crash interrupted. A failure is logged and retried after a wait that
    /// doubles up to five minutes, and holds up no other guild. At shutdown it records the steps
    /// in flight and releases its leases; what is still queued waits for the next process, unless
    /// [`run_due`](Self::run_due) delivers it first. Dropping it is as safe as a crash.
    ///
    /// ```
    #[doc = scene!(request)]
    /// let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
    /// let scheduler = tokio::spawn(show.scheduler(stopped));
    /// let number = show.start_swap(&guild, &request).await?;
    /// # while show.current_swap(&guild).await?.is_some() { tokio::task::yield_now().await; }
    ///
    /// // Later, at shutdown:
    /// drop(stop);
    /// scheduler.await?;
    /// assert_eq!(show.ceremony(&guild, number).await?.state, CeremonyState::Finished);
    /// # Ok(()) }
    /// ```
    pub fn scheduler<S>(&self, shutdown: S) -> impl Future<Output = ()> + Send + use<P, T, S>
    where
        S: Future + Send,
    {
        let show = self.clone();
        // Boxed, or every caller's future would grow by the size of every kind of work.
        Box::pin(async move { show.schedule_until(shutdown.map(drop)).await })
    }

    async fn schedule_until(&self, shutdown: impl Future<Output = ()>) {
        let stopping = AtomicBool::new(false);
        let mut shutdown = pin!(shutdown);
        let mut jobs = FuturesUnordered::new();
        let mut workload = Workload::default();
        let mut finished = Vec::new();
        let (mut reclaimed, mut failures) = (false, 0_u32);
        loop {
            for job in finished.drain(..) {
                workload.finish(job, self.now_millis());
            }
            let changed = self.0.changed.listen();
            let limit = workload.started.len() + workload.resting.len() + WIDTH + 1;
            let look = async {
                if !reclaimed {
                    self.reclaim_leases().await?;
                    reclaimed = true;
                }
                Ok::<_, Error<P, T>>(self.store().due(limit).await?)
            };
            // The jobs are polled meanwhile: one of them may hold the store's only connection.
            let Some(due) = alongside(&mut jobs, &mut finished, unless(&mut shutdown, look)).await
            else {
                break;
            };
            let now = self.now_millis();
            let (wake, failed) = match due {
                Ok(due) => {
                    failures = 0;
                    let (keys, wake) = workload.admit(&due, now);
                    jobs.extend(keys.into_iter().map(|key| self.job(key, &stopping)));
                    let poll = now.plus(self.0.poll_interval);
                    (wake.map_or(poll, |wake| wake.min(poll)), false)
                }
                Err(error) => {
                    tracing::warn!(%error, "the scheduler cannot read the store; backing off");
                    failures = failures.saturating_add(1);
                    (now.plus(store_backoff(failures)), true)
                }
            };
            let mut sleep = self.0.clock.sleep_until(wake.into());
            let mut news = pin!(select(changed, Box::pin(self.store().wait_for_work())));
            let woken = future::poll_fn(|context| {
                while let Poll::Ready(Some(job)) = jobs.poll_next_unpin(context) {
                    finished.push(job);
                }
                let has_news =
                    !failed && (!finished.is_empty() || news.poll_unpin(context).is_ready());
                if has_news { Poll::Ready(()) } else { sleep.poll_unpin(context) }
            });
            if unless(&mut shutdown, woken).await.is_none() {
                break;
            }
            yield_now().await;
        }
        stopping.store(true, Ordering::Relaxed);
        jobs.count().await;
    }

    async fn job(&self, key: Key, stopping: &AtomicBool) -> Finished<P, T> {
        let result = self.work(&key, stopping).await;
        (key, result)
    }

    /// Does everything that is due now in any guild, without waiting, and says when more is due.
    ///
    /// This is the [`scheduler`](Self::scheduler) for a bot with a timer of its own, and for tests:
    ///
    /// ```
    #[doc = scene!(ceremony)]
    /// while let Some(next) = show.run_due().await? {
    ///     clock.advance_to(next); // The ManualClock that `show` was built with.
    /// }
    /// assert_eq!(show.ceremony(&guild, number).await?.state, CeremonyState::Finished);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails. Other failures are logged, and their work is due again after a wait.
    pub async fn run_due(&self) -> Result<Option<SystemTime>, Error<P, T>> {
        let stopping = &AtomicBool::new(false);
        loop {
            let due = self.store().due(WIDTH).await?;
            let now = self.now_millis();
            let first = due.first().map(Due::at);
            if first.is_none_or(|at| at > now) {
                return Ok(first.map(SystemTime::from));
            }
            let ready = due.iter().filter(|due| due.at() <= now);
            let jobs: Vec<_> = ready.map(|due| self.job(due.key().clone(), stopping)).collect();
            let finished: Vec<_> = stream::iter(jobs).buffer_unordered(WIDTH).collect().await;
            finished.into_iter().try_for_each(|(_, result)| result)?;
        }
    }

    /// Resumes everything after a restart, and returns once nothing is due or waiting for its
    /// time. It suits a program that ends; a bot spawns the [`scheduler`](Self::scheduler).
    ///
    /// A timed rotation always has a next turn to wait for, so this does not return while one runs.
    ///
    /// A step that a crashed process had in flight waits for its lease to end, 30 s by default,
    /// unless this process has the same [`process_name`](crate::Builder::process_name).
    ///
    /// ```
    #[doc = scene!(request)]
    /// show.start_swap(&guild, &request).await?;
    /// show.run_until_idle().await?;
    /// assert_eq!(show.castlists(&guild).await?.lineup().tribes(), [ember, tide]);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the store fails.
    pub async fn run_until_idle(&self) -> Result<(), Error<P, T>> {
        self.reclaim_leases().await?;
        loop {
            let changed = self.0.changed.listen();
            let Some(next) = self.run_due().await? else { return Ok(()) };
            self.wait(next, changed).await;
        }
    }

    /// Waits for `deadline`, a change made by this process, or the next poll.
    async fn wait(&self, deadline: SystemTime, changed: event_listener::EventListener) {
        let poll = self.now_millis().plus(self.0.poll_interval);
        select(changed, self.0.clock.sleep_until(deadline.min(poll.into()))).await;
    }

    /// Works on one record, waiting whenever it has to, until it is no longer due at any time.
    pub(crate) async fn run_record(&self, key: &Key) -> Result<(), Error<P, T>> {
        let stopping = AtomicBool::new(false);
        self.reclaim_lease(key).await?;
        loop {
            let changed = self.0.changed.listen();
            self.work(key, &stopping).await?;
            let Some(next) = self.fetch(key).await?.and_then(|loaded| loaded.envelope.due()) else {
                return Ok(());
            };
            self.wait(next.into(), changed).await;
        }
    }
}

/// The result of `work`, or `None` if `shutdown` comes first.
async fn unless<R>(
    shutdown: impl Future<Output = ()> + Unpin,
    work: impl Future<Output = R>,
) -> Option<R> {
    match select(shutdown, pin!(work)).await {
        Either::Left(_) => None,
        Either::Right((result, _)) => Some(result),
    }
}

/// Awaits `main` while the jobs go on.
async fn alongside<J: Future, R>(
    jobs: &mut FuturesUnordered<J>,
    finished: &mut Vec<J::Output>,
    main: impl Future<Output = R>,
) -> R {
    let mut main = pin!(main);
    future::poll_fn(|context| {
        while let Poll::Ready(Some(job)) = jobs.poll_next_unpin(context) {
            finished.push(job);
        }
        main.poll_unpin(context)
    })
    .await
}
