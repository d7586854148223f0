//! The scheduler's work on an outbox.
//!
//! The queue is delivered one effect at a time, and each is recorded before the next is made. The
//! effects that stepped aside are tried meanwhile, so that one which hangs holds nothing up. Their
//! answers are recorded with the queue's next step, or by themselves while the queue is still.
//!
//! A DM steps aside only once it is slow or fails. An outbox for each player would give up the
//! order of a game's messages even when nothing fails.

use std::collections::{BTreeMap, BTreeSet};
use std::future;
use std::mem;
use std::pin::pin;
use std::sync::Mutex;
use std::task::Poll;
use std::time::Duration;

use futures_util::future::{BoxFuture, select};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};

use super::{Effect, IfRefused, Outbox};
use crate::engine::{Kind, Lease, Transaction};
use crate::memory::lock;
use crate::{Error, Id, Key, PortError, PortErrorKind, Showrunner, TroubleCause, UnixMillis};

/// How long the queue waits for an effect that may be passed.
const LONGEST_HOLD_UP: Duration = Duration::from_secs(2);

type Answer = Result<(), PortError>;

/// By step.
type Answers = BTreeMap<u64, Answer>;

/// What became of the queue's first effect.
enum Verdict {
    Done,
    Blocked(String),
    /// It steps aside, having been attempted at this time at the earliest.
    Aside(UnixMillis),
}

/// The port calls that are in flight under one lease.
struct Calls<'a, P, T> {
    lease: &'a Lease<'a, P, T>,
    running: FuturesUnordered<BoxFuture<'a, (u64, Answer)>>,
    /// The steps that were started, until their answers are recorded.
    steps: BTreeSet<u64>,
    answers: &'a Mutex<Answers>,
    locale: Option<String>,
}

impl<P: Id, T: Id> Calls<'_, P, T> {
    fn start(
        &mut self,
        opened: UnixMillis,
        step: u64,
        effect: &Effect<P, T>,
        earlier_attempt: Option<UnixMillis>,
    ) {
        if !self.steps.insert(step) {
            return;
        }
        let (lease, effect, locale) = (self.lease, effect.clone(), self.locale.clone());
        self.running.push(Box::pin(async move {
            let name = format!("{}.{step}", opened.get());
            (step, lease.call(&name, effect, earlier_attempt, locale).await)
        }));
    }

    /// Awaits `main` while the calls go on: one of them may hold the store's only connection.
    async fn beside<R>(&mut self, main: impl Future<Output = R>) -> R {
        let mut main = pin!(main);
        future::poll_fn(|context| {
            while let Poll::Ready(Some((step, answer))) = self.running.poll_next_unpin(context) {
                lock(self.answers).insert(step, answer);
            }
            main.poll_unpin(context)
        })
        .await
    }

    fn take_answer(&mut self, step: u64) -> Option<Answer> {
        self.steps.remove(&step);
        lock(self.answers).remove(&step)
    }
}

/// Completes once `wanted` answers are in. It needs no waker, since it is only awaited
/// [`beside`](Calls::beside) the calls, which polls it after each answer.
fn answered(
    answers: &Mutex<Answers>,
    wanted: impl Fn(&Answers) -> bool + Unpin,
) -> impl Future<Output = ()> + Unpin {
    future::poll_fn(move |_| if wanted(&lock(answers)) { Poll::Ready(()) } else { Poll::Pending })
}

impl<P: Id, T: Id> Showrunner<P, T> {
    pub(in crate::engine) async fn deliver(
        &self,
        lease: &Lease<'_, P, T>,
    ) -> Result<(), Error<P, T>> {
        let (key, answers) = (lease.key(), &Mutex::default());
        let mut calls = Calls {
            lease,
            running: FuturesUnordered::new(),
            steps: BTreeSet::new(),
            answers,
            locale: None,
        };
        while lease.is_held() {
            let outbox: Outbox<P, T> = lease.state()?;
            let first = outbox.pending.front().filter(|_| outbox.can_go_on());
            if first.is_some_and(|(effect, _)| effect.is_message()) || !outbox.aside.is_empty() {
                calls.locale = calls.beside(self.locale_for_delivery(key.guild())).await?;
            }
            calls.beside(lease.confirm()).await?;
            // Recording their answers would wipe out what is known of the first effect's failures.
            if first.is_none() || lease.earlier_attempt().is_none() {
                for (_, aside) in outbox.retries().filter(|(at, _)| *at <= self.now_millis()) {
                    calls.start(outbox.opened, aside.step, &aside.effect, Some(aside.attempted));
                }
            }
            let verdict = match first {
                Some(first) => self.deliver_first(&mut calls, &outbox, first).await?.map(Some),
                None if outbox.can_go_on() || self.await_aside(&mut calls, &outbox).await? => {
                    Ok(None)
                }
                None => continue,
            };
            let answers = &mem::take(&mut *lock(answers));
            calls.steps.retain(|step| !answers.contains_key(step));
            for error in answers.values().filter_map(|answer| answer.as_ref().err()) {
                tracing::warn!(outbox = %key, %error, "an effect failed or was refused; the rest go on");
            }
            if verdict.is_ok() || !answers.is_empty() {
                let first = verdict.as_ref().ok().and_then(Option::as_ref);
                let first = first.map(|verdict| (outbox.delivered, verdict));
                let recorded = lease.transact(|mut tx| async move {
                    tx.record_delivery(key, first, answers).await?;
                    tx.commit().await
                });
                calls.beside(recorded).await?;
            }
            verdict?;
        }
        Ok(())
    }

