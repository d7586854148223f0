//! Crashes a script at every port call, and compares each outcome with the clean run.

mod own_announcer;
mod stage;
mod world;

use std::fmt::{self, Display};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use showrunner::{Announcement, Announcer, GuildId, GuildMember, Id, Showrunner};

use self::own_announcer::Maker;
use self::stage::Stage;
use self::world::World;
use crate::Call;

const LONGEST_WAIT: Duration = Duration::from_hours(365 * 24);

type Command<P, T> =
    Box<dyn Fn(Showrunner<P, T>) -> BoxFuture<'static, Result<(), String>> + Send + Sync>;

enum Step<P, T> {
    Join(GuildId, GuildMember<P, T>),
    Leave(GuildId, P),
    Command(Command<P, T>),
    Wait(Duration),
}

/// What a [`Simulation`] does to one port call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Disturbance {
    /// The process dies before the call has any effect.
    CrashBefore,
    /// The process dies once the call has taken effect.
    CrashAfter,
    /// The call fails, without effect, with an error that asks for a retry.
    FailureBefore,
    /// The call takes effect, and then reports that error.
    FailureAfter,
    /// The call takes effect, and then panics.
    Panic,
    /// The call has no effect, and hangs until its deadline.
    Hang,
    /// The record that a load asks for is damaged. It is repaired once the process has given up
    /// for now, and a host then retries whatever is stuck. See [`Simulation::with_damage`].
    Damage,
}

impl Disturbance {
    const OF_ANY_CALL: [Self; 6] = [
        Self::CrashBefore,
        Self::CrashAfter,
        Self::FailureBefore,
        Self::FailureAfter,
        Self::Panic,
        Self::Hang,
    ];
}

/// Why a [`Simulation`] did not pass. Its text may quote the secrets of the simulated games.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// The script fails with no disturbance at all.
    #[error("step {step} of the script fails in the clean run: {reason}")]
    #[non_exhaustive]
    Script {
        /// Which step, counted from 0.
        step: usize,
        /// Its error.
        reason: String,
    },
    /// A disturbed run did not end as the clean one did.
    #[error("after a {disturbance:?} at call {index} ({call:?}) of step {step}, {difference}")]
    #[non_exhaustive]
    Diverged {
        /// Which step was disturbed, counted from 0.
        step: usize,
        /// Which of that step's calls, counted from 0.
        index: usize,
        /// What that call was.
        call: Call,
        /// What was done to it.
        disturbance: Disturbance,
        /// The first thing that differs.
        difference: String,
    },
}

/// What a [`Simulation`] that passed went through.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SimulationReport<P, T> {
    /// The port calls of the clean run. Each was disturbed in every way.
    pub calls: Vec<Call>,
    /// What the clean run announced.
    pub announcements: Vec<Announcement<P, T>>,
    /// How many disturbed runs there were.
    pub disturbed_runs: usize,
    /// How many disturbed runs delivered a message twice.
    pub runs_with_a_repeat: usize,
}

/// A script of commands and waits, to be run with every [`Disturbance`] at every port call.
///
/// Each disturbed run must arrive at the clean run's records, roles and messages, times aside.
/// The order of messages counts for each audience, since a failing DM holds up no other message.
/// A ceremony or game may repeat one message, unchanged and marked as a possible repeat.
///
/// The scheduler has other randomness after a restart, so a redraw shows as a difference. For the
/// same reason a script cannot leave a draw to the scheduler, as a planned swap does.
///
/// ```
/// use showrunner::GuildId;
/// use showrunner_testkit::{Call, Simulation};
///
/// # #[tokio::main(flavor = "current_thread")] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let report = Simulation::<u64, u64>::new(7)
///     .command(|show| async move { show.delete_guild(&GuildId::new(1)).await })
///     .wait(std::time::Duration::from_secs(60))
///     .run()
///     .await?;
/// assert!(report.calls.contains(&Call::List));
/// # Ok(()) }
/// ```
#[must_use]
pub struct Simulation<P, T> {
    seed: u64,
    steps: Vec<Step<P, T>>,
    own_announcer: Option<Maker<P, T>>,
    damages: bool,
}

