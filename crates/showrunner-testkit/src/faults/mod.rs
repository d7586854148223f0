//! Ports that fail on demand.

mod ports;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use event_listener::Event;
use showrunner::{GuildId, PortError};

pub use ports::Faulty;

/// A method of a port.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Call {
    /// [`Store::load`](showrunner::Store::load)
    Load,
    /// [`Store::list`](showrunner::Store::list)
    List,
    /// [`Store::commit`](showrunner::Store::commit)
    Commit,
    /// [`Store::due`](showrunner::Store::due)
    Due,
    /// [`Announcer::announce`](showrunner::Announcer::announce)
    Announce,
    /// [`Announcer::check_channel`](showrunner::Announcer::check_channel)
    CheckChannel,
    /// [`Roster::members`](showrunner::Roster::members)
    Members,
    /// [`Roster::grant`](showrunner::Roster::grant)
    Grant,
    /// [`Roster::revoke`](showrunner::Roster::revoke)
    Revoke,
    /// [`Roster::roles`](showrunner::Roster::roles)
    Roles,
    /// [`Roster::check_roles`](showrunner::Roster::check_roles), and
    /// [`check_host`](showrunner::Roster::check_host)
    CheckRoles,
}

/// What goes wrong, and with which calls. By default it strikes the next call of any kind, once,
/// before that call has any effect.
#[derive(Debug, Clone)]
#[must_use]
pub struct Fault {
    /// `None` hangs.
    error: Option<PortError>,
    after_effect: bool,
    call: Option<Call>,
    guild: Option<GuildId>,
    skip: usize,
    times: usize,
}

impl Fault {
    /// The call returns `error`.
    pub fn fail(error: PortError) -> Self {
        Self { error: Some(error), ..Self::hang() }
    }

    /// The call stands still until [`Faults::clear`], and then goes on.
    ///
    /// ```
    /// use futures_util::future::{Either, select};
    /// use showrunner::{MemoryStore, Store};
    /// use showrunner_testkit::{Fault, Faults};
    ///
    /// # #[tokio::main(flavor = "current_thread")] async fn main() {
    /// let faults = Faults::new();
    /// let store = faults.wrap(MemoryStore::new());
    /// faults.inject(Fault::hang());
    /// let first = select(Box::pin(store.due(10)), Box::pin(faults.hung())).await;
    /// assert!(matches!(first, Either::Right(_))); // Dropping the call here is a crash.
    /// # }
    /// ```
    pub fn hang() -> Self {
        Self { error: None, after_effect: false, call: None, guild: None, skip: 0, times: 1 }
    }

    /// Lets the call take effect first, as when only its reply is lost.
    pub fn after_effect(mut self) -> Self {
        self.after_effect = true;
        self
    }

    /// Strikes only this method.
    pub fn on(mut self, call: Call) -> Self {
        self.call = Some(call);
        self
    }

    /// Strikes only calls about this guild.
    pub fn in_guild(mut self, guild: &GuildId) -> Self {
        self.guild = Some(guild.clone());
        self
    }

    /// Spares the first `calls` calls that it would strike.
    pub fn skip(mut self, calls: usize) -> Self {
        self.skip = calls;
        self
    }

    /// Strikes this many calls in a row.
    pub fn times(mut self, calls: usize) -> Self {
        self.times = calls;
        self
    }

    /// Strikes every call until [`Faults::clear`].
    pub fn always(self) -> Self {
        self.times(usize::MAX)
    }

    /// Counts a call, and says whether it is struck.
    fn strikes(&mut self, call: Call, concerns: impl Fn(&GuildId) -> bool) -> bool {
        if self.call.is_some_and(|only| only != call) || !self.guild.as_ref().is_none_or(concerns) {
            return false;
        }
        if self.skip > 0 {
            self.skip -= 1;
            return false;
        }
        let strikes = self.times > 0;
        self.times = self.times.saturating_sub(1);
        strikes
    }
}

/// Controls the ports that it has [wrapped](Self::wrap), and lists their calls. Clones share it.
///
/// ```
/// use showrunner::{MemoryStore, PortError, Store};
/// use showrunner_testkit::{Call, Fault, Faults};
///
/// # #[tokio::main(flavor = "current_thread")] async fn main() {
/// let faults = Faults::new();
/// let store = faults.wrap(MemoryStore::new());
/// faults.inject(Fault::fail(PortError::retry("the network is down")).on(Call::Due).skip(1));
///
/// assert!(store.due(10).await.is_ok());
/// assert!(store.due(10).await.is_err());
/// assert!(store.due(10).await.is_ok());
/// assert_eq!(faults.calls(), [Call::Due; 3]);
/// # }
/// ```
#[derive(Debug, Clone, Default)]
pub struct Faults {
    state: Arc<Mutex<State>>,
    changed: Arc<Event>,
}

#[derive(Debug, Default)]
struct State {
    faults: Vec<Fault>,
    calls: Vec<Call>,
    has_hung: bool,
    healings: u64,
}

impl Faults {
    /// With nothing injected, every call goes through.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts a store, an announcer or a roster under its control.
    pub fn wrap<Port>(&self, port: Port) -> Faulty<Port> {
        Faulty { port, faults: self.clone() }
    }

    /// Adds a fault. Each counts calls for itself, and where two strike one call, the earlier wins.
    pub fn inject(&self, fault: Fault) {
        self.state().faults.push(fault);
    }

    /// Removes every fault, and lets the calls that hang go on.
    pub fn clear(&self) {
        let mut state = self.state();
        state.faults.clear();
        state.has_hung = false;
        state.healings += 1;
        drop(state);
        self.changed.notify(usize::MAX);
    }

    /// Every call so far, struck or not, in the order they began.
    pub fn calls(&self) -> Vec<Call> {
        self.state().calls.clone()
    }

    /// Completes once a call has hung since the last [`clear`](Self::clear). To crash a process at
    /// that call, race its future against this one.
    pub async fn hung(&self) {
        self.until(|state| state.has_hung).await;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn until(&self, holds: impl Fn(&State) -> bool) {
        loop {
            let changed = self.changed.listen();
            if holds(&self.state()) {
                return;
            }
            changed.await;
        }
    }

    /// Makes a call, with whichever fault strikes it.
    async fn run<R, F: Future<Output = Result<R, PortError>>>(
        &self,
        call: Call,
        concerns: impl Fn(&GuildId) -> bool,
        effect: impl FnOnce() -> F,
    ) -> Result<R, PortError> {
        let (struck, healings) = {
            let mut state = self.state();
            state.calls.push(call);
            let mut struck = None;
            for fault in &mut state.faults {
                if fault.strikes(call, &concerns) {
                    struck.get_or_insert_with(|| fault.clone());
                }
            }
            (struck, state.healings)
        };
        let Some(fault) = struck else { return effect().await };
        if fault.after_effect {
            let reply = effect().await;
            self.suffer(fault, healings).await?;
            reply
        } else {
            self.suffer(fault, healings).await?;
            effect().await
        }
    }

    async fn suffer(&self, fault: Fault, healings: u64) -> Result<(), PortError> {
        if let Some(error) = fault.error {
            return Err(error);
        }
        {
            let mut state = self.state();
            state.has_hung |= state.healings == healings;
        }
        self.changed.notify(usize::MAX);
        self.until(|state| state.healings > healings).await;
        Ok(())
    }
}
