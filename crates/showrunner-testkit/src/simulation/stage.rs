//! Plays one step of a script on a copy of a world.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use futures_util::future::{Either, select};
use showrunner::{
    Clock, Commit, Error, GuildId, Id, ManualClock, MemoryRoster, PortError, Showrunner, Store,
    TroubleCause, Write,
};

use super::own_announcer::{Listeners, Maker};
use super::world::{Watched, World};
use super::{Command, Disturbance, Step};
use crate::{Call, Fault, Faults};

const LEASE: Duration = Duration::from_secs(1);

/// The shortest there is, so that a hang takes hardly longer to recover from than a failure.
const CALL_DEADLINE: Duration = Duration::from_millis(10);

/// Long enough for a lease to expire, or for the first backoff.
const RECOVERY: Duration = Duration::from_secs(2);

pub(super) struct Stage<P, T> {
    world: World<P, T>,
    store: Watched,
    announcer: Listeners<P, T>,
    roster: MemoryRoster<P, T>,
    clock: ManualClock,
    faults: Faults,
    /// The number of the call that is still to be disturbed, and how.
    struck_call: Option<(usize, Disturbance)>,
}

impl<P: Id, T: Id> Stage<P, T> {
    pub(super) fn new(world: World<P, T>) -> Self {
        Self {
            store: Watched::default(),
            announcer: Listeners::new(),
            roster: MemoryRoster::new(),
            clock: ManualClock::new(world.now),
            faults: Faults::new(),
            struck_call: None,
            world,
        }
    }

    pub(super) fn disturb(mut self, call: usize, disturbance: Disturbance) -> Self {
        let failure = || Fault::fail(PortError::retry("the simulation failed this call"));
        self.struck_call = Some((call, disturbance));
        let fault = match disturbance {
            Disturbance::Damage => {
                self.store.damage_at(call, &self.faults);
                return self;
            }
            Disturbance::Panic => Fault::panic().after_effect(),
            Disturbance::CrashBefore | Disturbance::Hang => Fault::hang(),
            Disturbance::CrashAfter => Fault::hang().after_effect(),
            Disturbance::FailureBefore => failure(),
            Disturbance::FailureAfter => failure().after_effect(),
        };
        self.faults.inject(fault.skip(call));
        if matches!(disturbance, Disturbance::CrashBefore | Disturbance::CrashAfter) {
            // The process's other futures die with it.
            self.faults.inject(Fault::hang().skip(call).always());
        }
        self
    }

    /// The world after `step`, and the calls that were made.
    pub(super) async fn play(
        mut self,
        step: &Step<P, T>,
        seed: u64,
        own_announcer: Option<&Maker<P, T>>,
    ) -> Result<(World<P, T>, Vec<Call>), String> {
        if let Some(maker) = own_announcer {
            self.announcer.add(maker, &self.world.announcements).await;
        }
        let inserts = Commit::new(self.world.records.values().cloned().map(Write::Insert));
        self.store.store.commit(&inserts).await.map_err(|error| error.to_string())?;
        for ((guild, _), member) in &self.world.members {
            self.roster.add_member(guild, member.clone());
        }
        match step {
            Step::Join(guild, member) => {
                self.world.members.insert((guild.clone(), member.id.clone()), member.clone());
                self.roster.add_member(guild, member.clone());
            }
            Step::Leave(guild, player) => self.roster.remove_member(guild, player),
            Step::Command(command) => {
                self.command(command, seed).await?;
                self.schedule(self.world.now + RECOVERY, seed).await?;
            }
            Step::Wait(time) => self.schedule(self.world.now + *time, seed).await?,
        }
        self.announcer.verdict()?;
        let calls = self.faults.calls();
        Ok((self.into_world().await.map_err(|error| error.to_string())?, calls))
    }

    fn process(&self, seed: u64) -> Showrunner<P, T> {
        let store = self.faults.wrap(self.store.clone());
        let announcer = self.faults.wrap(self.announcer.clone());
        let roster = self.faults.wrap(self.roster.clone());
        let builder = Showrunner::builder(store, announcer, roster);
        builder
            .clock(self.clock.clone())
            .lease(LEASE)
            .call_deadline(CALL_DEADLINE)
            .seed(seed)
            .build()
    }

    /// The result of `work`, or `None` if the disturbance ended it.
    async fn attempt<R>(
        &mut self,
        work: impl Future<Output = Result<R, String>>,
    ) -> Result<Option<R>, String> {
        let result = match select(pin!(work), pin!(self.faults.hung())).await {
            Either::Left((result, _)) => Some(result),
            Either::Right(((), work))
                if matches!(self.struck_call, Some((_, Disturbance::Hang))) =>
            {
                self.clock.advance(CALL_DEADLINE);
                Some(work.await)
            }
            Either::Right(_) => None,
        };
        let calls = self.faults.calls().len();
        if self.struck_call.take_if(|(call, _)| *call < calls).is_none() {
            return result.transpose();
        }
        self.faults.clear();
        if let Some(guild) = self.store.repair().await.map_err(|error| error.to_string())? {
            self.retry_what_is_stuck(&guild).await.map_err(|error| error.to_string())?;
            return Ok(None);
        }
        Ok(result.and_then(Result::ok))
    }

    /// Damage is not tried again within the time of a step, unless a host asks.
    async fn retry_what_is_stuck(&self, guild: &GuildId) -> Result<(), Error<P, T>> {
        let show = self.process(0);
        for stuck in show.stuck_work(guild).await? {
            if stuck.trouble.cause == TroubleCause::Unreadable {
                show.retry_work(guild, &stuck.work).await?;
            }
        }
        for backlog in show.backlogs(guild).await? {
            if backlog.trouble.is_some_and(|trouble| trouble.cause == TroubleCause::Unreadable) {
                show.retry_backlog(guild, &backlog.outbox, backlog.step).await?;
            }
        }
        Ok(())
    }

    /// A host whose command was cut short gives it again, unless it was saved.
    async fn command(&mut self, command: &Command<P, T>, seed: u64) -> Result<(), String> {
        while self.attempt(command(self.process(seed))).await?.is_none()
            && self.store.written().is_empty()
        {}
        Ok(())
    }

    async fn schedule(&mut self, end: SystemTime, seed: u64) -> Result<(), String> {
        // Each process has other randomness, so that whatever is drawn again comes out differently.
        let mut show = self.process(!seed);
        loop {
            let due = async { show.run_due().await.map_err(|error| error.to_string()) };
            match self.attempt(due).await? {
                Some(Some(next)) if next <= end => self.clock.advance_to(next),
                Some(_) => break,
                None => show = self.process(!seed.rotate_left(32) ^ 1),
            }
        }
        self.clock.advance_to(end);
        Ok(())
    }

    async fn into_world(self) -> Result<World<P, T>, PortError> {
        let mut world = self.world;
        world.now = self.clock.now();
        world.announcements.extend(self.announcer.memory.take().into_iter().map(Arc::new));
        for key in self.store.written() {
            match self.store.store.load(&key).await? {
                Some(record) => world.records.insert(key, record),
                None => world.records.remove(&key),
            };
        }
        let current = |(guild, player)| {
            let member = self.roster.member(&guild, &player)?;
            Some(((guild, player), member))
        };
        world.members = world.members.into_keys().filter_map(current).collect();
        Ok(world)
    }
}