impl<P: Id, T: Id> Simulation<P, T> {
    /// An empty script, whose draws follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, steps: Vec::new(), own_announcer: None, damages: false }
    }

    /// Adds [`Disturbance::Damage`] at every load. It is left out by default, since a command may
    /// rightly pass over a damaged record, and so end differently.
    pub fn with_damage(mut self) -> Self {
        self.damages = true;
        self
    }

    /// Delivers every message to the bot's own announcer too, repeats included. If it answers with
    /// an error, the simulation fails and names the message.
    ///
    /// Each run gets a new one from `make`, which first hears what the script has announced so far.
    /// It outlives a simulated crash, as a chat service would.
    ///
    /// ```
    /// use showrunner::{Announcement, Announcer, AvalonRequest, ChannelId, GuildId, PortError};
    /// use showrunner_testkit::Simulation;
    ///
    /// struct Console;
    ///
    /// impl Announcer<u64, u64> for Console {
    ///     async fn announce(&self, news: &Announcement<u64, u64>) -> Result<(), PortError> {
    ///         println!("{:?}", news.message);
    ///         Ok(())
    ///     }
    /// }
    ///
    /// # #[tokio::main(flavor = "current_thread")] async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let report = Simulation::new(7)
    ///     .announcer(|| Console)
    ///     .command(|show| async move {
    ///         let lobby = AvalonRequest::new(1, ChannelId::new("table"), Default::default());
    ///         show.open_avalon(&GuildId::new(1), &lobby).await
    ///     })
    ///     .run()
    ///     .await?;
    /// assert!(report.runs_with_a_repeat > 0);
    /// # Ok(()) }
    /// ```
    pub fn announcer<A: Announcer<P, T>>(
        mut self,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        self.own_announcer = Some(Maker::new(make));
        self
    }

    /// Has a member join a guild, or replaces the one with that id.
    pub fn join(self, guild: &GuildId, member: GuildMember<P, T>) -> Self {
        self.then(Step::Join(guild.clone(), member))
    }

    /// Has a member leave.
    pub fn leave(self, guild: &GuildId, player: P) -> Self {
        self.then(Step::Leave(guild.clone(), player))
    }

    /// Gives one command, and lets the scheduler work for two seconds.
    ///
    /// It may read freely, but should call only one use case that saves. If it is cut short before
    /// it has saved anything, it is given again with the same randomness, as a host would retry.
    pub fn command<R: 'static, E, F>(
        self,
        command: impl Fn(Showrunner<P, T>) -> F + Send + Sync + 'static,
    ) -> Self
    where
        E: Display + 'static,
        F: Future<Output = Result<R, E>> + Send + 'static,
    {
        self.then(Step::Command(Box::new(move |show| {
            command(show).map(|result| result.map(drop).map_err(|error| error.to_string())).boxed()
        })))
    }

    /// Lets the scheduler work while `time` passes on a virtual clock, for a year at most.
    ///
    /// A recovery puts a ceremony back by a second, so end a wait well inside a pause.
    pub fn wait(self, time: Duration) -> Self {
        self.then(Step::Wait(time.min(LONGEST_WAIT)))
    }

    fn then(mut self, step: Step<P, T>) -> Self {
        self.steps.push(step);
        self
    }

    /// Runs the script once cleanly, and then once for each disturbance of each call.
    ///
    /// # Errors
    /// If the clean run fails, or at the first disturbed run that ends differently.
    pub async fn run(&self) -> Result<SimulationReport<P, T>, SimulationError> {
        let mut world = World::new();
        let (mut clean, mut calls) = (vec![world.clone()], Vec::new());
        for step in 0..self.steps.len() {
            let played = self.play(Stage::new(world), step).await;
            let (after, made) =
                played.map_err(|reason| SimulationError::Script { step, reason })?;
            calls.extend(made.into_iter().enumerate().map(|(index, call)| (step, index, call)));
            clean.push(after.clone());
            world = after;
        }
        let (mut disturbed_runs, mut runs_with_a_repeat) = (0, 0);
        for &(step, index, call) in &calls {
            let damage = (self.damages && call == Call::Load).then_some(Disturbance::Damage);
            for disturbance in Disturbance::OF_ANY_CALL.into_iter().chain(damage) {
                let stage = Stage::new(clean[step].clone()).disturb(index, disturbance);
                let repeated = self.converge(stage, step, &clean).await.map_err(|difference| {
                    SimulationError::Diverged { step, index, call, disturbance, difference }
                })?;
                disturbed_runs += 1;
                runs_with_a_repeat += usize::from(repeated);
            }
        }
        Ok(SimulationReport {
            calls: calls.into_iter().map(|(_, _, call)| call).collect(),
            announcements: world.announcements.into_iter().map(Arc::unwrap_or_clone).collect(),
            disturbed_runs,
            runs_with_a_repeat,
        })
    }

    async fn play(
        &self,
        stage: Stage<P, T>,
        step: usize,
    ) -> Result<(World<P, T>, Vec<Call>), String> {
        let seed = self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(step as u64);
        Box::pin(stage.play(&self.steps[step], seed, self.own_announcer.as_ref())).await
    }

    /// Plays on from step `first` until the world is as it was in the `clean` run, from where the
    /// rest is the same. Says whether a message was repeated on the way.
    async fn converge(
        &self,
        mut stage: Stage<P, T>,
        first: usize,
        clean: &[World<P, T>],
    ) -> Result<bool, String> {
        let since = clean[first].announcements.len();
        let mut step = first;
        loop {
            let played = self.play(stage, step).await;
            let (world, _) = played.map_err(|reason| format!("step {step} fails: {reason}"))?;
            step += 1;
            match world.compare(&clean[step], since) {
                Ok(()) => return Ok(world.announcements.len() > clean[step].announcements.len()),
                Err(difference) if step == self.steps.len() => return Err(difference),
                Err(_) => stage = Stage::new(world),
            }
        }
    }
}

impl<P, T> fmt::Debug for Simulation<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").field("steps", &self.steps.len()).finish_non_exhaustive()
    }
}
