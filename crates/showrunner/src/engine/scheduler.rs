//! Finds what is due in every guild, and works on it.

use std::future;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};
use std::time::{Duration, SystemTime};

use event_listener::EventListener;
use futures_util::future::{BoxFuture, join_all, select};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};

use super::task::yield_now;
use super::workload::{Workload, store_backoff};
use crate::{Due, Error, Id, Key, Showrunner, Store, UnixMillis};

/// How long a shutdown waits for the steps in flight, and then for their leases to be released.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(3);

/// When a run of the scheduler ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    Dropped,
    NothingIsDueNow,
    NothingIsAwaited,
}

type Finished<P, T> = (Key, Result<(), Error<P, T>>);

/// The records that one run of the scheduler is working on.
struct Jobs<'a, P: Id, T: Id> {
    show: &'a Showrunner<P, T>,
    stopping: &'a AtomicBool,
    running: FuturesUnordered<BoxFuture<'a, Finished<P, T>>>,
    /// Those that ended since the last look. They still count as started until the next one, since
    /// a look that was under way may list them as they were.
    finished: Vec<Finished<P, T>>,
    workload: Workload,
}

impl<'a, P: Id, T: Id> Jobs<'a, P, T> {
    fn new(show: &'a Showrunner<P, T>, stopping: &'a AtomicBool) -> Self {
        let (running, workload) = (FuturesUnordered::new(), Workload::new(show.0.width));
        Self { show, stopping, running, finished: Vec::new(), workload }
    }

    fn start(&mut self, key: Key) {
        let (show, stopping) = (self.show, self.stopping);
        self.running.push(Box::pin(async move {
            let result = show.work(&key, stopping).await;
            (key, result)
        }));
    }

    fn poll(&mut self, context: &mut Context<'_>) {
        while let Poll::Ready(Some(job)) = self.running.poll_next_unpin(context) {
            self.finished.push(job);
        }
    }

    /// Awaits `main` while the jobs go on: one of them may hold the store's only connection.
    async fn beside<R>(&mut self, main: impl Future<Output = R>) -> R {
        let mut main = pin!(main);
        future::poll_fn(|context| {
            self.poll(context);
            main.poll_unpin(context)
        })
        .await
    }

    /// Frees the places of the jobs that ended, and gives the first failure of the store.
    fn collect(&mut self) -> Option<Error<P, T>> {
        let mut first = None;
        for (key, result) in self.finished.drain(..) {
            if let Err(error) = &result {
                tracing::warn!(record = %key, %error, "the store failed; backing off");
            }
            self.workload.finish(key, result.is_err(), self.show.now_millis());
            first = first.or(result.err());
        }
        first
    }

    /// Looks at the store, starts what is due, and waits for a reason to look again.
    ///
    /// A run that can end does so only once no job is left, so that one guild's failure or hang
    /// holds no other guild up. It then gives the store's first failure, or the next due time.
    async fn run(&mut self, until: Until) -> Result<Option<SystemTime>, Error<P, T>> {
        let (show, ends) = (self.show, until != Until::Dropped);
        let mut has_reclaimed = until == Until::NothingIsDueNow;
        let (mut first_failure, mut failed_looks) = (None, 0_u32);
        loop {
            first_failure = first_failure.or(self.collect());
            let may_end = ends && self.running.is_empty();
            let (changed, limit) = (show.0.changed.listen(), self.workload.limit());
            let look = async {
                if !has_reclaimed {
                    show.reclaim_leases().await?;
                    has_reclaimed = true;
                }
                Ok::<_, Error<P, T>>(show.store().due(limit).await?)
            };
            let due = self.beside(look).await;
            let now = show.now_millis();
            let wake = match due {
                Ok(due) => {
                    failed_looks = 0;
                    let (keys, wake) = self.workload.admit(&due, now);
                    if may_end && keys.is_empty() && wake != Some(now) {
                        first_failure.take().map_or(Ok(()), Err)?;
                        if until == Until::NothingIsDueNow || !show.awaits_any(&due, limit).await? {
                            return Ok(due.first().map(|first| first.at().into()));
                        }
                    }
                    for key in keys {
                        self.start(key);
                    }
                    let poll = now.plus(show.0.poll_interval);
                    wake.map_or(poll, |wake| wake.min(poll))
                }
                Err(error) if may_end => return Err(first_failure.unwrap_or(error)),
                Err(error) => {
                    tracing::warn!(%error, "the scheduler cannot read the store; backing off");
                    first_failure = first_failure.or(Some(error));
                    failed_looks = failed_looks.saturating_add(1);
                    now.plus(store_backoff(failed_looks))
                }
            };
            if !ends && failed_looks > 0 {
                self.beside(show.0.clock.sleep_until(wake.into())).await;
            } else if wake > now {
                self.rest(wake, changed, until).await;
            }
            yield_now().await;
        }
    }

