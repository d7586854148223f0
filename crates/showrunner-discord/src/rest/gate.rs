//! Holds the whole bot back while Discord refuses all that it sends.
//!
//! Discord bans an address that collects 10,000 answers of 401, 403 or 429 in ten minutes, so a
//! global rate limit or a rejected token must not cost a request for each game that wants to post.
//! The first such answer starts a hold, and until that ends calls fail without being sent. Then one
//! cheap request asks whether the trouble is over, while the other calls wait for its answer. If it
//! is not, a new hold starts. A hold lasts as long as Discord said, or else twice as long as the
//! one before.
//!
//! Answers to interactions carry their own tokens and are outside the global limit, so they are
//! held only once a callback has been refused too, which means Cloudflare's ban.

use std::pin::pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use futures_timer::Delay;
use futures_util::future::{self, Either};
use futures_util::lock::Mutex as AsyncMutex;
use showrunner::PortError;

use super::call::{Call, Route};
use super::failure::{Failure, Stop};
use super::transport::{DynTransport, Transport};

const FIRST_GUESS: Duration = Duration::from_secs(2);
const LONGEST_GUESS: Duration = Duration::from_mins(1);
/// How long the other calls wait for the request that asks.
const PROBE_DEADLINE: Duration = Duration::from_secs(5);

type Now<'a> = &'a (dyn Fn() -> SystemTime + Sync);

/// The way out for every call.
pub(crate) struct Gate {
    transport: Box<dyn DynTransport>,
    /// It stays after its time is up, until a probe gets through.
    hold: Mutex<Option<Hold>>,
    probing: AsyncMutex<()>,
}

#[derive(Clone, Copy)]
struct Hold {
    cause: Stop,
    since: SystemTime,
    length: Duration,
    covers_answers: bool,
}

impl Hold {
    /// `None` once it is over, or if the clock has stepped back to before it.
    fn left(&self, now: SystemTime) -> Option<Duration> {
        self.length.checked_sub(now.duration_since(self.since).ok()?).filter(|it| !it.is_zero())
    }

    fn failure(&self, now: SystemTime) -> Failure {
        match self.cause {
            Stop::RejectedToken => Failure::rejected_token(),
            _ => Failure::rate_limited(self.left(now).unwrap_or_default()),
        }
    }
}

impl Gate {
    pub(crate) fn new(transport: impl Transport) -> Self {
        Self {
            transport: Box::new(transport),
            hold: Mutex::new(None),
            probing: AsyncMutex::new(()),
        }
    }

    /// The body of a successful answer.
    pub(crate) async fn send(&self, call: &Call, now: Now<'_>) -> Result<Vec<u8>, Failure> {
        self.admit(call, now).await?;
        let response = self.transport.send_boxed(call).await?;
        if (200..300).contains(&response.status) {
            return Ok(response.body);
        }
        let held = match Stop::of(call, &response) {
            None => Ok(()),
            Some(Stop::UnexplainedLimit) => {
                let _alone = self.probing.lock().await;
                self.probe(now).await
            }
            Some(cause) => Err(self.start_hold(cause, now())),
        };
        if held.is_err()
            && matches!(call.route, Route::Callback { .. })
            && let Some(hold) = self.hold().as_mut()
        {
            hold.covers_answers = hold.cause != Stop::RejectedToken;
        }
        held?;
        Err(Failure::of(call, &response))
    }

    async fn admit(&self, call: &Call, now: Now<'_>) -> Result<(), Failure> {
        if call.needs_bot_token() {
            let _alone = self.probing.lock().await;
            let was_held = self.hold().is_some();
            return if was_held { self.probe(now).await } else { Ok(()) };
        }
        let covers_answers = self.hold().is_some_and(|hold| hold.covers_answers);
        if covers_answers { self.check(now()) } else { Ok(()) }
    }

    /// Fails during a hold.
    fn check(&self, now: SystemTime) -> Result<(), Failure> {
        let hold = self.hold().filter(|hold| hold.left(now).is_some());
        hold.map_or(Ok(()), |hold| Err(hold.failure(now)))
    }

    /// Fails if the whole bot is refused, and asks Discord unless a hold says so already.
    async fn probe(&self, now: Now<'_>) -> Result<(), Failure> {
        self.check(now())?;
        let call = Call::new(Route::CurrentUser);
        let asked = async { Ok(self.transport.send_boxed(&call).await?) };
        let answer = within(PROBE_DEADLINE, asked).await.ok();
        if let Some(cause) = answer.and_then(|answer| Stop::of(&call, &answer)) {
            return Err(self.start_hold(cause, now()));
        }
        // A call that was on its way may have started a new hold meanwhile.
        self.check(now())?;
        *self.hold() = None;
        Ok(())
    }

    fn start_hold(&self, cause: Stop, now: SystemTime) -> Failure {
        let mut current = self.hold();
        let earlier = *current;
        // Calls that were on their way together are refused together, and that is no news.
        if let Some(hold) = earlier
            && let Some(left) = hold.left(now)
            && !matches!(cause, Stop::Limit(told) if told > left)
        {
            return hold.failure(now);
        }
        let length = match (cause, earlier) {
            (Stop::Limit(told), _) => told,
            (_, Some(hold)) => (hold.length * 2).clamp(FIRST_GUESS, LONGEST_GUESS),
            (_, None) => FIRST_GUESS,
        };
        let covers_answers =
            cause != Stop::RejectedToken && earlier.is_some_and(|hold| hold.covers_answers);
        let failure =
            current.insert(Hold { cause, since: now, length, covers_answers }).failure(now);
        tracing::warn!(%failure, "requests to Discord are held for {length:?}");
        failure
    }

    fn hold(&self) -> MutexGuard<'_, Option<Hold>> {
        self.hold.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Gives `request` up at `deadline`, in real time.
pub(crate) async fn within<R>(
    deadline: Duration,
    request: impl Future<Output = Result<R, Failure>>,
) -> Result<R, Failure> {
    match future::select(pin!(request), Delay::new(deadline)).await {
        Either::Left((result, _)) => result,
        Either::Right(_) => {
            Err(PortError::retry("Discord did not answer in time; try again soon").into())
        }
    }
}
