//! Ports that fail on demand.

mod damage;
mod ports;

use std::fmt::Display;
use std::panic;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use event_listener::Event;
use showrunner::{GuildId, PortError};

pub use damage::Damage;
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
    /// [`Roster::members`](showrunner::Roster::members) and [`has_left`](showrunner::Roster::has_left)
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
    /// [`Roster::create_role`](showrunner::Roster::create_role), and
    /// [`edit_role`](showrunner::Roster::edit_role)
    ChangeRole,
}

#[derive(Debug, Clone)]
enum Harm {
    Fail(PortError),
    Hang,
    Panic,
}

/// What goes wrong, and with which calls. By default it strikes the next call of any kind, once,
/// before that call has any effect.
#[derive(Debug, Clone)]
#[must_use]
pub struct Fault {
    harm: Harm,
    after_effect: bool,
    call: Option<Call>,
    guild: Option<GuildId>,
    recipient: Option<String>,
    skip: usize,
    times: usize,
}

impl Fault {
    /// The call returns `error`.
    pub fn fail(error: PortError) -> Self {
        Self { harm: Harm::Fail(error), ..Self::hang() }
    }

    /// The call panics, without printing anything.
    ///
    /// ```
    /// use showrunner::{GuildId, MemoryAnnouncer, MemoryRoster, MemoryStore, Showrunner, TroubleCause};
    /// use showrunner_testkit::{Fault, Faults};
    ///
    /// # #[tokio::main(flavor = "current_thread")] async fn main() {
    /// let faults = Faults::new();
    /// let roster = faults.wrap(MemoryRoster::<u64, u64>::new());
    /// let show = Showrunner::builder(MemoryStore::new(), MemoryAnnouncer::new(), roster).build();
    /// faults.inject(Fault::panic());
    /// let error = show.members(&GuildId::new(1)).await.unwrap_err();
    /// assert_eq!(error.trouble_cause(), TroubleCause::Panicked);
    /// # }
    /// ```
    pub fn panic() -> Self {
        Self { harm: Harm::Panic, ..Self::hang() }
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
        Self {
            harm: Harm::Hang,
            after_effect: false,
            call: None,
            guild: None,
            recipient: None,
            skip: 0,
            times: 1,
        }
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

    /// Strikes only private messages to the player whose id prints as this one does.
    pub fn to_player(mut self, player: impl Display) -> Self {
        self.recipient = Some(player.to_string());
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
    fn strikes(
        &mut self,
        call: Call,
        concerns: impl Fn(&GuildId) -> bool,
        recipient: Option<&str>,
    ) -> bool {
        if self.recipient.as_deref().is_some_and(|only| Some(only) != recipient)
            || self.call.is_some_and(|only| only != call)
            || !self.guild.as_ref().is_none_or(concerns)
        {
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
        self.run_for(None, call, concerns, effect).await
    }

    /// As [`run`](Self::run), for a call that may have one `recipient`.
    async fn run_for<R, F: Future<Output = Result<R, PortError>>>(
        &self,
        recipient: Option<&str>,
        call: Call,
        concerns: impl Fn(&GuildId) -> bool,
        effect: impl FnOnce() -> F,
    ) -> Result<R, PortError> {
        let (struck, healings) = {
            let mut state = self.state();
            state.calls.push(call);
            let mut struck = None;
            for fault in &mut state.faults {
                if fault.strikes(call, &concerns, recipient) {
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
        match fault.harm {
            Harm::Fail(error) => return Err(error),
            Harm::Panic => panic::resume_unwind(Box::new("a fault was injected")),
            Harm::Hang => {}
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