    /// Waits until `wake`, or until a job ends or work is added.
    async fn rest(&mut self, wake: UnixMillis, changed: EventListener, until: Until) {
        let (show, is_busy) = (self.show, !self.running.is_empty());
        let sleep = async {
            if is_busy {
                show.0.clock.timer(wake).await;
            } else {
                show.0.clock.sleep_until(wake.into()).await;
            }
        };
        let elsewhere = async {
            match until {
                Until::Dropped => show.store().wait_for_work().await,
                _ => future::pending().await,
            }
        };
        let (sleep, elsewhere) = (pin!(sleep), pin!(elsewhere));
        let mut woken = select(changed, select(elsewhere, sleep));
        future::poll_fn(|context| {
            self.poll(context);
            if self.finished.is_empty() {
                woken.poll_unpin(context).map(drop)
            } else {
                Poll::Ready(())
            }
        })
        .await;
    }

    /// Lets the steps in flight be recorded. Those that take too long are dropped, and their
    /// leases released, so that the next process repeats them at once.
    async fn shut_down(mut self) {
        let (show, clock) = (self.show, &self.show.0.clock);
        self.stopping.store(true, Ordering::Relaxed);
        let all_ended = future::poll_fn(|context| {
            self.poll(context);
            if self.running.is_empty() { Poll::Ready(()) } else { Poll::Pending }
        });
        select(all_ended, pin!(clock.grace(SHUTDOWN_GRACE))).await;
        self.running.clear();
        self.collect();
        let releases = self.workload.started().map(|key| async move {
            tracing::warn!(record = %key, "a step is left unfinished at shutdown");
            // If this fails, the lease ends by itself.
            show.release_lease(key, |holder| holder.run == show.0.run).await.ok();
        });
        select(join_all(releases), pin!(clock.grace(SHUTDOWN_GRACE))).await;
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// The scheduler: one future that drives the ceremonies, messages, planned swaps and timed
    /// rotations of every guild, until `shutdown` completes. Spawn it once in each process.
    ///
    /// It resumes whatever a crash interrupted. A failure, a panic or a call past its
    /// [deadline](crate::Builder::call_deadline) is logged and retried after a wait that doubles up
    /// to five minutes, and holds up no other guild.
    ///
    /// At shutdown it gives the steps in flight three seconds, and releases its leases. What is
    /// still queued waits for the next process, unless [`run_due`](Self::run_due) delivers it
    /// first. Dropping it is as safe as a crash.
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
        Box::pin(async move {
            let stopping = AtomicBool::new(false);
            let mut jobs = Jobs::new(&show, &stopping);
            select(pin!(shutdown.map(drop)), pin!(jobs.run(Until::Dropped))).await;
            jobs.shut_down().await;
        })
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
        Box::pin(Jobs::new(self, &AtomicBool::new(false)).run(Until::NothingIsDueNow)).await
    }

    /// Resumes everything after a restart, and returns once nothing is due or waiting for its
    /// time. It suits a program that ends; a bot spawns the [`scheduler`](Self::scheduler).
    ///
    /// A timed rotation has a next turn to wait for, so this does not return until it ends or pauses.
    /// It does not wait to try a refused notice or revoke again.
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
        let stopping = AtomicBool::new(false);
        Box::pin(Jobs::new(self, &stopping).run(Until::NothingIsAwaited)).await.map(drop)
    }

    /// Whether any record is due for more than another try at something that was refused. `first`
    /// is what the store gave for `limit`.
    async fn awaits_any(&self, first: &[Due], mut limit: usize) -> Result<bool, Error<P, T>> {
        let mut due = first.to_vec();
        loop {
            for due in &due {
                if !self.holds_only_refusals(due.key()).await? {
                    return Ok(true);
                }
            }
            if due.len() < limit {
                return Ok(false);
            }
            limit *= 4;
            due = self.store().due(limit).await?;
        }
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
            let wake = next.min(self.now_millis().plus(self.0.poll_interval));
            select(changed, pin!(self.0.clock.sleep_until(wake.into()))).await;
        }
    }
}
