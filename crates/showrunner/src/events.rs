//! Running a bot's own code when something has happened.
//!
//! An event is queued in the commit that makes it true, in one record for each guild. The
//! scheduler leases that record like any other, runs the hooks on its oldest event, and removes the
//! event in a commit of its own. So a hook sees the state after its event, survives a crash, and
//! holds up no ceremony or message. A bot with no hooks stores nothing.

use std::collections::VecDeque;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};

use crate::engine::{Kind, Lease, Schedule, State, Transaction};
use crate::{Audience, Error, GuildId, Id, Message, Showrunner, UnixMillis};

/// A hook that fails for ever must not make the record, and so every move, ever larger.
const MOST_WAITING: usize = 1000;

/// Something that has happened, for a hook given to [`Builder::on_event`](crate::Builder::on_event).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GameEvent<P, T> {
    /// The guild whose game it belongs to.
    pub guild: GuildId,
    /// The same each time that this event is handed over, and for no other event of any guild.
    pub key: String,
    /// Who is told of it. An event for one player may hold their secrets.
    pub audience: Audience<P>,
    /// What happened.
    pub message: Message<P, T>,
}

type Run<P, T> = dyn Fn(Showrunner<P, T>, GameEvent<P, T>) -> BoxFuture<'static, Result<(), Failure>>
    + Send
    + Sync;

pub(crate) struct Hook<P, T>(Box<Run<P, T>>);

enum Failure {
    /// The event is handed over again later.
    Passing(crate::PortError),
    Final(String),
}

impl<P: Id, T: Id> Hook<P, T> {
    pub(crate) fn new<F>(
        hook: impl Fn(Showrunner<P, T>, GameEvent<P, T>) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<(), Error<P, T>>> + Send + 'static,
    {
        let classify = |error: Error<P, T>| match error {
            Error::Port(error) if error.may_pass() => Failure::Passing(error),
            error => Failure::Final(error.to_string()),
        };
        Self(Box::new(move |show, event| {
            hook(show, event).map(move |result| result.map_err(classify)).boxed()
        }))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "P: Id, T: Id")]
pub(crate) struct EventQueue<P, T> {
    /// Keeps keys apart from those of an earlier, pruned queue.
    opened: UnixMillis,
    handled: u64,
    pending: VecDeque<(Audience<P>, Message<P, T>)>,
}

impl<P: Id, T: Id> State for EventQueue<P, T> {
    fn format(&self) -> u32 {
        self.pending.iter().map(|(_, message)| message.stored_format()).fold(1, u32::max)
    }
}

impl<P, T> EventQueue<P, T> {
    fn pop(&mut self) {
        self.pending.pop_front();
        self.handled = self.handled.wrapping_add(1);
    }

    fn schedule(&self, now: UnixMillis) -> Schedule {
        if self.pending.is_empty() { Schedule::Finished(now) } else { Schedule::Due(now) }
    }
}

impl<P: Id, T: Id> Transaction<'_, P, T> {
    /// Queues events for the bot's hooks in this commit, if it has any.
    pub(crate) async fn raise(
        &mut self,
        guild: &GuildId,
        events: Vec<(&Audience<P>, &Message<P, T>)>,
    ) -> Result<(), Error<P, T>> {
        if events.is_empty() || self.show().hooks().is_empty() {
            return Ok(());
        }
        let (key, now) = (Kind::Events.key(guild, ""), self.show().now_millis());
        let empty = EventQueue { opened: now, handled: 0, pending: VecDeque::new() };
        let mut queue: EventQueue<P, T> = self.load(&key).await?.unwrap_or(empty);
        queue.pending.extend(events.into_iter().map(|(to, message)| (to.clone(), message.clone())));
        while queue.pending.len() > MOST_WAITING {
            tracing::error!(%guild, "a hook is {MOST_WAITING} events behind; the oldest is dropped");
            queue.pop();
        }
        Ok(self.put(&key, &queue, queue.schedule(now))?)
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    pub(crate) async fn handle_events(&self, lease: &Lease<'_, P, T>) -> Result<(), Error<P, T>> {
        let key = lease.key();
        while lease.is_held() {
            let EventQueue { opened, handled, mut pending } = lease.state()?;
            let first = pending.pop_front();
            let ran = first.is_some();
            if let Some((audience, message)) = first {
                let name = format!("{key}#{}.{handled}", opened.get());
                let event = GameEvent { guild: key.guild().clone(), key: name, audience, message };
                lease.during(self.run_hooks(event)).await??;
            }
            let recorded = lease.transact(|mut tx| async move {
                if let Some(mut queue) = tx.load::<EventQueue<P, T>>(key).await? {
                    if ran && queue.handled == handled {
                        queue.pop();
                    }
                    tx.put(key, &queue, queue.schedule(self.now_millis()))?;
                }
                tx.commit().await
            });
            recorded.await?;
        }
        Ok(())
    }

    async fn run_hooks(&self, event: GameEvent<P, T>) -> Result<(), crate::PortError> {
        for Hook(run) in self.hooks() {
            let call = || async { Ok(run(self.clone(), event.clone()).await) };
            match self.guard().call("an event hook", call).await? {
                Ok(()) => {}
                Err(Failure::Passing(error)) => return Err(error),
                Err(Failure::Final(error)) => {
                    tracing::error!(
                        event = event.key,
                        error,
                        "a hook failed, and is not run again"
                    );
                }
            }
        }
        Ok(())
    }

    /// Drops the event that a guild's hooks are [stuck](Self::stuck_work) on, and goes on with the
    /// next at once.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// if show.stuck_work(&guild).await?.iter().any(|stuck| stuck.work == Work::Hooks) {
    ///     show.skip_stuck_event(&guild).await?;
    /// }
    /// assert!(matches!(show.skip_stuck_event(&guild).await, Err(Error::StaleBacklog)));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// [`Error::StaleBacklog`] if they are not stuck, or a failure of the store.
    pub async fn skip_stuck_event(&self, guild: &GuildId) -> Result<(), Error<P, T>> {
        let key = &Kind::Events.key(guild, "");
        self.transact(|mut tx| async move {
            let queue = tx.load::<EventQueue<P, T>>(key).await?;
            let mut queue =
                queue.filter(|_| tx.trouble(key).is_some()).ok_or(Error::StaleBacklog)?;
            queue.pop();
            tx.put(key, &queue, queue.schedule(self.now_millis()))?;
            // No step is named, so a second click must find nothing stuck.
            tx.start_afresh(key);
            tx.commit().await
        })
        .await
    }
}