    /// The inner error is a failure that holds up the whole queue, and has it back off.
    async fn deliver_first(
        &self,
        calls: &mut Calls<'_, P, T>,
        outbox: &Outbox<P, T>,
        (effect, if_refused): &(Effect<P, T>, IfRefused),
    ) -> Result<Result<Verdict, PortError>, Error<P, T>> {
        let (lease, answers, step) = (calls.lease, calls.answers, outbox.delivered);
        let attempted = lease.earlier_attempt().unwrap_or_else(|| self.now_millis());
        if let Some(ahead) = outbox.lane_of(effect).next().map(|aside| aside.step) {
            if effect.is_message() {
                return Ok(Ok(Verdict::Aside(attempted)));
            }
            // This change of a role must be the last to arrive.
            if calls.steps.contains(&ahead) {
                calls.beside(lease.during(answered(answers, |it| it.contains_key(&ahead)))).await?;
            }
        }

        calls.start(outbox.opened, step, effect, lease.earlier_attempt());
        let may_be_passed = *if_refused == IfRefused::Skip && effect.may_be_passed();
        let passed = pin!(async {
            if may_be_passed {
                self.0.clock.timer(self.now_millis().plus(LONGEST_HOLD_UP)).await;
            } else {
                future::pending::<()>().await;
            }
        });
        let ended = async {
            select(answered(answers, |it| it.contains_key(&step)), passed).await;
        };
        calls.beside(lease.during(ended)).await?;

        let goes_aside = match lock(answers).get(&step) {
            None => true,
            Some(Ok(())) => false,
            Some(Err(error)) if error.may_pass() => may_be_passed,
            Some(Err(error)) => {
                error.kind() == PortErrorKind::Refused && *if_refused == IfRefused::Skip
            }
        };
        if goes_aside {
            return Ok(Ok(Verdict::Aside(attempted)));
        }
        let Some(Err(error)) = calls.take_answer(step) else { return Ok(Ok(Verdict::Done)) };
        let verdict = match error.kind() {
            _ if error.may_pass() => return Ok(Err(error)),
            PortErrorKind::MemberLeft => Verdict::Done,
            _ => Verdict::Blocked(error.to_string()),
        };
        tracing::warn!(outbox = %lease.key(), %error, "an effect was refused");
        Ok(Ok(verdict))
    }

    /// Waits while the queue is still. Says whether there is now something to record, and not just
    /// something more to start.
    async fn await_aside(
        &self,
        calls: &mut Calls<'_, P, T>,
        outbox: &Outbox<P, T>,
    ) -> Result<bool, Error<P, T>> {
        let (lease, answers) = (calls.lease, calls.answers);
        let (in_flight, waiting): (Vec<_>, Vec<_>) =
            outbox.retries().partition(|(_, aside)| calls.steps.contains(&aside.step));
        if in_flight.is_empty() {
            return Ok(true);
        }
        let next_try = waiting.into_iter().map(|(at, _)| at).min();
        let next_try = pin!(async {
            match next_try {
                Some(at) => self.0.clock.timer(at).await,
                None => future::pending().await,
            }
        });
        let news = async {
            select(answered(answers, |it| !it.is_empty()), next_try).await;
        };
        calls.beside(lease.unless_changed(news)).await?;
        Ok(!lock(answers).is_empty())
    }

    /// Whether `key` is an outbox that is due only to try again what was refused.
    pub(in crate::engine) async fn holds_only_refusals(
        &self,
        key: &Key,
    ) -> Result<bool, Error<P, T>> {
        if Kind::of(key) != Some(Kind::Outbox) {
            return Ok(false);
        }
        let outbox = match self.read::<Outbox<P, T>>(key).await {
            Err(Error::Record(_)) => None,
            outbox => outbox?,
        };
        Ok(outbox.is_some_and(|outbox| {
            let mut whys = outbox.lanes().map(|aside| aside.backoff.as_ref()?.why.as_ref());
            !outbox.can_go_on()
                && whys.all(|why| why.is_some_and(|why| why.cause == TroubleCause::Refused))
        }))
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    async fn record_delivery(
        &mut self,
        key: &Key,
        first: Option<(u64, &Verdict)>,
        answers: &Answers,
    ) -> Result<(), Error<P, T>> {
        let Some(mut outbox) = self.load::<Outbox<P, T>>(key).await? else { return Ok(()) };
        // A host may have skipped the step, or this commit be saved already with its reply lost.
        let verdict = first.filter(|(step, _)| *step == outbox.delivered).map(|(_, it)| it);
        match verdict {
            Some(Verdict::Done) => drop(outbox.pop()),
            Some(Verdict::Blocked(reason)) => outbox.blocked = Some(reason.clone()),
            Some(Verdict::Aside(attempted)) => outbox.step_aside(*attempted),
            // A step of its own, so that a damaged page cannot keep an effect from being recorded.
            None if first.is_none() && outbox.pending.is_empty() && outbox.can_go_on() => {
                self.turn_page(key, &mut outbox).await?;
            }
            None => {}
        }
        let now = self.show.now_millis();
        let lost = answers.iter().filter_map(|(step, answer)| outbox.answer(*step, answer, now));
        let notices = lost.filter_map(Effect::notice_of_loss).collect();
        self.enqueue(key, &mut outbox, notices).await?;
        let blocked = outbox.blocked.clone();
        self.put_outbox(key, outbox).await?;
        if verdict.is_some() {
            self.note_block(key, blocked.as_deref());
        }
        Ok(())
    }
}
